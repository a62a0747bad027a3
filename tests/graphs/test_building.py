import numpy as np
import pytest
import scipy.sparse as sp
from scipy.stats import chi2_contingency

import cw
from cw.graphs import similarity
from cw.graphs.context import context_counts
from cw.graphs.cooccurrence import by_sentence, log_likelihood, strongest
from cw.graphs.counts import count_graph
from cw.graphs.similarity import nearest, neighbour_graph, threshold_graph, unit_rows
from cw.numeric.labels import indicator
from cw.numeric.products import sum_by_class, times_dense


@pytest.fixture
def units(monkeypatch):
    monkeypatch.setattr(similarity, "_BAND", 37)
    monkeypatch.setattr(similarity, "_TILE", 70)
    return unit_rows(np.random.default_rng(0).standard_normal((200, 6)))


@pytest.mark.parametrize("block", [1, 2, 7, 500])
def test_context_counts_match_a_plain_loop(block):
    words = np.random.default_rng(0).integers(6, size=200).astype(np.int32)
    row_of, column_of = np.array([0, 1, -1, 2, -1, 0]), np.array([1, -1, 0, 0, 2, -1])
    expected = np.zeros((3, 6, 3), int)
    for at, word in enumerate(words):
        for position, offset in enumerate([-3, -2, -1, 1, 2, 3]):
            if 0 <= at + offset < len(words) and row_of[word] >= 0 and column_of[words[at + offset]] >= 0:
                expected[row_of[word], position, column_of[words[at + offset]]] += 1
    blocks = [words[start : start + block] for start in range(0, len(words), block)]
    assert context_counts(blocks, row_of, column_of, 3).tolist() == expected.tolist()


def test_the_threshold_graph_matches_the_full_product(units):
    cosines = units @ units.T - np.eye(200)
    graph = threshold_graph(units, 0.6)
    np.testing.assert_allclose(graph.toarray(), cosines * (cosines > 0.6), atol=1e-6)
    assert graph.has_canonical_format
    assert (graph != graph.T).nnz == 0


@pytest.mark.parametrize("least", [0, 0.5, 0.8])
def test_the_graph_of_counts_misses_no_pair(units, least):
    rng = np.random.default_rng(0)
    counts = rng.poisson(rng.pareto(1, (5, 300))[rng.integers(5, size=200)] * rng.random((200, 1)) / 20)
    counts[:3] *= np.array([[0], [10_000], [10_000]])
    lengths = np.linalg.norm(counts, axis=1).clip(1)
    cosines = (counts @ counts.T / np.outer(lengths, lengths) * (1 - np.eye(200))).astype(np.float32)
    graph = count_graph(sp.csr_array(counts), least)
    assert graph.nnz > 200
    np.testing.assert_allclose(graph.toarray(), cosines * (cosines > least), rtol=1e-6)


def test_too_large_a_graph_is_refused_before_it_is_built(units):
    with pytest.raises(cw.InputError, match="threshold"):
        threshold_graph(units, 0.1, max_edges=100)
    with pytest.raises(cw.InputError, match="targets"):
        context_counts([], np.array([10**7]), np.array([10**7]), 3)


def test_nearest_neighbours_match_a_full_sort(units):
    neighbours, products = nearest(units, 5)
    assert neighbours.tolist() == np.argsort(3 * np.eye(200) - units @ units.T)[:, :5].tolist()
    graph = neighbour_graph(neighbours, products).toarray()
    joined = {frozenset((a, b)) for a, row in enumerate(neighbours.tolist()) for b in row}
    assert {frozenset(pair) for pair in np.argwhere(graph).tolist()} == joined


def test_products_match_scipys():
    rng = np.random.default_rng(0)
    matrix, labels, table = (
        sp.random_array((30, 40), density=0.3, rng=rng, format="csr"),
        rng.integers(-1, 5, 40),
        rng.random((40, 9)),
    )
    np.testing.assert_allclose(
        sum_by_class(matrix, labels, 5).toarray(), (matrix @ indicator(labels)).toarray(), rtol=1e-6
    )
    np.testing.assert_allclose(times_dense(matrix, table), matrix @ table, rtol=1e-5)


def test_log_likelihood_is_the_g_statistic_of_attraction():
    expected = chi2_contingency([[10, 20], [30, 940]], correction=False, lambda_="log-likelihood").statistic
    scores = log_likelihood(np.array([10.0, 1]), np.array([30.0, 300]), np.array([40.0, 400]), 1000)
    np.testing.assert_allclose(scores, [expected, 0])


def test_sentence_co_occurrence_needs_two_meetings():
    sentences = sp.csr_array(np.array([[1, 1, 0, 0, 0]] * 3 + [[0, 0, 1, 1, 0]] + [[0, 0, 0, 0, 1]] * 9, np.float32))
    assert np.argwhere(by_sentence(sentences).toarray()).tolist() == [[0, 1], [1, 0]]


def test_strongest_keeps_each_rows_largest():
    assert strongest(sp.csr_array([[1, 5, 3], [0, 2, 0], [9, 1, 8]]), 2).toarray().tolist() == [
        [0, 5, 3],
        [0, 2, 0],
        [9, 0, 8],
    ]


def test_least_lift_drops_a_word_that_is_significant_but_nearly_as_common_elsewhere():
    target = np.arange(4000) < 1000
    common, topical = np.arange(4000) % 10 < np.where(target, 8, 4), np.arange(4000) % 100 < np.where(target, 10, 1)
    sentences = sp.csr_array(np.column_stack([target, common, topical]).astype(np.float32))
    assert by_sentence(sentences, np.array([0])).indices.tolist() == [1, 2]
    assert by_sentence(sentences, np.array([0]), least_lift=3).indices.tolist() == [2]
