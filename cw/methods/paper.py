"""Degórski, "Fine-tuning Chinese Whispers algorithm for a Slavonic language POS tagging task".

The t commonest tokens are the targets. A target's vector counts each of f features at each of the 2w
positions around it. Two targets are joined with weight 100 / (1 - cosine) where that exceeds s.
Chinese Whispers clusters this graph, and then twice the graph of its clusters.

Punctuation and line ends are tokens like any other. docs/paper.md lists what the paper leaves open.
"""

import logging
from collections.abc import Collection
from itertools import product
from pathlib import Path
from typing import Annotated, Any, NamedTuple

import numpy as np
import scipy.sparse as sp
from pydantic import Field, PositiveInt, field_validator

from cw.corpus.counted import Corpus
from cw.corpus.spelling import LINE_END, is_punctuation
from cw.corpus.store import TokenStore
from cw.corpus.tokens import LINE_END as LINE_END_FLAG
from cw.corpus.vocabulary import Vocabulary
from cw.corpus.wordlist import read_word_list
from cw.errors import InputError
from cw.graphs.context import context_counts, places
from cw.graphs.counts import count_graph
from cw.graphs.similarity import MAX_EDGES
from cw.methods.base import Method, Partition
from cw.numeric.arrays import Floats, Graph, Ints, Sparse
from cw.numeric.labels import by_size
from cw.whispers.adjacency import keep_entries
from cw.whispers.hierarchy import hyperclusters
from cw.whispers.options import Strategy

log = logging.getLogger(__name__)

MAX_COSINE = 0.9999  # identical vectors would have an infinite weight


class Paper(Method):
    name = "paper"

    features: PositiveInt = 200
    """f: how many of the commonest tokens describe a context."""
    targets: PositiveInt = 10_000
    """t: how many of the commonest tokens are clustered."""
    window: Annotated[int, Field(ge=1, le=10)] = 2
    """w: the positions on each side of a target."""
    threshold: Annotated[int | float, Field(ge=100)] = 500
    """s: an edge needs 100 / (1 - cosine) above this. 500, 1000 and 2000 mean cosines of 0.8, 0.9 and 0.95."""
    function_words: str | None = None
    """A word list. Only its words and punctuation can be features."""
    strategies: Annotated[list[Annotated[list[Strategy], Field(min_length=1)]], Field(min_length=1)] = [
        ["top", "top", "top"]
    ]
    """Sequences with a strategy for each level, or `all` for the 27 of `top`, `dist_log` and `dist_nolog`."""
    max_edges: PositiveInt = 100_000_000
    """A larger graph is refused. Clustering takes about 30 bytes an edge."""

    @field_validator("strategies", mode="before")
    @classmethod
    def _spell_out(cls, value: Any) -> Any:
        if value == "all":
            return list(product(["top", "dist_log", "dist_nolog"], repeat=3))
        return [value] if isinstance(value, list) and value and isinstance(value[0], str) else value

    def partition(self, corpus: Corpus, seed: int) -> Partition:
        if len(self.strategies) > 1:
            raise InputError("a model has one sequence of `strategies`; compare several in an experiment")
        vocabulary = corpus.vocabulary
        listed = set(read_word_list(Path(self.function_words).expanduser())) if self.function_words else None
        selection = select_words(vocabulary, self.features, self.targets, listed)
        vectors = context_vectors(corpus.store, vocabulary, selection, self.window)
        graph = cosine_graph(vectors, self.threshold, self.max_edges)
        levels = hyperclusters(graph, self.strategies[0], seed=seed, check=False, **self.whispers)
        labels = np.full(len(vocabulary) + 1, -1)
        labels[selection.targets] = levels[-1]
        of_words = labels[:-1]  # the line end is a target, but no word
        return self.with_tree(corpus, by_size(of_words, vocabulary.counts))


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


def cosine_graph(vectors: Ints | Sparse, threshold: float, max_edges: int = MAX_EDGES) -> Graph:
    # The last float32 cosine whose weight fails the threshold, so that this and `above` agree to the bit.
    near = np.float32(1 - 100 / threshold) + np.arange(-64, 65, dtype=np.float32) * np.float32(2**-26)
    cosines = np.append(near, np.float32(2))  # 2 fails only a threshold above the cap, which nothing can pass
    least = cosines[_weights(cosines.copy()) <= threshold].max(initial=0)
    return cosine_weights(count_graph(sp.csr_array(vectors), float(least), max_edges))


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
