"""Commands that cluster and export graphs."""

import sys
from dataclasses import asdict, fields
from pathlib import Path
from typing import TYPE_CHECKING, Any, get_args

import click

import cw
from cw.cli import graph_options, options
from cw.cli.options import PATH, POSITIVE
from cw.whispers.options import Mutation, Options, Strategy, Update

if TYPE_CHECKING:
    from cw.graphs.formats.base import GraphReading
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
@click.option("-o", "--output", default="-", help="A .tsv or .csv file, a database URL, or - for standard output.")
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
@click.option(
    "--merge/--no-merge", default=None, help="Merge clusters that are pieces of one; the default for vectors."
)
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

    EDGES is an edge list (two nodes and perhaps a weight a line), a .npz or .mtx matrix, GraphML, GML, Pajek,
    vectors (.npy, word2vec's text, or a table of names and numbers) or a database URL. Weights are similarities.
    A node without edges gets the class -1.
    """
    from cw.files.outputs import check_apart
    from cw.files.tables import write_table
    from cw.graphs.formats.base import GraphReading
    from cw.graphs.java import result_rows, write_result

    if (edges is None) == (files is None):
        raise click.UsageError("give either EDGES or -i NODES EDGES")
    if (files or _is_url(output)) and (levels > 1 or history or output == "-"):
        raise click.UsageError("the Java program's output needs -o, and has no room for --levels or --history")
    if levels > 1 and rest["merge"]:
        raise click.UsageError("--merge chooses the level itself, and does not go with --levels")
    check_apart([Path(output), Path(f"{output}.read")] if files else [Path(output)], files or _files_of(str(edges)))
    reading = GraphReading(**{field.name: rest.pop(field.name) for field in fields(GraphReading)})
    tables = rest.pop("nodes_table").split(","), rest.pop("edges_table").split(",")
    table, replace, seed, merge = (rest.pop(name) for name in ("table", "replace", "seed", "merge"))
    rest["mutation"], rest["mutation_rate"] = rest["mutation"]
    Options(**rest)  # fail before a long read

    graph = _read(files or str(edges), tables, reading)
    result = cw.chinese_whispers(graph, history=history, merge=merge if levels == 1 else False, seed=seed, **rest)
    if _is_url(output):
        from cw.graphs.database import write_database

        write_database(output, result_rows(result), table, replace)
    elif files:
        write_result(Path(output), result_rows(result))
    else:
        upper_levels = cw.hyperclusters(graph, levels, seed=seed, **rest)[1:] if levels > 1 else []
        upper = {f"class_{level}": labels.tolist() for level, labels in enumerate(upper_levels, 2)}
        columns = result.table(soft=soft)
        write_table(output, {"node": columns["node"], "class": columns["class"]} | upper | columns)
    ending = "converged" if result.converged else "did not converge"
    found = f"{len(graph.nodes):,} nodes, {graph.graph.nnz // 2:,} edges, {result.labels.max(initial=-1) + 1:,} classes"
    click.echo(f"{found}, modularity {result.modularity:.3f}; {ending} in {result.sweeps} sweeps.", err=True)


def _is_url(name: str) -> bool:
    return "://" in name


def _files_of(source: str) -> list[Path]:
    if not _is_url(source):
        return [Path(source)]
    from cw.graphs.database import database_files

    return database_files(source)


def _read(
    source: str | tuple[Path, Path], tables: tuple[list[str], list[str]], reading: "GraphReading"
) -> "NamedGraph":
    if isinstance(source, tuple):
        from cw.graphs.java import read_java

        return read_java(*source, reading)
    if _is_url(source):
        from cw.graphs.database import read_database

        return read_database(source, *tables, reading)
    return cw.read_graph(source, **asdict(reading))


@click.command()
@click.argument("path", type=PATH)
@click.option("-o", "--output", type=PATH, help="FILE.graphml, or a folder for the Java program's files.")
@click.option("--paths", is_flag=True, help="Write a model's tree as Brown clustering's bit strings instead.")
@options.run_id
@graph_options.edge_list
def export(path: Path, output: Path | None, paths: bool, run: str | None, **edge_list: Any) -> None:
    """Export the graph of a model, an experiment's run or a graph file.

    With --paths, write a bit string, a word and its count on each line, to -o or to standard output.
    """
    from cw.files.outputs import check_apart, check_vacant
    from cw.graphs.formats.graphml import write_graphml
    from cw.graphs.java import INPUT_FILES, write_java
    from cw.views.subject import open_subject

    if paths:
        _export_paths(path, run, output)
    elif output is None or str(output) == "-":
        raise click.UsageError("give -o FILE.graphml, -o FOLDER or --paths")
    elif output.suffix.lower() == ".graphml":
        check_apart([output], [path])
        subject = open_subject(path, run, **edge_list)
        write_graphml(output, subject.named, subject.classes())
    elif output.suffix and not output.is_dir():
        raise click.UsageError(f"cannot write {output.suffix} files; give -o FILE.graphml or a folder")
    else:
        check_apart([output, *(output / name for name in INPUT_FILES)], [path])
        check_vacant(output, INPUT_FILES)
        write_java(output, open_subject(path, run, **edge_list).named)


def _export_paths(folder: Path, run: str | None, output: Path | None) -> None:
    from cw.files.outputs import check_apart, write_text
    from cw.model.storage import is_model

    if run or not is_model(folder):
        raise click.UsageError("--paths needs a model's folder, and takes no --run")
    text = cw.load(folder).paths()
    if output is None or str(output) == "-":
        sys.stdout.write(text)
    else:
        check_apart([output], [*folder.glob("model.*"), *folder.glob("*.tsv")])
        write_text(output, text)
