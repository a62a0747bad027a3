"""What a word's spelling says about its class, in any script: its shape and its outer letters."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import IntEnum
from functools import cached_property
from typing import Self

import numpy as np
import scipy.sparse as sp

from cw.corpus.spelling import is_punctuation
from cw.numeric.arrays import Floats, Ints
from cw.numeric.compiled import kernel

AFFIX_LETTERS = 4
#: An affix shared by this many words counts as much as the shorter affix inside it.
BACK_OFF = 8


class Shape(IntEnum):
    PLAIN = 0
    CAPITALISED = 1
    UNDECIDED = 2  # seen only at the start of sentences, or in a script without capitals
    NUMBER = 3
    PUNCTUATION = 4


_SHAPE_OF_CASE = {1: Shape.CAPITALISED.value, -1: Shape.PLAIN.value, 0: Shape.UNDECIDED.value}


def shapes(words: Sequence[str], cases: Iterable[int]) -> Ints:
    """A word's case is 1 if it starts with a capital inside sentences, -1 if with a small letter, and otherwise 0."""
    found = bytearray(map(_SHAPE_OF_CASE.__getitem__, cases))
    for number, word in enumerate(words):
        if not word.isalpha() and (word[:1].isdigit() or is_punctuation(word)):
            found[number] = Shape.NUMBER if word[:1].isdigit() else Shape.PUNCTUATION
    return np.frombuffer(found, np.int8)


def affix_keys(words: Sequence[str], shape: Ints, letters: int = AFFIX_LETTERS) -> Ints:
    """At [side, word, n], a hash of the shape with the word's last n letters (side 0) or its first n (side 1).

    An affix must leave a stem, so in a word of n letters or fewer a line feed stands for the nth. Saved models hold
    these hashes, which therefore must not change.
    """
    points = np.frombuffer("\n".join([*words, ""]).encode("utf-32-le", "replace"), np.uint32)
    return _affix_keys(points, shape, letters)


@kernel
def _affix_keys(points: Ints, shape: Ints, letters: int) -> Ints:
    keys = np.empty((2, len(shape), 1 + letters), np.uint64)
    start = 0
    for word in range(len(shape)):
        end = start
        while points[end] != ord("\n"):
            end += 1
        for side in range(2):
            keys[side, word, 0] = key = np.uint64(shape[word]) + np.uint64(1 << 21)  # above all code points
            for size in range(1, 1 + letters):
                place = start + size - 1 if side else end - size
                letter = points[place] if size < end - start else points[end]
                mixed = (key + np.uint64(letter)) * np.uint64(0x9E3779B97F4A7C15)
                keys[side, word, size] = key = mixed ^ mixed >> np.uint64(29)
        start = end + 1
    return keys


@dataclass(frozen=True)
class Guesser:
    """P(class | spelling) by successive abstraction: each longer affix refines the estimate of the shorter."""

    #: The sorted `affix_keys` that at least two words share, after a 0 that stands for all words.
    keys: Ints
    #: For each of them, how many words of each class have it.
    counts: Floats

    @cached_property
    def _totals(self) -> Floats:
        return np.asarray(self.counts.sum(axis=1))

    @classmethod
    def learn(cls, keys: Ints, labels: Ints, classes: int) -> Self:
        known = labels >= 0
        everyone = np.column_stack([np.zeros(known.sum(), np.uint64), keys[known]])
        distinct, which, sharing = np.unique(everyone, return_inverse=True, return_counts=True)
        entries = (np.ones(which.size, np.float32), (which.ravel(), np.repeat(labels[known], everyone.shape[1])))
        kept = (sharing > 1) | (distinct == 0)
        return cls(distinct[kept], sp.csr_array(entries, shape=(len(distinct), classes))[kept].toarray())

    def guess(self, keys: Ints, own: Ints | None = None) -> Floats:
        """Words x classes. A word that was learnt from gives its `own` class, so as not to vouch for itself."""
        return _guess(self.keys, self.counts, self._totals, keys, _NO_CLASSES if own is None else own)


_NO_CLASSES: Ints = np.empty(0, np.int32)


@kernel
def _guess(known: Ints, counts: Floats, totals: Floats, keys: Ints, own: Ints) -> Floats:
    shares = np.empty((len(keys), counts.shape[1]), np.float32)
    for word in range(len(keys)):
        chances, own_class = shares[word], own[word] if len(own) else -1
        for label in range(len(chances)):
            chances[label] = counts[0, label] / max(totals[0], 1)
        for key in keys[word]:
            row = _place(known, key)
            if known[row] == key:
                scale = np.float32(1 / (totals[row] - (own_class >= 0) + BACK_OFF))
                for label in range(len(chances)):
                    chances[label] = (counts[row, label] + np.float32(BACK_OFF) * chances[label]) * scale
                if own_class >= 0:
                    chances[own_class] -= scale
        for label in range(len(chances)):
            chances[label] = max(chances[label], 1e-12)
    return shares


@kernel
def _place(known: Ints, key: np.uint64) -> int:
    """Of the last sorted key that is at most `key`. This bisection has no branch to mispredict."""
    place, remaining = 0, len(known)
    while remaining > 1:
        half = remaining // 2
        place += half * (known[place + half] <= key)
        remaining -= half
    return place
