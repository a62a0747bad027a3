"""Measures of two fine classes that mean the same in any language. Each is a symmetric matrix, classes x classes.

The first ones look at the fine classes alone. But agreement makes a noun's neighbours differ by case or
gender, so the second ones look again, at neighbours and siblings named by the coarse classes of a first tree.
"""

from collections.abc import Iterator, Sequence

import numpy as np
import scipy.linalg

from cw.graphs.similarity import unit_rows
from cw.methods.paradigm.traits import Traits, log_lift
from cw.methods.tree import cut
from cw.morphology.affixes import Shape
from cw.numeric.arrays import Floats, Ints
from cw.numeric.labels import indicator

#: Any one cut of a tree has mistakes, so several are used together.
COARSE_CUTS = (12, 20, 32)
INFORMATION_CUTS = (8, 12, 15, 18, 22)
#: A corpus counts as large by the powers of ten that it has beyond this many tokens.
SMALL_CORPUS = 100_000

Measures = Iterator[tuple[str, Floats]]


def first_measures(traits: Traits) -> Measures:
    both_open = _both(traits.openness)
    vectors, left = traits.centres @ traits.centres.T, _correlation(traits.left, 10)
    size = np.log(traits.tokens / traits.tokens.mean())
    yield "alike vectors", vectors
    yield "alike vectors, if open", vectors * both_open
    yield "alike left neighbours", left
    yield "alike left neighbours, if open", left * both_open
    yield "alike right neighbours", _correlation(traits.right, 10)
    yield "side by side", np.maximum(traits.sequence, traits.sequence.T)
    yield "both large", _both(size)
    yield "unlike in size", _unlike(size)
    yield "both capitalised", _both(traits.shaped(Shape.CAPITALISED))
    yield "unlike in capitals", _unlike(traits.shaped(Shape.CAPITALISED))
    yield "unlike in standing before pauses", _unlike(traits.at_pauses(traits.right))
    yield "both more varied left than right", _both(traits.variety(traits.left) - traits.variety(traits.right))
    yield from _in_both_passes(traits)


def second_measures(traits: Traits, chances: Floats, first_tree: Ints, information_tree: Ints) -> Measures:
    """`chances` are those of the first pass, and `first_tree` was built from them."""
    coarse, both_open = _cuts(first_tree, COARSE_CUTS), _both(traits.openness)
    with_boundary = scipy.linalg.block_diag(coarse, np.float32(len(COARSE_CUTS)))
    left, right = traits.left @ with_boundary, traits.right @ with_boundary
    siblings = _correlation(traits.siblings @ coarse, 9)
    weights = traits.tokens**0.75 / (traits.tokens**0.75).sum()
    preferences = unit_rows((chances - (chances @ weights)[:, None]) * np.sqrt(weights))
    informed = _cuts(information_tree, INFORMATION_CUTS)
    together = informed @ informed.T / len(INFORMATION_CUTS)
    largeness = np.float32(max(np.log10(traits.tokens.sum() / SMALL_CORPUS), 0))
    coarse_sequence = _coarse_lift(traits.right[:, :-1], coarse)
    yield "drawn to the same classes", preferences @ preferences.T
    yield "together in the first tree", coarse @ coarse.T / len(COARSE_CUTS)
    yield "together in the information tree", together
    yield "together in the information tree, if the corpus is large", (together - 0.5) * largeness
    yield "alike coarse left neighbours", _correlation(left, 9)
    yield "overlapping coarse left neighbours", _overlap(left)
    yield "overlapping coarse right neighbours", _overlap(right)
    yield "alike siblings", siblings
    yield "alike siblings, if open", siblings * both_open
    yield "coarse classes share stems", _coarse_lift(traits.siblings, coarse)
    yield "coarse classes side by side", np.maximum(coarse_sequence, coarse_sequence.T)
    yield "one precedes the other", np.abs(traits.sequence - traits.sequence.T)
    yield "unlike in following itself", _unlike(np.diag(traits.sequence))
    yield "unlike in variety on the left", _unlike(traits.variety(traits.left))
    yield "unlike in new words", _unlike(traits.novelty)
    yield from _in_both_passes(traits)


def _in_both_passes(traits: Traits) -> Measures:
    yield "bias", np.ones((len(traits.tokens),) * 2, np.float32)
    yield "both open", _both(traits.openness)
    yield "both long", _both(traits.length)
    yield "both topical", _both(traits.topicality)
    yield "both after pauses", _both(traits.at_pauses(traits.left))
    yield "both varied on the left", _both(traits.variety(traits.left))
    yield "unlike in prefixes", _unlike(traits.prefixing)
    yield "one is punctuation", _unlike(traits.shaped(Shape.PUNCTUATION))
    yield "one is numbers", _unlike(traits.shaped(Shape.NUMBER))


def _both(trait: Floats) -> Floats:
    return np.minimum.outer(trait, trait, dtype=np.float32)


def _unlike(trait: Floats) -> Floats:
    return np.abs(np.subtract.outer(trait, trait, dtype=np.float32))


def _correlation(counts: Floats, doubt: float) -> Floats:
    """The cosine of the rows' root shares, less their mean. A row of `doubt` counts is half trusted."""
    totals = counts.sum(axis=1, keepdims=True)
    roots, trust = np.sqrt(counts / totals.clip(1e-9)), totals / (totals + doubt)
    mean = (trust * roots).sum(axis=0) / max(trust.sum(), 1e-9)
    rows = unit_rows(roots - mean) * np.sqrt(trust)
    return np.asarray(rows @ rows.T)


def _overlap(counts: Floats) -> Floats:
    """Bhattacharyya's coefficient of the rows, each smoothed by six counts of their sum."""
    smoothed = counts + 6 * counts.sum(axis=0) / max(counts.sum(), 1e-9)
    roots = unit_rows(np.sqrt(smoothed))
    return roots @ roots.T


def _cuts(merges: Ints, levels: Sequence[int]) -> Floats:
    """Fine classes x the classes of all these cuts, with a 1 for each that it is in."""
    return np.hstack([indicator(cut(merges, level)).toarray() for level in levels], dtype=np.float32)


def _coarse_lift(counts: Floats, coarse: Floats) -> Floats:
    """The `log_lift` of counts between fine classes, after averaging them within coarse classes."""
    means = coarse / coarse.sum(axis=0)
    return log_lift(coarse @ (means.T @ counts @ means) @ coarse.T, 0.1 * counts.mean() + 1e-9)
