"""From text to tokens: 32 bits each, the number of a form below three flags.

A corpus has far fewer distinct whitespace-separated *chunks* than words. So a compiled pass numbers
the chunks, and the normaliser and token pattern run once for each new one.

In running text a sentence ends at a paragraph's end, and at final punctuation that ends a line or
precedes a word that is not in lower case. A line end alone is a wrap, not a boundary.
"""

from collections.abc import Iterable, Iterator
from functools import cache

import numpy as np
import regex

from cw.corpus.interning import NEWLINE, Interner, with_room
from cw.corpus.reading import Layout, Passage, Reading
from cw.corpus.spelling import clean, plain_spaces
from cw.errors import InputError
from cw.numeric.arrays import Flags, Ints
from cw.numeric.compiled import kernel

SENTENCE_END = 1 << 31
LINE_END = 1 << 30
NO_SPACE_AFTER = 1 << 29
FORM = NO_SPACE_AFTER - 1

_LOWER, _OTHER_WORD, _STOP, _PAUSE, _MARK = range(5)
_KIND = regex.compile(r"(\p{Ll})|([\p{L}\p{N}])|([\p{Sentence_Terminal}…])|([,;:])|(.)", regex.DOTALL)
_LOOKBACK = 16  # the most tokens between final punctuation and the word that confirms it


class _Chunks:
    """The tokens of chunk i are tokens[starts[i] : starts[i + 1]]."""

    def __init__(self) -> None:
        self.interner = Interner()
        self.starts: Ints = np.zeros(1, np.int64)
        self.tokens: Ints = np.empty(0, np.uint32)


class Tokeniser:
    def __init__(self, reading: Reading) -> None:
        self.forms = Interner()
        self._limit = reading.max_token_length
        self._pattern = _compile(reading.token_pattern)
        self._kinds: Ints = np.empty(0, np.uint8)
        self._raw, self._ready = _Chunks(), _Chunks()

    def tokenise(self, passages: Iterable[Passage], name: str) -> Iterator[Ints]:
        """The tokens of one document, in blocks."""
        held: Ints = np.empty(0, np.uint32)  # what follows may yet flag these
        stop, newlines = -1, 0
        for text, layout in self._whole_chunks(passages, name):
            chunks = self._ready if layout is Layout.TOKENS else self._raw
            known = chunks.interner.count
            numbers = chunks.interner.intern(text)
            self._check_length(chunks.interner.longest(known), name)
            self._learn(chunks, known)
            running = layout is Layout.RUNNING
            tokens, stop, newlines = _expand(
                numbers, chunks.starts, chunks.tokens, self._kinds, running, held, stop, newlines
            )
            done = max(len(tokens) - _LOOKBACK, 0)
            held, stop = tokens[done:].copy(), stop - done
            yield tokens[:done]
        held[-1:] |= np.uint32(SENTENCE_END | LINE_END)
        yield held

    def _whole_chunks(self, passages: Iterable[Passage], name: str) -> Iterator[tuple[bytes, Layout]]:
        rest, layout = b"", Layout.RUNNING
        for text, layout in passages:
            data = rest + plain_spaces(text).encode(errors="replace")
            end = max(map(data.rfind, (b" ", b"\n", b"\t"))) + 1
            rest = data[end:]
            self._check_length(len(rest), name)
            yield data[:end], layout
        if rest:
            yield rest, layout

    def _check_length(self, length: int, name: str) -> None:
        if length > self._limit:
            raise InputError(
                f"{name} has more than {self._limit:,} bytes without a space; "
                "if that is really text, raise `max_token_length`"
            )

    def _learn(self, chunks: _Chunks, known: int) -> None:
        """Split the chunks from number `known` on into forms."""
        text = clean(chunks.interner.lines(known).decode())
        if chunks is self._raw:
            text = " ".join(self._pattern.findall(text))
        old_forms = self.forms.count
        numbers = self.forms.intern(text.encode())
        ends = numbers == NEWLINE
        first = chunks.starts[known]
        tokens = (numbers[:-1].astype(np.uint32) | np.uint32(NO_SPACE_AFTER) * ~ends[1:])[~ends[:-1]]
        chunks.tokens = with_room(chunks.tokens, first + len(tokens))
        chunks.tokens[first : first + len(tokens)] = tokens
        chunks.starts = with_room(chunks.starts, chunks.interner.count + 1)
        chunks.starts[known + 1 : chunks.interner.count + 1] = first + np.cumsum(~ends)[ends]

        initials, which = np.unique(initial_letters(self.forms.lines(old_forms)), return_inverse=True)
        self._kinds = with_room(self._kinds, self.forms.count)
        self._kinds[old_forms : self.forms.count] = np.array([_kind(chr(c)) for c in initials.tolist()])[which]


def initial_letters(lines: bytes) -> Ints:
    """The code point that each line starts with."""
    points = np.frombuffer(("\n" + lines.decode()).encode("utf-32-le"), np.uint32)
    return np.compress(points[:-1] == ord("\n"), points[1:])


def _compile(token_pattern: str) -> "regex.Pattern[str]":
    try:
        pattern = regex.compile(rf"\n|(?:{token_pattern})")
    except regex.error as error:
        raise InputError(f"`token_pattern` is not a regular expression: {error.msg}") from error
    if pattern.groups:
        raise InputError("`token_pattern` must not capture: write (?:...) for (...)")
    return pattern


@cache
def _kind(initial: str) -> int:
    return next(kind for kind, found in enumerate(_KIND.findall(initial)[0]) if found)


@kernel
def _expand(
    chunks: Ints, starts: Ints, pieces: Ints, kinds: Ints, running: bool, held: Ints, stop: int, newlines: int
) -> tuple[Ints, int, int]:
    """Append the chunks' tokens to `held`, and flag the ends of lines and sentences.

    `stop` is the position of final punctuation that awaits the next word, or negative; `newlines`
    counts the line ends since the last token. Both are returned for the next block.
    """
    size = len(held)
    for chunk in chunks:
        if chunk != NEWLINE:
            size += starts[chunk + 1] - starts[chunk]
    tokens = np.empty(size, np.uint32)
    for at in range(len(held)):
        tokens[at] = held[at]

    at = len(held)
    for chunk in chunks:
        if chunk == NEWLINE:
            newlines += 1
            if at:
                tokens[at - 1] |= LINE_END
                if not running or newlines > 1 or stop == at - 1:
                    tokens[at - 1] |= SENTENCE_END
                    stop = -1
            continue
        for piece in range(starts[chunk], starts[chunk + 1]):
            tokens[at] = pieces[piece]
            kind = kinds[pieces[piece] & FORM]
            if kind == _STOP and running:
                stop = at
            elif stop >= 0:
                attached = tokens[stop] & NO_SPACE_AFTER
                if kind == _MARK and attached:  # a closing quote or bracket
                    stop = at
                elif kind != _MARK:
                    if kind == _OTHER_WORD and not attached and at - stop <= _LOOKBACK:
                        tokens[stop] |= SENTENCE_END
                    stop = -1
            at += 1
            newlines = 0
    return tokens, stop, newlines


@kernel
def sentence_openers(tokens: Ints, wordlike: Flags) -> Flags:
    """Each sentence's first word, and any punctuation before it. `wordlike` flags the forms that are words."""
    opening = np.empty(len(tokens), np.bool_)
    waiting = True
    for at in range(len(tokens)):
        opening[at] = waiting
        waiting = (tokens[at] >= SENTENCE_END) | (waiting & ~wordlike[tokens[at] & FORM])
    return opening
