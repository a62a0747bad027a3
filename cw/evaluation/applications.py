"""Measures of language separation and of word senses."""

import numpy as np
import scipy.sparse as sp
from scipy.optimize import linear_sum_assignment

from cw.numeric.arrays import Flags, Floats, Ints

LEAST_PRECISION = 0.6
LEAST_RECALL = 0.25


def language_scores(found: Ints, true: Ints) -> tuple[Floats, Floats]:
    """Precision and recall for each true language, matched one to one. An unknown sentence (-1) is wrong."""
    table = sp.coo_array((np.ones(len(true)), (found + 1, true))).toarray()[1:]
    rows, columns = linear_sum_assignment(table, maximize=True)
    precision, recall = np.zeros((2, table.shape[1]))
    precision[columns] = table[rows, columns] / table.sum(axis=1)[rows]
    recall[columns] = table[rows, columns] / np.bincount(true)[columns]
    return precision, recall


def pseudoword_counts(senses: Ints, origins: Flags) -> tuple[int, int, int]:
    """How many clusters there are, how many of them are right, and how many of the merged words were found.

    `origins` is words x related words. A cluster is right if enough of it, and enough of that word's
    related words, are in both.
    """
    clusters = senses[:, None] == np.arange(senses.max(initial=-1) + 1)
    shared = origins.astype(int) @ clusters
    right = (shared >= LEAST_PRECISION * clusters.sum(axis=0)) & (shared >= LEAST_RECALL * origins.sum(axis=1)[:, None])
    # One cluster cannot find both words, however many related words they share.
    found = right[linear_sum_assignment(right, maximize=True)].sum()
    return clusters.shape[1], int(right.any(axis=0).sum()), int(found)
