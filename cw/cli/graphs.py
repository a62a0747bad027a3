"""Commands that cluster and export graphs."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Any, get_args

import click

import cw
from cw.cli import graph_options, options
from cw.cli.options import PATH, POSITIVE
from cw.whispers.options import Mutation, Options, Strategy, Update

if TYPE_CHECKING:
    from cw.whispers.clustering import Clustering
    from cw.whispers.edges import NamedGraph


class _OriginalSyntax(click.Command):
    """The Java program's `-a vote X` has one value more than its other strategies, which click cannot say."""

    def parse_args(self, context: click.Context, arguments: list[str]) -> list[str]:
        for at in range(len(arguments) - 2):
            if arguments[at : at + 2] == ["-a", "vote"] and arguments[at + 2].replace(".", "", 1).isdigit():
                arguments.insert(at + 2, "--vote-share")
        return super().parse_args(context, arguments)


@click.command(cls=_OriginalSyntax)
@click.argument("edges", required=False)
@click.option("-o", "--output", default="-", help="A file, a database URL, or - for standard output.")
@click.option("-a", "--strategy", type=click.Choice(get_args(Strategy)), default=Options.strategy)
@click.option("--vote-share", default=Options.vote_share, help="What `vote` needs to exceed.")
@click.option("--update", type=click.Choice(get_args(Update)), default=Options.update)
@click.option(
    "-m",
    "--mutation",
    type=(click.Choice(get_args(Mutation)), float),
    default=("constant", 0),
    metavar="constant|dec RATE",
)
@click.option("-k", "--keep-rate", default=Options.keep_rate, help="The chance that a node is skipped.")
@click.option("-t", "--min-weight", default=Options.min_weight, help="Ignore lighter edges.")
@click.option("--min-degree", default=Options.min_degree, help="Ignore nodes with fewer edges.")
@click.option("--max-degree", type=int, help="Ignore nodes with more edges.")
@click.option("-d", "--sweeps", default=Options.sweeps, help="The most sweeps.")
@options.seed
@click.option("--levels", type=POSITIVE, default=1, help="Add columns class_2, ... by clustering the clusters.")
@click.option("--soft", is_flag=True, help="Add each node's two strongest classes, with their shares.")
@click.option("--history", is_flag=True, help="Add the labels after each sweep.")
@graph_options.edge_list
@click.option("-F", is_flag=True, expose_value=False, help="Accepted as in the Java program.")
@click.option(
    "-i", "files", type=(PATH, PATH), metavar="NODES EDGES", help="The Java program's input; writes OUT and OUT.read."
)
@click.option("--nodes-table", default="words,w_id,word", help="In a database: table,id,label.")
@click.option("--edges-table", default="co_s,w1_id,w2_id,sig", help="In a database: table,id,id[,weight].")
@click.option("--table", default="clustering", help="In a database: the table of the result.")
@click.option("--replace", is_flag=True, help="Replace that table if it exists.")
def cluster(
    edges: str | None, files: tuple[Path, Path] | None, output: str, levels: int, soft: bool, history: bool, **rest: Any
) -> None:
    """Cluster a graph with Chinese Whispers.

    EDGES is an edge list (two nodes and perhaps a weight a line), a .npz or .mtx matrix, or a database URL.
    Weights are similarities. A node without edges gets the class -1.
    """
    from cw.files.outputs import check_apart, write_text
    from cw.graphs.original import result_rows, write_result

    if (edges is None) == (files is None):
        raise click.UsageError("give either EDGES or -i NODES EDGES")
    if (files or "://" in output) and (levels > 1 or history or output == "-"):
        raise click.UsageError("the Java program's output needs -o, and has no room for --levels or --history")
    check_apart([Path(output)], files or [Path(str(edges))])
    source = {key: rest.pop(key) for key in ("header", "repeated", "encoding", "nodes_table", "edges_table")}
    table, replace = rest.pop("table"), rest.pop("replace")
    rest["mutation"], rest["mutation_rate"] = rest["mutation"]
    Options(**{key: value for key, value in rest.items() if key != "seed"})  # fail before a long read

    graph = _read(files or str(edges), **source)
    result = cw.chinese_whispers(graph, history=history, **rest)
    if "://" in output:
        from cw.graphs.database import write_database

        write_database(output, result_rows(result), table, replace)
    elif files:
        write_result(Path(output), result_rows(result))
    else:
        text = _table(result, cw.hyperclusters(graph, levels, **rest)[1:] if levels > 1 else [], soft)
        sys.stdout.write(text) if output == "-" else write_text(Path(output), text)
    ending = "converged" if result.converged else "did not converge"
    found = f"{len(graph.nodes):,} nodes, {graph.graph.nnz // 2:,} edges, {result.labels.max(initial=-1) + 1:,} classes"
    click.echo(f"{found}; {ending} in {result.sweeps} sweeps.", err=True)


def _read(
    source: str | tuple[Path, Path],
    header: bool | None,
    repeated: Any,
    encoding: str,
    nodes_table: str,
    edges_table: str,
) -> "NamedGraph":
    if isinstance(source, tuple):
        from cw.graphs.original import read_original

        return read_original(*source, encoding, repeated)
    if "://" in source:
        from cw.graphs.database import read_database

        return read_database(source, nodes_table.split(","), edges_table.split(","), repeated)
    return cw.read_graph(source, encoding=encoding, header=header, repeated=repeated)


def _table(result: "Clustering", upper_levels: list[Any], soft: bool) -> str:
    from cw.files.tables import tsv

    columns: dict[str, Any] = {"node": result.nodes, "class": result.labels.tolist()}
    columns |= {f"class_{level}": labels.tolist() for level, labels in enumerate(upper_levels, 2)}
    if soft:
        for rank, classes, shares in zip(("first", "second"), *(part.T for part in result.strongest(2)), strict=True):
            columns |= {f"{rank}_class": classes.tolist(), f"{rank}_share": shares.round(4).tolist()}
    if result.history is not None:
        columns |= {f"sweep_{number}": labels.tolist() for number, labels in enumerate(result.history, 1)}
    return tsv(columns)


@click.command()
@click.argument("path", type=PATH)
@click.option(
    "-o", "--output", required=True, type=PATH, help="FILE.graphml, or a folder for the Java program's files."
)
@options.run_id
@graph_options.edge_list
def export(path: Path, output: Path, run: str | None, **edge_list: Any) -> None:
    """Export the graph of a model, an experiment's run or an edge file."""
    from cw.files.outputs import check_apart
    from cw.graphs.files import write_graphml
    from cw.graphs.original import write_original
    from cw.views.subject import open_subject

    if output.suffix.lower() not in ("", ".graphml") and not output.is_dir():
        raise click.UsageError(f"cannot write {output.suffix} files; give -o FILE.graphml or a folder")
    check_apart([output, output / "nodes.txt", output / "edges.txt"], [path])
    subject = open_subject(path, run, **edge_list)
    if output.suffix.lower() == ".graphml":
        write_graphml(output, subject.named, subject.classes())
    else:
        write_original(output, subject.named)
