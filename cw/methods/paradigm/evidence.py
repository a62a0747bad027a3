"""All that the default method knows of each word."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from cw.corpus.pairs import Pairs
from cw.corpus.vocabulary import Vocabulary
from cw.methods.paradigm.settings import ParadigmSettings
from cw.morphology.affixes import AFFIX_LETTERS, Shape, affix_keys, shapes
from cw.morphology.siblings import sibling_graph
from cw.numeric.arrays import Graph, Ints

MORPHOLOGY_WORDS = 25_000  # rarer ones add more chance likenesses than forms
RHYME_LETTERS = 3


@dataclass(frozen=True)
class Evidence:
    """What a setting switches off is empty, or the same for all words."""

    counts: Ints
    pairs: Pairs
    shapes: Ints
    #: See `affix_keys`.
    affixes: Ints
    #: The graph of siblings, in the shape of the pairs' matrix.
    kin: Graph
    #: For the commoner words, a number for their last letters whatever their shape, or -1.
    rhymes: Ints

    @classmethod
    def gather(cls, vocabulary: Vocabulary, pairs: Pairs, settings: ParadigmSettings) -> Self:
        words, common = vocabulary.words, vocabulary.words[:MORPHOLOGY_WORDS]
        use = {name: settings.word_forms and getattr(settings, name) for name in ("shapes", "endings", "stems")}
        shape: Ints = np.zeros(len(words), np.int8)
        if use["shapes"]:
            shape = shapes(words, vocabulary.capitalised, vocabulary.uncapitalised)
        affixes = affix_keys(words, shape, AFFIX_LETTERS * use["endings"])
        kin = sibling_graph(common if use["stems"] else [], shape == Shape.CAPITALISED, len(words) + 1)
        numbers: dict[str, int] = {}
        rhymes = [
            numbers.setdefault(word[-RHYME_LETTERS:], len(numbers))
            if use["endings"] and len(word) > RHYME_LETTERS + 1
            else -1
            for word in common
        ]
        return cls(vocabulary.counts, pairs, shape, affixes, kin, np.array(rhymes))
