"""A trigram tagger that weighs P(state | word) against the states around it (after Biemann 2006).

Its states are a cut of the class tree, finer than the classes that people usually ask for, so one
tagger serves every level.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from cw.morphology.affixes import AFFIX_LETTERS, Guesser, affix_keys, shapes
from cw.numeric.arrays import Floats, Ints, Sparse
from cw.numeric.compiled import kernel

LEAST_SHARE = 0.03  # of the best state's, for a state to be considered
#: Squaring the shares favours a word's usual state, since its estimated spread is partly noise.
SHARPNESS = 2
#: A word's spelling counts as much as this many occurrences.
SPELLING_COUNT = 0.5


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
        after_two = _backed_off(self.trigrams, following(bigrams), 200)
        return np.asarray(np.log(after_two / prior(bigrams)), np.float32)

    def shares(self, words: Sequence[str], cases: Sequence[int], numbers: Ints, counts: Ints) -> Floats:
        """Words x states. `cases` are as for `shapes`. `numbers` are places in the lexicon and in `counts`, or -1."""
        keys = affix_keys(
            words, shapes(words, cases) if self.use_shapes else np.zeros(len(words), np.int8), self.letters
        )
        by_spelling = self.guessers[0].guess(keys[0])
        if len(self.guessers) > 1:
            by_spelling *= self.guessers[1].guess(keys[1])
            by_spelling /= self._words_by_state  # both guesses hold this prior
        lexicon = self.lexicon
        return _with_lexicon(by_spelling, numbers, counts, lexicon.indptr, lexicon.indices, lexicon.data)

    @cached_property
    def _words_by_state(self) -> Floats:
        return np.asarray(self.guessers[-1].counts[0].clip(1))


def prior(bigrams: Floats) -> Floats:
    """P(b), from counts of the pairs (a, b)."""
    return np.asarray((bigrams.sum(axis=0) + 1) / (bigrams.sum() + len(bigrams)))


def following(bigrams: Floats) -> Floats:
    """P(b | a)."""
    return _backed_off(bigrams, prior(bigrams), 20)


def _backed_off(counts: Floats, fallback: Floats, weight: float) -> Floats:
    return np.asarray((counts + weight * fallback) / (counts.sum(axis=-1, keepdims=True) + weight))


@kernel
def _with_lexicon(shares: Floats, numbers: Ints, counts: Ints, starts: Ints, states: Ints, known: Floats) -> Floats:
    """Add each word's occurrences to the guess from its spelling, in place, and scale the rows to a sum of 1."""
    for row, number in enumerate(numbers):
        own = shares[row]
        own *= np.float32(SPELLING_COUNT / own.sum())
        if number >= 0:
            for entry in range(starts[number], starts[number + 1]):
                own[states[entry]] += known[entry] * counts[number]
        own *= np.float32(1 / own.sum())
    return shares


@kernel
def log_weights(shares: Floats) -> Floats:
    """The scores for the decoder, in place."""
    for own in shares:
        least = LEAST_SHARE * own.max()
        for state in range(len(own)):
            own[state] = SHARPNESS * np.log(own[state]) if own[state] >= least else -np.inf
    return shares
