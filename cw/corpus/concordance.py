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

#: Where each row of `neighbours` stands, seen from the word.
POSITIONS = (-1, 1, -2, 2)
LEFT, RIGHT = 0, 1
#: A word gives all its uses up to this many, and beyond that a number that grows as the root of its count.
ALL_USES = 100
#: If the words' quotas add up to more, they shrink alike, but not below FEWEST_USES.
MOST_USES = 6_000_000
FEWEST_USES = 4
#: A word returns if it stood within this many tokens before: about a paragraph or two.
RETURN_DISTANCE = 200


@dataclass(frozen=True)
class Concordance:
    #: Positions x uses: word numbers, where the number after the vocabulary's last is the sentence boundary.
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

        def sample(block: Ints) -> tuple[Ints, Ints, Ints]:
            return _sample(np.concatenate([boundaries, block, boundaries]), bounds)

        keys, uses, returns = [], [], np.zeros(len(vocabulary), np.int64)
        for block_keys, block_uses, block_returns in in_parallel(sample, vocabulary.stream(store, padding=2)):
            keys.append(block_keys)
            uses.append(block_uses)
            returns += block_returns[:-1]
        words, chosen = _distinct(np.concatenate(keys))
        del keys
        neighbours = np.empty((len(POSITIONS), len(chosen)), np.int32)
        for position, row in enumerate(neighbours):
            np.concatenate([block[position] for block in uses]).take(chosen, out=row)
        starts = np.searchsorted(words, np.arange(len(vocabulary) + 1, dtype=np.int32))
        return cls(neighbours, starts, 1 / chances, returns)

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
        columns = self.neighbours[position, starts[0] : starts[-1]]
        parts = np.ones(len(columns), np.float32), columns, (starts - starts[0]).astype(np.int32)
        return sp.csr_array(parts, shape=(len(starts) - 1, len(self.starts)))


def _chances(counts: Ints) -> Floats:
    quotas = np.minimum(counts, np.sqrt(ALL_USES * counts))
    shrunk = quotas * min(MOST_USES / quotas.sum(), 1)
    return np.asarray(np.minimum(np.maximum(shrunk, FEWEST_USES) / counts, 1))


def _distinct(keys: Ints) -> tuple[Ints, Ints]:
    """The word and the place of each distinct key, in the order of the words."""
    order = np.argsort(keys)
    keys = keys[order]
    first = np.append(True, keys[1:] != keys[:-1])[: len(keys)]
    return (keys[first] >> np.uint64(32)).astype(np.int32), order[first]


@kernel
def _sample(words: Ints, bounds: Ints) -> tuple[Ints, Ints, Ints]:
    """The keys and neighbours of the uses whose 32-bit hash is below their word's bound, and each word's returns.

    A key is the word's number above 32 other bits of the hash. `words` starts and ends with two boundaries.
    """
    keys, places = np.empty(len(words), np.uint64), np.empty(len(words), np.int32)
    last_seen, returns = np.full(len(bounds), -RETURN_DISTANCE, np.int32), np.zeros(len(bounds), np.int32)
    half, taken = np.uint64(32), 0
    for at in range(2, len(words) - 2):
        word, digest = words[at], np.uint64(0)
        for offset in range(-2, 3):
            digest = (digest + np.uint64(words[at + offset] + 1)) * np.uint64(0x9E3779B97F4A7C15)
            digest ^= digest >> np.uint64(29)
        keys[taken], places[taken] = np.uint64(word) << half | digest << half >> half, at
        taken += digest >> half < bounds[word]
        returns[word] += at - last_seen[word] < RETURN_DISTANCE
        last_seen[word] = at
    neighbours = np.empty((len(POSITIONS), taken), np.int32)
    for position in range(len(POSITIONS)):
        for use in range(taken):
            neighbours[position, use] = words[places[use] + POSITIONS[position]]
    return keys[:taken].copy(), neighbours, returns
