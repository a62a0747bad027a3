"""Biemann's word class experiment: words are alike if they share significant neighbours on both sides."""

import numpy as np
import scipy.sparse as sp
from pydantic import NonNegativeInt, PositiveInt

from cw.corpus.counted import Corpus
from cw.corpus.pairs import Pairs
from cw.files.progress import progress
from cw.graphs.cooccurrence import significant, strongest
from cw.methods.base import Method, Partition
from cw.numeric.arrays import Graph, Ints, Sparse
from cw.numeric.labels import by_size, indicator
from cw.numeric.parallel import in_parallel, spans
from cw.whispers.adjacency import keep_entries, row_of_entries
from cw.whispers.clustering import chinese_whispers


class SharedNeighbours(Method):
    name = "shared_neighbours"

    skip: NonNegativeInt = 2000
    """The commonest words, which are left out of the graph of shared neighbours."""
    shared: PositiveInt = 4
    """How many significant neighbours two words must share on each side."""
    profile: PositiveInt = 200
    """The most neighbours in a word's profile, on each side."""

    def partition(self, corpus: Corpus, seed: int) -> Partition:
        return self.with_tree(corpus, by_size(self.clusters(corpus.pairs, seed), corpus.vocabulary.counts))

    def clusters(self, pairs: Pairs, seed: int) -> Ints:
        return chinese_whispers(shared_neighbour_graph(pairs, self), seed=seed, check=False, **self.whispers).labels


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
