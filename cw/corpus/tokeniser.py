"""The second step of reading: each distinct chunk is split once, and the stream of chunks becomes one of tokens."""

from collections.abc import Container, Iterable, Iterator
from typing import NamedTuple

import numpy as np

from cw.corpus.boundaries import LOOKBACK, START, Kinds, expand, flag_ends
from cw.corpus.chunks import check_length, spaced_string
from cw.corpus.conventions import check_spacing
from cw.corpus.interning import NEWLINE, Interner
from cw.corpus.passages import paragraph
from cw.corpus.reading import Reading
from cw.corpus.splitting import Splitter, hyphenated_words
from cw.corpus.strings import Strings
from cw.numeric.arrays import Ints
from cw.numeric.parallel import in_parallel

BATCH_CHUNKS = 1 << 16
_NO_TOKENS: Ints = np.empty(0, np.uint32)


class Split(NamedTuple):
    """The forms of all distinct chunks."""

    forms: Strings
    #: Each chunk's forms by number, followed by NEWLINE, and where each chunk's start.
    numbers: Ints
    starts: Ints
    kinds: Ints

    def tokens(self, blocks: Iterable[Ints]) -> Iterator[Ints]:
        held, state = _NO_TOKENS, START
        for expanded in in_parallel(lambda chunks: expand(chunks, self.starts, self.numbers), blocks):
            tokens, (stop, sure, newlines, by_rule) = flag_ends(expanded, self.kinds, held, state)
            done = max(len(tokens) - LOOKBACK, 0)  # what follows may yet flag the others
            held, state = tokens[done:].copy(), (stop - done, sure, newlines, by_rule)
            yield tokens[:done]
        yield held


class Tokeniser:
    """Splits text by settings in which nothing is left to learn. It keeps nothing of a text, so threads can share it.

    `known_words` are those of a model's corpus, which tell whether a word that a line end breaks has a hyphen.
    """

    def __init__(self, reading: Reading, known_words: Container[str] = ()) -> None:
        self._reading, self._known_words = reading, known_words
        self._splitter, self._kinds = Splitter(reading), Kinds(reading)

    def split(self, chunks: Strings) -> Split:
        forms, numbers, kinds = Interner(), [], []
        hyphenated: set[str] | None = None  # few texts break a word, so this is found on demand

        def is_hyphenated(written: str) -> bool:
            nonlocal hyphenated
            if hyphenated is None:
                hyphenated = {word for batch in _batches(chunks) for word in hyphenated_words(batch, self._reading)}
            (word,) = self._reading.spell([written])
            return word in hyphenated or word in self._known_words

        for batch in _batches(chunks):
            known = forms.count
            numbers.append(forms.intern(self._splitter.split(batch, is_hyphenated).encode()).copy())
            kinds.append(self._kinds.of(forms.decoded(known)))
        joined = np.concatenate([_BEFORE_FIRST, *numbers])
        return Split(forms, joined[1:], (joined == NEWLINE).nonzero()[0], np.frombuffer(b"".join(kinds), np.uint8))

    def short(self, text: str) -> tuple[list[str], Ints]:
        """The forms and tokens of running text that fits in memory."""
        data, chunks = spaced_string(paragraph(text), self._reading), Interner()
        stream = chunks.intern(data)
        if len(data) > self._reading.max_token_length:
            check_length(chunks.longest(), "the text", self._reading)
        check_spacing(text, self._reading)
        split = self.split(chunks)
        tokens, _ = flag_ends(expand(stream, split.starts, split.numbers), split.kinds, _NO_TOKENS, START)
        return split.forms.decoded(), tokens


_BEFORE_FIRST: Ints = np.array([NEWLINE], np.int32)


def _batches(chunks: Strings) -> Iterator[str]:
    for first in range(0, chunks.count, BATCH_CHUNKS):
        yield chunks.lines(first, first + BATCH_CHUNKS).decode()
