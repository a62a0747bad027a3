"""Each stage of the paper's method, on a corpus small enough to follow."""

import numpy as np
import pytest

import cw
from cw.corpus.reading import Reading
from cw.corpus.shards import temporary_store
from cw.corpus.vocabulary import Vocabulary
from cw.methods import paper


@pytest.fixture
def corpus():
    with temporary_store(["The cat, the dog,\nthe cat sat"], Reading()) as store:
        yield store, Vocabulary.count(store)


def test_targets_and_features(corpus, caplog):
    def names(numbers):
        return paper.words_and_counts(corpus[1], numbers)[0]

    targets, features = paper.select_words(corpus[1], 3, 99)
    assert names(targets) == ["the", "[comma]", "cat", "[crlf]", "dog", "sat"]
    assert names(features) == ["the", "[comma]", "cat"]
    assert "only 6 distinct" in caplog.text
    assert names(paper.select_words(corpus[1], 9, 2, {"sat", "on"}).features) == ["[comma]", "[crlf]", "sat"]
    with pytest.raises(cw.InputError, match="function_words"):
        paper.select_words(corpus[1], 9, 2, {"i"})


def test_vectors_and_graph(corpus):
    vectors = paper.context_vectors(*corpus, paper.select_words(corpus[1], 2, 5), 1)
    # Columns: `the` and the comma on the left, and the same on the right.
    assert vectors.tolist() == [[0, 1, 0, 0], [0, 0, 1, 0], [2, 0, 0, 1], [0, 1, 1, 0], [1, 0, 0, 1]]
    graph = paper.cosine_graph(vectors, 150)
    weights = {pair: graph[pair] for pair in [(2, 4), (0, 3), (1, 3)]}
    assert weights == pytest.approx({(2, 4): 100 / (1 - 3 / 10**0.5), (0, 3): 341.42, (1, 3): 341.42}, rel=1e-4)
    assert graph.nnz == 6
    assert (paper.above(graph, 500) != paper.cosine_graph(vectors, 500)).nnz == 0
    assert paper.above(graph, 2000).nnz == 0


def test_identical_vectors_have_a_finite_weight():
    assert paper.cosine_graph(np.ones((2, 3), int), 500)[0, 1] == pytest.approx(1e6, rel=1e-3)
