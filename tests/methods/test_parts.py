"""The parts of the default method and the tagger, against slow and obvious versions."""

from itertools import combinations, product

import numpy as np
import pytest
from scipy.stats import entropy

from cw.corpus import concordance
from cw.corpus.counted import Corpus
from cw.corpus.reading import Reading
from cw.corpus.shards import temporary_store
from cw.methods.paradigm.likeness import MIXED_DISCOUNT, SIZE_POWER, likeness_tree
from cw.methods.tree import SIZE_DISCOUNT, _agglomerate, cut
from cw.morphology import regression
from cw.morphology.affixes import BACK_OFF, Guesser, Shape, affix_keys, shapes
from cw.morphology.letters import END, START, Letters
from cw.morphology.siblings import LONGEST_STEM, sibling_graph
from cw.numeric.products import most_similar
from cw.tagging.viterbi import viterbi


def assert_merges_by(cost, merges):
    """Each merge joins the pair of groups with the least cost."""
    groups = [[number] for number in range(len(merges) + 1)]
    while len(groups) > 1:
        first, second = min(combinations(groups, 2), key=cost)
        groups = [group for group in groups if group not in (first, second)] + [sorted(first + second)]
        labels = cut(merges, len(groups))
        assert sorted(np.flatnonzero(labels == label).tolist() for label in range(len(groups))) == sorted(groups)


def test_shapes():
    found = shapes(["kot", "ala", "x", "12", "[comma]", "„"], [-1, 1, 0, 0, 0, 0])
    assert found.tolist() == [Shape.PLAIN, Shape.CAPITALISED, Shape.UNDECIDED, Shape.NUMBER, *[Shape.PUNCTUATION] * 2]


def test_the_guesser_is_successive_abstraction():
    words, labels = ["mama", "tata", "lata", "kota", "kot", "lot", "płot"], np.array([0, 0, 1, 0, 1, 1, 0])

    def keys(listed):
        return affix_keys(listed, np.zeros(len(listed), np.int8), 2)[0]

    def expected(word, teachers):
        chance = np.bincount(labels) / len(labels)
        for size in range(3):
            counts = np.bincount(
                [labels[i] for i in teachers if words[i].endswith(word[len(word) - size :])], minlength=2
            )
            chance = (counts + BACK_OFF * chance) / (counts.sum() + BACK_OFF)
        return chance

    guesser = Guesser.learn(keys(words), labels, 2)
    np.testing.assert_allclose(guesser.guess(keys(["wata"]))[0], expected("wata", range(7)), rtol=1e-5)
    np.testing.assert_allclose(
        guesser.guess(keys(["lata"]), np.array([1]))[0], expected("lata", [0, 1, 3, 4, 5, 6]), rtol=1e-5
    )


@pytest.mark.parametrize("end", [START, END])
def test_siblings_need_affixes_that_recur(end):
    words = [stem + ending for stem in ("lamp", "szaf", "kred") for ending in ("a", "ami")] + ["lampion"]
    letters = Letters.of([word if end == END else word[::-1] for word in words], LONGEST_STEM)
    graph = sibling_graph(letters, end, np.zeros(7, int))
    assert sibling_graph(letters, 1 - end, np.zeros(7, int)).count_nonzero() == 0
    assert np.argwhere(np.triu(graph.toarray())).tolist() == [[0, 1], [2, 3], [4, 5]]
    assert graph[0, 1] == pytest.approx(3 / 23)


@pytest.mark.parametrize("seed", range(5))
def test_merging_matches_a_search_of_all_pairs(seed):
    rng = np.random.default_rng(seed)
    views = rng.gamma(0.5, 50, (12, 6))
    attraction = rng.normal(0, 4, (12, 12))
    attraction += attraction.T
    merges = _agglomerate(views.copy(), views.sum(axis=1), attraction.copy())

    def cost(pair):
        a, b = (views[group].sum(axis=0) for group in pair)
        lost = (
            (a + b).sum() * entropy(a + b)
            - a.sum() * entropy(a)
            - b.sum() * entropy(b)
            - attraction[np.ix_(*pair)].sum()
        )
        return lost / ((a + b).sum() * entropy([a.sum(), b.sum()])) ** (SIZE_DISCOUNT if lost > 0 else 1)

    assert_merges_by(cost, merges)


