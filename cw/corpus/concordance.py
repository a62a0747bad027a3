"""A sample of each word's uses, with the two words on either side.

The sample is bounded however large the corpus is, and thins only common words. A use is chosen by the hash of
its five words, and equal uses count once, so repeated text weighs no more than if it stood there once.
"""

from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np
import scipy.sparse as sp

from cw.corpus.store import TokenStore
from cw.corpus.vocabulary import Vocabulary
from cw.numeric.arrays import Floats, Ints, Sparse
from cw.numeric.compiled import kernel
from cw.numeric.parallel import in_parallel

#: Where each column of `neighbours` stands, seen from the word.
POSITIONS = (-1, 1, -2, 2)
LEFT, RIGHT = 0, 1
_WORD = len(POSITIONS)  # the column that names the word, until the uses are sorted by it
#: A word gives all its uses up to this many, and beyond that a number that grows as the root of its count.
ALL_USES = 100
#: If the words' quotas add up to more, they shrink alike, but not below FEWEST_USES.
MOST_USES = 6_000_000
FEWEST_USES = 4
#: A word returns if it stood within this many tokens before: about a paragraph or two.
RETURN_DISTANCE = 200


@dataclass(frozen=True)
class Concordance:
    #: Uses x positions: word numbers, where the number after the vocabulary's last is the sentence boundary.
    neighbours: Ints
    #: The uses of word i are those from starts[i] to starts[i + 1].
    starts: Ints
    #: How many of the corpus's uses of each word one of its sampled uses stands for.
    scale: Floats
    #: How many of each word's tokens are returns. Words return when they are a text's topic.
    returns: Ints

    @classmethod
    def draw(cls, store: TokenStore, vocabulary: Vocabulary) -> Self:
        chances = _chances(vocabulary.counts)
        bounds = np.append(chances * 2.0**32, 0).astype(np.uint64)
        boundaries = np.full(2, len(vocabulary), np.int32)

        def sample(block: Ints) -> tuple[Ints, Ints]:
            return _sample(np.concatenate([boundaries, block, boundaries]), bounds)

        blocks, sampled = [], np.zeros(len(vocabulary), np.int64)
        returns = np.zeros(len(vocabulary), np.int64)
        for uses, block_returns in in_parallel(sample, vocabulary.stream(store, padding=2)):
            blocks.append(uses)
            sampled += np.bincount(uses[:, _WORD], minlength=len(vocabulary))
            returns += block_returns[:-1]

        starts = np.append(0, np.cumsum(sampled))
        by_word, free_places = np.empty((starts[-1], len(POSITIONS)), np.int32), starts[:-1].copy()
        while blocks:
            _deal(blocks.pop(0), by_word, free_places)
        starts = _drop_repeats(by_word, starts)
        return cls(by_word[: starts[-1]], starts, 1 / chances, returns)

    @cached_property
    def sizes(self) -> Floats:
        """Each word's number of sampled uses."""
        return np.diff(self.starts).astype(np.float32)

    @cached_property
    def counts(self) -> Floats:
        """Each word's count without repeats, estimated from the sample."""
        return np.asarray(np.maximum(self.sizes * self.scale, 1))

    def at(self, position: int, words: slice) -> Sparse:
        """The words x all words and the boundary, with a 1 for each use. Equal entries are not summed."""
        starts = self.starts[words.start : words.stop + 1]
        columns = self.neighbours[starts[0] : starts[-1], position].copy()
        parts = np.ones(len(columns), np.float32), columns, (starts - starts[0]).astype(np.int32)
        return sp.csr_array(parts, shape=(len(starts) - 1, len(self.starts)))


def _chances(counts: Ints) -> Floats:
    quotas = np.minimum(counts, np.sqrt(ALL_USES * counts))
    shrunk = quotas * min(MOST_USES / quotas.sum(), 1)
    return np.asarray(np.minimum(np.maximum(shrunk, FEWEST_USES) / counts, 1))


@kernel
def _sample(words: Ints, bounds: Ints) -> tuple[Ints, Ints]:
    """The uses whose 32-bit hash is below their word's bound, and each word's returns.

    `words` starts and ends with two boundaries.
    """
    places, taken = np.empty(len(words), np.int32), 0
    last_seen, returns = np.full(len(bounds), -RETURN_DISTANCE, np.int32), np.zeros(len(bounds), np.int32)
    for at in range(2, len(words) - 2):
        word, digest = words[at], np.uint64(0)
        for offset in range(-2, 3):
            digest = _mixed(digest, words[at + offset])
        places[taken] = at
        taken += digest >> np.uint64(32) < bounds[word]
        returns[word] += at - last_seen[word] < RETURN_DISTANCE
        last_seen[word] = at
    uses = np.empty((taken, len(POSITIONS) + 1), np.int32)
    for use in range(taken):
        uses[use, _WORD] = words[places[use]]
        for position in range(len(POSITIONS)):
            uses[use, position] = words[places[use] + POSITIONS[position]]
    return uses, returns


@kernel
def _mixed(digest: np.uint64, word: int) -> np.uint64:
    digest = (digest + np.uint64(word + 1)) * np.uint64(0x9E3779B97F4A7C15)
    return digest ^ digest >> np.uint64(29)


@kernel
def _deal(uses: Ints, by_word: Ints, free_places: Ints) -> None:
    for use in range(len(uses)):
        place = free_places[uses[use, _WORD]]
        free_places[uses[use, _WORD]] += 1
        for position in range(len(POSITIONS)):
            by_word[place, position] = uses[use, position]


@kernel
def _drop_repeats(uses: Ints, starts: Ints) -> Ints:
    """Move each word's distinct uses to the front, by a hash table for each word. Returns the new starts."""
    slots = np.empty(4 * (starts[1:] - starts[:-1]).max() + 1, np.uint64)
    new_starts, kept = np.zeros(len(starts), np.int64), 0
    for word in range(len(starts) - 1):
        size = 1
        while size < 2 * (starts[word + 1] - starts[word]):
            size *= 2
        slots[:size] = 0
        for use in range(starts[word], starts[word + 1]):
            digest = np.uint64(1)
            for position in range(len(POSITIONS)):
                uses[kept, position] = uses[use, position]
                digest = _mixed(digest, uses[use, position])
            slot = np.int64(digest >> np.uint64(32)) & size - 1
            while slots[slot] and slots[slot] != digest:
                slot = slot + 1 & size - 1
            kept += slots[slot] == 0
            slots[slot] = digest
        new_starts[word + 1] = kept
    return new_starts
