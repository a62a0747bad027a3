"""Biemann (2006), "Unsupervised part-of-speech tagging employing efficient graph clustering".

Frequent words are clustered by their context vectors, and rarer ones by the significant neighbours
that they share. The clusters of both are then clustered again by the words that they have in common.
"""

from typing import NamedTuple

import numpy as np
import scipy.sparse as sp

from cw.arrays import Floats, Graph, Ints, Sparse
from cw.corpus.pairs import Pairs
from cw.corpus.store import TokenStore
from cw.corpus.vocabulary import Vocabulary
from cw.graphs.context import context_counts, places
from cw.graphs.cooccurrence import significant, strongest
from cw.graphs.similarity import nearest, threshold_graph, unit_rows
from cw.parallel import in_parallel, spans
from cw.pos.methods import SharedNeighbours, Unsupos
from cw.pos.paper import cosine_weights
from cw.progress import progress
from cw.whispers.adjacency import keep_entries, row_of_entries
from cw.whispers.clustering import chinese_whispers
from cw.whispers.labels import by_size, indicator, relabel

CLUSTERED_SHARE = 0.5  # of the nodes keep an edge in the graph that is clustered
LOOSE_SHARE = 0.95  # keep one in the graph that spreads the classes to the others
LEAST_OVERLAP = 2


class Partition(NamedTuple):
    #: Each word's class, or -1.
    labels: Ints
    #: Words x classes: P(class | word).
    lexicon: Sparse


def unsupos(store: TokenStore, vocabulary: Vocabulary, pairs: Pairs, settings: Unsupos, seed: int) -> Partition:
    size = len(vocabulary)
    rows = places(np.arange(min(settings.nodes, size)), size + 1)
    columns = places(np.append(np.arange(min(settings.features, size)), size), size + 1)
    counts = context_counts(vocabulary.stream(store), rows, columns, settings.window)
    units = unit_rows(counts.reshape(len(counts), -1))
    closest = nearest(units, 1)[1].max(axis=1, initial=0)
    tight, loose = (max(float(np.quantile(closest, 1 - share)) - 1e-6, 0) for share in (CLUSTERED_SHARE, LOOSE_SHARE))

    graph = cosine_weights(threshold_graph(units, tight))
    frequent: Ints = np.full(size, -1, np.int32)
    frequent[: len(units)] = chinese_whispers(graph, seed=seed, check=False, **settings.whispers).labels
    frequent, rare = _join(frequent, shared_neighbours(pairs, settings, seed), settings, seed)
    labels = np.where(frequent >= 0, frequent, rare)

    classes = int(labels.max()) + 1
    left_out = np.flatnonzero(frequent[: len(units)] < 0)
    spread = _spread(units, left_out, indicator(frequent[: len(units)], classes), loose)
    reached = np.flatnonzero(np.diff(spread.indptr))
    certain = labels.copy()
    certain[left_out[reached]] = -1
    lexicon = indicator(certain, classes) + indicator(left_out, size).T @ spread
    labels[left_out[reached]] = spread[reached].argmax(axis=1) if len(reached) else -1
    # A class can lose all its words to this last step, and the tree needs each to have some.
    ordered = by_size(labels, vocabulary.counts)
    return Partition(ordered, sp.csr_array(lexicon @ (indicator(labels, classes).T @ indicator(ordered) > 0)))


def shared_neighbours(pairs: Pairs, settings: SharedNeighbours, seed: int) -> Ints:
    """Each word's class in the graph of shared neighbours, which is also the slides' word class experiment."""
    graph = shared_neighbour_graph(pairs, settings)
    return chinese_whispers(graph, seed=seed, check=False, **settings.whispers).labels


def shared_neighbour_graph(pairs: Pairs, settings: SharedNeighbours) -> Graph:
    """Weights are the neighbours shared on both sides together."""
    size = pairs.right.shape[0] - 1
    before, after = pairs.right.sum(axis=1, dtype=float), pairs.right.sum(axis=0, dtype=float)
    right = significant(pairs.right, before, after, before.sum())
    profiles = [(strongest(side[:size], settings.profile) > 0).astype(np.int32) for side in (right, right.T.tocsr())]
    rich = np.minimum(*(np.diff(side.indptr) for side in profiles)) >= settings.shared
    words = np.flatnonzero(rich & (np.arange(size) >= settings.skip))
    sides = [(side[words], side[words].T.tocsr()) for side in profiles]

    def edges(block: slice) -> Sparse:
        shared = [rows[block] @ columns for rows, columns in sides]
        first, second = (keep_entries(side, side.data >= settings.shared) for side in shared)
        return sp.csr_array((first + second) * (first * second > 0), dtype=np.float32)

    blocks = progress(spans(len(words), 256), "Comparing", unit="block")
    among = sp.vstack([sp.csr_array((0, len(words))), *in_parallel(edges, blocks)], format="csr")
    placed = indicator(words, size)
    graph = (placed.T.tocsr() @ among @ placed).sorted_indices()
    return keep_entries(graph, row_of_entries(graph) != graph.indices)


def _join(frequent: Ints, rare: Ints, settings: Unsupos, seed: int) -> tuple[Ints, Ints]:
    """Both partitions in common classes. Unjoined clusters of the first stay; those of the second go."""
    overlap = (indicator(frequent).T @ indicator(rare)).tocsr()
    overlap = keep_entries(overlap, overlap.data >= LEAST_OVERLAP)
    graph = sp.block_array([[None, overlap], [overlap.T, None]], format="csr")
    joined = chinese_whispers(graph, seed=seed, check=False).labels
    first, second = np.split(joined, [overlap.shape[0]])
    first = np.where(first >= 0, first, len(joined) + np.arange(len(first)))
    both = by_size(np.append(relabel(frequent, first), relabel(rare, second)))
    return both[: len(frequent)], both[len(frequent) :]


def _spread(units: Floats, words: Ints, membership: Sparse, least: float) -> Sparse:
    """For each of the words, the classes of its neighbours above a cosine of `least`, as shares."""

    def shares(block: slice) -> Sparse:
        cosines = units[words[block]] @ units.T
        totals = (cosine_weights(sp.csr_array(cosines * (cosines > least))) @ membership).toarray()
        return sp.csr_array(totals / totals.sum(axis=1, keepdims=True).clip(1))

    blocks = in_parallel(shares, spans(len(words), 512))
    return sp.vstack([sp.csr_array((0, membership.shape[1])), *blocks], format="csr")
