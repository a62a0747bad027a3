"""The node, edge and result files of Biemann's Java program, version 1.01."""

import math
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from cw.errors import InputError
from cw.files.decoding import read_lines
from cw.files.outputs import filling, is_stream, write_blocks, write_text
from cw.files.tables import split_row, write_table
from cw.graphs.formats.base import GraphReading
from cw.graphs.formats.edgelist import read_edges
from cw.whispers.clustering import Clustering
from cw.whispers.edges import NamedGraph, entries, from_edges

INPUT_FILES = "nodes.txt", "edges.txt"


class Node(NamedTuple):
    #: Its line in the nodes file, or its id in a database.
    id: Any
    label: str

    def __str__(self) -> str:
        return self.label


class Row(NamedTuple):
    """A line of the result. The names are the columns of the program's table."""

    node_id: Any
    node_label: str
    cluster_id: int
    cluster_1: int
    strength_1: float
    cluster_2: int
    strength_2: float


def read_java(nodes: Path, edges: Path, reading: GraphReading) -> NamedGraph:
    """The graph's nodes are `Node`s, in the order of their ids."""
    listed: dict[str, Node] = {}
    for number, line in enumerate(read_lines(nodes, reading.encoding), 1):
        name, tab, label = line.removeprefix("\ufeff").partition("\t")
        if name.startswith('"'):  # a spreadsheet has quoted every cell
            name, label = [*split_row(line, "\t"), "", ""][:2]
        if not line.strip():
            continue
        if not tab or name.strip() in listed:
            raise InputError(f"{nodes}, line {number}: expected an id that is not yet used, a tab and a label")
        listed[name.strip()] = Node(number, label.rstrip("\t"))
    ids = sorted(listed, key=_numerically)
    place = {name: number for number, name in enumerate(ids)}
    names, first, second, weights, lines = read_edges(edges, reading)
    numbers = np.array([place.get(name, -1) for name in names], np.int32)
    first, second = numbers[first], numbers[second]
    if (faulty := np.flatnonzero((first < 0) | (second < 0))).size:
        raise InputError(f"{edges}, line {lines[faulty[0]]}: one of these ids is not in {nodes}")
    ordered = [listed[name] for name in ids]
    return from_edges(first, second, weights, ordered, lambda edge: f"{edges}, line {lines[edge]}", reading.repeated)


def _numerically(name: str) -> tuple[float, str]:
    """10 comes after 9, so a graph that we export keeps its order, and with it its classes."""
    return (float(name) if name.removeprefix("-").isdecimal() else math.inf), name


def result_rows(result: Clustering) -> list[Row]:
    """The clustered nodes by id, with their two strongest classes. Classes count from 1 as they first appear."""
    nodes = [node if isinstance(node, Node) else Node(line, str(node)) for line, node in enumerate(result.nodes, 1)]
    labels = result.labels.tolist()
    classes, shares = (array.tolist() for array in result.strongest(2))
    clustered = sorted((at for at, label in enumerate(labels) if label >= 0), key=lambda at: nodes[at].id)
    names = {-1: 0}
    for at in clustered:
        names.setdefault(labels[at], len(names))

    def row(at: int) -> Row:
        first, second = (names[label] for label in classes[at])
        first_percent, second_percent = (round(100 * share, 1) for share in shares[at])
        return Row(*nodes[at], names[labels[at]], first, first_percent, second, second_percent)

    return list(map(row, clustered))


def write_result(out: Path, rows: Sequence[Row]) -> None:
    """OUT has a line for each node, and OUT.read one for each class."""
    if not is_stream(out):
        members: dict[int, list[str]] = {}
        for row in rows:
            members.setdefault(row.cluster_id, []).append(row.node_label)
        readable = (f"{label}\t{len(names)}\t{', '.join(names)}" for label, names in members.items())
        with filling(out.parent, earlier_output=out.exists(), keep_others=True) as drafts:
            write_text(drafts / f"{out.name}.read", "\n".join(readable))
    if out.suffix.lower() == ".csv":
        write_table(out, {name: [getattr(row, name) for row in rows] for name in Row._fields})
    else:
        write_blocks(out, ("\t".join(map(str, row)) + "\n" for row in rows))


def write_java(folder: Path, named: NamedGraph) -> None:
    """The `INPUT_FILES`. The program drops fractional weights, so small ones are scaled up before rounding."""
    graph = named.graph
    whole = np.array_equal(graph.data, graph.data.round())
    scale = 1 if whole or graph.data.min() >= 100 else 1e6 / graph.data.max()

    def edges() -> Iterator[str]:
        for block in entries(graph):
            yield "".join(f"{a + 1}\t{b + 1}\t{max(round(scale * weight), 1)}\n" for a, b, weight in block)

    nodes = (f"{number}\t{' '.join(str(node).splitlines())}\n" for number, node in enumerate(named.nodes, 1))
    with filling(folder, keep_others=True) as drafts:
        for name, blocks in zip(INPUT_FILES, (nodes, edges()), strict=True):
            write_blocks(drafts / name, blocks)
