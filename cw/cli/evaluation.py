"""The command that scores classes against gold."""

import json
from pathlib import Path

import click

from cw.cli import graph_options, options
from cw.cli.options import PATH, POSITIVE
from cw.cli.words import open_model

gold_table = options.together(
    click.option("--gold-columns", metavar="WORD,TAG", help="A lexicon's columns, by heading or by number from 1."),
    click.option("--gold-delimiter", help="Between a lexicon's cells. By default it is found."),
)


@click.command()
@click.argument("subject", metavar="CLASSES", type=PATH)
@options.more_gold
@click.option("--gold", required=True, multiple=True, help="morfeusz, lemminflect, or lexicon or CoNLL-U files.")
@click.option("--classes", type=POSITIVE, help="Cut a model's tree at another number of classes.")
@click.option("--targets", type=POSITIVE, help="How many of the commonest words are scored (25,000).")
@click.option("--beta", type=click.FloatRange(min=0, min_open=True), default=0.5)
@click.option("--tag-mapping", default="ud", help="ud, nkjp, or a mapping such as '{noun: [NN, NNS], verb: [VB]}'.")
@click.option("--json", "as_json", is_flag=True, help="Print JSON rather than a measure a line.")
@options.encoding
@graph_options.table
@gold_table
def evaluate(
    subject: Path,
    gold: tuple[str, ...],
    more_gold: tuple[str, ...],
    classes: int | None,
    targets: int | None,
    beta: float,
    tag_mapping: str,
    as_json: bool,
    encoding: str,
    columns: str | None,
    delimiter: str | None,
    gold_columns: str | None,
    gold_delimiter: str | None,
) -> None:
    """Score a model, an experiment's winner, or any tool's table of words and classes."""
    from cw.evaluation.tagsets import Scoring
    from cw.experiment.evaluate import open_classes, reference_for
    from cw.model.model import Model

    if subject.is_dir():  # then the gold is the only table
        gold_columns, gold_delimiter, columns, delimiter = (
            gold_columns or columns,
            gold_delimiter or delimiter,
            None,
            None,
        )
    scoring = Scoring(beta, **options.parsed([f"tag_mapping={tag_mapping}"]))
    clustering = open_model(subject, classes) if classes else open_classes(subject, encoding, columns, delimiter)
    reference = reference_for(clustering, gold + more_gold, scoring, (encoding, gold_columns, gold_delimiter), targets)
    scores = reference.scores(clustering)
    confusion = reference.confusion(clustering) if "accuracy" in scores and isinstance(clustering, Model) else None

    if as_json:
        click.echo(json.dumps(scores | ({"confusion": confusion.cells()} if confusion else {})))
        return
    for name, value in scores.items():
        click.echo(f"{name}\t{value}" if isinstance(value, int) else f"{name}\t{value:.4f}")
    if confusion:
        click.echo(f"\n{confusion.text()}")
