"""Gold data laid out for scoring many clusterings of the same words."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, fields
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Self

import numpy as np

from cw.corpus.spelling import spell
from cw.evaluation.gold import Gold
from cw.evaluation.measures import token_scores, word_scores
from cw.evaluation.tagsets import Scoring
from cw.model.table import WordTable
from cw.numeric.arrays import Flags, Ints

if TYPE_CHECKING:
    from cw.model.model import Model


@dataclass(frozen=True)
class Reference:
    name: str
    beta: float
    weights: dict[str, float]
    #: For each word, whether it can be each of the parts of speech in `weights`.
    lexicon: dict[str, list[bool]]
    sentences: list[list[str]]
    token_tags: list[str]

    @classmethod
    def of(cls, gold: Gold, words: Sequence[str], scoring: Scoring) -> Self:
        scoring = gold.fitting(scoring, words)
        lexicon = dict(zip(words, gold.parts_of_speech(words, scoring).tolist(), strict=True))
        return cls(gold.name, scoring.beta, scoring.parts, lexicon, gold.sentences, gold.token_tags)

    def save(self, folder: Path) -> None:
        (folder / "gold.json").write_text(json.dumps({f.name: getattr(self, f.name) for f in fields(self)}))

    @classmethod
    def load(cls, folder: Path) -> Self:
        return cls(**json.loads((folder / "gold.json").read_bytes()))

    def parts_of(self, words: Sequence[str]) -> Flags:
        nothing = [False] * len(self.weights)
        return np.array([self.lexicon.get(word, nothing) for word in words], bool, order="F")

    def word_scores(self, classes: Ints, parts: Flags) -> dict[str, float]:
        return word_scores(classes, parts[: len(classes)], self.weights, self.beta)

    def token_classes(self, clustering: "Model | WordTable") -> Ints:
        """The class of each token of the treebank. A model tags its words; with a table each takes its word's."""
        if not isinstance(clustering, WordTable):
            return np.concatenate(clustering.tag_sentences(self.sentences))
        words, word_of_token = self._words
        class_of = dict(zip(clustering.words, clustering.classes.tolist(), strict=True))
        return np.array([class_of.get(word, -1) for word in words])[word_of_token]

    def token_scores(self, clustering: "Model | WordTable") -> dict[str, float]:
        return token_scores(self.token_classes(clustering), self._tags)

    @cached_property
    def _tags(self) -> Ints:
        return np.unique(self.token_tags, return_inverse=True)[1]

    @cached_property
    def _words(self) -> tuple[list[str], Ints]:
        numbers: dict[str, int] = {}
        tokens = [numbers.setdefault(word, len(numbers)) for word in spell(f for s in self.sentences for f in s)]
        return list(numbers), np.array(tokens)
