"""The kinds of graph that `chinese_whispers` takes. pandas and NetworkX are imported only for their own."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import scipy.sparse as sp

from cw.errors import InputError
from cw.files.tables import column_name, named_column
from cw.whispers.adjacency import checked
from cw.whispers.edges import NamedGraph, Repeated, from_edges

SOURCE_NAMES = {"source", "from", "src", "node1", "node_1", "node_a", "word1", "id1", "w1_id", "u", "head", "start"}
TARGET_NAMES = {"target", "to", "dst", "node2", "node_2", "node_b", "word2", "id2", "w2_id", "v", "tail", "end"}
WEIGHT_NAMES = {"weight", "similarity", "sim", "sig", "score", "strength", "count", "value", "w"}
_NO_WEIGHTS = {"id", "type", "label", "relation", "year", "date", "time", "timestamp"}


def as_graph(graph: Any, check: bool, repeated: Repeated) -> NamedGraph:
    if isinstance(graph, NamedGraph):
        return graph
    if sp.issparse(graph):
        return NamedGraph(checked(graph) if check else sp.csr_array(graph), range(graph.shape[0]))
    if hasattr(graph, "is_multigraph"):
        return _from_networkx(graph, repeated)
    if isinstance(graph, np.ndarray) and graph.dtype.kind in "iuf":
        return _from_array(graph, repeated)
    import pandas as pd

    try:
        frame = pd.DataFrame(graph)
    except (ValueError, TypeError) as error:
        raise InputError(
            "a graph is a sparse matrix, a list or array of edges, a data frame or a NetworkX graph"
        ) from error
    return _from_frame(frame, repeated)


def edge_columns(header: Sequence[str]) -> list[int]:
    """The columns of the two nodes and, if there is one, of the weight: by name, or else the first three."""
    names = [*map(column_name, header)]
    source, target, weight = (named_column(header, known) for known in (SOURCE_NAMES, TARGET_NAMES, WEIGHT_NAMES))
    unnamed = [i for i, name in enumerate(names) if name and i != weight]
    ends = unnamed[:2] if source is None or target is None else [source, target]
    others = [i for i in unnamed if i not in ends and names[i] not in _NO_WEIGHTS]
    if weight is None and any(names[i] in ("distance", "dist") for i in others):
        raise InputError("the edges have distances, where similarities are needed: a larger weight binds closer")
    if len(ends) < 2 or (weight is None and len(others) > 1):
        raise InputError("cannot tell the columns apart; name them source, target and, if there is one, weight")
    return ends + (others if weight is None else [weight])


def _from_array(edges: Any, repeated: Repeated) -> NamedGraph:
    """Nodes are numbered from 0, so that `labels[i]` is node i's."""
    if edges.ndim != 2 or edges.shape[1] not in (2, 3) or (np.array_equal(edges, edges.T) and len(edges) == 3):
        raise InputError("an edge array has 2 or 3 columns; pass an adjacency matrix as scipy.sparse.csr_array(matrix)")
    ends = edges[:, :2]
    if (faulty := np.flatnonzero(~((ends >= 0) & (ends < 2**31) & (ends == np.floor(ends))).all(axis=1))).size:
        raise InputError(
            f"row {faulty[0]}: nodes in an array are whole numbers from 0 to 2**31; a data frame takes any names"
        )
    first, second = ends.astype(np.int32).T
    weights = edges[:, 2].astype(float) if edges.shape[1] == 3 else np.ones(len(edges))
    return from_edges(first, second, weights, range(int(ends.max()) + 1 if len(ends) else 0), "row {}".format, repeated)


def _from_frame(frame: Any, repeated: Repeated) -> NamedGraph:
    """Nodes are sorted by name, so the order of the rows does not matter."""
    import pandas as pd

    if frame.empty:
        return NamedGraph(sp.csr_array((0, 0)), [])
    source, target, *weight = (frame.iloc[:, column] for column in edge_columns([*map(str, frame.columns)]))
    if weight and isinstance(weight[0].iloc[0], dict):  # NetworkX's edges(data=True)
        weight = [weight[0].map(lambda data: data.get("weight", 1))]
    numbers, nodes = pd.factorize(pd.concat([source, target]), sort=True)
    if (numbers < 0).any():
        raise InputError(
            f"row {frame.index[numbers.argmin() % len(frame)]}: a node is missing. "
            "If it is a word such as `null`, read the table with keep_default_na=False"
        )
    weights = (
        pd.to_numeric(weight[0], errors="coerce").to_numpy(float, na_value=np.nan) if weight else np.ones(len(frame))
    )
    first, second = numbers.reshape(2, -1)
    return from_edges(first, second, weights, nodes.tolist(), lambda row: f"row {frame.index[row]}", repeated)


def _from_networkx(graph: Any, repeated: Repeated) -> NamedGraph:
    nodes = list(graph)
    number = {node: i for i, node in enumerate(nodes)}
    edges = list(graph.edges(data="weight", default=1))
    first, second = (np.array([number[edge[end]] for edge in edges], np.int32) for end in (0, 1))
    weights = np.array([edge[2] for edge in edges], float)
    return from_edges(first, second, weights, nodes, lambda i: f"edge {edges[i][:2]}", repeated)
