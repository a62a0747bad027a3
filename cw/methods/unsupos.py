"""Biemann (2006), "Unsupervised part-of-speech tagging employing efficient graph clustering".

Frequent words are clustered by their context vectors, and rarer ones by the significant neighbours
that they share. The clusters of both are then clustered again by the words that they have in common.
"""

from typing import Annotated

import numpy as np
import scipy.sparse as sp
from pydantic import Field, PositiveInt

from cw.corpus.counted import Corpus
from cw.graphs.context import context_counts, places
from cw.graphs.similarity import nearest, threshold_graph, unit_rows
from cw.methods.base import Partition
from cw.methods.paper import cosine_weights
from cw.methods.shared_neighbours import SharedNeighbours
from cw.numeric.arrays import Floats, Ints, Sparse
from cw.numeric.labels import by_size, indicator, relabel
from cw.numeric.parallel import in_parallel, spans
from cw.whispers.adjacency import keep_entries
from cw.whispers.clustering import chinese_whispers
from cw.whispers.hierarchy import above_first_level

CLUSTERED_SHARE = 0.5  # of the nodes keep an edge in the graph that is clustered
LOOSE_SHARE = 0.95  # keep one in the graph that spreads the classes to the others
LEAST_OVERLAP = 2


class Unsupos(SharedNeighbours):
    name = "unsupos"

    features: PositiveInt = 200
    """How many of the commonest words describe a context."""
    nodes: PositiveInt = 10_000
    """How many of the commonest words are compared by context vectors."""
    window: Annotated[int, Field(ge=1, le=10)] = 2
    """The positions on each side of a word."""

    def partition(self, corpus: Corpus, seed: int) -> Partition:
        units = _context_vectors(corpus, self)
        closest = nearest(units, 1)[1].max(axis=1, initial=0)
        tight, loose = (_threshold_keeping(share, closest) for share in (CLUSTERED_SHARE, LOOSE_SHARE))

        graph = cosine_weights(threshold_graph(units, tight))
        frequent: Ints = np.full(len(corpus.vocabulary), -1, np.int32)
        frequent[: len(units)] = chinese_whispers(graph, seed=seed, check=False, **self.whispers).labels
        frequent, rare = _join(frequent, self.clusters(corpus.pairs, seed), self, seed)
        labels, shares = _with_left_out(frequent, rare, units, loose)

        # A class can lose all its words to the last step, and the tree needs each to have some.
        fine = by_size(labels, corpus.vocabulary.counts)
        renaming = indicator(labels, shares.shape[1]).T @ indicator(fine) > 0
        return self.with_tree(corpus, fine, sp.csr_array(shares @ renaming))


def _context_vectors(corpus: Corpus, settings: Unsupos) -> Floats:
    size = len(corpus.vocabulary)
    rows = places(np.arange(min(settings.nodes, size)), size + 1)
    columns = places(np.append(np.arange(min(settings.features, size)), size), size + 1)
    counts = context_counts(corpus.vocabulary.stream(corpus.store), rows, columns, settings.window)
    return unit_rows(counts.reshape(len(counts), -1))


def _threshold_keeping(share: float, closest: Floats) -> float:
    """The cosine above which this share of the words has a neighbour, given each word's closest."""
    return max(float(np.quantile(closest, 1 - share)) - 1e-6, 0)


def _with_left_out(frequent: Ints, rare: Ints, units: Floats, least: float) -> tuple[Ints, Sparse]:
    """Each word's class and shares of classes. Frequent words without a cluster take their neighbours'."""
    labels = np.where(frequent >= 0, frequent, rare)
    classes = int(labels.max()) + 1
    left_out = np.flatnonzero(frequent[: len(units)] < 0)
    spread = _spread(units, left_out, indicator(frequent[: len(units)], classes), least)
    reached = np.flatnonzero(np.diff(spread.indptr))
    labels[left_out[reached]] = -1
    shares = indicator(labels, classes) + indicator(left_out, len(labels)).T @ spread
    if len(reached):
        labels[left_out[reached]] = spread[reached].argmax(axis=1)
    return labels, shares


def _join(frequent: Ints, rare: Ints, settings: Unsupos, seed: int) -> tuple[Ints, Ints]:
    """Both partitions in common classes. Unjoined clusters of the first stay; those of the second go."""
    overlap = (indicator(frequent).T @ indicator(rare)).tocsr()
    overlap = keep_entries(overlap, overlap.data >= LEAST_OVERLAP)
    graph = sp.block_array([[None, overlap], [overlap.T, None]], format="csr")
    options = above_first_level(settings.whispers)
    joined = chinese_whispers(graph, seed=seed, check=False, **options).labels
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
