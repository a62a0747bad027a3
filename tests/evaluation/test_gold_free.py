"""The measures that rank runs when there is no gold."""

from itertools import product

import numpy as np
import pandas as pd
import pytest
import scipy.sparse as sp

from cw.evaluation.gold_free import likelihoods, spellings
from cw.experiment.ranking import with_merit

WORDS = ["".join(letters) for letters in product("bdgk", "aeiou", "lmnrs", "aeiou", "ptsn")]


def test_classes_tell_the_bits_of_the_letters_that_they_follow():
    by_ending = np.array(["ptsn".index(word[-1]) for word in WORDS])
    by_both_ends = 2 * by_ending + np.array([word[0] in "bd" for word in WORDS])
    by_middle = np.array(["lmnrs".index(word[2]) for word in WORDS])
    assert list(spellings([by_ending, by_both_ends, by_middle], WORDS)) == pytest.approx([2, 3, 0], abs=0.03)


def test_small_classes_tell_nothing_by_chance():
    random = np.random.default_rng(1).integers(500, size=len(WORDS))
    alone, none = np.arange(len(WORDS)), np.full(len(WORDS), -1)
    assert list(spellings([random, alone, none], WORDS)) == pytest.approx([0, 0, 0], abs=0.06)


def test_likelihood_is_the_same_after_a_finer_clustering():
    # Four words follow each other in a ring. The last two rows are for other words and the boundary.
    bigrams = sp.csr_array(np.pad(np.roll(np.eye(4), 1, axis=1), (0, 2)))
    clusterings = np.array([[0, 1, 2, 3], [0, 1, 0, 1], [0, 0, 1, 1], [0, -1, 0, -1]])
    assert list(likelihoods(clusterings, bigrams)) == pytest.approx([2, 1, 0, 1])


def test_merit_asks_more_of_more_classes_and_needs_no_second_seed():
    measures = pd.DataFrame({"likelihood": [1, 2, 0], "spelling": [0.5, 0.5, 0], "clusters": [8, 64, 0]})
    assert with_merit(measures.assign(agreement=None))["merit"].tolist() == pytest.approx([1, 0.75, 0])
