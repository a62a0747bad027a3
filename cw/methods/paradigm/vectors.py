"""A vector for every word, however rare.

A word's *profile* is the square roots of its neighbours' shares among the classes, at each position, and the
same for its siblings. The profiles' main axes give the *observed* vector. A regression gives the one that the
word's spelling *predicts*. The rarer the word, the more the prediction stands in for the observation.

The weights in this module were chosen on dev files; docs/method.md has the ablation.
"""

from dataclasses import dataclass
from functools import partial
from typing import Self

import numpy as np
import scipy.sparse as sp

from cw.graphs.similarity import unit_rows
from cw.methods.paradigm.evidence import Evidence
from cw.morphology.affixes import Shape
from cw.morphology.regression import fit_effects
from cw.numeric.arrays import Floats, Ints, Sparse
from cw.numeric.parallel import in_parallel
from cw.numeric.products import sum_by_class, times_dense

DIMENSIONS = 32
AXIS_WORDS = 3000  # the commonest, whose profiles give the axes
#: Of the parts of a profile: the four positions of `cw.corpus.concordance`, and the siblings.
PART_WEIGHTS = (1.0, 1.0, 0.6, 0.6, 0.7)
#: A class counts by this power of its rarity as a neighbour. Any word can stand beside a comma.
RARITY_POWER = 0.3
SIBLING_DOUBT = 0.3  # keeps a word's one doubtful sibling from filling that part of its profile
#: A word with this many uses is described half by them, and half by its spelling.
HALF_TRUST = 8
#: A word with this many uses is halfway from rare to common.
HALF_COMMON = 50
# Of what is appended to that mixture, whose length is 1.
PREDICTION_WEIGHT = 0.7
CAPITAL_WEIGHT = 0.4
COMMONNESS_WEIGHT = 0.5
LENGTH_WEIGHT = 0.3


@dataclass(frozen=True)
class Embedding:
    evidence: Evidence
    #: The class of each word and of the sentence boundary, or -1, by which profiles are written.
    contexts: Ints
    #: The observed vector is profile @ axes - origin.
    axes: Floats
    origin: Floats
    #: Of each feature of spelling, on the predicted vector.
    effects: Floats
    usual_length: float

    @classmethod
    def learn(cls, evidence: Evidence, classes: Ints) -> tuple[Self, Floats]:
        """From the classes of the studied words. Also returns those words' vectors."""
        words = evidence.studied
        contexts = np.full(len(evidence.words) + 1, -1, np.int32)
        contexts[words], contexts[-1] = classes, classes.max() + 1
        parts = list(in_parallel(partial(_profile_part, evidence, contexts, words), range(len(PART_WEIGHTS))))
        by_rarity = np.array([*map(_column_weights, parts[:-1]), np.ones(parts[-1].shape[1])])
        weights = (by_rarity * np.array(PART_WEIGHTS)[:, None]).astype(np.float32)
        common, trust = sp.hstack([part[:AXIS_WORDS] for part in parts]).toarray(order="C"), _trust(evidence, words)
        axes, origin = _main_axes(common, weights.ravel(), trust[:AXIS_WORDS])

        observed = _projected(parts, axes) - origin
        features, lengths = evidence.spelling(words)
        usual_length = float(np.average(lengths, weights=np.sqrt(evidence.counts)))
        embedding = cls(evidence, contexts, axes, origin, fit_effects(features, observed, trust), usual_length)
        return embedding, embedding._completed(observed, words)

    def vectors(self, words: slice) -> Floats:
        """Unit vectors of any words."""
        parts = [_profile_part(self.evidence, self.contexts, words, part) for part in range(len(PART_WEIGHTS))]
        return self._completed(_projected(parts, self.axes) - self.origin, words)

    def _completed(self, observed: Floats, words: slice) -> Floats:
        features, lengths = self.evidence.spelling(words)
        predicted, trust = times_dense(features, self.effects), _trust(self.evidence, words)[:, None]
        uses = self.evidence.concordance.sizes[words]
        columns = [
            unit_rows(trust * observed + (1 - trust) * predicted),
            PREDICTION_WEIGHT * unit_rows(predicted),
            CAPITAL_WEIGHT * (self.evidence.shapes[words] == Shape.CAPITALISED).astype(np.float32),
            COMMONNESS_WEIGHT * uses / (uses + HALF_COMMON),
            LENGTH_WEIGHT * np.log(lengths / self.usual_length, dtype=np.float32),
        ]
        return unit_rows(np.column_stack(columns))


def _trust(evidence: Evidence, words: slice) -> Floats:
    uses = evidence.concordance.sizes[words]
    return np.asarray(uses / (uses + HALF_TRUST))


def _projected(parts: list[Sparse], axes: Floats) -> Floats:
    return np.asarray(sum(map(times_dense, parts, np.split(axes, len(parts)))))


def _profile_part(evidence: Evidence, contexts: Ints, words: slice, part: int) -> Sparse:
    if part == len(PART_WEIGHTS) - 1:
        related = evidence.all_siblings[words]
        totals = related.sum(axis=1) + SIBLING_DOUBT
    else:
        related, totals = evidence.concordance.at(part, words), evidence.concordance.sizes[words]
    shares = sum_by_class(related, contexts, int(contexts[-1]) + 1)
    shares.data = np.sqrt(shares.data / np.repeat(totals, np.diff(shares.indptr)))
    return shares


def _column_weights(part: Sparse) -> Floats:
    mass = np.bincount(part.indices, part.data**2, part.shape[1])
    relative = mass * len(mass) / max(mass.sum(), 1)
    return np.asarray((relative + 0.1) ** -RARITY_POWER)


def _main_axes(profiles: Floats, weights: Floats, trust: Floats) -> tuple[Floats, Floats]:
    """Principal components by subspace iteration, scaled so that the profiles come out at a mean length of 1."""
    profiles *= weights
    mean = trust @ profiles / max(trust.sum(), 1e-9)
    profiles -= mean
    basis = np.random.default_rng(0).standard_normal((len(mean), DIMENSIONS + 20), np.float32)
    for _ in range(3):
        basis = np.linalg.qr(profiles.T @ (trust[:, None] * (profiles @ basis)))[0]
    projected = profiles @ basis
    rotation = np.linalg.eigh(projected.T @ (trust[:, None] * projected))[1][:, -DIMENSIONS:]
    axes = basis @ rotation / max(np.linalg.norm(projected @ rotation, axis=1).mean(), 1e-9)
    return weights[:, None] * axes, mean @ axes