@pytest.mark.parametrize("seed", range(10))
def test_viterbi_finds_the_best_of_all_paths(seed):
    rng = np.random.default_rng(seed)
    states = np.array([[0, 1, 2], [2, 0, -1], [1, -1, -1], [3, 2, 1]], np.int32)
    scores, transitions = rng.standard_normal((4, 3), np.float32), rng.standard_normal((5, 5, 5), np.float32)
    sentences = [rng.integers(4, size=length) for length in (1, 5, 2)]

    def best(entries):
        def score(choices):
            path = [4, 4, *states[entries, choices], 4]
            return scores[entries, choices].sum() + sum(
                transitions[tuple(path[i : i + 3])] for i in range(len(path) - 2)
            )

        options = product(*(np.flatnonzero(states[entry] >= 0) for entry in entries))
        return states[entries, max(map(list, options), key=score)].tolist()

    path = viterbi(np.concatenate(sentences), np.isin(np.arange(8), [0, 5, 7]), states, scores, transitions)
    assert path.tolist() == [state for entries in sentences for state in best(entries)]


def test_the_concordance_has_each_distinct_use_once(toy):
    sentences = toy.sentences[:60] * 2
    with temporary_store(sentences, Reading()) as store:
        corpus = Corpus.count(store)
        found, words = corpus.concordance, [*corpus.vocabulary.words, None]
        padded = [[None, None, *store.reading.spell(sentence), None, None] for sentence in sentences]
    uses = {(s[at], *(s[at + place] for place in concordance.POSITIONS)) for s in padded for at in range(2, len(s) - 2)}
    owners = np.repeat(np.arange(len(found.sizes)), np.diff(found.starts))
    drawn = [tuple(words[number] for number in use) for use in np.column_stack([owners, found.neighbours])]
    assert len(drawn) == len(set(drawn))
    assert (
        {use for use in uses if use[0] != "[period]"} <= set(drawn) <= uses
    )  # only that word is common enough to thin


def test_spelling_is_fitted_as_by_ridge_regression(monkeypatch):
    monkeypatch.setattr(regression, "SWEEPS", 300)
    rng = np.random.default_rng(0)
    keys = rng.integers(0, [[4], [30]], (2, 100)).astype(np.uint64)
    features = regression.Features.shared_in(keys)
    design = np.hstack([own[:, None] == shared for own, shared in zip(keys, features.keys, strict=True)])
    assert features.of(keys).toarray().tolist() == design.tolist()

    vectors, weights = rng.standard_normal((100, 5)), rng.random(100)
    weighted = design.T * weights
    expected = np.linalg.solve(weighted @ design + regression.RIDGE * np.eye(len(weighted)), weighted @ vectors)
    np.testing.assert_allclose(regression.fit_effects(features.of(keys), vectors, weights), expected, atol=1e-4)


@pytest.mark.parametrize("seed", range(3))
def test_the_likeness_tree_matches_a_search_of_all_pairs(seed):
    rng = np.random.default_rng(seed)
    chances, tokens = rng.random((12, 12)) / 2, rng.gamma(1, 100, 12)
    chances += chances.T
    merges = likeness_tree(chances, tokens)

    def mean(a, b):
        return np.average(chances[np.ix_(a, b)], weights=np.outer(tokens[a], tokens[b]))

    def cost(pair):
        a, b = pair
        unlike = 1 - mean(a, b) - MIXED_DISCOUNT * (1 - (mean(a, a) + mean(b, b)) / 2)
        return unlike * (tokens[a].sum() * tokens[b].sum() / tokens[a + b].sum()) ** SIZE_POWER

    assert_merges_by(cost, merges)


@pytest.mark.parametrize("count", [0, 1, 7, 5000])
def test_the_most_similar_rows_are_those_of_a_full_sort(count):
    vectors = np.random.default_rng(0).standard_normal((3000, 4), np.float32)
    others = [row for row in np.argsort(-(vectors @ vectors[5]), kind="stable") if row != 5]
    assert most_similar(vectors, 5, count)[0].tolist() == others[:count]
