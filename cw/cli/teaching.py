"""Commands that teach a model named tags."""

from pathlib import Path
from typing import Any

import click

import cw
from cw.cli import graph_options, options
from cw.cli.options import FILE, PATH, POSITIVE


@click.command()
@click.argument("model", type=PATH)
@click.argument("more_among", metavar="", nargs=-1, type=PATH)  # lets a shell's glob follow --among
@click.option("-n", "--count", type=POSITIVE, default=20, help="How many words.")
@click.option(
    "--among", multiple=True, type=PATH, metavar="FILE...", help="Ask only about these texts' or lists' words."
)
@click.option("-o", "--output", type=PATH, default="-", help="The table to write; *.csv opens in any spreadsheet.")
@options.formats
def ask(
    model: Path, more_among: tuple[Path, ...], count: int, among: tuple[Path, ...], output: Path, **reading: Any
) -> None:
    """List the words most worth labelling next.

    Fill in the column `tag`, and give the table to `cw teach`.
    """
    from cw.corpus.files import find_files
    from cw.experiment.results import model_folder
    from cw.files.outputs import check_apart
    from cw.files.tables import write_table
    from cw.model.question_table import check_no_answers_lost, question_table

    if more_among and not among:
        raise click.UsageError(f"one model at a time: what is {more_among[0]}?")
    opened, files = cw.load(model), find_files(among + more_among) if among else []
    check_apart([output], [*files, *model_folder(model).glob("*")])
    check_no_answers_lost(output, opened)
    write_table(output, question_table(opened, count, files, opened.reading(**options.given(reading))), round_trip=True)
    if opened.is_taught:
        click.echo(progress(opened), err=True)


@click.command()
@click.argument("model", type=PATH)
@click.argument("labels", nargs=-1, required=True, type=FILE)
@click.option("-o", "--output", type=PATH, help="Save a new model, and leave MODEL as it is.")
@options.encoding
@graph_options.table
def teach(model: Path, labels: tuple[Path, ...], output: Path | None, **table: Any) -> None:
    """Add labels to a model, so that it gives named tags.

    LABELS are tables of words and tags, CoNLL-U, or lines of a token and its tag. Later ones correct earlier ones.
    """
    from cw.experiment.results import model_folder
    from cw.teaching.keeping import LABELS_FILE

    taught = cw.load(model)
    for file in labels:
        taught = taught.teach(file, **table)
    folder = output or model_folder(model)
    if folder == model:
        taught.save_labels(model)
    else:
        taught.save(folder)
    click.echo(f"{progress(cw.load(folder))}\nThe labels are in {folder / LABELS_FILE}.")


@click.command()
@click.argument("model", type=PATH)
@click.option("--tags", metavar='"A B ..."', help="The tags to offer; by default UPOS, or those already in use.")
@click.option("--port", type=click.IntRange(0, 65535), default=0, help="0 takes a free one.")
@click.option("--browser/--no-browser", default=True, help="Open the page at once.")
def label(model: Path, tags: str | None, port: int, browser: bool) -> None:
    """Label words in a browser, with one key each."""
    from cw.experiment.results import model_folder
    from cw.views.labelling import Labelling
    from cw.views.server import Server

    if (folder := model_folder(model)) != model:
        cw.load(model).save(folder)
    server = Server(Labelling(folder, (tags or "").split()).site(), port)
    click.echo(f"Labelling {model} at {server.address} (Ctrl-C stops it; every answer is saved at once)")
    server.run(browser)


def progress(model: "cw.Model") -> str:
    return (
        f"Labelled words: {len(model.learner.known):,}. Tags: {' '.join(model.tags)}. "
        f"Estimated accuracy: {model.estimated_accuracy():.0%}."
    )
