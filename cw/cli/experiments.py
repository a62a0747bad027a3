"""Commands that start and read experiments."""

import json
import sys
from pathlib import Path

import click

from cw.cli import options
from cw.cli.options import PATH
from cw.errors import InputError


@click.command(context_settings={"ignore_unknown_options": True})
@click.argument("config")
@click.argument("snakemake_options", nargs=-1, type=click.UNPROCESSED)
def run(config: str, snakemake_options: tuple[str, ...]) -> None:
    """Run an experiment file, or `demo`. Other options go to Snakemake."""
    from cw.experiment.bundle import run_snakemake

    run_snakemake(None if config == "demo" and not Path(config).is_file() else Path(config), snakemake_options)


@click.command()
@click.argument("corpus", nargs=-1)
@click.option("--gold", multiple=True, help="morfeusz, lemminflect, or a lexicon or CoNLL-U file. Can be repeated.")
@click.option("-o", "--output", type=PATH, default="experiment.yaml")
def init(corpus: tuple[str, ...], gold: tuple[str, ...], output: Path) -> None:
    """Write a commented experiment file for your own corpus."""
    from cw.experiment.bundle import BUNDLE
    from cw.files.outputs import write_text

    if output.exists():
        raise InputError(f"{output} exists; name another file with -o")
    template = (BUNDLE / "config/template.yaml").read_text(encoding="utf-8")
    for key, value in {"name": output.stem, "corpus": corpus, "gold": gold}.items():
        if value:
            example = next(line for line in template.splitlines() if line.removeprefix("# ").startswith(f"{key}:"))
            written = json.dumps(value, ensure_ascii=False)  # JSON is YAML, and quotes what YAML would misread
            template = template.replace(example, f"{key}: {written}", 1)
    write_text(output, template)
    click.echo(f"Wrote {output}. Edit it, then: cw run {output}")


@click.command()
@click.argument("results", type=PATH)
@options.run_id
def classes(results: Path, run: str | None) -> None:
    """Print one clustering of an experiment as a word table."""
    from cw.experiment.results import Results

    sys.stdout.write(Results(results).table(run).tsv())
