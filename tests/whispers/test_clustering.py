from collections import defaultdict
from itertools import combinations

import networkx as nx
import numpy as np
import pytest
import scipy.sparse as sp
from hypothesis import given
from hypothesis import strategies as st
from scipy.sparse.csgraph import connected_components

import cw
from cw.numeric.labels import by_size
from cw.whispers.clustering import _votes
from cw.whispers.hierarchy import contract, hyperclusterings
from cw.whispers.sweep import shuffle, sweep

STRATEGIES = ["top", "dist_log", "dist_nolog"]


def graph_of(edges, size=None):
    a, b, weights = zip(*[(*edge, 1)[:3] for edge in edges], strict=True)
    size = size or max(a + b) + 1
    half = sp.csr_array((np.array(weights, float), (a, b)), shape=(size, size))
    return half + half.T


def cliques(size, weight=1):
    return [(a + start, b + start, weight) for start in (0, size) for a, b in combinations(range(size), 2)]


def one_sweep(votes, order, labels, least_share=0.0):
    labels = np.array(labels, np.uint32)
    rows = votes.indptr.astype(np.uint64), votes.indices.astype(np.uint32), votes.data
    awake, totals = np.ones(len(labels), bool), np.zeros(len(labels))
    order, no_mutants = np.array(order, np.uint32), np.empty(0, np.int64)
    sweep(*rows, order, labels, labels, awake, totals, least_share, no_mutants, np.uint64(1), True)
    return labels.tolist()


def tally(graph, labels, node, strategy):
    dense, totals = graph.toarray(), defaultdict(float)
    for other in np.flatnonzero(dense[node]):
        degree = np.count_nonzero(dense[other])
        totals[labels[other]] += (
            dense[node, other] / {"top": 1, "dist_nolog": degree, "dist_log": np.log(1 + degree)}[strategy]
        )
    return totals


@pytest.mark.parametrize(
    ("strategy", "share", "expected"),
    [("top", 0, 3), ("dist_nolog", 0, 2), ("dist_log", 0, 4), ("vote", 0.41, 1), ("vote", 0.40, 3)],
)
def test_the_slides_worked_example(strategy, share, expected):
    # Node 0 has neighbours of (class, weight, degree) (4, 8, 2), (3, 6, 5), (3, 3, 3) and (2, 5, 1).
    padding = [(1, 5), (2, 5), (2, 6), (2, 7), (2, 8), (3, 5), (3, 6)]
    graph = graph_of([(0, 1, 8), (0, 2, 6), (0, 3, 3), (0, 4, 5), *padding])
    assert one_sweep(_votes(graph, strategy), [0], [1, 4, 3, 3, 2, 0, 0, 0, 0], float(share))[0] == expected


def random_graph(seed, size=40, edges=90, weighted=True):
    rng = np.random.default_rng(seed)
    pairs = {tuple(sorted(rng.choice(size, 2, replace=False).tolist())) for _ in range(edges)}
    return graph_of([(*pair, rng.uniform(1, 9) if weighted else 1) for pair in sorted(pairs)], size)


@pytest.mark.parametrize("strategy", STRATEGIES)
@pytest.mark.parametrize("seed", range(4))
def test_every_sweep_matches_a_plain_loop_that_skips_no_node(strategy, seed):
    graph, rng = random_graph(seed), np.random.default_rng(seed)
    result = cw.chinese_whispers(graph, strategy=strategy, seed=seed, history=True)
    connected = np.diff(graph.indptr) > 0
    order, labels = np.flatnonzero(connected).astype(np.uint32), np.where(connected, np.arange(40), -1)
    for step in result.history:
        shuffle(order, rng.integers(2**64, dtype=np.uint64))
        rng.integers(2**64, dtype=np.uint64)  # the draw that breaks ties, of which these weights have none
        for node in order:
            totals = tally(graph, labels, node, strategy)
            labels[node] = max(totals, key=totals.get)
        assert by_size(step).tolist() == by_size(labels).tolist()
    assert result.history[-1].tolist() == result.labels.tolist()


@given(
    st.integers(0, 10**6),
    st.sampled_from(STRATEGIES),
    st.booleans(),
    st.sampled_from([1, 2, 20]),
    st.sampled_from([0, 0.5]),
)
def test_converged_means_a_fixed_point(seed, strategy, weighted, sweeps, keep_rate):
    graph = random_graph(seed, 16, 24, weighted)
    result = cw.chinese_whispers(graph, strategy=strategy, seed=seed, sweeps=sweeps, keep_rate=keep_rate)
    tallies = {node: tally(graph, result.labels, node, strategy) for node in np.flatnonzero(result.labels >= 0)}
    slack = [max(totals.values()) - totals.get(result.labels[node], 0) for node, totals in tallies.items()]
    assert max(slack) < 1e-9 if result.converged else max(slack) > 0


@given(
    st.integers(0, 10**6),
    st.sampled_from([{}, {"update": "stepwise"}, {"mutation_rate": 0.3}, {"mutation": "dec", "mutation_rate": 1}]),
)
def test_no_class_spans_two_components(seed, options):
    graph = random_graph(seed, 30, 18, weighted=False)
    labels, components = (cw.chinese_whispers(graph, seed=seed, **options).labels, connected_components(graph)[1])
    assert all(len(set(components[labels == label])) == 1 for label in range(labels.max() + 1))
    assert ((labels < 0) == (np.diff(graph.indptr) == 0)).all()


