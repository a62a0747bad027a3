"""What is known of each fine class: its neighbours, its members' siblings, and a few numbers."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from cw.corpus.concordance import LEFT, RETURN_DISTANCE, RIGHT
from cw.graphs.similarity import unit_rows
from cw.methods.paradigm.evidence import Evidence
from cw.morphology.affixes import Shape
from cw.morphology.letters import START
from cw.numeric.arrays import Flags, Floats, Ints, Sparse
from cw.numeric.labels import indicator
from cw.numeric.products import sum_by_class

COMMON_WORDS = 300  # closed classes have nearly all their tokens among these


@dataclass(frozen=True)
class Traits:
    """Arrays have a row for each fine class. All are measured on the studied words."""

    evidence: Evidence
    #: Every word's fine class.
    fine: Ints
    vectors: Floats

    @cached_property
    def members(self) -> Sparse:
        """Classes x studied words."""
        return indicator(self.fine[self.evidence.studied], int(self.fine.max()) + 1).T.tocsr().astype(np.float32)

    @cached_property
    def tokens(self) -> Floats:
        return np.asarray(self.members @ self.evidence.counts).clip(1)

    @cached_property
    def centres(self) -> Floats:
        return unit_rows(self.members @ (np.sqrt(self.evidence.counts)[:, None] * self.vectors))

    @cached_property
    def left(self) -> Floats:
        """How often each class, and last the sentence boundary, stands before the class."""
        return self._neighbours(LEFT)

    @cached_property
    def right(self) -> Floats:
        return self._neighbours(RIGHT)

    @cached_property
    def bigrams(self) -> Floats:
        """How often the second of two classes follows the first. The sentence boundary is the last class."""
        return np.vstack([self.right, np.append(self.left[:, -1], 0)], dtype=float)

    @cached_property
    def siblings(self) -> Floats:
        """Classes x classes: the weight of the siblings that they share."""
        graph = self.evidence.all_siblings[self.evidence.studied][:, self.evidence.studied]
        return np.asarray((self.members @ graph @ self.members.T).toarray())

    @cached_property
    def sequence(self) -> Floats:
        """Classes x classes: how much oftener than by chance the second follows the first, as a logarithm."""
        return log_lift(self.right[:, :-1], 2)

    @cached_property
    def openness(self) -> Floats:
        """The share of its tokens that are not of the commonest words."""
        return self.share_of_tokens(np.arange(len(self.vectors)) >= COMMON_WORDS)

    @cached_property
    def novelty(self) -> Floats:
        """How much of it is words seen once or twice, relative to the whole text. A root."""
        novel = self.evidence.counts <= 2
        return np.asarray(
            np.sqrt(self.share_of_tokens(novel) / (np.average(novel, weights=self.evidence.counts) + 1e-3))
        )

    @cached_property
    def length(self) -> Floats:
        """The logarithm of its words' length, relative to the whole text."""
        length = self.mean(np.log(self.evidence.letters.lengths)) * bool(self.evidence.ends)
        return np.asarray(length - np.average(length, weights=self.tokens))

    @cached_property
    def prefixing(self) -> Floats:
        """How many siblings its words have that differ at the start."""
        return self.mean(np.log1p(self.evidence.siblings[START].sum(axis=1)))

    @cached_property
    def topicality(self) -> Floats:
        """How much likelier than by chance its words are to return soon, as nouns and names do. A root."""
        concordance = self.evidence.concordance
        counts, returns = self.evidence.counts, concordance.returns[self.evidence.studied]
        by_chance = counts * -np.expm1(-RETURN_DISTANCE * (counts - 1) / concordance.counts.sum())
        possible = self.members @ (counts - by_chance - 1).clip(0) + 20
        return np.asarray(np.sqrt((self.members @ (returns - by_chance) / possible).clip(0, 1)))

    def shaped(self, shape: Shape) -> Floats:
        return self.mean(self.evidence.shapes[self.evidence.studied] == shape)

    def at_pauses(self, neighbours: Floats) -> Floats:
        """The share of these neighbours that are punctuation or a sentence boundary. A root."""
        return np.asarray(np.sqrt(neighbours @ np.append(self.shaped(Shape.PUNCTUATION), 1) / self.tokens))

    def variety(self, neighbours: Floats) -> Floats:
        """The entropy of these neighbours, beyond what is usual for a class of that size."""
        shares = neighbours / neighbours.sum(axis=1, keepdims=True).clip(1)
        entropy = -(shares * np.log(shares + 1e-12)).sum(axis=1)
        powers = np.vander(np.log(self.tokens), 3)
        return np.asarray(entropy - powers @ np.linalg.lstsq(powers, entropy)[0])

    def share_of_tokens(self, flags: Flags) -> Floats:
        return np.asarray(self.members @ (self.evidence.counts * flags) / self.tokens)

    def mean(self, values: Floats | Flags) -> Floats:
        """Over the members. Roots of counts keep a few very common words from speaking for their class."""
        weights = np.sqrt(self.evidence.counts)
        return np.asarray(self.members @ (weights * values) / (self.members @ weights).clip(1))

    def _neighbours(self, position: int) -> Floats:
        concordance, words, classes = self.evidence.concordance, self.evidence.studied, self.members.shape[0]
        counts = sum_by_class(concordance.at(position, words), np.append(self.fine, classes), classes + 1)
        return np.asarray(((self.members * concordance.scale[words]) @ counts).toarray(), np.float32)


def log_lift(counts: Floats, smoothing: float) -> Floats:
    """The logarithm of each count over what its row's and column's totals would give by chance."""
    expected = np.outer(counts.sum(axis=1), counts.sum(axis=0)) / max(counts.sum(), 1e-9)
    return np.asarray(np.log((counts + smoothing) / (expected + smoothing)))
