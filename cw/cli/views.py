"""Commands that show results in a browser."""

from pathlib import Path
from typing import Any

import click

import cw
from cw.cli import graph_options, options
from cw.cli.evaluation import gold_table
from cw.cli.options import FILE, PATH


@click.command()
@click.argument("model", type=PATH)
@options.more_gold
@click.option("-o", "--output", type=FILE, help="The page to write; by default MODEL/report.html.")
@click.option("--gold", multiple=True, help="morfeusz, lemminflect, or a lexicon or CoNLL-U file.")
@click.option(
    "--text",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    help="Where the example sentences come from; by default the model's corpus.",
)
@options.encoding
@gold_table
def report(
    model: Path,
    output: Path | None,
    gold: tuple[str, ...],
    more_gold: tuple[str, ...],
    text: Path | None,
    encoding: str,
    gold_columns: str | None,
    gold_delimiter: str | None,
) -> None:
    """Draw a model as one page that opens offline."""
    from cw.evaluation.tagsets import Scoring
    from cw.experiment.evaluate import reference_for
    from cw.experiment.results import is_results
    from cw.files.outputs import check_apart, filling
    from cw.views.report import report_model

    if more_gold and not gold:
        raise click.UsageError(f"one model at a time: what is {more_gold[0]}?")
    if is_results(model) and not output:
        raise click.UsageError(f"{model / 'report.html'} is the experiment's report; for its winner's, give -o PAGE")
    page = output or model / "report.html"
    check_apart([page], [*map(Path, gold + more_gold), *([text] if text else [])])
    if page.is_file() and page.suffix.lower() not in (".html", ".htm"):
        raise click.UsageError(f"{page} is not a page, and would be overwritten; choose another output")
    opened, name = cw.load(model), model.resolve().name
    found = (
        reference_for(opened, gold + more_gold, Scoring(), (encoding, gold_columns, gold_delimiter)) if gold else None
    )
    if output:
        report_model(opened, name, output, found, text, encoding)
    else:
        with filling(model, earlier_output=True, keep_others=True) as draft:
            report_model(opened, name, draft / page.name, found, text, encoding)
    click.echo(f"Wrote {page}.")


@click.command()
@click.argument("path", type=PATH)
@options.run_id
@click.option("--port", type=click.IntRange(0, 65535), default=0, help="0 takes a free one.")
@click.option("--browser/--no-browser", default=True, help="Open the page at once.")
@graph_options.edge_list
def explore(path: Path, run: str | None, port: int, browser: bool, **edge_list: Any) -> None:
    """Browse the graph of an edge file, a model or an experiment's run."""
    from cw.views.explorer import Explorer
    from cw.views.server import Server
    from cw.views.subject import open_subject

    server = Server(Explorer(open_subject(path, run, **edge_list)).site(), port)
    click.echo(f"Exploring {path} at {server.address} (Ctrl-C stops it)")
    server.run(browser)
