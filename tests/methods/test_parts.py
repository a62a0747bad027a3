"""The parts of the default method and the tagger, against slow and obvious versions."""

from itertools import combinations, product

import numpy as np
import pytest
from scipy.stats import entropy

from cw.methods.tree import SIZE_DISCOUNT, _agglomerate, cut
from cw.morphology.affixes import BACK_OFF, Guesser, Shape, affix_keys, shapes
from cw.morphology.letters import END, START, Letters
from cw.morphology.siblings import LONGEST_STEM, sibling_graph
from cw.tagging.viterbi import viterbi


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

    groups = [[number] for number in range(12)]
    while len(groups) > 1:
        first, second = min(combinations(groups, 2), key=cost)
        groups = [group for group in groups if group not in (first, second)] + [sorted(first + second)]
        labels = cut(merges, len(groups))
        assert sorted(np.flatnonzero(labels == label).tolist() for label in range(len(groups))) == sorted(groups)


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
