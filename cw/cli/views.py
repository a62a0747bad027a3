"""Commands that show results in a browser."""

from pathlib import Path
from typing import Any

import click

import cw
from cw.cli import graph_options, options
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
def report(
    model: Path, output: Path | None, gold: tuple[str, ...], more_gold: tuple[str, ...], text: Path | None
) -> None:
    """Draw a model as one page that opens offline."""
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
    if output:
        report_model(opened, name, output, gold + more_gold, text)
    else:
        with filling(model, earlier_output=True, keep_others=True) as draft:
            report_model(opened, name, draft / page.name, gold + more_gold, text)
    click.echo(f"Wrote {page}.")


@click.command()
@click.argument("path", type=PATH)
@options.run_id
@click.option("--port", type=click.IntRange(0, 65535), default=0, help="0 takes a free one.")
@click.option("--browser/--no-browser", default=True, help="Open the page at once.")
@graph_options.edge_list
def explore(path: Path, run: str | None, port: int, browser: bool, **edge_list: Any) -> None:
    """Browse the graph of an edge file, a model or an experiment's run."""
    import threading
    import webbrowser
    from contextlib import suppress

    from cw.views.explorer import Explorer
    from cw.views.server import serve
    from cw.views.subject import open_subject

    with serve(Explorer(open_subject(path, run, **edge_list)), port) as server, suppress(KeyboardInterrupt):
        address = f"http://127.0.0.1:{server.server_port}/"
        click.echo(f"Exploring {path} at {address} (Ctrl-C stops it)")
        if browser:
            threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()
        server.serve_forever()
