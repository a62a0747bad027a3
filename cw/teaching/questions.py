"""Which words are most worth labelling, and how good the tags are so far.

An answer about one word lowers the Gaussian process's variance for all that are like it. We ask for the word that
lowers it most, where each word counts by its tokens and by the chance that its present tag is wrong. The variance
does not depend on what the answer is, so a list of questions can be planned without waiting for any.
"""

from collections.abc import Collection, Sequence
from itertools import islice

import numpy as np
from scipy.linalg.blas import sger

from cw.numeric.arrays import Flags, Floats, Ints
from cw.numeric.parallel import serial_blas
from cw.teaching.learner import NOISE, Learner
from cw.teaching.likeness import TERMS, likeness
from cw.teaching.profiles import Profiler, rows_of

#: So many words stand for the whole text.
PANEL_WORDS = 1200
#: So many are weighed as questions. A rare word that is typical of many is often the best.
CANDIDATES = 3000
#: Even a tag that seems sure may be wrong.
LEAST_DOUBT = 0.05
#: An answer also settles what is peculiar to the word itself.
OWN_VARIANCE = 0.05
#: Planning further ahead gains little, so a longer list goes on with the commonest words.
MOST_PLANNED = 1000


class Planner:
    """Plans questions among some words, the commonest first. It keeps what no answer changes."""

    def __init__(self, profiler: Profiler, words: Sequence[str]) -> None:
        self.words, self.candidates = words, words[:CANDIDATES]
        numbers, self.tokens = panel(profiler.model.counts)
        self.panel = [profiler.model.words[number] for number in numbers]
        self.candidate_profiles, self.panel_profiles = profiler.of(self.candidates), profiler.of(self.panel)
        with serial_blas():
            self.prior = likeness(self.candidate_profiles, self.panel_profiles)
        place_in_panel = {word: place for place, word in enumerate(self.panel)}
        for row, word in enumerate(self.candidates):
            if word in place_in_panel:
                self.prior[row, place_in_panel[word]] += OWN_VARIANCE

    def questions(self, learner: Learner, count: int, skipped: Collection[str] = ()) -> list[str]:
        is_open = np.array([word not in learner.known and word not in skipped for word in self.candidates], bool)
        with serial_blas():
            planned = self._plan(learner, is_open, min(count, MOST_PLANNED, int(is_open.sum())))
        settled = {*planned, *learner.known, *skipped}
        return planned + list(islice((word for word in self.words if word not in settled), count - len(planned)))

    def _plan(self, learner: Learner, is_open: Flags, count: int) -> list[str]:
        if not count:
            return []
        # The covariance of two words is their likeness, less the product of their rows of `explained`.
        panel_to_examples = likeness(self.panel_profiles, learner.profiles)
        explained = likeness(self.candidate_profiles, learner.profiles) @ learner.whitening.T
        covariance = self.prior - explained @ (panel_to_examples @ learner.whitening.T).T
        variance = sum(term.weight for term in TERMS) + NOISE - np.square(explained).sum(axis=1)

        doubt = 1 - learner.guess(panel_to_examples).max(axis=1, initial=0)
        stakes = (self.tokens * (doubt + LEAST_DOUBT)).astype(np.float32)
        stakes[[word in learner.known for word in self.panel]] = 0
        covariance *= np.sqrt(stakes)  # so that a row's sum of squares is weighted by them
        planned: list[str] = []
        for _ in range(count):
            gains = np.einsum("ij,ij->i", covariance, covariance) / variance
            best = int(np.where(is_open, gains, -1).argmax())
            planned.append(self.candidates[best])
            is_open[best] = False
            if planned[-1] in self.panel:
                covariance[:, self.panel.index(planned[-1])] = 0

            alike = likeness(self.candidate_profiles, rows_of(self.candidate_profiles, slice(best, best + 1)))[:, 0]
            deviation = np.float32(np.sqrt(variance[best]))
            to_candidates, to_panel = (alike - explained @ explained[best]) / deviation, covariance[best] / deviation
            covariance = sger(-1, to_panel, to_candidates, a=covariance.T, overwrite_a=True).T
            variance = (variance - to_candidates**2).clip(NOISE)
            explained = np.column_stack([explained, to_candidates])
        return planned


def estimated_accuracy(learner: Learner) -> float:
    """The share of the corpus's tokens that are likely to get the right tag."""
    numbers, tokens = panel(learner.model.counts)
    chances = learner.chances([learner.model.words[number] for number in numbers])
    return learner.reliability * float(np.average(chances.max(axis=1), weights=tokens))


def panel(counts: Ints | Floats, size: int = PANEL_WORDS) -> tuple[Ints, Floats]:
    """About `size` words, and the tokens that each stands for: its own and, if it is rare, other words'."""
    if np.count_nonzero(counts) <= size:
        return np.flatnonzero(counts), counts[counts > 0].astype(float)
    # Words with at least `step` tokens are all taken. Of the others' tokens, every `step`th brings in its word.
    step = counts.sum() / size
    for _ in range(10):
        step = counts[counts < step].sum() / (size - np.count_nonzero(counts >= step))
    steps_passed = np.floor(np.cumsum(np.minimum(counts / step, 1)) + 0.5)
    numbers = np.flatnonzero(np.diff(steps_passed, prepend=0))
    return numbers, np.maximum(counts[numbers], step)
