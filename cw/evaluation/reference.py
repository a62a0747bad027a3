"""Gold data laid out for scoring many clusterings of the same words."""

import json
import logging
from collections.abc import Sequence
from dataclasses import dataclass, fields
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Self

import numpy as np

from cw.evaluation.confusion import Confusion
from cw.evaluation.gold import Gold
from cw.evaluation.measures import extent, token_scores, word_scores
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
    #: A treebank's sentences, and the word and tag of each token in turn.
    sentences: list[list[str]]
    token_words: list[str]
    token_tags: list[str]
    #: The gold's own tags for each word that it knows.
    word_tags: dict[str, list[str]]

    @classmethod
    def of(cls, gold: Gold, words: Sequence[str], scoring: Scoring) -> Self:
        scoring = gold.fitting(scoring, words)
        lexicon = dict(zip(words, gold.parts_of_speech(words, scoring).tolist(), strict=True))
        token_words = gold.reading.spell(form for sentence in gold.sentences for form in sentence)
        word_tags = {word: sorted(tags) for word in words if (tags := gold.written_tags(word))}
        return cls(
            gold.name, scoring.beta, scoring.parts, lexicon, gold.sentences, token_words, gold.token_tags, word_tags
        )

    def save(self, folder: Path) -> None:
        (folder / "gold.json").write_text(json.dumps({f.name: getattr(self, f.name) for f in fields(self)}))

    @classmethod
    def load(cls, folder: Path) -> Self:
        return cls(**json.loads((folder / "gold.json").read_bytes()))

    def parts_of(self, words: Sequence[str]) -> Flags:
        nothing = [False] * len(self.weights)
        return np.array([self.lexicon.get(word, nothing) for word in words], bool, order="F")

    def scores(self, clustering: "Model | WordTable") -> dict[str, float]:
        """Every measure that this gold allows, for the clustering whose words it was laid out for."""
        targets = len(self.lexicon)
        table = clustering if isinstance(clustering, WordTable) else clustering.table
        classes = table.classes[:targets]
        scores = extent(classes, table.counts[:targets], int(table.counts.sum()))
        if not table.counts.any():
            del scores["token_coverage"]
        if not isinstance(clustering, WordTable) and clustering.is_taught:
            scores = self._accuracy(clustering) | scores
        if self.sentences:
            scores |= self.token_scores(clustering)
        return scores | self.word_scores(classes, self.parts_of(table.words[:targets]))

    def confusion(self, taught: "Model") -> Confusion:
        return Confusion.of(self.token_tags, [tag for tags in taught.upos(self.sentences) for tag in tags])

    def has_tags_of(self, taught: "Model") -> bool:
        """Whether most of the model's tags are the gold's. PUNCT or X may be in both by chance."""
        own = {tag.lower() for tags in [self.token_tags, *self.word_tags.values()] for tag in tags}
        return 2 * sum(tag.lower() in own for tag in taught.tags) > len(taught.tags)

    def _accuracy(self, taught: "Model") -> dict[str, float]:
        """Of tokens given a treebank, and otherwise of the words that the lexicon knows."""
        if not self.has_tags_of(taught):
            logging.getLogger(__name__).warning("The model's tags are not the gold's, so only its classes are scored.")
            return {}
        if self.sentences:
            return {"accuracy": self.confusion(taught).accuracy}
        given = dict(zip(taught.words, taught.word_tags, strict=True))
        right = sum(given[word].lower() in map(str.lower, tags) for word, tags in self.word_tags.items())
        return {"word_accuracy": right / len(self.word_tags)}

    def word_scores(self, classes: Ints, parts: Flags) -> dict[str, float]:
        return word_scores(classes, parts[: len(classes)], self.weights, self.beta)

    def token_classes(self, clustering: "Model | WordTable") -> Ints:
        """The class of each token of the treebank. A model tags its words; with a table each takes its word's."""
        if not isinstance(clustering, WordTable):
            return np.concatenate(clustering.tag_sentences(self.sentences))
        words, word_of_token = self._words
        return clustering.classes_of(words)[word_of_token]

    def token_scores(self, clustering: "Model | WordTable") -> dict[str, float]:
        return token_scores(self.token_classes(clustering), self._tags)

    @cached_property
    def _tags(self) -> Ints:
        return np.unique(self.token_tags, return_inverse=True)[1]

    @cached_property
    def _words(self) -> tuple[list[str], Ints]:
        numbers: dict[str, int] = {}
        tokens = [numbers.setdefault(word, len(numbers)) for word in self.token_words]
        return list(numbers), np.array(tokens)
