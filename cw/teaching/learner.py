"""From the labelled words to the chances of each tag for any word.

This is regression with a Gaussian process (kernel ridge regression), on the shares of each labelled word's tags:

    scores(word) = likeness(word, labelled) (likeness(labelled, labelled) + NOISE I)^-1 shares
"""

from collections.abc import Sequence
from functools import cached_property

import numpy as np
import scipy.linalg
from scipy.special import softmax

from cw.numeric.arrays import Floats
from cw.numeric.parallel import in_parallel, serial_blas, spans
from cw.teaching.labels import Labels
from cw.teaching.likeness import likeness
from cw.teaching.profiles import Profiler, Profiles

#: How far a word's label may stray from what its likeness to others says.
NOISE = 0.15
#: Turns scores into chances that are right about as often as they say.
SHARPNESS = 9
#: The time grows with the cube of this. Further labelled words keep their own tags, and teach no others.
MOST_EXAMPLES = 2000
#: The share of a word's tokens that have its usual tag.
USUAL_SHARE = 0.92
#: With this many labelled words, half of the text is taken to need a tag that no label has yet.
FEW_WORDS = 3


class Learner:
    def __init__(self, profiler: Profiler, labels: Labels) -> None:
        self.profiler, self.model, self.labels = profiler, profiler.model, labels
        self.tags = labels.tag_set()
        votes = labels.by_word(self.model.spell)
        counts = np.array([[own.get(tag, 0) for tag in self.tags] for own in votes.values()], np.float32)
        shares = counts / counts.sum(axis=-1, keepdims=True)
        #: The shares of the tags of each labelled word.
        self.known: dict[str, Floats] = dict(zip(votes, shares, strict=True))

    @property
    def reliability(self) -> float:
        """The chance that a token's tag is right if its word's tag seems sure."""
        return USUAL_SHARE * len(self.known) ** 2 / (len(self.known) ** 2 + FEW_WORDS**2)

    @cached_property
    def examples(self) -> list[str]:
        """The labelled words that teach the others. If there are too many: the commonest, and a spread of the rest."""
        words = sorted(self.known, key=lambda word: (self.model.numbers.get(word, len(self.model.words)), word))
        if len(words) <= MOST_EXAMPLES:
            return words
        common = MOST_EXAMPLES // 4
        spread = np.linspace(common, len(words) - 1, MOST_EXAMPLES - common).astype(int)
        return words[:common] + [words[place] for place in spread]

    @cached_property
    def profiles(self) -> Profiles:
        return self.profiler.of(self.examples)

    @cached_property
    def whitening(self) -> Floats:
        """W, such that W'W is the inverse in the formula."""
        with serial_blas():
            among = likeness(self.profiles, self.profiles) + NOISE * np.eye(len(self.examples))
            root = scipy.linalg.cholesky(among, lower=True)
            return np.asarray(scipy.linalg.solve_triangular(root, np.eye(len(root)), lower=True), np.float32)

    @cached_property
    def _weights(self) -> Floats:
        return np.asarray(self.whitening.T @ (self.whitening @ np.array([self.known[w] for w in self.examples])))

    def guess(self, to_examples: Floats) -> Floats:
        """Words x tags, from the words' likeness to the examples alone."""
        if not self.tags:
            return to_examples
        return np.asarray(softmax(SHARPNESS * (to_examples @ self._weights), axis=1))

    def chances(self, words: Sequence[str]) -> Floats:
        """Words x tags. A labelled word has only its own."""

        def guess(block: slice) -> Floats:
            return self.guess(likeness(self.profiler.of(words[block]), self.profiles))

        found = np.concatenate(
            [np.empty((0, len(self.tags)), np.float32), *in_parallel(guess, spans(len(words), 4096))]
        )
        for row, word in enumerate(words):
            if word in self.known:
                found[row] = self.known[word]
        return found

    def usual_tags(self, words: Sequence[str]) -> list[str]:
        return [self.tags[tag] for tag in self.chances(words).argmax(axis=1).tolist()]
