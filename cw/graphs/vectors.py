"""The graph of a set of vectors, scaled so that large groups, tiny groups and lone points can all be told.

In d dimensions, a ball of r times the radius holds r^d times as many points. So if a neighbour is r times as
far as a point's nearest, d ln r is the *surprise* that the space between is so empty. An edge weighs
exp(-FADING * surprise), for the larger surprise of its two ends, and is cut beyond MOST_SURPRISE. The dimension is
that in which the data really varies, estimated from how distances grow (after Levina and Bickel 2004).

The constants were chosen on the tuning sets of benchmarks/vectors.py.
"""

import math
from collections.abc import Callable, Hashable, Sequence
from typing import Any, Literal

import numpy as np
import scipy.sparse as sp

from cw.errors import InputError
from cw.graphs.neighbours import nearest_points
from cw.graphs.similarity import unit_rows
from cw.numeric.arrays import Floats, Graph, Ints
from cw.numeric.compiled import kernel
from cw.whispers.edges import NeighbourGraph

Metric = Literal["cosine", "euclidean"]
#: Given some rows and a count: for each, the places among them of its nearest others, and their distances.
Search = Callable[[Ints, int], tuple[Ints, Floats]]

MEASURED = 20  # neighbours of each point, of which the outer half show the dimension
JOINED = 15
FADING = 0.35
MOST_SURPRISE = 9
COPY_WEIGHT = 1e-4  # a copy follows its original, and has no say in where that goes
_RIGHT_ANGLE = math.sqrt(2) - 1e-5  # as a distance between unit vectors


def vector_graph(vectors: Any, metric: Metric = "cosine", nodes: Sequence[Hashable] | None = None) -> NeighbourGraph:
    """By cosine, a zero vector has no edges, and nor have two vectors at a right angle or more."""
    if metric == "cosine":
        points = unit_rows(vectors)
    elif metric == "euclidean":
        points = np.empty(vectors.shape, np.float32)  # centred, so that single precision goes to the differences
        np.subtract(vectors, vectors.mean(axis=0, dtype=float), out=points, casting="unsafe")
    else:
        raise InputError(f"`metric` must be cosine or euclidean, not {metric!r}")

    def search(rows: Ints, count: int) -> tuple[Ints, Floats]:
        return nearest_points(points if len(rows) == len(points) else points[rows], count)

    originals = first_copies(points)
    if metric == "cosine":
        originals[~points.any(axis=1)] = -1
    return scaled_graph(originals, search, _RIGHT_ANGLE if metric == "cosine" else np.inf, nodes)


def first_copies(points: Floats) -> Ints:
    """For each row, the first that equals it."""
    words = np.ascontiguousarray(points, np.float32).view(np.uint32)
    _, firsts, kinds = np.unique(_row_hashes(words), return_index=True, return_inverse=True)
    return firsts[kinds]


def scaled_graph(
    originals: Ints, search: Search, reach: float = np.inf, nodes: Sequence[Hashable] | None = None
) -> NeighbourGraph:
    """`originals` gives each point's first copy, or -1 to leave it out. No edge is as long as `reach`."""
    size = len(originals)
    everyone = np.arange(size, dtype=np.int32)
    distinct, copies = everyone[originals == everyone], everyone[(originals != everyone) & (originals >= 0)]
    directed, dimension = sp.csr_array((size, size), dtype=np.float32), np.inf
    if len(distinct) > 1:
        measured = min(MEASURED, max(len(distinct) // 2, 3), len(distinct) - 1)
        neighbours, distances = search(distinct, measured)
        dimension = _dimension(distances)
        joined = min(JOINED, max(math.isqrt(len(distinct)), 2))  # or a small set would be all one neighbourhood
        neighbours, distances = neighbours[:, :joined], distances[:, :joined]
        weights = _weights(neighbours, distances, dimension) * (distances < reach)
        directed = _directed(distinct, distinct[neighbours], weights, size)
    if len(copies):
        directed += _directed(copies, originals[copies, None], np.full((len(copies), 1), COPY_WEIGHT, np.float32), size)
    # As a sum, an edge counts twice if each end is among the other's neighbours.
    return NeighbourGraph(directed + directed.T, range(size) if nodes is None else nodes, dimension)


def _dimension(distances: Floats) -> float:
    """j ln(r[j + 1] / r[j]) is exponential with mean 1 / d. Its median is blind to the gaps between groups."""
    sample = distances[:: len(distances) // 50_000 + 1].astype(float)
    with np.errstate(divide="ignore", invalid="ignore"):
        growth = np.diff(np.log(sample), axis=1) * np.arange(1, sample.shape[1])
    outer = growth[:, max(sample.shape[1] // 2 - 1, 0) :]
    outer = outer[np.isfinite(outer)]
    if not outer.any():
        return 1.0
    # On a grid most distances are tied, and only the mean says anything.
    return float(math.log(2) / np.median(outer) if np.mean(outer < 1e-5) < 0.25 else 1 / outer.mean())


def _weights(neighbours: Ints, distances: Floats, dimension: float) -> Floats:
    least = np.where(distances > 0, distances, np.inf).min(axis=1)
    with np.errstate(divide="ignore", invalid="ignore"):
        surprise = np.log(distances / np.minimum(least[:, None], least[neighbours])).clip(0) * np.float32(dimension)
    return np.where(surprise < MOST_SURPRISE, np.exp(-FADING * surprise), 0).astype(np.float32, copy=False)


def _directed(rows: Ints, neighbours: Ints, weights: Floats, size: int) -> Graph:
    counts = np.zeros(size + 1, np.int32)
    counts[rows + 1] = neighbours.shape[1]
    graph = sp.csr_array(
        (weights.ravel(), neighbours.astype(np.int32).ravel(), counts.cumsum(dtype=np.int32)), (size, size)
    )
    graph.eliminate_zeros()
    graph.sort_indices()
    return graph


@kernel
def _row_hashes(words: Ints) -> Ints:
    hashes = np.zeros(len(words), np.uint64)
    for row in range(len(words)):
        value = np.uint64(0)
        for word in words[row]:
            value = (value ^ np.uint64(word)) * np.uint64(0x9E3779B97F4A7C15) + np.uint64(1)
            value ^= value >> np.uint64(29)
        hashes[row] = value
    return hashes
