"""The options of commands that read a graph."""

import click

from cw.cli.options import encoding, together

edge_list = together(
    click.option("--header/--no-header", default=None, help="Whether the first row names the columns."),
    click.option(
        "--repeated", type=click.Choice(["error", "sum", "max"]), default="error", help="For an edge with two weights."
    ),
    encoding,
)
