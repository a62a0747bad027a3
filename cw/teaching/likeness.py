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
    Term(2.2, {"shape": 0.39, "capitals": 0.17, "vector": 0.06, "states": 0.036, "affixes": 0.0075, "end": 0.0071}),
    Term(
        0.25,
        {
            "bursts": 0.75,
            "shape": 0.7,
            "length": 0.27,
            "vector": 0.093,
            "affixes": 0.05,
            "states": 0.023,
            "capitals": 0.016,
        },
    ),
    Term(
        0.11,
        {"neighbours": 7.4, "shape": 4.4, "length": 1.3, "rarity": 0.5, "states": 0.35, "capitals": 0.23, "end": 0.19},
    ),
    Term(0.16, {"vector": 1.3, "shape": 1.2, "capitals": 1.0, "start": 0.18, "states": 0.03}),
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
