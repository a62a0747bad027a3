"""Hyperclustering: the clusters of one level are the nodes of the next (Biemann 2012).

A hyperedge weighs as much as all the edges between two clusters. Hypernodes have no self-loops, so
one without hyperedges is dropped with all its members, as any isolated node is.
"""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any, Unpack

import numpy as np

from cw.errors import InputError
from cw.files.columns import Choice
from cw.keywords import WhispersKeywords
from cw.numeric.arrays import Graph, Ints
from cw.numeric.labels import by_size, relabel
from cw.signatures import listing_keywords
from cw.whispers.adjacency import keep_entries, row_of_entries
from cw.whispers.clustering import chinese_whispers
from cw.whispers.edges import Repeated
from cw.whispers.inputs import as_graph
from cw.whispers.merging import between_classes
from cw.whispers.options import Strategy

Strategies = tuple[Strategy, ...]


def contract(graph: Graph, labels: Ints) -> Graph:
    """The graph of the classes."""
    summed = between_classes(graph, labels)
    return keep_entries(summed, row_of_entries(summed) != summed.indices)


def above_first_level(options: dict[str, Any]) -> dict[str, Any]:
    """The options for a graph of clusters. Limits on weight and degree describe the first graph only."""
    return {name: value for name, value in options.items() if name not in ("min_weight", "min_degree", "max_degree")}


@listing_keywords
def hyperclusters(
    graph: Any,
    levels: int | Sequence[Strategy],
    *,
    strategy: Strategy = "top",
    seed: int | None = 0,
    check: bool = True,
    repeated: Repeated = "error",
    columns: Choice = None,
    **options: Unpack[WhispersKeywords],
) -> list[Ints]:
    """Cluster a graph, then its clusters, and so on.

    Parameters
    ----------
    graph : graph
        As for `chinese_whispers`, like the other parameters.
    levels : int or list of str
        How many levels, or a strategy for each.

    Returns
    -------
    list of ndarray
        The nodes' labels at each level. A cluster without edges to another drops out, and its nodes get -1.

    Examples
    --------
    >>> import cw
    >>> edges = [("a", "b", 9), ("c", "d", 9), ("b", "c", 1), ("x", "y", 9)]
    >>> [labels.tolist() for labels in cw.hyperclusters(edges, 2)]
    [[0, 0, 1, 1, 2, 2], [0, 0, 0, 0, -1, -1]]
    """
    if isinstance(levels, int | np.integer):
        levels = [strategy] * int(levels)
    elif isinstance(levels, str) or not isinstance(levels, Iterable):
        raise InputError(f"`levels` must be a whole number or a list of strategies, not {levels!r}")
    adjacency = as_graph(graph, check, repeated, columns).graph
    return [labels for _, labels in hyperclusterings(adjacency, [list(levels)], seed=seed, **options)]


def hyperclusterings(
    graph: Graph, sequences: Iterable[Sequence[Strategy]], *, seed: int | None = 0, **options: Any
) -> Iterator[tuple[Strategies, Ints]]:
    """Each distinct prefix of the sequences, a strategy a level, with its labels for the graph's nodes."""
    following: dict[Strategy, list[Sequence[Strategy]]] = {}
    for sequence in sequences:
        if sequence:
            following.setdefault(sequence[0], []).append(sequence[1:])
    above = above_first_level(options)
    for strategy, rests in following.items():
        labels = chinese_whispers(graph, strategy=strategy, seed=seed, check=False, **options).labels
        yield (strategy,), labels
        if any(rests):
            lightest = options.get("min_weight", 0)
            edges = keep_entries(graph, np.greater_equal(graph.data, lightest)) if lightest else graph
            for prefix, merged in hyperclusterings(contract(edges, labels), rests, seed=seed, **above):
                yield (strategy, *prefix), by_size(relabel(labels, merged))
