"""What induction finds: every word's fine class, the tree above those, and the tagger."""

import itertools
import logging
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Self

import numpy as np

from cw.corpus.reading import Reading
from cw.corpus.spelling import unspell
from cw.corpus.tokeniser import Tokeniser
from cw.corpus.tokens import FORM, SENTENCE_END, sentence_openers
from cw.errors import InputError
from cw.methods.tree import cut, paths
from cw.model.description import ClassDescription, describe
from cw.model.table import WordTable
from cw.numeric.arrays import Floats, Ints
from cw.numeric.labels import by_size, relabel
from cw.tagging.tagger import Tagger
from cw.tagging.viterbi import viterbi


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
    #: Of the fine classes, or empty. A dot product is about the chance that two are of one part of speech.
    class_vectors: Floats
    tagger: Tagger
    #: The version, settings, seed and input that made the model.
    origin: dict[str, Any]

    def cut(self, classes: int) -> Self:
        """The same model with another number of classes, at most that of its fine classes."""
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

    def describe(self) -> list[ClassDescription]:
        """Each class's size, typical words and typical affixes."""
        return describe(self.table)

    def paths(self) -> str:
        """The tree as the `paths` file of Brown clustering: a bit string, a word and its count on each line."""
        classed = np.flatnonzero(self.fine >= 0)
        bits = paths(self.merges, np.bincount(self.fine[classed], self.counts[classed], len(self.merges) + 1))
        rows = sorted((bits[self.fine[number]], number) for number in classed.tolist())
        return "".join(f"{path}\t{unspell(self.words[number])}\t{self.counts[number]}\n" for path, number in rows)

    def class_of(self, word: str) -> int:
        """The word's class or, if it has none, the likeliest for its spelling."""
        number = self.numbers.get(self.spell([word])[0], -1)
        known = number >= 0 and self.classes[number] >= 0
        return int(self.classes[number]) if known else next(iter(self.membership(word)))

    def membership(self, word: str) -> dict[int, float]:
        """How the word's uses divide among classes, largest share first."""
        spelled = self.spell([word])
        numbers, counts = self._look_up(spelled)
        shares = self.tagger.shares(spelled, numbers, counts, _capitals([word]))[0]
        states = np.arange(len(shares))
        totals = np.bincount(self._classes_in(states, np.where(counts > 0, numbers, -1)), shares)
        return {
            int(c): float(totals[c]) for c in np.argsort(-totals, kind="stable") if totals[c] >= 0.005 * totals.max()
        }

    def similar(self, word: str, count: int = 10) -> list[tuple[str, float | None]]:
        """The nearest words, with their cosines. A rare word has no vector, and gets its fine class's commonest."""
        if (number := self.numbers.get(self.spell([word])[0])) is None:
            raise InputError(f"{word!r} is not in the corpus of this model")
        if number >= len(self.vectors):
            kin = np.flatnonzero((self.fine == self.fine[number]) & (self.fine >= 0))
            return [(self.words[other], None) for other in kin[kin != number][:count]]
        cosines = self.vectors.astype(np.float32) @ self.vectors[number].astype(np.float32)
        order = np.argsort(-cosines, kind="stable")
        return [(self.words[other], min(float(cosines[other]), 1)) for other in order[order != number][:count]]

    def tag(self, text: str) -> list[list[tuple[str, int]]]:
        """The sentences of raw text, as tokens with their classes."""
        if not isinstance(text, str):
            raise InputError("tag takes one string; use `tag_sentences` for lists of tokens")
        forms, tokens = self._tokeniser.short(text)
        tagged = list(
            zip([forms[i] for i in (tokens & FORM).tolist()], self.tagging(forms)(tokens).tolist(), strict=True)
        )
        ends = (np.flatnonzero(tokens & SENTENCE_END) + 1).tolist()
        return [tagged[start:end] for start, end in zip([0, *ends], ends, strict=False)]

    def tag_sentences(self, sentences: Iterable[Sequence[str]]) -> list[Ints]:
        """The classes of sentences that are already lists of tokens."""
        numbers: dict[str, int] = defaultdict(itertools.count().__next__)
        flat: list[int] = []
        ends = []
        for sentence in sentences:
            if isinstance(sentence, str):
                raise InputError("tag_sentences takes lists of tokens; use `tag` for raw text")
            flat += map(numbers.__getitem__, sentence)
            ends.append(len(flat))
        tokens = np.array(flat, np.uint32)
        tokens[[end - 1 for end in ends if end]] |= SENTENCE_END
        classes = self.tagging(list(numbers))(tokens)
        return [classes[start:end] for start, end in zip([0, *ends], ends, strict=False)]

    def tagging(self, forms: list[str]) -> Callable[[Ints], Ints]:
        """A function from blocks of tokens with these forms to their classes."""
        words, capitals = self.reading().spell(forms), _capitals(forms)
        # A capital says nothing at the start of a sentence, so capitalised forms get a second entry for that.
        capitalised = np.flatnonzero(capitals > 0)
        opening = np.arange(len(forms))
        opening[capitalised] = len(forms) + np.arange(len(capitalised))
        words += [words[i] for i in capitalised.tolist()]
        numbers, counts = self._look_up(words)
        candidates = self.tagger.candidates(words, numbers, counts, np.append(capitals, np.zeros_like(capitalised)))
        wordlike = np.array([form[:1].isalnum() for form in forms], bool)
        own = np.where(counts > 0, numbers, -1)

        def tag(tokens: Ints) -> Ints:
            plain = (tokens & FORM).astype(np.int64)
            entries = np.where(sentence_openers(tokens, wordlike), opening[plain], plain)
            states = viterbi(entries, tokens >= SENTENCE_END, *candidates, self.tagger.transitions)
            return self._classes_in(states, own[entries])

        return tag

    def tokenise(self, text: str) -> list[list[str]]:
        """The sentences of raw text as lists of tokens, split as the corpus was.

        Examples
        --------
        >>> model.tokenise("One dog. Two dogs!")
        [['One', 'dog', '.'], ['Two', 'dogs', '!']]
        """
        forms, tokens = self._tokeniser.short(text)
        sentences: list[list[str]] = [[]]
        for token in tokens.tolist():
            sentences[-1].append(forms[token & FORM])
            if token & SENTENCE_END:
                sentences.append([])
        return sentences[:-1]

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

    def _look_up(self, words: Sequence[str]) -> tuple[Ints, Ints]:
        numbers = np.array([self.numbers.get(word, -1) for word in words], np.int64)
        return numbers, np.where(numbers >= 0, self.counts[numbers], 0)

    @cached_property
    def _states(self) -> tuple[Ints, Ints]:
        """Each word's own state, and each state's main class."""
        count = self.tagger.lexicon.shape[1]
        states, known = relabel(self.fine, cut(self.merges, count)), self.fine >= 0
        tokens = np.bincount(
            states[known] * self.class_count + self.classes[known], self.counts[known], count * self.class_count
        )
        return np.append(states, -1), tokens.reshape(count, -1).argmax(axis=1)

    def _classes_in(self, states: Ints, numbers: Ints) -> Ints:
        """A state can hold several classes of a fine cut; a word in its own state keeps its own class."""
        own_state, main_class = self._states
        return np.where(own_state[numbers] == states, self.classes[numbers], main_class[states])


def _capitals(forms: Sequence[str]) -> Ints:
    return np.array([form[:1].isupper() - form[:1].islower() for form in forms], np.int64)
