"""Measures of word classes. Each is a fraction from 0 to 1."""

from collections.abc import Mapping

import numpy as np
import scipy.sparse as sp

from cw.numeric.arrays import Flags, Floats, Ints
from cw.numeric.information import entropy, joint_entropy


def extent(classes: Ints, counts: Ints, tokens: int) -> dict[str, float]:
    """How much of the targets and of the corpus a clustering covers."""
    sizes = np.bincount(classes + 1, minlength=2)[1:]
    words = int(sizes.sum())
    return {
        "words": words,
        "clusters": int(np.count_nonzero(sizes)),
        "coverage": words / max(len(classes), 1),
        "token_coverage": int(counts @ (classes >= 0)) / max(tokens, 1),
        "largest_share": int(sizes.max()) / max(words, 1),
    }


def overlap(classes: Ints, gold: Flags) -> tuple[Ints, Ints]:
    """Each class's number of words of each part of speech, and its size."""
    sizes = np.bincount(classes + 1, minlength=2)
    hits = [np.bincount(classes[part] + 1, minlength=len(sizes)) for part in gold.T]
    return np.column_stack(hits)[1:], sizes[1:]


def f_scores(hits: Ints, sizes: Ints, beta: float) -> Floats:
    """(1 + b²) P R / (b² P + R) for each class as each part of speech. Recall counts clustered words only."""
    return _ratio((1 + beta**2) * hits, sizes[:, None] + beta**2 * hits.sum(axis=0))


def weighted_f(hits: Ints, sizes: Ints, weights: Floats, beta: float) -> float:
    """The paper's score: mark each class with its best part of speech, average within each, and weigh."""
    scores = f_scores(hits, sizes, beta)[hits.any(axis=1)]
    marks = scores.argmax(axis=1)
    totals = np.bincount(marks, scores.max(axis=1), minlength=len(weights))
    marked = np.bincount(marks, minlength=len(weights))
    return float(weights @ _ratio(totals, marked))


def word_scores(classes: Ints, gold: Flags, weights: Mapping[str, float], beta: float) -> dict[str, float]:
    """The paper's F, purity, and the figures of each part of speech's best class."""
    hits, sizes = overlap(classes, gold)
    shares = np.array(list(weights.values()))
    pure, known = hits.max(axis=1).sum(), np.count_nonzero(gold.any(axis=1) & (classes >= 0))
    scores = {
        "f_beta": weighted_f(hits, sizes, shares, beta),
        "f2": weighted_f(hits, sizes, shares, 2),
        "purity": float(pure / max(sizes.sum(), 1)),
        "known_purity": float(pure / max(known, 1)),
        "gold_coverage": float(known / max(sizes.sum(), 1)),
    }
    for part, found, f in zip(weights, hits.T, f_scores(hits, sizes, beta).T, strict=True):
        best = f.argmax()
        scores[f"{part}_precision"] = float(found[best] / max(sizes[best], 1))
        scores[f"{part}_recall"] = float(found[best] / max(found.sum(), 1))
        scores[f"{part}_f"] = float(f[best])
    return scores


def token_scores(classes: Ints, tags: Ints) -> dict[str, float]:
    """Scores for running text. Tokens without a class count as one more class."""
    from scipy.optimize import linear_sum_assignment  # slow to import, and only treebanks need it

    table = sp.coo_array((np.ones(len(tags)), (classes + 1, tags))).toarray()
    return {
        "many_to_one": float(table.max(axis=1).sum() / len(tags)),
        "one_to_one": float(table[linear_sum_assignment(table, maximize=True)].sum() / len(tags)),
        "v_measure": v_measure(classes, tags),
    }


def v_measure(first: Ints, second: Ints) -> float:
    """The harmonic mean of homogeneity and completeness, 2 I / (H + H'). Here -1 is a class like any other."""
    both = entropy(np.bincount(first + 1)) + entropy(np.bincount(second + 1))
    return max(2 * (both - joint_entropy(first, second)) / both, 0.0) if both else 1.0


def _ratio(above: Floats | Ints, below: Floats | Ints) -> Floats:
    return np.asarray(above / np.where(below > 0, below, 1))
