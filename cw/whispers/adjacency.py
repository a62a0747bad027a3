"""From a user's matrix to the graph that is clustered."""

from typing import Any

import numpy as np
import scipy.sparse as sp

from cw.errors import InputError
from cw.numeric.arrays import Flags, Graph, Ints, Sparse
from cw.whispers.edges import ROUNDING, WEIGHT_RULE, Repeated, first_faulty
from cw.whispers.options import Options


def checked(matrix: Any, repeated: Repeated = "error", first_node: int = 0) -> Graph:
    """A canonical copy without self-loops or stored zeros, or an error that names a faulty entry.

    Messages count the rows from `first_node`.
    """
    if matrix.dtype.kind not in "biuf":
        raise InputError(f"weights are real numbers, and this matrix holds {matrix.dtype}")
    graph = in_bounds(matrix).astype(np.float32 if matrix.dtype == np.float32 else np.float64, copy=True)
    graph.sum_duplicates()
    rows = row_of_entries(graph)
    if (at := first_faulty(graph.data)) is not None:
        edge = f"({rows[at] + first_node}, {graph.indices[at] + first_node})"
        raise InputError(f"the edge {edge} has weight {graph.data[at]}; {WEIGHT_RULE}")
    return _symmetric(keep_entries(graph, (graph.data > 0) & (rows != graph.indices)), repeated, first_node)


def in_bounds(matrix: Any) -> Sparse:
    """The matrix as CSR, if it is square and no index leaves it. Neither SciPy's loops nor ours test for that."""
    if matrix.shape != (matrix.shape[0],) * 2:
        raise InputError(f"the graph's matrix must be square, not of shape {matrix.shape}")
    try:
        if matrix.format == "coo":
            sp.coo_array((matrix.data, matrix.coords), shape=matrix.shape)  # making one checks it
        elif matrix.format == "bsr":
            matrix.check_format(full_check=True)
        elif matrix.format == "csc":
            _check_compressed(matrix)
        graph = sp.csr_array(matrix)
        _check_compressed(graph)
    except ValueError as error:
        raise InputError(f"the graph's matrix is damaged: {error}") from error
    return graph


def _check_compressed(matrix: Any) -> None:
    size, starts, indices = matrix.shape[0], matrix.indptr, matrix.indices
    has_its_entries = len(starts) == size + 1 and starts[-1] <= len(indices) == len(matrix.data)
    if not has_its_entries or starts[0] != 0 or (starts[1:] < starts[:-1]).any():
        raise ValueError("indptr must rise from 0 to the number of entries")
    unsigned = indices.view(f"u{indices.itemsize}")  # a negative index becomes huge, so one pass finds both faults
    if len(indices) and unsigned.max() >= size:
        raise ValueError(f"the index {indices[unsigned.argmax()]} is outside its {size} nodes")


def _symmetric(graph: Graph, repeated: Repeated, first_node: int) -> Graph:
    mirror = graph.T.tocsr()
    if not (graph != mirror).nnz:
        return graph
    larger = graph.maximum(mirror)
    uneven = abs(graph - mirror) > ROUNDING * larger
    if uneven.nnz and repeated == "sum":
        return graph + mirror
    if uneven.nnz and repeated != "max":
        row, column = (int(side[0]) for side in uneven.nonzero())
        a, b = row + first_node, column + first_node
        raise InputError(
            f"the graph is not symmetric: ({a}, {b}) is {graph[row, column]:g} but ({b}, {a}) is "
            f"{graph[column, row]:g}; to join both directions, set `repeated` to sum or max"
        )
    return larger


def pruned(graph: Graph, options: Options) -> Graph:
    if options.min_weight:
        graph = keep_entries(graph, graph.data >= options.min_weight)
    if options.min_degree or options.max_degree is not None:
        degrees = np.diff(graph.indptr)
        most = np.inf if options.max_degree is None else options.max_degree
        kept = (degrees >= options.min_degree) & (degrees <= most)
        graph = keep_entries(graph, np.repeat(kept, degrees) & kept[graph.indices])
    return graph


def row_of_entries(graph: Graph) -> Ints:
    return np.repeat(np.arange(graph.shape[0], dtype=np.int32), np.diff(graph.indptr))


def keep_entries(graph: Graph, kept: Flags) -> Graph:
    """The graph with only those stored entries that are flagged."""
    if kept.all():
        return graph
    rest = graph.copy()
    rest.data[~kept] = 0
    rest.eliminate_zeros()
    return rest
