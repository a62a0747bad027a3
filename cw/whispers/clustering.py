"""Chinese Whispers (Biemann 2006, "Chinese Whispers: an efficient graph clustering algorithm").

Every node starts in a class of its own. In each sweep the nodes, in a fresh random order, take the
class with the most votes among their neighbours; ties are broken at random.

We revisit only the nodes whose vote may have changed. The result is that of visiting them all.
"""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, Any, Unpack

import numpy as np
import scipy.sparse as sp

from cw.errors import InputError
from cw.files.columns import Choice
from cw.keywords import WhispersKeywords
from cw.numeric.arrays import Floats, Graph, Ints, Sparse
from cw.numeric.labels import by_size, indicator, relabel
from cw.signatures import listing_keywords
from cw.whispers.adjacency import pruned, row_of_entries
from cw.whispers.edges import NeighbourGraph, Repeated
from cw.whispers.inputs import as_graph
from cw.whispers.merging import between_classes, modularity, next_level
from cw.whispers.options import Options, Strategy
from cw.whispers.sweep import shuffle, sweep

if TYPE_CHECKING:
    import pandas as pd

_DAMPED = "dist_log", "dist_nolog"


@dataclass(frozen=True)
class Clustering:
    """The result of `chinese_whispers`.

    Attributes
    ----------
    labels : ndarray of shape (n_nodes,)
        Each node's class: 0 is the largest class, and -1 marks a node without edges.
    converged : bool
        Whether another sweep would change nothing, ties aside.
    sweeps : int
        How many sweeps were made.
    history : ndarray of shape (sweeps, n_nodes), or None
        On request, the labels after each sweep, before any merging. Classes that die out have ids above the final ones.
    nodes : sequence
        The node that each label belongs to.
    votes : sparse matrix
        What each neighbour (column) adds to its class at each node (row).
    graph : sparse matrix, or None
        The weights of the edges that were clustered, if the strategy makes the votes differ from them.

    Examples
    --------
    >>> import cw
    >>> cw.chinese_whispers([("a", "b"), ("b", "c"), ("x", "y")]).to_frame()
      node  class
    0    a      0
    1    b      0
    2    c      0
    3    x      1
    4    y      1
    """

    labels: Ints
    converged: bool
    sweeps: int
    history: Ints | None = field(repr=False)
    nodes: Sequence[Hashable] = field(repr=False)
    votes: Sparse = field(repr=False)
    graph: Graph | None = field(default=None, repr=False)

    @cached_property
    def modularity(self) -> float:
        """How much more of the weight is inside the classes than by chance: 0 for none, and at most 1."""
        return modularity(self.votes if self.graph is None else self.graph, self.labels)

    @cached_property
    def soft(self) -> Sparse:
        """Each node's share of votes by class, nodes x classes. The row of an unclustered node is empty."""
        shares = self.votes @ indicator(self.labels)
        shares.data /= np.repeat(shares.sum(axis=1), np.diff(shares.indptr))
        return shares

    def strongest(self, count: int) -> tuple[Ints, Floats]:
        """Nodes x count: each node's classes by their share of its votes, padded with -1, and those shares."""
        soft, rows = self.soft, row_of_entries(self.soft)
        is_foreign = soft.indices != self.labels[rows]  # in a tie, the node's own class comes first
        order = np.lexsort((soft.indices, is_foreign, -soft.data, rows))
        rank = np.arange(soft.nnz) - soft.indptr[rows]
        kept = rank < count
        places, entries = (rows[kept], rank[kept]), order[kept]
        classes, shares = np.full((len(self.labels), count), -1), np.zeros((len(self.labels), count))
        classes[places], shares[places] = soft.indices[entries], soft.data[entries]
        return classes, shares

    def to_dict(self) -> dict[Hashable, int]:
        """Each node's class."""
        return dict(zip(self.nodes, self.labels.tolist(), strict=True))

    def to_frame(self, *, soft: bool = False) -> "pd.DataFrame":
        """The table of `cw cluster`. `soft` adds each node's two strongest classes, with their shares."""
        import pandas as pd

        return pd.DataFrame(self.table(soft=soft))

    def table(self, *, soft: bool = False) -> dict[str, list[Any]]:
        """The same as a list for each column."""
        columns = {"node": list(self.nodes), "class": self.labels.tolist()}
        if soft:
            classes, shares = self.strongest(2)
            for place, rank in enumerate(["first", "second"]):
                columns[f"{rank}_class"] = classes[:, place].tolist()
                columns[f"{rank}_share"] = shares[:, place].round(4).tolist()
        if self.history is not None:
            columns |= {f"sweep_{number}": labels.tolist() for number, labels in enumerate(self.history, 1)}
        return columns


