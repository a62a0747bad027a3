"""The tree of the default method, from the chance that two fine classes are of one part of speech.

That chance is a logistic function of `measures`, whose weights tools/fit_weights.py fitted on the dev files of
many languages. With p(A, B) its mean over the tokens of two classes, the tree always merges the pair with the least

    (1 - p(A, B) - MIXED_DISCOUNT * (1 - (p(A, A) + p(B, B)) / 2)) * (a * b / (a + b)) ** SIZE_POWER

where a and b count their tokens. Classes that are mixed already lose less by merging, hence the discount. The
last factor lets small classes merge first, so that none of a few classes is spent on a handful of tokens.
"""

from collections.abc import Mapping

import numpy as np
from scipy.special import expit

from cw.methods.paradigm.measures import Measures
from cw.numeric.arrays import Floats, Ints
from cw.numeric.compiled import kernel

MIXED_DISCOUNT = 0.75
SIZE_POWER = 0.25


def same_part_chances(measures: Measures, weights: Mapping[str, float]) -> Floats:
    return np.asarray(expit(sum(np.float32(weights[name]) * values for name, values in measures)))


def likeness_tree(chances: Floats, tokens: Floats) -> Ints:
    """The merges, as in `cw.methods.tree`."""
    return _merge_all(chances.astype(np.float64), tokens.astype(np.float64), MIXED_DISCOUNT, SIZE_POWER)


@kernel
def _cost(chances: Floats, tokens: Floats, a: int, b: int, discount: float, power: float) -> float:
    unlike = 1 - chances[a, b] - discount * (1 - (chances[a, a] + chances[b, b]) / 2)
    return unlike * (tokens[a] * tokens[b] / (tokens[a] + tokens[b])) ** power  # type: ignore[no-any-return]


@kernel
def _merge_all(chances: Floats, tokens: Floats, discount: float, power: float) -> Ints:
    count = len(tokens)
    costs = np.full((count, count), np.inf)
    for a in range(count):
        for b in range(a):
            costs[a, b] = costs[b, a] = _cost(chances, tokens, a, b, discount, power)
    partners = np.empty(count, np.int64)  # each class's cheapest
    for a in range(count):
        partners[a] = costs[a].argmin()

    merges = np.empty((count - 1, 2), np.int32)
    for step in range(count - 1):
        kept = 0
        for a in range(count):
            if costs[a, partners[a]] < costs[kept, partners[kept]]:
                kept = a
        absorbed = partners[kept]
        merges[step, 0], merges[step, 1] = kept, absorbed

        share = tokens[absorbed] / (tokens[kept] + tokens[absorbed])
        tokens[kept], tokens[absorbed] = tokens[kept] + tokens[absorbed], 0
        for a in range(count):
            chances[kept, a] += share * (chances[absorbed, a] - chances[kept, a])
        chances[kept, kept] += share * (chances[kept, absorbed] - chances[kept, kept])
        for a in range(count):
            chances[a, kept] = chances[kept, a]
            costs[a, absorbed] = costs[absorbed, a] = np.inf
            if tokens[a] and a != kept:
                costs[a, kept] = costs[kept, a] = _cost(chances, tokens, kept, a, discount, power)
        for a in range(count):
            if partners[a] == kept or partners[a] == absorbed or costs[a, kept] < costs[a, partners[a]]:
                partners[a] = costs[a].argmin()
    return merges
