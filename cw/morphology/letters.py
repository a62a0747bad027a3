"""The outer letters of words, as numbers. Nothing here assumes which end of a word inflects."""

import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np
import regex

from cw.numeric.arrays import Ints
from cw.numeric.compiled import kernel

#: The two ends of a word.
START, END = 0, 1
#: Unicode's syllables that decompose into letters. A suffix can be a part of one.
_SYLLABLES = regex.compile(r"[\p{Hangul_Syllable_Type=LV}\p{Hangul_Syllable_Type=LVT}]+")


@dataclass(frozen=True)
class Letters:
    lengths: Ints
    #: At [end, n, word], a hash of the word's n letters at that end, or 0 if it has fewer.
    hashes: Ints

    @classmethod
    def of(cls, words: Sequence[str], longest: int) -> Self:
        """With hashes of up to `longest` letters."""
        text = _SYLLABLES.sub(lambda found: unicodedata.normalize("NFD", found[0]), "\n".join([*words, ""]))
        points = np.frombuffer(text.encode("utf-32-le"), np.uint32)
        ends = np.flatnonzero(points == ord("\n"))
        lengths = np.diff(ends, prepend=-1) - 1
        return cls(lengths, _hashes(points, ends, lengths, longest))


def numbered(keys: Ints) -> Ints:
    """A number from 0 for each distinct key, and -1 for the key 0."""
    return np.unique(np.append(keys, np.uint64(0)), return_inverse=True)[1][:-1] - 1


@kernel
def _hashes(points: Ints, ends: Ints, lengths: Ints, longest: int) -> Ints:
    hashes = np.zeros((2, longest + 1, len(ends)), np.uint64)
    for word in range(len(ends)):
        for end in range(2):
            first, step = (ends[word] - 1, -1) if end == END else (ends[word] - lengths[word], 1)
            hashes[end, 0, word] = digest = np.uint64(1)
            for size in range(min(lengths[word], longest)):
                digest = (digest + np.uint64(points[first + step * size])) * np.uint64(0x9E3779B97F4A7C15)
                hashes[end, size + 1, word] = digest = digest ^ digest >> np.uint64(29)
    return hashes
