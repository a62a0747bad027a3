"""The command that tags text."""

import os
import sys
from pathlib import Path
from typing import Any

import click

from cw.cli import options
from cw.cli.options import PATH, POSITIVE
from cw.cli.words import open_model


@click.command()
@click.argument("model", type=PATH)
@click.argument("text", metavar="[INPUT]...", nargs=-1, type=PATH)
@click.option("--classes", type=POSITIVE, help="Cut the tree at another number of classes.")
@click.option("--confidence", is_flag=True, help="Add the chance that each named tag is right to MISC.")
@options.reading
def tag(model: Path, text: tuple[Path, ...], classes: int | None, confidence: bool, **reading: Any) -> None:
    """Tag text or CoNLL-U, by default from standard input.

    Writes CoNLL-U with Class=<id> in the MISC column. A taught model also fills UPOS or XPOS where they are empty.
    """
    from cw.corpus.files import find_files
    from cw.model.annotation import annotate

    opened, files = open_model(model, classes), find_files(text or ["-"])
    if confidence and not opened.is_taught:
        raise click.UsageError("--confidence is that of named tags, and this model has none; `cw teach` adds them")
    outputs = [file for file in files if file.is_file() and os.path.samestat(file.stat(), os.fstat(1))]
    for file in outputs:
        click.echo(f"Skipped {file}: it is the output.", err=True)
        files.remove(file)
    sys.stdout.writelines(annotate(opened, files, opened.reading(**options.given(reading)), confidence))
