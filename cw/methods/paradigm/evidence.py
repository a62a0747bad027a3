"""All that the default method knows of each word."""

from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np
import scipy.sparse as sp

from cw.corpus.concordance import Concordance
from cw.corpus.counted import Corpus
from cw.methods.paradigm.settings import ParadigmSettings
from cw.morphology.affixes import Shape, shapes
from cw.morphology.letters import END, START, Letters
from cw.morphology.regression import LONGEST_AFFIX, Features, spelling_keys
from cw.morphology.siblings import LONGEST_STEM, sibling_graph
from cw.numeric.arrays import Floats, Graph, Ints, Sparse
from cw.numeric.parallel import in_parallel

#: The commonest words, from which everything is learnt. Rarer ones only join the classes at the end.
STUDIED_WORDS = 50_000
SIBLING_WORDS = 25_000  # rarer ones add more chance likenesses than forms


@dataclass(frozen=True)
class Evidence:
    """What a setting switches off is empty, or the same for all words."""

    words: list[str]
    shapes: Ints
    concordance: Concordance
    #: The ends of words that count.
    ends: list[int]
    use_stems: bool

    @classmethod
    def gather(cls, corpus: Corpus, settings: ParadigmSettings) -> Self:
        vocabulary = corpus.vocabulary
        shape: Ints = np.zeros(len(vocabulary), np.int8)
        if settings.uses("shapes"):
            shape = shapes(vocabulary.words, vocabulary.cases)
        ends = [end for end, name in ((END, "endings"), (START, "beginnings")) if settings.uses(name)]
        return cls(vocabulary.words, shape, corpus.concordance, ends, settings.uses("stems"))

    @property
    def studied(self) -> slice:
        return slice(0, min(len(self.words), STUDIED_WORDS))

    @property
    def counts(self) -> Floats:
        """Of the studied words, without repeated text."""
        return self.concordance.counts[self.studied]

    @cached_property
    def letters(self) -> Letters:
        """Of the studied words."""
        return self._letters(self.studied, LONGEST_STEM)

    @cached_property
    def siblings(self) -> list[Graph]:
        """For each end of a word, the graph of the studied words that differ only there."""
        letters, shape = self.letters, self.shapes[self.studied]
        kinds = np.where(shape < Shape.NUMBER, shape == Shape.CAPITALISED, -1)
        kinds[SIBLING_WORDS * self.use_stems :] = -1
        return list(in_parallel(lambda end: sibling_graph(letters, end, kinds), [START, END]))

    @cached_property
    def all_siblings(self) -> Graph:
        """At either end, with empty rows for the rarer words."""
        graph = sp.csr_array(self.siblings[START] + self.siblings[END])
        graph.resize(len(self.words), len(self.words) + 1)
        return graph

    def spelling(self, words: slice) -> tuple[Sparse, Ints]:
        """The words' features of spelling, and their lengths."""
        return self._studied_spelling if words == self.studied else self._spelling(words)

    @cached_property
    def _studied_spelling(self) -> tuple[Sparse, Ints]:
        return self._spelling(self.studied)

    def _spelling(self, words: slice) -> tuple[Sparse, Ints]:
        letters = self.letters if words == self.studied else self._letters(words, LONGEST_AFFIX)
        return self._features.of(spelling_keys(letters, self.shapes[words], self.ends)), letters.lengths

    @cached_property
    def _features(self) -> Features:
        return Features.shared_in(spelling_keys(self.letters, self.shapes[self.studied], self.ends))

    def _letters(self, words: slice, longest: int) -> Letters:
        """Numbers and punctuation count as one letter, as all words do if spelling is switched off."""
        spelt = (self.shapes[words] < Shape.NUMBER) & bool(self.ends or self.use_stems)
        listed = zip(self.words[words], spelt.tolist(), strict=True)
        return Letters.of([word if is_spelt else "." for word, is_spelt in listed], longest)
