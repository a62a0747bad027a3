"""How alike two words are: the kernel through which labels spread.

    likeness(a, b) = sum over terms of  weight * exp(-sum over aspects of  rate * distance(a, b))

Each term is one way of being alike, and needs closeness in all of its aspects at once. The weights and rates
are the same for every language; `python -m tools.likeness` fits them on development files.
"""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from cw.numeric.arrays import Floats
from cw.numeric.parallel import spans
from cw.teaching.profiles import Profiles, rows_of

_CACHED_PAIRS = 1 << 15  # their distances fit in the processor's cache


class Term(NamedTuple):
    weight: float
    rates: Mapping[str, float]


TERMS = [
    Term(1.3, {"vector": 0.09, "capitals": 0.65, "shape": 1.7, "end": 0.01, "affixes": 0.014}),
    Term(0.17, {"vector": 0.35, "bursts": 1.6, "capitals": 0.06, "length": 0.16, "shape": 1.8, "affixes": 0.056}),
    Term(0.086, {"neighbours": 6.7, "capitals": 1.4, "length": 1.1, "rarity": 0.5, "end": 0.32, "shape": 3.9}),
    Term(0.17, {"vector": 1.5, "capitals": 1.0, "start": 0.11, "shape": 2.2}),
]


def likeness(these: Profiles, those: Profiles, terms: Sequence[Term] = TERMS) -> Floats:
    """These words x those."""
    weights = np.array([term.weight for term in terms], np.float32)
    rates = np.array([[term.rates.get(aspect, 0) for aspect in these] for term in terms], np.float32)
    found = np.empty((len(these["shape"]), len(those["shape"])), np.float32)
    for block in spans(len(found), max(_CACHED_PAIRS // max(found.shape[1], 1), 1)):
        exponents = -rates @ distances(rows_of(these, block), those)
        found[block] = (weights @ np.exp(exponents, out=exponents)).reshape(found[block].shape)
    return found


def distances(these: Profiles, those: Profiles) -> Floats:
    """Aspects x pairs of words."""
    return np.array([_distance(these[aspect], those[aspect]).ravel() for aspect in these], np.float32)


def _distance(these: NDArray[Any], those: NDArray[Any]) -> NDArray[Any]:
    """The square of the distance between coordinates, or the number of categories that differ."""
    if these.dtype.kind != "f":
        differ = (these[:, None, column] != those[:, column].copy() for column in range(these.shape[1]))
        return np.asarray(sum(flags.view(np.uint8) for flags in differ))
    found = -2 * these @ those.T
    found += np.einsum("ij,ij->i", these, these)[:, None]
    found += np.einsum("ij,ij->i", those, those)
    return np.asarray(found)
