"""What a word's spelling says about its class, in any script: its shape and its outer letters."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import IntEnum
from functools import cached_property
from typing import Self

import numpy as np
import scipy.sparse as sp

from cw.corpus.spelling import is_punctuation
from cw.numeric.arrays import Floats, Ints
from cw.numeric.parallel import spans
from cw.numeric.products import times_dense

AFFIX_LETTERS = 4
#: An affix shared by this many words counts as much as the shorter affix inside it.
BACK_OFF = 8


class Shape(IntEnum):
    PLAIN = 0
    CAPITALISED = 1
    UNDECIDED = 2  # seen only at the start of sentences, or in a script without capitals
    NUMBER = 3
    PUNCTUATION = 4


def shapes(words: Sequence[str], capitalised: Ints, uncapitalised: Ints) -> Ints:
    """The counts are of occurrences inside sentences."""
    found = np.select(
        [capitalised > uncapitalised, uncapitalised > 0], [Shape.CAPITALISED, Shape.PLAIN], Shape.UNDECIDED
    )
    for number, word in enumerate(words):
        if not word.isalpha() and (word[:1].isdigit() or is_punctuation(word)):
            found[number] = Shape.NUMBER if word[:1].isdigit() else Shape.PUNCTUATION
    return found.astype(np.int8)


def affix_keys(words: Sequence[str], shape: Ints, letters: int = AFFIX_LETTERS, prefixes: bool = False) -> Ints:
    """Words x (1 + letters): a hash of the shape, then of the shape with the last one, two, ... letters.

    An affix is shorter than its word; beyond that the hash takes in a line feed.
    """
    keys = np.empty((len(words), 1 + letters), np.uint64)
    keys[:, 0] = shape.astype(np.uint64) + np.uint64(1 << 21)  # above all code points
    for block in spans(len(words), 1 << 16):
        points = np.frombuffer("".join(f"{word}\n" for word in words[block]).encode("utf-32-le"), np.uint32)
        ends = np.flatnonzero(points == ord("\n"))
        lengths = np.diff(ends, prepend=-1) - 1
        for size in range(1, 1 + letters):
            letter = points[np.where(size < lengths, ends - lengths + size - 1 if prefixes else ends - size, ends)]
            mixed = (keys[block, size - 1] + letter) * np.uint64(0x9E3779B97F4A7C15)
            keys[block, size] = mixed ^ mixed >> np.uint64(29)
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
        rows = np.searchsorted(self.keys, keys).clip(max=len(self.keys) - 1)
        found = self.keys[rows] == keys
        learnt = np.flatnonzero(own >= 0) if own is not None else np.empty(0, int)
        seen = self._totals[rows]
        seen[learnt] -= 1
        # The recursion p = (counts + BACK_OFF * shorter p) / (seen + BACK_OFF), unrolled into one product.
        weights = np.empty((len(keys), 1 + keys.shape[1]), np.float32)
        rest = np.ones(len(keys), np.float32)
        for level in reversed(range(keys.shape[1])):
            weights[:, 1 + level] = found[:, level] * rest / (seen[:, level] + BACK_OFF)
            rest -= weights[:, 1 + level] * seen[:, level]
        weights[:, 0] = rest / max(self._totals[0], 1)
        columns = np.column_stack([np.zeros(len(keys), int), rows]).ravel()
        starts = np.arange(len(keys) + 1) * weights.shape[1]
        mixture = sp.csr_array((weights.ravel(), columns, starts), shape=(len(keys), len(self.keys)))
        shares = times_dense(mixture, self.counts)
        if own is not None:
            shares[learnt, own[learnt]] -= weights[learnt, 1:].sum(axis=1)
        return np.maximum(shares, 1e-12, out=shares)
