"""From a list of edges to a graph.

An edge may be listed once, or again in either direction with the same weight. Self-loops and zero
weights name their nodes but join nothing. Anything else is an error, unless `repeated` says what to do.
"""

from collections.abc import Callable, Hashable, Sequence
from typing import Literal, NamedTuple

import numpy as np
import scipy.sparse as sp

from cw.errors import InputError
from cw.numeric.arrays import Floats, Graph, Ints
from cw.numeric.memory import check_fits

Repeated = Literal["error", "sum", "max"]
ROUNDING = 1e-5  # similarities computed in floating point are often symmetric only this far


class NamedGraph(NamedTuple):
    graph: Graph
    nodes: Sequence[Hashable]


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
    if repeated not in ("error", "sum", "max"):
        raise InputError(f"repeated must be error, sum or max, not {repeated!r}")
    check_fits(60.0 * size, f"a graph of {size:,} nodes", "number the nodes from 0, or pass a data frame")
    if (faulty := np.flatnonzero(~(np.isfinite(weights) & (weights >= 0)))).size:
        raise InputError(
            f"{place(int(faulty[0]))}: the weight is {weights[faulty[0]]:g}; weights are similarities, "
            "finite and not negative"
        )
    half = _upper_triangle(first, second, weights, nodes, place, repeated)
    return NamedGraph(half + half.T, nodes)


def _upper_triangle(
    first: Ints,
    second: Ints,
    weights: Floats,
    nodes: Sequence[Hashable],
    place: Callable[[int], str],
    repeated: Repeated,
) -> Graph:
    size = len(nodes)
    keys = np.minimum(first, second).astype(np.int64)
    keys <<= 32
    keys |= np.maximum(first, second).astype(np.int32, copy=False)
    keys[first == second] = -1
    # Sums are taken in the order of the weights, so that the order of the lines cannot round them differently.
    order = np.lexsort((weights, keys)) if repeated == "sum" else np.argsort(keys)
    keys.sort()
    loops = np.searchsorted(keys, 0)
    order, keys = order[loops:], keys[loops:]
    listed = weights[order]
    starts = np.flatnonzero(np.append(True, keys[1:] != keys[:-1])[: len(keys)])
    if len(starts) < len(keys):
        merged = (np.add if repeated == "sum" else np.maximum).reduceat(listed, starts)
        if repeated == "error" and (odd := np.minimum.reduceat(listed, starts) < (1 - ROUNDING) * merged).any():
            rivals = order[keys == keys[starts[odd.argmax()]]]
            a, b = sorted([int(rivals[weights[rivals].argmin()]), int(rivals[weights[rivals].argmax()])])
            raise InputError(
                f"{place(b)}: the edge between {nodes[first[b]]!r} and {nodes[second[b]]!r} has weight {weights[b]:g}, "
                f"but {weights[a]:g} at {place(a)}; to combine them, set `repeated` to sum or max (--repeated)"
            )
        keys, listed = keys[starts], merged
    indptr = np.searchsorted(keys, np.arange(size + 1) << 32).astype(np.int32)
    return sp.csr_array((listed, keys.astype(np.int32), indptr), shape=(size, size))
