"""Hyperclustering that knows when to stop.

Chinese Whispers cuts a large group into pure pieces, and plain hyperclustering then joins everything that
touches. Here a level has only the hyperedges that are too heavy for a border between groups, and the levels
end when there are none. A cluster's *volume* is the weight of all its nodes' edges. A hyperedge counts if its
share of the smaller cluster's volume is above the larger cluster's share of the whole graph, which is when a
merger raises Newman's modularity. Two bounds mend modularity's known faults:

- It splits a group that is much of the graph. So a share above `SURE_SHARE` is always enough.
- In a large graph it joins tiny groups over any stray edge. So a share below `STRAY_SHARE` is not.
"""

import numpy as np
import scipy.sparse as sp

from cw.numeric.arrays import Flags, Floats, Graph, Ints, Sparse
from cw.numeric.labels import indicator
from cw.numeric.products import sum_by_class
from cw.whispers.adjacency import row_of_entries

SURE_SHARE = 0.2
#: In d dimensions the sure share is at most this times d². In a plane, halves of one group touch only along a line.
FLAT_SHARE = 0.002
STRAY_SHARE = 0.05
STRAY_NODES = 5  # all the edges of this many nodes are no strays, however large their cluster
#: A cluster that keeps less of its volume inside is only a piece of something, and none of its edges are strays.
LEAST_COHESION = 0.5
#: A cluster this many times smaller hardly changes the one that it joins, so they can all join on one level.
DWARFED = 10


def between_classes(graph: Graph, labels: Ints) -> Sparse:
    """Classes x classes: the sum of the edges between them. The diagonal has those inside, counted twice."""
    members = indicator(labels)
    return (members.T.tocsr() @ sum_by_class(graph, labels, members.shape[1])).sorted_indices()


def modularity(graph: Graph, labels: Ints) -> float:
    """The share of the weight that is inside classes, less what random edges would put there (Newman 2004)."""
    if not graph.nnz:
        return 0.0
    hypergraph = between_classes(graph, labels)
    shares = hypergraph.sum(axis=1) / hypergraph.sum()
    return float(hypergraph.trace() / hypergraph.sum() - shares @ shares)


def next_level(hypergraph: Sparse, sizes: Floats, dimension: float) -> Graph:
    """The hyperedges along which clusters merge now, given `between_classes` and each cluster's number of nodes.

    `dimension` is that of the points behind the graph, and infinite if there are none.
    """
    volumes = hypergraph.sum(axis=1)
    cohesion = hypergraph.diagonal() / volumes
    stray = np.where(cohesion < LEAST_COHESION, 0, np.minimum(STRAY_SHARE, STRAY_NODES / sizes))

    first, second = row_of_entries(hypergraph), hypergraph.indices
    once = first < second
    first, second, weights = first[once], second[once], hypergraph.data[once]
    smaller = np.where(volumes[first] <= volumes[second], first, second)
    larger = first + second - smaller
    share, by_chance = weights / volumes[smaller], volumes[larger] / volumes.sum()
    sure_share = min(SURE_SHARE, FLAT_SHARE * dimension**2)
    heavy = share > np.minimum(np.maximum(by_chance, stray[smaller]), sure_share)

    smaller, larger, lift = smaller[heavy], larger[heavy], (share / by_chance)[heavy]
    best_for_smaller, best_for_larger = _are_best(smaller, larger, lift)
    kept = best_for_smaller & (best_for_larger | (DWARFED * volumes[smaller] < volumes[larger]))
    half = sp.csr_array((share[heavy][kept], (smaller[kept], larger[kept])), shape=hypergraph.shape)
    return half + half.T


def _are_best(first: Ints, second: Ints, scores: Floats) -> tuple[Flags, Flags]:
    """For each edge, whether it is the best at its first end, and at its second. Of equal ones, one is."""
    rank = np.empty(len(scores), np.int64)
    rank[np.lexsort((_scattered(len(scores)), scores))] = np.arange(len(scores))
    best = np.full(max(first.max(initial=0), second.max(initial=0)) + 1, -1)
    np.maximum.at(best, first, rank)
    np.maximum.at(best, second, rank)
    return rank == best[first], rank == best[second]


def _scattered(count: int) -> Ints:
    """An order for ties. In the order of the edges, a chain of equal clusters would merge one pair a level."""
    return np.random.default_rng(0).permutation(count)
