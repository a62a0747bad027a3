"""The options of commands that read a table or a graph."""

import click

from cw.cli.options import encoding, together

table = together(
    click.option("--columns", metavar="A,B,...", help="The table's columns to use, by heading or by number from 1."),
    click.option("--delimiter", help="Between its cells: tab, space or a character. By default it is found."),
)
edge_list = together(
    click.option("--format", default="auto", help="Of the graph's file; docs/graphs.md lists them."),
    click.option("--header/--no-header", default=None, help="Whether the first row names the columns."),
    table,
    click.option(
        "--repeated", type=click.Choice(["error", "sum", "max"]), default="error", help="For an edge with two weights."
    ),
    click.option("--metric", type=click.Choice(["cosine", "euclidean"]), default="cosine", help="Between vectors."),
    encoding,
)
