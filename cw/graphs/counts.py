"""The cosine graph of sparse rows of counts, without measuring most pairs.

A row's *sketch* is the length of each of a few groups of its columns. By the Cauchy-Schwarz inequality, the cosine
of two sketches is at least that of their rows. So one narrow product rules out nearly all pairs, and only the rest
are measured. Their products are sums of whole numbers, and so are the same on every machine.
"""

import numpy as np
import scipy.sparse as sp

from cw.graphs.similarity import MAX_EDGES, graph_above, unit_rows
from cw.numeric.arrays import Floats, Graph, Ints, Sparse
from cw.numeric.compiled import kernel
from cw.numeric.labels import indicator
from cw.numeric.products import times_dense

#: The heaviest columns are groups of their own, and the others share as many again. On Polish contexts that leaves
#: 2% of the pairs, of which a quarter are edges.
ALONE = 64
_ROUNDING = 1e-4  # far more than single precision loses in a sketch


def count_graph(counts: Sparse, least: float, max_edges: int = MAX_EDGES) -> Graph:
    """Join the rows whose cosine, in single precision, is above `least`, with that cosine as the weight."""
    values = counts.data.astype(np.uint32)
    squares = sp.csr_array((np.square(values, dtype=float), counts.indices, counts.indptr), shape=counts.shape)
    squared_lengths = squares.sum(axis=1)
    scales = 1 / np.sqrt(squared_lengths.clip(1))
    sketches = _sketches(squares, column_weights=scales**2 @ squares)
    matrix = counts.indptr.astype(np.uint64), counts.indices.astype(np.uint32), values, counts.shape[1]

    def compare(rows: Ints, first: int) -> tuple[Floats, Ints]:
        band = sketches[rows] @ sketches[first:].T
        candidates = np.flatnonzero(band > np.float32(least - _ROUNDING))
        return band, _measure(*matrix, scales, rows, first, band, candidates, np.float32(least))

    return graph_above(compare, counts.shape[0], max_edges)


def _sketches(squares: Sparse, column_weights: Floats) -> Floats:
    rank = np.argsort(np.argsort(-column_weights))
    groups = indicator(np.where(rank < ALONE, rank, ALONE + rank % ALONE))
    return unit_rows(np.sqrt(times_dense(squares, groups.toarray())))


@kernel
def _measure(
    indptr: Ints,
    indices: Ints,
    values: Ints,
    width: int,
    scales: Floats,
    rows: Ints,
    first: int,
    band: Floats,
    candidates: Ints,
    least: np.float32,
) -> Ints:
    """Put the true cosine at each of the band's flat positions `candidates`, and return those above `least`."""
    kept = at = 0
    for place, row in enumerate(rows):
        own = np.zeros(width, np.uint32)
        for entry in range(indptr[row], indptr[row + 1]):
            own[indices[entry]] = values[entry]
        while at < len(candidates) and candidates[at] < (place + 1) * band.shape[1]:
            column = candidates[at] - place * band.shape[1]
            other, product = first + column, np.uint64(0)
            for entry in range(indptr[other], indptr[other + 1]):
                product += np.uint64(own[indices[entry]]) * values[entry]
            band[place, column] = product * scales[row] * scales[other]
            candidates[kept] = candidates[at]
            kept += band[place, column] > least
            at += 1
    return candidates[:kept]
