"""Predicting a word's vector from its spelling, by ridge regression.

The prediction is a sum of effects: of the word's shape, its length, and each of its beginnings and endings. So
the corpus decides which end of a word matters, and how much. A longer affix corrects the shorter one inside
it, which is how chains of affixes are learnt. A whole word counts as an affix too, which ties it to its compounds.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np
import scipy.sparse as sp

from cw.morphology.letters import Letters
from cw.numeric.arrays import Floats, Ints, Sparse
from cw.numeric.compiled import kernel
from cw.numeric.parallel import in_parallel

LONGEST_AFFIX = 5
LONGEST_LENGTH = 12  # longer words count as this long
LEAST_WORDS = 4  # that share a feature
RIDGE = 8.0  # an effect is shrunk as if this many more words showed none
SWEEPS = 4


def spelling_keys(letters: Letters, shapes: Ints, ends: Sequence[int]) -> Ints:
    """Aspects x words: a key for each aspect of a word's spelling, the broadest first. 0 stands for none."""
    keys = [shapes.astype(np.uint64) + np.uint64(1)]
    if ends:
        keys.append(np.minimum(letters.lengths, LONGEST_LENGTH).astype(np.uint64))
    return np.array(keys + [letters.hashes[end, size] for size in range(1, LONGEST_AFFIX + 1) for end in ends])


@dataclass(frozen=True)
class Features:
    """The keys that enough words share. Features are numbered through the aspects in turn."""

    keys: list[Ints]

    @classmethod
    def shared_in(cls, keys: Ints) -> Self:
        counted = map(np.unique_counts, keys)
        return cls([values[(counts >= LEAST_WORDS) & (values > 0)] for values, counts in counted])

    def of(self, keys: Ints) -> Sparse:
        """Words x features, with a 1 where the word has the feature."""
        bounds = np.cumsum([0, *map(len, self.keys)])
        columns, starts = _shared_features(keys, np.concatenate(self.keys), bounds)
        return sp.csr_array((np.ones(len(columns), np.float32), columns, starts), shape=(keys.shape[1], bounds[-1]))


@kernel
def _shared_features(keys: Ints, shared: Ints, bounds: Ints) -> tuple[Ints, Ints]:
    """The places in `shared` of each word's keys, and where each word's start. An aspect's keys lie between bounds."""
    columns, starts = np.empty(keys.size + 1, np.int32), np.zeros(keys.shape[1] + 1, np.int32)
    filled = 0
    for word in range(keys.shape[1]):
        for aspect in range(len(keys)):
            place, remaining = bounds[aspect], bounds[aspect + 1] - bounds[aspect]
            while remaining > 1:
                place += remaining // 2 * (shared[place + remaining // 2] <= keys[aspect, word])
                remaining -= remaining // 2
            columns[filled] = place
            filled += remaining == 1 and shared[place] == keys[aspect, word]
        starts[word + 1] = filled
    return columns[:filled], starts


def fit_effects(features: Sparse, vectors: Floats, weights: Floats) -> Floats:
    """Features x dimensions: the effects whose sums come closest to the words' vectors."""
    words = features.tocsc()
    starts, members = words.indptr.astype(np.int64), words.indices.astype(np.int32)

    def fit(dimensions: Floats) -> Floats:
        residuals = np.array(dimensions, np.float32, order="C")
        return _coordinate_descent(starts, members, residuals, weights.astype(np.float32), SWEEPS)

    return np.hstack(list(in_parallel(fit, np.array_split(vectors, 2, axis=1))))  # dimensions are independent


@kernel
def _coordinate_descent(starts: Ints, members: Ints, residuals: Floats, weights: Floats, sweeps: int) -> Floats:
    """Set each effect in turn to its best value given the others. Feature f has members[starts[f] : starts[f + 1]]."""
    effects = np.zeros((len(starts) - 1, residuals.shape[1]), np.float32)
    step = np.empty(residuals.shape[1], np.float32)
    for _ in range(sweeps):
        for feature in range(len(effects)):
            words, effect, total = members[starts[feature] : starts[feature + 1]], effects[feature], RIDGE
            for axis in range(len(step)):
                step[axis] = -RIDGE * effect[axis]
            for word in words:
                residual, weight = residuals[word], weights[word]
                total += weight
                for axis in range(len(step)):
                    step[axis] += weight * residual[axis]
            for axis in range(len(step)):
                step[axis] /= total
                effect[axis] += step[axis]
            for word in words:
                residual = residuals[word]
                for axis in range(len(step)):
                    residual[axis] -= step[axis]
    return effects
