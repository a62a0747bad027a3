"""One clustering, as a report shows it: its classes, their words in sentences, and its figures."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple
from unicodedata import bidirectional

from cw.corpus.spelling import unspell
from cw.evaluation.confusion import Confusion
from cw.evaluation.naming import Makeup, makeups, name_of
from cw.evaluation.reference import Reference
from cw.model.description import ClassDescription, describe
from cw.model.model import Model
from cw.model.table import WordTable
from cw.numeric.arrays import Ints
from cw.views import class_figures
from cw.views.examples import Examples
from cw.views.figures import Picture

MOST_CLASSES = 100
MOST_WORDS = 500_000  # that can be looked up; keeps the page under 15 MB
_SHOWN_TAGS = 3
_LEAST_SHOWN_SHARE = 0.1


class Named(NamedTuple):
    """A class in the tags of the gold or of the user's labels."""

    name: str
    #: Its main tags with their shares.
    detail: str


class Token(NamedTuple):
    form: str
    #: Its tag if the model is taught, or else its class; and the number of that one's colour.
    mark: str
    colour: int


@dataclass(frozen=True)
class Portrait:
    clustering: Model | WordTable
    #: Each word's class at each level, from the finest to the clustering's own.
    levels: Mapping[str, Ints]
    #: The corpus's words and their counts, commonest first. A table may hold only some of them.
    words: Sequence[str]
    counts: Ints
    targets: int
    reference: Reference | None
    examples: Examples

    @classmethod
    def of_model(cls, model: Model, targets: int, reference: Reference | None, examples: Examples) -> "Portrait":
        fine = len(model.merges) + 1
        between = [count for count in (8 * model.class_count, 3 * model.class_count) if count < fine // 2]
        levels = {f"{fine} fine classes": model.fine}
        levels |= {f"{count} classes": model.cut(count).classes for count in [*between, model.class_count]}
        return cls(model, levels, model.words, model.counts, targets, reference, examples)

    @cached_property
    def table(self) -> WordTable:
        return self.clustering if isinstance(self.clustering, WordTable) else self.clustering.table

    @cached_property
    def taught(self) -> Model | None:
        return self.clustering if isinstance(self.clustering, Model) and self.clustering.is_taught else None

    @cached_property
    def word_classes(self) -> Ints:
        """The class of each of the corpus's words."""
        return self.table.classes_of(self.words)

    @cached_property
    def text_share(self) -> float:
        """The share of the corpus's tokens whose word has a class."""
        return float(self.counts[self.word_classes >= 0].sum() / self.counts.sum())

    @cached_property
    def descriptions(self) -> list[ClassDescription]:
        """With each class's share of the whole corpus, and not just of the table's words."""
        return describe(WordTable(self.words, self.word_classes, self.counts))

    @cached_property
    def in_gold(self) -> dict[int, Named]:
        return {
            label: _named(name, {tag: count / size for tag, count in tags.items()})
            for label, (name, size, tags) in self._makeups.items()
        }

    @cached_property
    def in_labels(self) -> dict[int, Named]:
        shares = self.taught.class_tags() if self.taught else []
        return {label: _named(name_of(own), own) for label, own in enumerate(shares)}

    @cached_property
    def sentences(self) -> list[list[Token]]:
        sentences = self.examples.sentences
        if self.taught:
            tagged, number = self.taught.upos(sentences), self.taught.tags.index
            return [
                [*map(Token, forms, tags, map(number, tags))] for forms, tags in zip(sentences, tagged, strict=True)
            ]
        if isinstance(self.clustering, WordTable):
            classes = [self.table.classes_of(words) for words in self.examples.words]
        else:
            classes = self.clustering.tag_sentences(sentences)
        return [
            [
                Token(form, str(label) if label >= 0 else "", label)
                for form, label in zip(forms, labels.tolist(), strict=True)
            ]
            for forms, labels in zip(sentences, classes, strict=True)
        ]

    @cached_property
    def figures(self) -> list[Picture]:
        figures = [class_figures.merging(self.table, self.levels), class_figures.sizes(self.levels)]
        if self.reference and self._makeups:
            names = {found.id: " ".join(map(unspell, found.words[::4]))[:30] for found in self.descriptions}
            figures.insert(0, class_figures.parts_of_speech(self._makeups, names, bool(self.reference.sentences)))
        return [class_figures.confusion(self.confusion), *figures] if self.confusion else figures

    @cached_property
    def confusion(self) -> Confusion | None:
        if self.taught and self.reference and self.reference.sentences and self.reference.has_tags_of(self.taught):
            return self.reference.confusion(self.taught)
        return None

    def search_data(self) -> dict[str, Any]:
        """What the page needs to look up a word. Words are as text has them, a line each."""
        return {
            "words": "\n".join(map(unspell, self.words[:MOST_WORDS])),
            "classes": self.word_classes[:MOST_WORDS].tolist(),
            "counts": self.counts[:MOST_WORDS].tolist(),
            "tags": list(self.taught.word_tags[:MOST_WORDS]) if self.taught else [],
            "complete": len(self.words) <= MOST_WORDS,
            "aliases": [(word, unspell(word)) for word in self.words[:MOST_WORDS] if word != unspell(word)],
            "typical": {found.id: " ".join(map(unspell, found.words)) for found in self.descriptions},
        }

    @cached_property
    def _makeups(self) -> dict[int, Makeup]:
        found = makeups(self.reference, self.clustering, self.targets) if self.reference else {}
        return {label: makeup for label, makeup in found.items() if label >= 0}


def direction(sentence: Sequence[Token]) -> str:
    """That of most of its letters: a Hebrew sentence may well open with a Latin name."""
    kinds = Counter(bidirectional(letter) for token in sentence for letter in token.form)
    return "rtl" if kinds["R"] + kinds["AL"] > kinds["L"] else "ltr"


def _named(name: str, shares: Mapping[str, float]) -> Named:
    main = list(shares.items())[:_SHOWN_TAGS]
    detail = ", ".join(f"{tag} {share:.0%}" for tag, share in main if share >= _LEAST_SHOWN_SHARE)
    return Named(name, detail.removeprefix(f"{name} "))
