"""The tagger's states, as the classes of one cut of the tree."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from cw.corpus.reading import Reading
from cw.methods.tree import cut
from cw.numeric.arrays import Floats, Ints
from cw.numeric.compiled import kernel
from cw.numeric.labels import relabel
from cw.tagging.decoder import Decoder, Entries, batches, case_of
from cw.tagging.tagger import Tagger, log_weights


@dataclass(frozen=True, eq=False)
class ClassTagger:
    tagger: Tagger
    reading: Reading
    numbers: Mapping[str, int]
    #: Of each word.
    counts: Ints
    fine: Ints
    classes: Ints
    merges: Ints

    @cached_property
    def decoder(self) -> Decoder:
        return Decoder(self._scores, self.tagger.transitions, self.numbers)

    def of_sentences(self, sentences: Iterable[Sequence[str]]) -> list[Ints]:
        found = []
        for batch in batches(sentences):
            classes, start = _classes(*self.decoder.of_sentences(batch), *self._tables), 0
            for sentence in batch:
                found.append(classes[start : start + len(sentence)])
                start += len(sentence)
        return found

    def of_tokens(self, entries: Entries, tokens: Ints) -> Ints:
        return _classes(*self.decoder.of_tokens(entries, tokens), *self._tables)

    def membership(self, form: str) -> Floats:
        """How the form's uses divide among the classes."""
        (shares,), number = self._shares(self.reading.spell_listed([form]), [case_of(form)])
        states = np.arange(len(shares), dtype=np.int32)
        return np.bincount(_classes(states, number.repeat(len(states)), *self._tables), shares).astype(float)

    def _shares(self, words: list[str], cases: list[int]) -> tuple[Floats, Ints]:
        number_of = self.numbers.get
        numbers = np.array([number_of(word, -1) for word in words], np.int32)
        return self.tagger.shares(words, cases, numbers, self.counts), numbers

    def _scores(self, forms: list[str], cases: list[int]) -> tuple[Floats, Ints]:
        shares, numbers = self._shares(self.reading.spell(forms), cases)
        return log_weights(shares), numbers

    @cached_property
    def _tables(self) -> tuple[Ints, Ints, Ints]:
        """Each word's own state and class, and each state's main class."""
        state_count, known = self.tagger.lexicon.shape[1], self.fine >= 0
        states = relabel(self.fine, cut(self.merges, state_count))
        tokens = np.zeros((state_count, self.classes.max() + 1))
        np.add.at(tokens, (states[known], self.classes[known]), self.counts[known].astype(float))
        return states, self.classes, tokens.argmax(axis=1)


@kernel
def _classes(states: Ints, words: Ints, own_states: Ints, own_classes: Ints, main_classes: Ints) -> Ints:
    """A state can hold several classes of a fine cut; a word in its own state keeps its own class."""
    classes = np.empty(len(states), np.int64)
    for at in range(len(states)):
        is_own = words[at] >= 0 and own_states[words[at]] == states[at]
        classes[at] = own_classes[words[at]] if is_own else main_classes[states[at]]
    return classes
