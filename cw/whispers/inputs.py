"""The kinds of graph that `chinese_whispers` takes. pandas is imported only for tables."""

from collections.abc import Hashable, Sequence
from typing import Any

import numpy as np
import scipy.sparse as sp

from cw.errors import InputError
from cw.files.columns import Choice, choose_columns
from cw.whispers.adjacency import checked, in_bounds
from cw.whispers.edges import NamedGraph, Repeated, from_edges
from cw.whispers.roles import EDGE

_SAMPLE_ROWS = 20
_AS_A_MATRIX = "pass an adjacency matrix as scipy.sparse.csr_array(matrix)"


def as_graph(graph: Any, check: bool, repeated: Repeated, columns: Choice = None) -> NamedGraph:
    if isinstance(graph, NamedGraph):
        if len(graph.nodes) != graph.graph.shape[0]:
            raise InputError(f"the graph has {graph.graph.shape[0]} rows, but {len(graph.nodes)} nodes")
        return NamedGraph(in_bounds(graph.graph), graph.nodes)
    if sp.issparse(graph):
        return NamedGraph(checked(graph, repeated) if check else in_bounds(graph), range(graph.shape[0]))
    if hasattr(graph, "is_multigraph"):
        return _from_networkx(graph, repeated)
    if hasattr(graph, "get_edgelist"):
        return _from_igraph(graph, repeated)
    if isinstance(graph, np.ndarray) and graph.dtype.kind in "iuf" and not columns:
        return _from_array(np.asarray(graph), repeated)
    import pandas as pd

    try:
        frame = pd.DataFrame(graph)
    except (ValueError, TypeError) as error:
        raise InputError(
            "a graph is a sparse matrix, a list or array of edges, a data frame, or one of NetworkX or igraph; "
            "cw.read_graph reads a file"
        ) from error
    return _from_frame(frame, repeated, columns)


def _refuse_adjacency(table: Any) -> None:
    """A small adjacency matrix has the shape of two or three edges, and only its values give it away."""
    if table.dtype.kind not in "biuf" or table.shape != (len(table),) * 2 or len(table) < 2:
        return
    diagonal, is_symmetric = np.diag(table), np.allclose(table, table.T)
    # (0, 1), (1, 2) is symmetric too, but no matrix of similarities has such a diagonal.
    could_be_two_edges = len(table) == 2 and diagonal[0] != diagonal[1] and not (table % 1).any()
    if len(table) > 3 or not diagonal.any() or (is_symmetric and not could_be_two_edges):
        raise InputError(
            f"is this square table an adjacency matrix or a list of edges? Name the edges' `columns`, or {_AS_A_MATRIX}"
        )


def _from_array(edges: Any, repeated: Repeated) -> NamedGraph:
    """Nodes are numbered from 0, so that `labels[i]` is node i's."""
    if edges.ndim != 2 or edges.shape[1] not in (2, 3):
        raise InputError(f"an edge array has 2 or 3 columns; {_AS_A_MATRIX}, and vectors to cw.ChineseWhispers")
    _refuse_adjacency(edges)
    ends = edges[:, :2]
    are_nodes = ((ends >= 0) & (ends < 2**31) & (ends == np.floor(ends))).all(axis=1)
    if not are_nodes.all():
        raise InputError(
            f"row {are_nodes.argmin()}: nodes in an array are whole numbers from 0 to 2**31; "
            "a data frame takes any names"
        )
    first, second = ends.astype(np.int32).T
    weights = edges[:, 2].astype(float) if edges.shape[1] == 3 else np.ones(len(edges))
    nodes = range(int(ends.max()) + 1 if len(ends) else 0)
    return from_edges(first, second, weights, nodes, "row {}".format, repeated)


def _from_frame(frame: Any, repeated: Repeated, columns: Choice) -> NamedGraph:
    """Nodes are sorted by name, so the order of the rows does not matter."""
    import pandas as pd

    if frame.empty:
        return NamedGraph(sp.csr_array((0, 0)), [])
    has_header = list(frame.columns) != list(range(frame.shape[1]))
    if len(frame) == frame.shape[1] and not columns and (not has_header or frame.index.equals(frame.columns)):
        _refuse_adjacency(frame.to_numpy())
    header = list(map(str, frame.columns)) if has_header else []
    sample = [list(map(str, row)) for row in frame.head(_SAMPLE_ROWS).itertuples(index=False)]
    source, target, weight = choose_columns(header, sample, EDGE, "the table of edges", columns)

    numbers, nodes = pd.factorize(pd.concat([frame.iloc[:, source], frame.iloc[:, target]]), sort=True)
    if (numbers < 0).any():
        raise InputError(
            f"row {frame.index[numbers.argmin() % len(frame)]}: a node is missing. "
            "If it is a word such as null, read the table with keep_default_na=False"
        )
    first, second = numbers.reshape(2, -1)
    weights = np.ones(len(frame)) if weight is None else _as_weights(frame.iloc[:, weight])
    return from_edges(first, second, weights, nodes.tolist(), lambda row: f"row {frame.index[row]}", repeated)


def _as_weights(column: Any) -> Any:
    """What is no number becomes NaN, which `from_edges` refuses with its place."""
    import pandas as pd

    if isinstance(column.iloc[0], dict):  # NetworkX's edges(data=True)
        column = column.map(lambda data: data.get("weight", 1))
    return pd.to_numeric(column, errors="coerce").to_numpy(float, na_value=np.nan)


def _from_networkx(graph: Any, repeated: Repeated) -> NamedGraph:
    nodes = list(graph)
    number = {node: place for place, node in enumerate(nodes)}
    edges = list(graph.edges(data="weight", default=1))
    ends = [(number[a], number[b]) for a, b, _ in edges]
    return from_numbered(ends, [weight for _, _, weight in edges], nodes, repeated)


def _from_igraph(graph: Any, repeated: Repeated) -> NamedGraph:
    nodes = graph.vs["name"] if "name" in graph.vs.attributes() else range(graph.vcount())
    listed = graph.es["weight"] if "weight" in graph.es.attributes() else [None] * graph.ecount()
    return from_numbered(graph.get_edgelist(), [1 if weight is None else weight for weight in listed], nodes, repeated)


def from_numbered(
    ends: Sequence[tuple[int, int]], weights: Sequence[Any], nodes: Sequence[Hashable], repeated: Repeated
) -> NamedGraph:
    """From a library's lists of edges, whose ends are places among the `nodes`."""
    first, second = np.array(ends, np.int32).reshape(-1, 2).T
    try:
        numbers = np.array(weights, float)
    except (TypeError, ValueError) as error:
        raise InputError(f"an edge's weight is no number: {error}") from None
    return from_edges(first, second, numbers, nodes, lambda at: f"edge {nodes[first[at]], nodes[second[at]]}", repeated)
