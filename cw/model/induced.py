"""What induction finds: every word's fine class, the tree above those, and the tagger."""

import logging
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise
from typing import TYPE_CHECKING, Any, Self

import numpy as np

from cw.corpus.reading import Reading
from cw.corpus.spelling import unspell
from cw.corpus.tokeniser import Tokeniser
from cw.corpus.tokens import forms_and_ends
from cw.errors import InputError
from cw.methods.tree import cut, paths
from cw.model.description import ClassDescription, describe, description_html
from cw.model.table import WordTable
from cw.numeric.arrays import Floats, Ints
from cw.numeric.labels import by_size, relabel
from cw.numeric.products import most_similar
from cw.tagging.classes import ClassTagger
from cw.tagging.tagger import Tagger

if TYPE_CHECKING:
    import pandas as pd


@dataclass(frozen=True, eq=False, repr=False)
class Induced:
    #: Commonest first.
    words: list[str]
    counts: Ints
    #: Each word's fine class. Only the default method gives every word one; otherwise -1 marks none.
    fine: Ints
    merges: Ints
    #: Where the tree is cut.
    class_count: int
    #: Unit vectors of the commonest words, for `similar`.
    vectors: Floats
    tagger: Tagger
    #: The version, settings, seed and input that made the model.
    origin: dict[str, Any]

    def cut(self, classes: int) -> Self:
        """The same model with another number of classes, at most that of its fine classes. It learns nothing anew.

        Examples
        --------
        >>> model.cut(3).class_count
        3
        """
        if classes < 1:
            raise InputError(f"`classes` must be at least 1, not {classes}")
        if classes > (most := len(self.merges) + 1):
            logging.getLogger(__name__).warning("There are only %d fine classes, so the model has that many.", most)
        return replace(self, class_count=min(int(classes), most))

    @cached_property
    def classes(self) -> Ints:
        """Each word's class. Class 0 has the most tokens."""
        return by_size(relabel(self.fine, cut(self.merges, self.class_count)), self.counts)

    @property
    def table(self) -> WordTable:
        return WordTable(self.words, self.classes, self.counts)

    def to_frame(self) -> "pd.DataFrame":
        """A row for each word, the commonest first, with its `class`, `fine` class and `count`.

        Examples
        --------
        >>> model.to_frame().columns.tolist()
        ['word', 'class', 'fine', 'count']
        """
        import pandas as pd

        return pd.DataFrame({"word": self.words, "class": self.classes, "fine": self.fine, "count": self.counts})

    def describe(self) -> list[ClassDescription]:
        """Each class's `id`, `size` in words, `token_share`, and typical `words`, `endings` and `beginnings`.

        Examples
        --------
        >>> sum(found.size for found in model.describe()) == len(model.words)
        True
        """
        return list(self._descriptions)

    @cached_property
    def _descriptions(self) -> list[ClassDescription]:
        return describe(self.table)

    def _repr_html_(self) -> str:
        """How a notebook shows the model."""
        return description_html(self.describe(), caption=repr(self))

    def paths(self) -> str:
        """The tree as the `paths` file of Brown clustering: a bit string, a word and its count on each line.

        Examples
        --------
        >>> bits, word, count = model.paths().splitlines()[0].split()
        >>> set(bits)
        {'0'}
        """
        classed = np.flatnonzero(self.fine >= 0)
        bits = paths(self.merges, np.bincount(self.fine[classed], self.counts[classed], len(self.merges) + 1))
        rows = sorted((bits[self.fine[number]], number) for number in classed.tolist())
        return "".join(f"{path}\t{unspell(self.words[number])}\t{self.counts[number]}\n" for path, number in rows)

    def class_of(self, word: str) -> int:
        """The word's class or, if it has none, the likeliest for its spelling.

        Examples
        --------
        >>> model.class_of("Dog") == model.class_of("cat") != model.class_of("sees")
        True
        """
        number = self._number(word)
        if number is not None and (label := self.classes.item(number)) >= 0:
            return int(label)
        return int(self.class_tagger.membership(word).argmax())

    def membership(self, word: str) -> dict[int, float]:
        """An estimate of how the word's uses divide among classes, largest share first.

        For a word between classes, the first need not be the one that the word table gives it.

        Examples
        --------
        >>> next(iter(model.membership("dog"))) == model.class_of("dog")
        True
        """
        shares = self.class_tagger.membership(word)
        largest_first = np.argsort(-shares, kind="stable").tolist()
        return {label: float(shares[label]) for label in largest_first if shares[label] >= 0.005 * shares.max()}

    def similar(self, word: str, count: int = 10) -> list[tuple[str, float | None]]:
        """The nearest words, with their cosines. A rare word has no vector, and gets its fine class's commonest.

        Examples
        --------
        >>> [word for word, cosine in model.similar("the", 1)]
        ['a']
        """
        if (number := self._number(word)) is None:
            raise InputError(f"{word!r} is not in the corpus of this model")
        if number >= len(self.vectors):
            kin = np.flatnonzero(self.fine == self.fine[number]) if self.fine[number] >= 0 else np.empty(0, int)
            return [(self.words[other], None) for other in kin[kin != number][:count]]
        nearest = zip(*most_similar(self._wide_vectors, number, count), strict=True)
        return [(self.words[other], min(float(cosine), 1)) for other, cosine in nearest]

    def tag(self, text: str) -> list[list[tuple[str, int]]]:
        """The sentences of raw text, as tokens with their classes.

        Examples
        --------
        >>> [(form, label == model.class_of("dog")) for form, label in model.tag("A cat sees.")[0]]
        [('A', False), ('cat', True), ('sees', False), ('.', False)]
        """
        if not isinstance(text, str):
            raise InputError("tag takes one string; use `tag_sentences` for lists of tokens")
        forms, tokens = self._tokeniser.short(text)
        classes = self.class_tagger.of_tokens(self.class_tagger.decoder.cached_entries(forms), tokens)
        written, ends = forms_and_ends(forms, tokens)
        tagged = list(zip(written, classes.tolist(), strict=True))
        return [tagged[start:end] for start, end in pairwise([0, *ends])]

    def tag_sentences(self, sentences: Iterable[Sequence[str]]) -> list[Ints]:
        """The classes of sentences that are already lists of tokens, as an array for each.

        Examples
        --------
        >>> [len(classes) for classes in model.tag_sentences([["A", "cat", "sees", "."], ["Yes"]])]
        [4, 1]
        """
        return self.class_tagger.of_sentences(sentences)

    def tokenise(self, text: str) -> list[list[str]]:
        """The sentences of raw text as lists of tokens, split as the corpus was.

        Examples
        --------
        >>> model.tokenise("One dog. Two dogs!")
        [['One', 'dog', '.'], ['Two', 'dogs', '!']]
        """
        written, ends = forms_and_ends(*self._tokeniser.short(text))
        return [written[start:end] for start, end in pairwise([0, *ends])]

    def spell(self, words: Iterable[str]) -> list[str]:
        """Words as `words` has them: in lower case, composed, and with punctuation named.

        Examples
        --------
        >>> model.spell(["Dog", ",", "[comma]"])
        ['dog', '[comma]', '[comma]']
        """
        if isinstance(words, str):
            raise InputError("spell takes a list of words")
        return self._reading.spell_listed(words)

    def reading(self, **settings: Any) -> Reading:
        """Settings that split new text as the corpus was split."""
        return replace(self._reading, **settings) if settings else self._reading

    @cached_property
    def _reading(self) -> Reading:
        return Reading.stored(self.origin["reading"]).splitting()

    @cached_property
    def _tokeniser(self) -> Tokeniser:
        return Tokeniser(self._reading, self.numbers)

    @cached_property
    def numbers(self) -> dict[str, int]:
        """Each word's place in `words`."""
        return dict(zip(self.words, range(len(self.words)), strict=True))

    def _number(self, word: str) -> int | None:
        number = self.numbers.get(word)
        return self.numbers.get(self.spell([word])[0]) if number is None else number

    @cached_property
    def _wide_vectors(self) -> Floats:
        """They are stored in half precision, in which processors hardly compute."""
        return self.vectors.astype(np.float32)

    @cached_property
    def class_tagger(self) -> ClassTagger:
        return ClassTagger(self.tagger, self._reading, self.numbers, self.counts, self.fine, self.classes, self.merges)
