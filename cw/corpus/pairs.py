"""How often each word directly precedes each other one, within sentences."""

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Self

import numpy as np
import scipy.sparse as sp

from cw.corpus.interning import with_room
from cw.corpus.store import TokenStore
from cw.corpus.vocabulary import Vocabulary
from cw.numeric.arrays import Floats, Ints, Sparse
from cw.numeric.compiled import kernel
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
        size = len(vocabulary) + 1
        chance = np.append(RARE_SAMPLE / vocabulary.counts, 0).clip(min(EXACT_TOKENS / store.size, 1), 1)
        chance = chance.astype(np.float32)
        counts, columns, starts = _tally(_sorted_keys(store, vocabulary, chance), size)
        if store.size > EXACT_TOKENS:
            counts /= np.maximum(np.repeat(chance, np.diff(starts)), chance[columns])
        return cls(sp.csr_array((counts, columns, starts), shape=(size, size)))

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
    rng = np.random.default_rng(0)
    keys: Ints = np.empty(2 * min(store.size, EXACT_TOKENS), np.int64)  # memory that is never written costs nothing
    filled, previous = 0, len(vocabulary)
    for words in vocabulary.stream(store):
        keys = with_room(keys, filled + len(words))
        lots = rng.random(len(words) if store.size > EXACT_TOKENS else 0, np.float32)
        filled, previous = _pack(words, previous, lots, chance, keys, filled), int(words[-1])
    keys = keys[:filled]
    keys.sort()
    return keys


@kernel
def _pack(words: Ints, previous: int, lots: Floats, chance: Floats, keys: Ints, filled: int) -> int:
    """Add the key of each pair whose lot is below the chance of one of its words. Without lots, add all."""
    for at, word in enumerate(words):
        keys[filled] = previous << 32 | word
        filled += len(lots) == 0 or lots[at] < max(chance[previous], chance[word])
        previous = word
    return filled


@kernel
def _tally(keys: Ints, size: int) -> tuple[Floats, Ints, Ints]:
    """Sorted keys as the three arrays of a sparse matrix."""
    distinct = 0
    for at in range(len(keys)):
        distinct += at == 0 or keys[at] != keys[at - 1]
    counts, columns, starts = np.zeros(distinct, np.int32), np.empty(distinct, np.int32), np.zeros(size + 1, np.int32)
    place = -1
    for at in range(len(keys)):
        is_new = at == 0 or keys[at] != keys[at - 1]
        place += is_new
        counts[place] += 1
        columns[place] = keys[at] & 0xFFFFFFFF
        starts[(keys[at] >> 32) + 1] += is_new
    return counts.astype(np.float32), columns, np.cumsum(starts).astype(np.int32)
