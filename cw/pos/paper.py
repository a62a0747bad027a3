"""Degórski, "Fine-tuning Chinese Whispers algorithm for a Slavonic language POS tagging task".

The t commonest tokens are the targets. A target's vector counts each of f features at each of the 2w
positions around it. Two targets are joined with weight 100 / (1 - cosine) where that exceeds s.
Chinese Whispers clusters this graph, and then twice the graph of its clusters.

Punctuation and line ends are tokens like any other. docs/paper.md lists what the paper leaves open.
"""

import logging
from collections.abc import Collection
from pathlib import Path
from typing import NamedTuple

import numpy as np

from cw.arrays import Floats, Graph, Ints
from cw.corpus.spelling import LINE_END, is_punctuation
from cw.corpus.store import TokenStore
from cw.corpus.tokens import LINE_END as LINE_END_FLAG
from cw.corpus.vocabulary import Vocabulary
from cw.errors import InputError
from cw.graphs.context import context_counts, places
from cw.graphs.similarity import MAX_EDGES, threshold_graph, unit_rows
from cw.whispers.adjacency import keep_entries

log = logging.getLogger(__name__)

MAX_COSINE = 0.9999  # identical vectors would have an infinite weight


class Selection(NamedTuple):
    """Word numbers, commonest first. The number after the vocabulary's last is the line end."""

    targets: Ints
    features: Ints

    def save(self, folder: Path) -> None:
        np.savez(folder / "selection.npz", targets=self.targets, features=self.features)

    @classmethod
    def load(cls, folder: Path) -> "Selection":
        with np.load(folder / "selection.npz") as saved:
            return cls(**saved)


def select_words(
    vocabulary: Vocabulary, features: int, targets: int, function_words: Collection[str] | None = None
) -> Selection:
    """With `function_words`, only those and punctuation can be features."""
    ranking = np.argsort(-np.append(vocabulary.counts, vocabulary.line_ends), kind="stable")
    if len(ranking) < targets:
        log.warning("The corpus has only %d distinct tokens; using those as the %d targets.", len(ranking), targets)
    candidates = ranking
    if function_words is not None:
        listed = np.array([word in function_words for word in vocabulary.words] + [False])
        if not listed.any():
            raise InputError("none of the `function_words` is in the corpus")
        candidates = ranking[(listed | [*map(is_punctuation, vocabulary.words), True])[ranking]]
    return Selection(ranking[:targets], candidates[:features])


def words_and_counts(vocabulary: Vocabulary, numbers: Ints) -> tuple[list[str], Ints]:
    words = [vocabulary.words[i] if i < len(vocabulary) else LINE_END for i in numbers.tolist()]
    return words, np.append(vocabulary.counts, vocabulary.line_ends)[numbers]


def context_vectors(store: TokenStore, vocabulary: Vocabulary, selection: Selection, window: int) -> Ints:
    """Targets x (2 * window * features)."""
    rows, columns = (places(numbers, len(vocabulary) + 1) for numbers in selection)
    counts = context_counts(vocabulary.stream(store, LINE_END_FLAG), rows, columns, window)
    return counts.reshape(len(counts), -1)


def cosine_graph(vectors: Ints, threshold: float, max_edges: int = MAX_EDGES) -> Graph:
    # The last float32 cosine whose weight fails the threshold, so that this and `above` agree to the bit.
    near = np.float32(1 - 100 / threshold) + np.arange(-64, 65, dtype=np.float32) * np.float32(2**-26)
    cosines = np.append(near, np.float32(2))  # 2 fails only a threshold above the cap, which nothing can pass
    least = cosines[_weights(cosines.copy()) <= threshold].max(initial=0)
    return cosine_weights(threshold_graph(unit_rows(vectors), float(least), max_edges))


def cosine_weights(graph: Graph) -> Graph:
    """Turn cosines into the paper's weights, in place."""
    _weights(graph.data)
    return graph


def _weights(cosines: Floats) -> Floats:
    np.minimum(cosines, MAX_COSINE, out=cosines)
    return np.divide(100, np.subtract(1, cosines, out=cosines), out=cosines)


def above(graph: Graph, threshold: float) -> Graph:
    """The graph for a higher threshold."""
    return keep_entries(graph, graph.data > threshold)
