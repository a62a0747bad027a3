"""Graphs whose nodes and edges have attributes, as NetworkX reads them from GraphML and GML."""

from collections.abc import Hashable
from pathlib import Path
from typing import Any

from cw.files.columns import choose_columns
from cw.files.header import NUMBER
from cw.graphs.formats.base import GraphReading, naming_file
from cw.whispers.edges import NamedGraph
from cw.whispers.inputs import from_numbered
from cw.whispers.roles import EDGE


def from_attributes(graph: Any, path: Path, reading: GraphReading) -> NamedGraph:
    """The edges are a table, with a column for each numeric attribute. Nodes keep the file's order."""
    edges = list(graph.edges(data=True))
    numeric = {name: None for *_, data in edges for name, value in data.items() if NUMBER.fullmatch(str(value))}
    header = ["source", "target", *numeric]
    *_, column = choose_columns(header, [], EDGE, f"{path}, the edges' attributes", reading.columns)
    if column is None:
        weights = [1] * len(edges)
    else:
        default = graph.graph.get("edge_default", {}).get(header[column], 1)
        weights = [data.get(header[column], default) for *_, data in edges]
    number = {node: place for place, node in enumerate(graph)}
    ends = [(number[a], number[b]) for a, b, _ in edges]
    with naming_file(path):
        return from_numbered(ends, weights, _names(graph), reading.repeated)


def _names(graph: Any) -> list[Hashable]:
    """The nodes' labels or names, if those tell them apart, and else their ids."""
    for attribute in "label", "name":
        names = [name for _, name in graph.nodes(data=attribute)]
        if None not in names and len(set(map(str, names))) == len(names):
            return list(map(str, names))
    return list(graph)
