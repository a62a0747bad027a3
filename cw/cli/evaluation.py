"""The command that scores classes against gold."""

import json
from pathlib import Path
from typing import Any

import click

import cw
from cw.cli import options
from cw.cli.options import PATH, POSITIVE
from cw.cli.words import open_model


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
def evaluate(
    subject: Path,
    gold: tuple[str, ...],
    more_gold: tuple[str, ...],
    classes: int | None,
    tag_mapping: str,
    as_json: bool,
    **rest: Any,
) -> None:
    """Score a model, or any tool's table of words and classes."""
    mapping = options.parsed([f"tag_mapping={tag_mapping}"])
    scores = cw.evaluate(open_model(subject, classes) if classes else subject, gold + more_gold, **mapping, **rest)
    lines = (f"{name}\t{value if isinstance(value, int) else f'{value:.4f}'}" for name, value in scores.items())
    click.echo(json.dumps(scores) if as_json else "\n".join(lines))