def test_stepwise_updates_oscillate():
    result = cw.chinese_whispers(graph_of([(0, 1)]), update="stepwise", sweeps=4, history=True)
    assert result.history.tolist() == [[1, 0], [0, 1], [1, 0], [0, 1]]
    assert not result.converged
    assert cw.chinese_whispers(graph_of([(0, 1)])).converged


@pytest.mark.parametrize(("size", "low", "high"), [(4, 0.58, 0.68), (10, 0.95, 0.99)])
def test_two_matched_cliques_separate_at_the_known_rate(size, low, high):
    graph = graph_of(cliques(size) + [(node, node + size) for node in range(size)])
    wanted = [0] * size + [1] * size
    assert (
        low
        < np.mean([cw.chinese_whispers(graph, seed=s, check=False).labels.tolist() == wanted for s in range(1500)])
        < high
    )


def test_ties_are_broken_evenly():
    graph = graph_of([*cliques(3, 9), (6, 0), (6, 3)])
    labels = [cw.chinese_whispers(graph, seed=seed).labels for seed in range(400)]
    assert 0.42 < np.mean([found[6] == found[0] for found in labels]) < 0.58


def test_mutation_spares_only_the_last_sweep():
    graph = graph_of(cliques(5))
    first, *_, last = cw.chinese_whispers(graph, mutation_rate=1, sweeps=3, history=True).history
    assert len(set(first)) == 10 > len(set(last))


def test_a_keep_rate_of_one_changes_nothing():
    result = cw.chinese_whispers(graph_of(cliques(3)), keep_rate=1)
    assert (result.labels.tolist(), result.converged) == ([0, 1, 2, 3, 4, 5], False)


@pytest.mark.parametrize(
    ("options", "dropped"),
    [({"min_weight": 2}, [3]), ({"min_degree": 2}, [3]), ({"max_degree": 2}, [2, 3]), ({"min_weight": 5}, [3])],
)
def test_limits_on_weight_and_degree(options, dropped):
    labels = cw.chinese_whispers(graph_of([(0, 1, 5), (0, 2, 5), (1, 2, 5), (2, 3, 1)]), **options).labels
    assert np.flatnonzero(labels < 0).tolist() == dropped


def test_the_soft_partition_is_the_share_of_votes():
    result = cw.chinese_whispers(graph_of([*cliques(3, 4), (2, 3, 2)], 7))
    np.testing.assert_allclose(result.soft.toarray()[[0, 2, 3, 6]], [[1, 0], [0.8, 0.2], [0.2, 0.8], [0, 0]])
    assert result.strongest(2)[0][[0, 3, 6]].tolist() == [[0, -1], [1, 0], [-1, -1]]


@pytest.mark.parametrize(
    "options", [{"strategy": "best"}, {"sweeps": 0}, {"keep_rate": 2}, {"mutation": "dec"}, {"seed": -1}]
)
def test_bad_options_are_named(options):
    with pytest.raises(cw.InputError, match=next(iter(options))):
        cw.chinese_whispers(graph_of([(0, 1)]), **options)


def test_hyperedges_are_sums_and_isolated_hypernodes_drop_out():
    graph = graph_of([(0, 1, 9), (2, 3, 9), (4, 5, 9), (0, 2, 1), (1, 3, 2)])
    assert contract(graph, np.array([0, 0, 1, 1, 2, 2])).toarray().tolist() == [[0, 3, 0], [3, 0, 0], [0, 0, 0]]
    levels = [labels.tolist() for labels in cw.hyperclusters(graph, 4)]
    assert levels == [[0, 0, 1, 1, 2, 2], [0, 0, 0, 0, -1, -1], [-1] * 6, [-1] * 6]


def test_sequences_that_share_a_prefix_give_what_they_give_alone():
    graph, sequences = random_graph(1, 80, 160), [["top", "dist_log"], ["top", "dist_nolog"]]
    together = dict(hyperclusterings(graph, sequences, seed=3))
    assert len(together) == 3
    for sequence in sequences:
        assert together[tuple(sequence)].tolist() == cw.hyperclusters(graph, sequence, seed=3)[-1].tolist()


def test_modularity_is_networkxs():
    graph = random_graph(0)
    result = cw.chinese_whispers(graph, strategy="dist_log")
    classes = [np.flatnonzero(result.labels == label).tolist() for label in set(result.labels)]
    assert result.modularity == pytest.approx(nx.community.modularity(nx.Graph(graph), classes), abs=1e-6)


def test_merging_joins_the_pieces_of_a_group_and_keeps_small_groups_apart():
    rng = np.random.default_rng(0)
    pairs = [(node, node + 1, 3) for node in range(0, 120, 2)]
    inside = [(a, b, 0.35) for a, b in combinations(range(120), 2) if a // 60 == b // 60 and rng.random() < 0.2]
    graph = graph_of([*pairs, *inside, (0, 60, 1)])
    assert cw.chinese_whispers(graph).labels.max() > 10
    assert cw.chinese_whispers(graph, merge=True).labels.tolist() == [0] * 60 + [1] * 60
    # Modularity alone would join neighbours in so long a ring.
    ring = nx.ring_of_cliques(100, 6)
    assert cw.chinese_whispers(ring, merge=True).labels.max() == cw.chinese_whispers(ring).labels.max() > 95
    assert cw.chinese_whispers(sp.csr_array((2, 2)), merge=True).labels.tolist() == [-1, -1]
