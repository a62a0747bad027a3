"""How often each word directly precedes each other one, within sentences."""

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Self

import numpy as np
import scipy.sparse as sp

from cw.corpus.store import TokenStore
from cw.corpus.vocabulary import Vocabulary
from cw.numeric.arrays import Floats, Ints, Sparse
from cw.numeric.labels import indicator
from cw.numeric.products import sum_by_class

#: Up to this many tokens the counts are exact. Beyond it they are unbiased estimates from a sample
#: of about this size, to which each word adds RARE_SAMPLE of its own occurrences.
EXACT_TOKENS = 24_000_000
RARE_SAMPLE = 8


@dataclass(frozen=True)
class Pairs:
    #: Words x the words after them. The last row and column stand for the sentence boundary.
    right: Sparse

    @cached_property
    def left(self) -> Sparse:
        return self.right.T.tocsr()

    @classmethod
    def count(cls, store: TokenStore, vocabulary: Vocabulary) -> Self:
        boundary = len(vocabulary)
        chance = np.append(RARE_SAMPLE / vocabulary.counts, 0).clip(min(EXACT_TOKENS / store.size, 1), 1)
        keys = _sorted_keys(store, vocabulary, chance.astype(np.float32))
        last = np.append(np.flatnonzero(keys[1:] != keys[:-1]), len(keys) - 1).astype(np.int32)
        keys = keys[last]
        rows, columns = (keys >> 32).astype(np.int32), keys.astype(np.int32)
        del keys
        counts = np.diff(last, prepend=np.int32(-1)).astype(np.float32)
        if store.size > EXACT_TOKENS:
            counts /= np.maximum(*(chance.astype(np.float32)[side] for side in (rows, columns)))
        starts = np.searchsorted(rows, np.arange(boundary + 2, dtype=np.int32)).astype(np.int32)
        return cls(sp.csr_array((counts, columns, starts), shape=(boundary + 1, boundary + 1)))

    def between(self, labels: Ints) -> Sparse:
        """The counts of pairs of classes. `labels` includes the boundary; -1 leaves a word out."""
        return indicator(labels).T.tocsr() @ sum_by_class(self.right, labels, int(labels.max()) + 1)

    def save(self, folder: Path) -> None:
        sp.save_npz(folder / "pairs.npz", self.right, compressed=False)

    @classmethod
    def load(cls, folder: Path) -> Self:
        return cls(sp.load_npz(folder / "pairs.npz"))


def _sorted_keys(store: TokenStore, vocabulary: Vocabulary, chance: Floats) -> Ints:
    """The sampled pairs, each packed into one number. Sorting these is faster than hashing them."""
    rng, parts = np.random.default_rng(0), []
    previous: Ints = np.array([len(vocabulary)], np.int32)
    for block in vocabulary.stream(store):
        words = np.concatenate([previous, block])
        first, second, previous = words[:-1], words[1:], words[-1:]
        if store.size > EXACT_TOKENS:
            chances = chance.take(words)
            kept = np.flatnonzero(rng.random(len(first), np.float32) < np.maximum(chances[:-1], chances[1:]))
            first, second = first[kept], second[kept]
        parts.append(first.astype(np.int64) << 32 | second)
    keys = np.concatenate(parts)
    keys.sort()
    return keys
