"""From the forms of sentences to their best states, for any tagger that can score a form.

All that decoding needs of a form is two *entries*: one for inside a sentence, and one for its start, where a capital
says nothing. Entries are cached as bytes, so a short call costs little more than joining those of its tokens.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain, islice
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from cw.corpus.spelling import unspell
from cw.corpus.tokens import FORM, SENTENCE_END, sentence_openers
from cw.errors import InputError
from cw.numeric.arrays import Flags, Floats, Ints
from cw.numeric.compiled import kernel
from cw.numeric.parallel import spans
from cw.tagging.viterbi import viterbi

CANDIDATES = 4
MOST_CACHED_FORMS = 300_000
#: The cache starts with these, since a form is scored several times faster among many than alone.
COMMON_WORDS = 40_000
BATCH_SENTENCES = 1024
_BLOCK_FORMS = 8192

#: The best states, padded with -1, with their scores; the number of the form's word; and whether it is no punctuation.
_ENTRY = np.dtype([("states", "i2", CANDIDATES), ("scores", "f4", CANDIDATES), ("word", "i4"), ("wordlike", "?")], True)
_FORM_BYTES = np.dtype((np.void, 2 * _ENTRY.itemsize))

Entries: TypeAlias = NDArray[np.void]
#: From forms and their cases (see `case_of`) to forms x states of log weights, and to the numbers of their words.
Scorer: TypeAlias = Callable[[list[str], list[int]], tuple[Floats, Ints]]


class Path(NamedTuple):
    """For each token, its best state and the number of its word."""

    states: Ints
    words: Ints


class Decoder:
    def __init__(self, scorer: Scorer, transitions: Floats, words: Iterable[str]) -> None:
        """`transitions` are as for `viterbi`. `words` are the corpus's, the commonest first."""
        self._scorer, self._transitions, self._words = scorer, transitions, words
        self._cache: dict[str, bytes] = {}

    def of_sentences(self, sentences: Sequence[Sequence[str]]) -> Path:
        forms, lengths = flattened(sentences)
        return self.of_tokens(self.cached_entries(forms), numbered_tokens(lengths))

    def of_tokens(self, entries: Entries, tokens: Ints) -> Path:
        """`entries` are those of the forms that the tokens number."""
        chosen, ends = _chosen_entries(tokens, sentence_openers(tokens, entries["wordlike"][::2]))
        return Path(
            viterbi(chosen, ends, entries["states"], entries["scores"], self._transitions), entries["word"][chosen]
        )

    def cached_entries(self, forms: list[str]) -> Entries:
        cache = self._cache
        if not 0 < len(cache) <= MOST_CACHED_FORMS:
            common = [*map(unspell, islice(self._words, COMMON_WORDS))]
            cache = self._cache = dict(self._packed(common))  # a new one, since another thread may be reading the old
        if new := list({form for form in forms if form not in cache}):
            if odd := [form for form in new if not isinstance(form, str)]:
                raise InputError(f"a token must be a string, not {odd[0]!r}")
            cache.update(self._packed(new))
        return np.frombuffer(bytearray().join(map(cache.__getitem__, forms)), _ENTRY)

    def _packed(self, forms: list[str]) -> Iterator[tuple[str, bytes]]:
        return zip(forms, self.entries(forms).view(_FORM_BYTES).tolist(), strict=True)

    def entries(self, forms: list[str]) -> Entries:
        if len(forms) > _BLOCK_FORMS:
            return np.concatenate(
                [self.entries(forms[block]) for block in spans(len(forms), _BLOCK_FORMS)], dtype=_ENTRY
            )
        cases = [*map(case_of, forms)]
        capitalised = [form for form, case in zip(forms, cases, strict=True) if case > 0]
        scores, words = self._scorer(forms + capitalised, cases + [0] * len(capitalised))
        wordlike = [form[:1].isalnum() for form in forms]
        entries = np.zeros(2 * len(forms), _ENTRY)
        _fill(entries, scores, words, np.array(cases, np.int64), np.array(wordlike, bool))
        return entries


def case_of(form: str) -> int:
    """1 for a capital initial, -1 for a small one, and otherwise 0."""
    initial = form[:1]
    return initial.isupper() - initial.islower()


def batches(sentences: Iterable[Iterable[str]]) -> Iterator[list[list[str]]]:
    remaining = iter(sentences)
    while batch := [*map(_listed, islice(remaining, BATCH_SENTENCES))]:
        yield batch


def _listed(sentence: Iterable[str]) -> list[str]:
    if isinstance(sentence, str) or not hasattr(sentence, "__iter__"):
        raise InputError("sentences must be lists of tokens; `tokenise` makes them from raw text, and `tag` takes it")
    return list(sentence)


def flattened(sentences: Sequence[Sequence[str]]) -> tuple[list[str], Ints]:
    """All their forms, and their lengths."""
    return [*chain.from_iterable(sentences)], np.array([*map(len, sentences)], np.int64)


@kernel
def numbered_tokens(lengths: Ints) -> Ints:
    """Sentences of these lengths, in which each token is a form of its own."""
    tokens, end = np.arange(lengths.sum(), dtype=np.uint32), 0
    for length in lengths:
        end += length
        if length:
            tokens[end - 1] |= SENTENCE_END
    return tokens


@kernel
def _chosen_entries(tokens: Ints, openers: Flags) -> tuple[Ints, Flags]:
    """Each token's entry, and whether it ends a sentence."""
    chosen, ends = np.empty(len(tokens), np.int64), np.empty(len(tokens), np.bool_)
    for at, token in enumerate(tokens):
        chosen[at], ends[at] = 2 * (token & FORM) + openers[at], token >= SENTENCE_END
    return chosen, ends


@kernel
def _fill(entries: Entries, scores: Floats, words: Ints, cases: Ints, wordlike: Flags) -> None:
    """`scores` has a row for each form, and then one for each capitalised form as the start of a sentence."""
    opening_row = len(cases)
    for at in range(len(entries)):
        row = form = at // 2
        if at % 2 and cases[form] > 0:
            row, opening_row = opening_row, opening_row + 1
        entries[at]["word"], entries[at]["wordlike"] = words[form], wordlike[form]
        states, best = entries[at]["states"], entries[at]["scores"]
        for place in range(CANDIDATES):
            states[place], best[place] = -1, -np.inf
        for state, score in enumerate(scores[row]):
            place = CANDIDATES - 1
            if score > best[place]:
                while place and score > best[place - 1]:
                    states[place], best[place] = states[place - 1], best[place - 1]
                    place -= 1
                states[place], best[place] = state, score
