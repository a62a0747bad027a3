"""A model, as users hold it: what induction found, and what the user's labels make of it."""

import logging
import os
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, fields, replace
from functools import cached_property
from pathlib import Path
from typing import Self

import numpy as np

from cw.corpus.spelling import unspell
from cw.errors import InputError
from cw.files.columns import Choice
from cw.files.outputs import check_own_folder, filling
from cw.model import storage
from cw.model.description import description_table
from cw.model.induced import Induced
from cw.teaching.keeping import LABELS_FILE, keep, kept_labels
from cw.teaching.labels import Labels
from cw.teaching.learner import Learner
from cw.teaching.profiles import Profiler
from cw.teaching.questions import Planner, estimated_accuracy
from cw.teaching.reading import LabelSource, read_labels
from cw.teaching.sample import Sample
from cw.teaching.tagger import TaughtTagger

log = logging.getLogger(__name__)


@dataclass(frozen=True, eq=False, repr=False)
class Model(Induced):
    """Word classes and their tagger, from `cw.induce` or `cw.load`. Once taught, it also gives named tags.

    Attributes
    ----------
    words : list of str
        The commonest first, as `spell` writes them.
    counts, classes, fine : array of int
        Each word's count, class and fine class. Class 0 has the most tokens, and -1 marks a word without one.
    class_count : int
    origin : dict
        The version, settings, seed and input that made the model.

    Examples
    --------
    >>> import cw
    >>> model = cw.induce([["the", "dog", "runs"], ["a", "cat", "sleeps"], ["the", "cat", "runs"]] * 20)
    >>> model.words[:3]
    ['cat', 'runs', 'the']
    """

    #: Sentences of the corpus, for teaching and asking.
    sample: Sample = field(default_factory=Sample)
    labels: Labels = field(default_factory=Labels)
    #: The folder that the model was loaded from, and the labels that it had then.
    loaded_from: tuple[Path, Labels] | None = None

    def __repr__(self) -> str:
        taught = f", taught {len(self.tags)} tags" if self.is_taught else ""
        return f"<Model: {len(self.words):,} words in {self.class_count} classes{taught}>"

    def teach(
        self, labels: LabelSource, *, encoding: str = "utf-8", columns: Choice = None, delimiter: str | None = None
    ) -> Self:
        """A new model that has these labels besides its own. The classes stay as they are.

        Parameters
        ----------
        labels : mapping, data frame, path, or list of sentences
            Words with a tag or a list of tags each; a table, CoNLL-U or token-and-tag file; or sentences as lists
            of (token, tag), where the tag may be None. A later label of a word corrects an earlier one.
        encoding, columns, delimiter : optional
            Of a file. `columns` names those of the word and the tag, if the table's header does not.

        Examples
        --------
        >>> model.teach({"the": "det", "cat": "noun", "sees": "verb"}).tags
        ['DET', 'NOUN', 'VERB']
        """
        later = read_labels(labels, encoding=encoding, columns=columns, delimiter=delimiter)
        taught = replace(self, labels=self.labels.then(later, self.spell))
        vars(taught)["_profiler"] = self._profiler  # no label changes what it has worked out
        return taught

    def ask(self, n: int = 20, among: Iterable[str] | None = None) -> list[str]:
        """The words most worth labelling next, the best first. None of them has a label yet.

        Parameters
        ----------
        n : int
            How many, at most.
        among : iterable of str, optional
            The words that may be asked about; by default, those of the corpus.

        Examples
        --------
        >>> model.teach({"cat": "NOUN"}).ask(5, among=["cat", "sees"])
        ['sees']
        """
        if n < 0 or isinstance(among, str):
            raise InputError("`n` must be at least 0, and `among` a list of words")
        entries = [] if among is None else sorted({entry for entry in among if entry.strip()})
        # Of several ways to write a word, that with the fewest capitals comes last, and stays.
        written = dict(zip(self.spell(entries), entries, strict=True))
        words = self.words
        if among is not None:
            words = sorted(written, key=lambda word: self.numbers.get(word, len(self.words)))
        planner = Planner(self.learner.profiler, [word for word in words if word not in self.learner.known])
        asked = planner.questions(self.learner, int(n))
        return [unspell(word) if written.get(word, word) == word else written[word] for word in asked]

    def upos(self, sentences: Iterable[Sequence[str]]) -> list[list[str]]:
        """The taught tags of sentences that are lists of tokens. They are UPOS if the labels are.

        Examples
        --------
        >>> model.teach({"the": "DET", "cat": "NOUN", "sees": "VERB"}).upos([["a", "dog", "hears"]])
        [['DET', 'NOUN', 'VERB']]
        """
        return self._taught_tagger.tag(sentences)

    def confidence(self, sentences: Iterable[Sequence[str]]) -> list[list[float]]:
        """For each tag that `upos` gives, the estimated chance that it is right.

        Examples
        --------
        >>> taught = model.teach({"the": "DET", "cat": "NOUN", "sees": "VERB"})
        >>> [0 < chance < 1 for chance in taught.confidence([["the", "cat"]])[0]]
        [True, True]
        """
        return self._taught_tagger.confidence(sentences)

    def estimated_accuracy(self) -> float:
        """The share of the corpus's tokens that are likely to get the right tag, judged without gold.

        Examples
        --------
        >>> 0 < model.teach({"the": "DET", "cat": "NOUN"}).estimated_accuracy() < 1
        True
        """
        self._check_taught()
        return estimated_accuracy(self.learner)

    @property
    def is_taught(self) -> bool:
        """Whether it has labels."""
        return bool(self.labels)

    @property
    def tags(self) -> list[str]:
        """The tags that the labels use. No other is ever given."""
        return self.learner.tags

    @cached_property
    def word_tags(self) -> list[str]:
        """The usual tag of each of `words`."""
        self._check_taught()
        return self.learner.usual_tags(self.words)

    def class_tags(self) -> list[dict[str, float]]:
        """For each class, how its tokens divide among its words' usual tags, the largest share first.

        Examples
        --------
        >>> model.teach({"the": "DET", "cat": "NOUN", "sees": "VERB"}).class_tags()[model.class_of("sees")]
        {'VERB': 1.0}
        """
        tags, tag_of_word = np.unique(self.word_tags, return_inverse=True)
        classed = self.classes >= 0
        tokens = np.zeros((self.class_count, len(tags)))
        np.add.at(tokens, (self.classes[classed], tag_of_word[classed]), self.counts[classed])
        return [
            {str(tags[tag]): float(row[tag] / row.sum()) for tag in np.argsort(-row, kind="stable") if row[tag]}
            for row in tokens
        ]

    def without_sentences(self) -> Self:
        """The same model without its sample of the corpus, for sharing where the text may not be.

        Examples
        --------
        >>> model.without_sentences().save("public")
        """
        return replace(self, sample=Sample())

    def save(self, folder: str | os.PathLike[str]) -> None:
        """Write a model folder. An earlier model there is replaced; its labels and all other files stay.

        Examples
        --------
        >>> model.save("model")
        >>> cw.load("model").words == model.words
        True
        """
        folder = Path(folder)
        earlier = storage.is_model(folder)
        check_own_folder(folder, earlier, "a model")
        with filling(folder, earlier_output=earlier) as draft:
            self.write(draft)
        if self.is_taught:
            self.save_labels(folder)
        elif (folder / LABELS_FILE).exists():
            log.info("The labels in %s stay, and teach the new model.", folder / LABELS_FILE)

    def save_labels(self, folder: Path) -> None:
        """Add the labels to those of a model folder, which may have changed since this model was loaded."""
        in_folder = kept_labels(folder)
        origin, when_loaded = self.loaded_from or (None, Labels())
        # Its own folder has the loaded labels already, except for those that the user has deleted there.
        is_own_folder = origin == folder.resolve() and (folder / LABELS_FILE).exists()
        oldest, newest = Labels() if is_own_folder else when_loaded, self.labels.since(when_loaded)
        keep(oldest.then(in_folder, self.spell).then(newest, self.spell), folder, in_folder)

    def write(self, folder: Path) -> None:
        """The files of what induction found."""
        storage.write(folder, {field.name: getattr(self, field.name) for field in fields(self)})
        (folder / "classes.tsv").write_bytes(self.table.tsv().encode())
        (folder / "descriptions.tsv").write_bytes(description_table(self.describe()).encode())

    @cached_property
    def learner(self) -> Learner:
        return Learner(self._profiler, self.labels)

    @cached_property
    def _profiler(self) -> Profiler:
        return Profiler(self)

    @cached_property
    def _taught_tagger(self) -> TaughtTagger:
        self._check_taught()
        return TaughtTagger(self.learner)

    def _check_taught(self) -> None:
        if not self.is_taught:
            raise InputError("this model has no labels, so it knows no named tags; teach it first")


def load(folder: str | os.PathLike[str]) -> Model:
    """Open a model folder. Nothing in it is run as code."""
    folder = Path(folder)
    model = Model(**storage.read(folder)).teach(kept_labels(folder))
    return replace(model, loaded_from=(folder.resolve(), model.labels))
