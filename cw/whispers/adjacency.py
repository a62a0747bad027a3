"""From a user's matrix to the graph that is clustered."""

from typing import Any

import numpy as np
import scipy.sparse as sp

from cw.errors import InputError
from cw.numeric.arrays import Flags, Graph, Ints
from cw.whispers.edges import ROUNDING
from cw.whispers.options import Options


def checked(matrix: Any) -> Graph:
    """A canonical copy without self-loops or stored zeros, or an error that names a faulty entry."""
    if matrix.shape != (matrix.shape[0],) * 2:
        raise InputError(f"the graph's matrix must be square, not of shape {matrix.shape}")
    graph = sp.csr_array(matrix, dtype=np.float32 if matrix.dtype == np.float32 else np.float64, copy=True)
    graph.sum_duplicates()
    rows = row_of_entries(graph)
    if (faulty := np.flatnonzero(~(np.isfinite(graph.data) & (graph.data >= 0)))).size:
        at = faulty[0]
        raise InputError(
            f"the edge ({rows[at]}, {graph.indices[at]}) has weight {graph.data[at]}; "
            "weights are similarities, finite and not negative"
        )
    graph = keep_entries(graph, (graph.data > 0) & (rows != graph.indices))
    # Similarities computed in floating point are often symmetric only up to rounding.
    mirror = graph.T.tocsr()
    if (graph != mirror).nnz:
        larger = graph.maximum(mirror)
        if (uneven := abs(graph - mirror) > ROUNDING * larger).nnz:
            a, b = (int(side[0]) for side in uneven.nonzero())
            raise InputError(
                f"the graph is not symmetric: ({a}, {b}) is {graph[a, b]:g} but ({b}, {a}) is "
                f"{graph[b, a]:g}; pass graph.maximum(graph.T) to join both directions"
            )
        return larger
    return graph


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
