"""From chunks to forms. This runs once for each distinct chunk, on many of them at a time, each on a line."""

from collections.abc import Callable

import numpy as np
import regex

from cw.corpus.chunks import BY_LINE, BY_RULE
from cw.corpus.passages import BROKEN, HYPHENS, TOKEN_END, TOKEN_START
from cw.corpus.patterns import FIRST_RULES, token_pattern
from cw.corpus.reading import Reading
from cw.corpus.spelling import clean
from cw.errors import InputError

#: The letters of scripts that are written without spaces between words.
IDEOGRAPHIC = r"\p{Han}\p{Hiragana}\p{Katakana}"
SOUTH_EAST_ASIAN = r"\p{Line_Break=Complex_Context}"

_UNSPACED = rf"[{IDEOGRAPHIC}{SOUTH_EAST_ASIAN}\p{{Tibetan}}\p{{Javanese}}\p{{Balinese}}]"
_ZERO_WIDTH_SPACE = regex.compile(rf"\u200b(?:(?<={_UNSPACED}.)|(?={_UNSPACED}))")
_MARKED_TOKEN = rf"{TOKEN_START}[^{TOKEN_START} \n]*+"
_MARKED = rf"{_MARKED_TOKEN}(?:\n{_MARKED_TOKEN})*+"  # a run of lines in one match
_LETTERS = r"[\p{L}\p{M}]++"
_HYPHENATED_WORD = regex.compile(rf"(?<![\p{{L}}\p{{M}}-]){_LETTERS}(?:-{_LETTERS})++")
_BREAK = regex.compile(rf"[{regex.escape(HYPHENS)}]?{BROKEN}")
_BROKEN_WORD = regex.compile(rf"{_LETTERS}(?:(?:{_BREAK.pattern}|-){_LETTERS})*+")
_CAPITAL_AFTER_BREAK = regex.compile(rf"(?<=\p{{Ll}}-){BROKEN}(?=\p{{Lu}})")  # Anglo-Saxon

# Nine chunks in ten are letters with perhaps one of these at the end, and any built-in rules split them alike. With a
# space put before the mark, one match takes a whole run of such lines, which is several times faster.
_COMMON_ENDS = ",.;:!?"
_PLAIN_LINES = rf"(?<=\n)(?:\p{{L}}++(?: [{_COMMON_ENDS}])?\n)++"
_MANY_CHARACTERS = 2000


class Splitter:
    def __init__(self, reading: Reading) -> None:
        self._reading = reading
        self._built_in = reading.token_pattern in ("", FIRST_RULES)
        kinds = [_PLAIN_LINES] * self._built_in + [rf"\n|{_MARKED}", token_pattern(reading)]
        try:
            self._pattern = regex.compile("|".join(f"(?:{kind})" for kind in kinds))
        except regex.error as error:
            raise InputError(f"`token_pattern` is not a regular expression: {error.msg}") from error
        if self._pattern.groups:
            raise InputError("`token_pattern` must not capture: write (?:...) for (...)")

    def split(self, chunks: str, is_hyphenated: Callable[[str], bool]) -> str:
        """The same lines with spaces between their forms. `is_hyphenated` says if the corpus writes a word so."""
        text = normalised(chunks, self._reading)
        if BROKEN in text:
            text = "\n".join(_mended(line, is_hyphenated) if BROKEN in line else line for line in text.split("\n"))
        has_marks = TOKEN_START in text
        if self._built_in and not has_marks and len(text) > _MANY_CHARACTERS:
            text = _with_ends_apart(text)
        text = " ".join(self._pattern.findall(text.replace(TOKEN_END, " ")))
        return text.replace(TOKEN_START, "") if has_marks else text


def normalised(chunks: str, reading: Reading) -> str:
    chunks = chunks.replace(BY_RULE, "").replace(BY_LINE, "")
    if reading.rules > 1 and "\u200b" in chunks:
        chunks = _ZERO_WIDTH_SPACE.sub(" ", chunks)
    return clean(chunks, joiners=reading.rules > 1)


def _with_ends_apart(text: str) -> str:
    data = np.frombuffer(text.encode(), np.uint8)
    last = np.flatnonzero(data == ord("\n")) - 1
    is_common = np.isin(data[last], list(_COMMON_ENDS.encode()))
    is_in_run = (data[last] == ord(".")) & (data[last - 1] == ord("."))
    return np.insert(data, last[is_common & ~is_in_run], ord(" ")).tobytes().decode()


def _mended(chunk: str, is_hyphenated: Callable[[str], bool]) -> str:
    def mend(word: regex.Match[str]) -> str:
        with_hyphen: str = word[0].replace(BROKEN, "")
        if BROKEN in word[0] and "-" in with_hyphen and is_hyphenated(with_hyphen):
            return with_hyphen
        return str(_BREAK.sub("", word[0]))

    return str(_BROKEN_WORD.sub(mend, _CAPITAL_AFTER_BREAK.sub("", chunk))).replace(BROKEN, "")


def hyphenated_words(chunks: str, reading: Reading) -> set[str]:
    """The words that these chunks write with a hyphen inside a line."""
    with_hyphen = "\n".join(chunk for chunk in chunks.split("\n") if "-" in chunk and BROKEN not in chunk)
    return set(reading.spell(_HYPHENATED_WORD.findall(normalised(with_hyphen, reading))))
