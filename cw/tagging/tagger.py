"""A trigram tagger that weighs P(state | word) against the states around it (after Biemann 2006).

Its states are a cut of the class tree, finer than the classes that people usually ask for, so one
tagger serves every level.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from cw.morphology.affixes import AFFIX_LETTERS, Guesser, affix_keys, shapes
from cw.numeric.arrays import Floats, Ints, Sparse
from cw.numeric.parallel import spans

CANDIDATES = 4
LEAST_SHARE = 0.03  # of the best candidate's
#: Squaring the shares favours a word's usual state, since its estimated spread is partly noise.
SHARPNESS = 2
#: A word's spelling counts as much as this many occurrences.
SPELLING_COUNT = 0.5


class Candidates(NamedTuple):
    """Entries x CANDIDATES, best first; unused places have the state -1."""

    states: Ints
    scores: Floats


@dataclass(frozen=True)
class Tagger:
    #: Counts of three states in a row. The last state is the sentence boundary.
    trigrams: Floats
    #: Words x states: P(state | word). The row of a word without a class is empty.
    lexicon: Sparse
    #: By endings and, for `unsupos`, a second one by beginnings.
    guessers: Sequence[Guesser]
    use_shapes: bool = True
    letters: int = AFFIX_LETTERS

    @cached_property
    def transitions(self) -> Floats:
        """ln P(c | a, b) / P(c), where each history backs off to the shorter one."""
        bigrams = self.trigrams.sum(axis=0, dtype=float)
        chance = prior = (bigrams.sum(axis=0) + 1) / (bigrams.sum() + len(bigrams))
        for counts, back_off in (bigrams, 20), (self.trigrams, 200):
            chance = (counts + back_off * chance) / (counts.sum(axis=-1, keepdims=True) + back_off)
        return np.asarray(np.log(chance / prior), np.float32)

    def guess(self, words: Sequence[str], capitalised: Ints, uncapitalised: Ints) -> Floats:
        """Words x states, from spelling alone."""
        shape = shapes(words, capitalised, uncapitalised) if self.use_shapes else np.zeros(len(words), np.int8)
        shares = self.guessers[0].guess(affix_keys(words, shape, self.letters))
        for guesser in self.guessers[1:]:
            shares *= guesser.guess(affix_keys(words, shape, self.letters, prefixes=True))
            shares /= guesser.counts[0].clip(1)  # both hold the prior
        return np.asarray(shares / shares.sum(axis=1, keepdims=True))

    def shares(self, words: Sequence[str], numbers: Ints, counts: Ints, capitals: Ints) -> Floats:
        """Words x states. A `capitals` of 1 or -1 marks a capital or small initial inside a sentence.

        An unknown word has a count of 0 and any number.
        """
        known = self.lexicon[numbers].toarray() * counts[:, None].astype(np.float32)
        mixed = known + SPELLING_COUNT * self.guess(words, capitals, -capitals)
        return np.asarray(mixed / mixed.sum(axis=1, keepdims=True))

    def candidates(self, words: Sequence[str], numbers: Ints, counts: Ints, capitals: Ints) -> Candidates:
        states, scores = (
            np.full((len(words), CANDIDATES), -1, np.int32),
            np.zeros((len(words), CANDIDATES), np.float32),
        )
        for block in spans(len(words), 4096):
            shares = self.shares(words[block], numbers[block], counts[block], capitals[block])
            rows, floor = np.arange(len(shares)), LEAST_SHARE * shares.max(axis=1)
            for place in range(CANDIDATES):
                best = shares.argmax(axis=1)
                states[block, place] = np.where(shares[rows, best] >= floor, best, -1)
                scores[block, place] = SHARPNESS * np.log(shares[rows, best].clip(1e-12))
                shares[rows, best] = 0
        return Candidates(states, scores)