@listing_keywords
def chinese_whispers(
    graph: Any,
    *,
    strategy: Strategy = "top",
    seed: int | None = 0,
    merge: bool | None = None,
    check: bool = True,
    history: bool = False,
    repeated: Repeated = "error",
    columns: Choice = None,
    **options: Unpack[WhispersKeywords],
) -> Clustering:
    """Cluster an undirected graph whose weights are similarities.

    Parameters
    ----------
    graph : graph
        A symmetric SciPy sparse matrix, an array or list of edges, a data frame, a graph of NetworkX or igraph,
        or the result of `read_graph`. Self-loops and zero weights are ignored.
    strategy : {"top", "dist_log", "dist_nolog", "vote"}, default="top"
        What a neighbour adds to its class: the weight w (top, vote), w / ln(1 + degree) or w / degree.
    seed : int or None, default=0
        The same seed gives the same result. None takes a new one each time.
    merge : bool, optional
        Go on to cluster the clusters, for as long as some are pieces of one group. By default that is done only
        for a graph that `read_graph` made from vectors.
    check : bool, default=True
        If false, a matrix is trusted to be symmetric and positive, without self-loops. Its indices are still checked.
    history : bool, default=False
        Keep the labels after each sweep.
    repeated : {"error", "sum", "max"}, default="error"
        What to do with an edge that is given with different weights, in either direction.
    columns : str or list, optional
        In a table of edges, those of the two nodes and perhaps the weight, by heading or by number from 1.
    **options
        Sweeps, mutation, and limits on weight and degree; docs/graphs.md lists them.

    Returns
    -------
    Clustering

    Examples
    --------
    >>> import cw
    >>> cw.chinese_whispers([("a", "b", 2), ("b", "c", 1), ("x", "y", 5)]).to_dict()
    {'a': 0, 'b': 0, 'c': 0, 'x': 1, 'y': 1}
    """
    settings, rng = Options(strategy=strategy, **options), generator(seed)
    adjacency, nodes = as_graph(graph, check, repeated, columns)
    adjacency = pruned(adjacency, settings)
    votes = _votes(adjacency, strategy)
    labels, converged, sweeps, steps = _whisper(votes, settings, rng, history)
    joins_points = isinstance(graph, NeighbourGraph)
    if joins_points if merge is None else merge:
        labels = _merged(adjacency, labels, graph.dimension if joins_points else np.inf, rng)
    return Clustering(labels, converged, sweeps, steps, nodes, votes, adjacency if strategy in _DAMPED else None)


def _merged(graph: Graph, labels: Ints, dimension: float, rng: np.random.Generator) -> Ints:
    """The labels at the level where no hyperedge is heavy enough; see `merging`."""
    hypergraph, sizes = between_classes(graph, labels), np.bincount(labels + 1)[1:].astype(float)
    names: Ints = np.arange(len(sizes))
    while len(sizes) and (level := next_level(hypergraph, sizes, dimension)).nnz:
        upper, *_ = _whisper(level, Options(), rng, record=False)
        alone = upper < 0
        upper[alone] = upper.max() + 1 + np.arange(alone.sum())
        hypergraph, sizes, names = between_classes(hypergraph, upper), np.bincount(upper, sizes), upper[names]
    return by_size(relabel(labels, names))


def generator(seed: int | None) -> np.random.Generator:
    if seed is not None and not (isinstance(seed, int | np.integer) and seed >= 0):
        raise InputError(f"`seed` must be a whole number from 0, not {seed!r}")
    return np.random.default_rng(seed)


def _votes(graph: Graph, strategy: Strategy) -> Sparse:
    weights = graph.data if graph.dtype == np.float32 else graph.data.astype(np.float64, copy=False)
    if strategy in _DAMPED:
        degrees = np.diff(graph.indptr)
        damping = np.log1p(degrees) if strategy == "dist_log" else degrees
        weights = weights / damping.astype(weights.dtype)[graph.indices]
    return sp.csr_array((weights, graph.indices, graph.indptr), shape=graph.shape)


def _whisper(
    votes: Sparse, options: Options, rng: np.random.Generator, record: bool
) -> tuple[Ints, bool, int, Ints | None]:
    size = votes.shape[0]
    rows = votes.indptr.astype(np.uint64), votes.indices.astype(np.int32, copy=False).view(np.uint32)
    connected = np.diff(votes.indptr) > 0
    order = np.flatnonzero(connected).astype(np.uint32)
    labels = np.arange(size, dtype=np.uint32)
    awake = connected.copy()
    totals = np.zeros(2 * size if options.mutation_rate else size)
    least_share = float(options.vote_share) if options.strategy == "vote" else 0.0
    no_mutants = np.empty(0, np.int64)
    stepwise = options.update == "stepwise"

    def salt() -> np.uint64:
        return rng.integers(2**64, dtype=np.uint64)

    def vote(nodes: Ints, seen: Ints, updated: Ints, mutants: Ints, wake: bool) -> tuple[int, int]:
        return sweep(*rows, votes.data, nodes, seen, updated, awake, totals, least_share, mutants, salt(), wake)

    steps = []
    for number in range(1, options.sweeps + 1):
        shuffle(order, salt())
        visited = order[rng.random(len(order)) >= options.keep_rate] if options.keep_rate else order
        chance = options.mutation_chance(number)
        mutants = _mutants(labels, chance, rng) if chance else no_mutants
        # Keeping track of who may sleep is wasted on the first sweep, which changes nearly every node.
        wake = number > 1 and not stepwise and not options.mutation_rate
        changed, _ = vote(visited, labels.copy() if stepwise else labels, labels, mutants, wake)
        if record:
            steps.append(labels.copy())
        if not changed and not chance and (len(visited) == len(order) or not awake.any()):
            break

    _, unsettled = vote(np.flatnonzero(awake).astype(np.uint32), labels, labels.copy(), no_mutants, False)
    final = by_size(np.where(connected, labels.view(np.int32), -1))
    return final, not unsettled, number, _renamed(np.array(steps), final) if record else None


def _mutants(labels: Ints, chance: float, rng: np.random.Generator) -> Ints:
    """An unused class for each node that mutates, and -1 for the others."""
    unused = np.flatnonzero(np.bincount(labels, minlength=2 * len(labels)) == 0)[: len(labels)]
    return np.where(rng.random(len(labels)) < chance, unused, -1)


def _renamed(steps: Ints, final: Ints) -> Ints:
    """The labels of all sweeps, under the names that the surviving classes end with."""
    clustered = final >= 0
    names = np.full(2 * len(final), -1, np.int32)
    names[steps[-1, clustered]] = final[clustered]
    extinct = np.setdiff1d(steps[:, clustered], steps[-1])
    names[extinct] = final.max(initial=-1) + 1 + np.arange(len(extinct))
    return np.where(clustered, names[steps], -1)
