"""The node, edge and result files of Biemann's Java program, version 1.01."""

from collections.abc import Hashable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

from cw.errors import InputError
from cw.files.decoding import read_lines
from cw.files.outputs import write_blocks, write_text
from cw.graphs.edgelist import read_edges
from cw.graphs.files import entries
from cw.whispers.clustering import Clustering
from cw.whispers.edges import NamedGraph, Repeated, from_edges


class Node(NamedTuple):
    #: Its line in the nodes file, or its id in a database.
    id: Hashable
    label: str

    def __str__(self) -> str:
        return " ".join(self.label.split())  # a tab or line end would break a table


class Row(NamedTuple):
    """A line of the result. The names are the columns of the original's table."""

    node_id: Hashable
    node_label: str
    cluster_id: int
    cluster_1: int
    strength_1: float
    cluster_2: int
    strength_2: float


def read_original(nodes: Path, edges: Path, encoding: str = "utf-8", repeated: Repeated = "error") -> NamedGraph:
    """The graph's nodes are `Node`s, in the order of their ids."""
    listed: dict[str, Node] = {}
    for number, line in enumerate(read_lines(nodes, encoding), 1):
        name, tab, label = line.partition("\t")
        if line.strip() and (not tab or name.strip() in listed):
            raise InputError(f"{nodes}, line {number}: expected an id that is not yet used, a tab and a label")
        if line.strip():
            listed[name.strip()] = Node(number, label.rstrip("\t"))
    ids = sorted(listed)
    place = {name: number for number, name in enumerate(ids)}
    names, first, second, weights, lines = read_edges(edges, encoding)
    numbers = np.array([place.get(name, -1) for name in names], np.int32)
    if (faulty := np.flatnonzero((numbers[first] < 0) | (numbers[second] < 0))).size:
        raise InputError(f"{edges}, line {lines[faulty[0]]}: one of these ids is not in {nodes}")
    ordered = [listed[name] for name in ids]
    return from_edges(
        numbers[first], numbers[second], weights, ordered, lambda i: f"{edges}, line {lines[i]}", repeated
    )


def result_rows(result: Clustering) -> list[Row]:
    """The clustered nodes by id, with their two strongest classes. Classes count from 1 as they first appear."""
    nodes = [node if isinstance(node, Node) else Node(i, str(node)) for i, node in enumerate(result.nodes, 1)]
    labels = result.labels.tolist()
    order = sorted((i for i, label in enumerate(labels) if label >= 0), key=lambda i: nodes[i].id)  # type: ignore[arg-type, return-value]
    names = {label: name for name, label in enumerate(dict.fromkeys([-1, *(labels[i] for i in order)]))}
    classes, shares = (array.tolist() for array in result.strongest(2))
    return [
        Row(*nodes[i], names[labels[i]], names[a], round(100 * share_a, 1), names[b], round(100 * share_b, 1))
        for i in order
        for (a, b), (share_a, share_b) in [(classes[i], shares[i])]
    ]


def write_result(out: Path, rows: Sequence[Row]) -> None:
    """OUT has a line for each node, and OUT.read one for each class."""
    members: dict[int, list[str]] = {}
    for row in rows:
        members.setdefault(row.cluster_id, []).append(row.node_label)
    write_blocks(out, ("\t".join(map(str, row)) + "\n" for row in rows))
    readable = (f"{label}\t{len(names)}\t{', '.join(names)}" for label, names in members.items())
    write_text(Path(f"{out}.read"), "\n".join(readable))


def write_original(folder: Path, named: NamedGraph) -> None:
    """nodes.txt and edges.txt. The program drops fractional weights, so small ones are scaled up before rounding."""
    graph = named.graph
    whole = np.array_equal(graph.data, graph.data.round())
    scale = 1 if whole or graph.data.min() >= 100 else 1e6 / graph.data.max()

    def edges() -> Iterator[str]:
        for block in entries(graph):
            yield "".join(f"{a + 1}\t{b + 1}\t{max(round(scale * weight), 1)}\n" for a, b, weight in block)

    write_blocks(folder / "nodes.txt", (f"{number}\t{node}\n" for number, node in enumerate(named.nodes, 1)))
    write_blocks(folder / "edges.txt", edges())
