"""From a list of edges to a graph.

An edge may be listed once, or again in either direction with the same weight. Self-loops and zero
weights name their nodes but join nothing. Anything else is an error, unless `repeated` says what to do.
"""

from collections.abc import Callable, Hashable, Iterator, Sequence
from typing import Literal, NamedTuple, Self, get_args

import numpy as np
import scipy.sparse as sp

from cw.errors import InputError
from cw.numeric.arrays import Floats, Graph, Ints
from cw.numeric.memory import check_fits
from cw.numeric.parallel import spans

Repeated = Literal["error", "sum", "max"]
ROUNDING = 1e-5  # similarities computed in floating point are often symmetric only this far
WEIGHT_RULE = "weights are similarities, finite and not negative"


class NamedGraph(NamedTuple):
    graph: Graph
    nodes: Sequence[Hashable]


class NeighbourGraph(NamedGraph):
    """A graph that joins points to their nearest. Its clusters are merged by default."""

    #: In how many dimensions the points vary.
    dimension: float

    def __new__(cls, graph: Graph, nodes: Sequence[Hashable], dimension: float = np.inf) -> Self:
        named = super().__new__(cls, graph, nodes)
        named.dimension = dimension
        return named


def from_edges(
    first: Ints,
    second: Ints,
    weights: Floats,
    nodes: Sequence[Hashable],
    place: Callable[[int], str],
    repeated: Repeated = "error",
) -> NamedGraph:
    """Edge i joins nodes number `first[i]` and `second[i]`; `place(i)` says where the user wrote it."""
    size = len(nodes)
    if repeated not in get_args(Repeated):
        raise InputError(f"`repeated` must be error, sum or max, not {repeated!r}")
    check_fits(60.0 * size, f"a graph of {size:,} nodes", "number the nodes without large gaps")
    if (edge := first_faulty(weights)) is not None:
        raise InputError(f"{place(edge)}: the weight is {weights[edge]:g}; {WEIGHT_RULE}")

    pairs, order = _sorted_pairs(first, second, weights if repeated == "sum" else None)
    listed = weights[order]
    is_new_pair = np.ones(len(pairs), bool)
    is_new_pair[1:] = pairs[1:] != pairs[:-1]
    if not is_new_pair.all():
        starts = np.flatnonzero(is_new_pair)
        merged = (np.add if repeated == "sum" else np.maximum).reduceat(listed, starts)
        if repeated == "error" and (differ := np.minimum.reduceat(listed, starts) < (1 - ROUNDING) * merged).any():
            rivals = order[pairs == pairs[starts[differ.argmax()]]]
            a, b = sorted([int(rivals[weights[rivals].argmin()]), int(rivals[weights[rivals].argmax()])])
            raise InputError(
                f"{place(b)}: the edge between {str(nodes[first[b]])!r} and {str(nodes[second[b]])!r} has weight "
                f"{weights[b]:g}, but {weights[a]:g} at {place(a)}; to combine them, set `repeated` to sum or max"
            )
        pairs, listed = pairs[starts], merged
    row_starts = np.searchsorted(pairs, np.arange(size + 1) << 32).astype(np.int32)
    upper = sp.csr_array((listed, pairs.astype(np.int32), row_starts), shape=(size, size))
    return NamedGraph(upper + upper.T, nodes)


def entries(graph: Graph) -> Iterator[Iterator[tuple[int, int, float]]]:
    """The way back: a graph's stored entries, in blocks of rows."""
    for rows in spans(graph.shape[0], 512):
        block = graph[rows].tocoo()
        yield zip((block.row + rows.start).tolist(), block.col.tolist(), block.data.tolist(), strict=True)


def first_faulty(weights: Floats) -> int | None:
    """The place of the first weight that breaks `WEIGHT_RULE`."""
    is_valid = np.isfinite(weights) & (weights >= 0)
    return None if is_valid.all() else int(is_valid.argmin())


def _sorted_pairs(first: Ints, second: Ints, summands: Floats | None) -> tuple[Ints, Ints]:
    """Each edge but the self-loops as one number, the lesser node in its upper half, and where it was listed."""
    pairs = np.minimum(first, second).astype(np.int64)
    pairs <<= 32
    pairs |= np.maximum(first, second).astype(np.int32, copy=False)
    pairs[first == second] = -1
    # Sums are taken in the order of the weights, so that the order of the lines cannot round them differently.
    order = np.argsort(pairs) if summands is None else np.lexsort((summands, pairs))
    pairs.sort()
    loops = np.searchsorted(pairs, 0)
    return pairs[loops:], order[loops:]
