"""A trigram tagger that weighs P(state | word) against the states around it (after Biemann 2006).

Its states are a cut of the class tree, finer than the classes that people usually ask for, so one
tagger serves every level.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from cw.morphology.affixes import Guesser, affix_keys, shapes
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
    #: By endings and, if the method lets beginnings count, a second one by those.
    guessers: Sequence[Guesser]
    use_shapes: bool = True

    @cached_property
    def transitions(self) -> Floats:
        """ln P(c | a, b) / P(c), where each history backs off to the shorter one."""
        bigrams = self.trigrams.sum(axis=0, dtype=float)
        after_two = _backed_off(self.trigrams, following(bigrams), 200)
        return np.asarray(np.log(after_two / prior(bigrams)), np.float32)

    def shares(self, words: Sequence[str], cases: Sequence[int], numbers: Ints, counts: Ints) -> Floats:
        """Words x states. `cases` are as for `shapes`. `numbers` are places in the lexicon and in `counts`, or -1."""
        shape = shapes(words, cases) if self.use_shapes else np.zeros(len(words), np.int8)
        keys = affix_keys(words, shape)
        by_ending = self.guessers[0].guess(keys[0])
        by_beginning = self.guessers[1].guess(keys[1]) if len(self.guessers) > 1 else by_ending[:0]
        return _combined(by_ending, by_beginning, numbers, counts, *self._arrays)

    @cached_property
    def _arrays(self) -> tuple[Floats, Ints, Ints, Floats]:
        words_by_state = self.guessers[-1].counts[0].clip(1)
        return words_by_state, self.lexicon.indptr, self.lexicon.indices, self.lexicon.data


def prior(bigrams: Floats) -> Floats:
    """P(b), from counts of the pairs (a, b)."""
    return np.asarray((bigrams.sum(axis=0) + 1) / (bigrams.sum() + len(bigrams)))


def following(bigrams: Floats) -> Floats:
    """P(b | a)."""
    return _backed_off(bigrams, prior(bigrams), 20)


def _backed_off(counts: Floats, fallback: Floats, weight: float) -> Floats:
    return np.asarray((counts + weight * fallback) / (counts.sum(axis=-1, keepdims=True) + weight))


@kernel
def _combined(
    shares: Floats,
    by_beginning: Floats,
    numbers: Ints,
    counts: Ints,
    words_by_state: Floats,
    starts: Ints,
    states: Ints,
    known: Floats,
) -> Floats:
    """Add the guess by beginnings, if it has rows, and each word's occurrences to the guess by endings, in place."""
    for row, number in enumerate(numbers):
        own = shares[row]
        if len(by_beginning):
            for state in range(len(own)):
                own[state] *= by_beginning[row, state] / words_by_state[state]  # both guesses hold this prior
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
