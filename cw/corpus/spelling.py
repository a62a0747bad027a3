"""Normalisation. A *form* is a token as written; its *word* is in lower case, with punctuation named."""

import re
import unicodedata
from collections.abc import Iterable
from functools import cache
from typing import TYPE_CHECKING

from cw.corpus.passages import as_form

if TYPE_CHECKING:
    import regex

LINE_END = "[crlf]"
_NAMES = {
    ",": "comma", ".": "period", ":": "colon", ";": "semicolon", "!": "exclamation", "?": "question",
    "-": "hyphen", "–": "endash", "—": "emdash", "…": "ellipsis", "'": "apostrophe", '"': "quote",
    "(": "lparen", ")": "rparen", "[": "lbracket", "]": "rbracket", "{": "lbrace", "}": "rbrace",
    "<": "less", ">": "greater", "=": "equals", "+": "plus", "*": "asterisk", "/": "slash",
    "\\": "backslash", "|": "bar", "&": "ampersand", "%": "percent", "$": "dollar", "#": "hash",
    "@": "at", "_": "underscore", "^": "caret", "~": "tilde", "`": "backtick",
}  # fmt: skip
_SYMBOLS = {mark: f"[{name}]" for mark, name in _NAMES.items()} | {"...": "[ellipsis]", "--": "[emdash]"}
_MARKS = {f"[{name}]": mark for mark, name in _NAMES.items()} | {LINE_END: "¶"}

_SPACES = "\x85\xa0\u1680\u2028\u2029\u202f\u205f\u3000" + "".join(map(chr, range(0x2000, 0x200B)))
#: Persian, Sinhala and many others are spelt with the zero-width joiners, and Mongolian with its vowel separator.
JOINERS = "\u200c\u200d\u180e"
_LEADING_JOINERS = re.compile(rf"[{JOINERS}](?<!\S.)[{JOINERS}]*")
_JOINERS_IN_WORD = re.compile("(.)([\u200c\u200d]+)")
_NEEDS_SYMBOL = re.compile(r"\n((?:[!-/:-@\[-`{-~–—…]|\.\.\.|--)(?=\n)|\[[^\n]*\](?=\n))")


def plain_spaces(text: str) -> str:
    """No-break and other special spaces become ordinary ones."""
    for space in "" if text.isascii() else _SPACES:
        text = text.replace(space, " ")
    return text


@cache
def _invisible(joiners: bool) -> "regex.Pattern[str]":
    import regex  # slow to import, and `cw --help` imports this module

    kept = r"\t-\r" + (JOINERS if joiners else "")
    return regex.compile(rf"(?V1)[[\p{{Cc}}\p{{Cf}}]--[{kept}]]+")


def clean(text: str, joiners: bool = True) -> str:
    """Composed letters (NFC), and no soft hyphens, direction marks or control characters."""
    if not text.replace("\n", "").isprintable():
        text = _invisible(joiners).sub("", text)
        if any(joiner in text for joiner in JOINERS):
            text = _LEADING_JOINERS.sub("", text)
    return unicodedata.normalize("NFC", text)


def spell_lines(forms: str, dotless_i: bool = False) -> str:
    """The words of clean forms, each on a line. One call for all is much faster than one for each."""
    if dotless_i:
        forms = forms.replace("I", "ı")
    if "\u200c" in forms or "\u200d" in forms:
        forms = _JOINERS_IN_WORD.sub(_without_idle_joiners, forms)
    lowered = "\n" + forms.replace("İ", "i").lower().replace("’", "'")
    return _NEEDS_SYMBOL.sub(_symbol, lowered)[1:]


def _without_idle_joiners(found: re.Match[str]) -> str:
    """A non-joiner changes nothing at a word's end, nor does either joiner after a letter that has capitals."""
    letter, joiners = found.groups()
    if letter.lower() != letter.upper():
        return letter
    return letter + (joiners.rstrip("\u200c") if found.string.startswith("\n", found.end()) else joiners)


def _symbol(line: re.Match[str]) -> str:
    """A token that looks like a symbol gets a second pair of brackets, so the two never mix."""
    return "\n" + _SYMBOLS.get(line[1], f"[{line[1]}]")


def spell(tokens: Iterable[str], *, dotless_i: bool = False, joiners: bool = True) -> list[str]:
    """The word of each token. `Reading.spell` knows the options that a corpus needs."""
    forms = "".join([f"{as_form(token)}\n" for token in tokens])
    return spell_lines(clean(forms, joiners), dotless_i).split("\n")[:-1]


def spell_listed(entries: Iterable[str], *, dotless_i: bool = False, joiners: bool = True) -> list[str]:
    """The words of a list or lexicon, which may write a comma as `,` or as `[comma]`."""
    entries = list(entries)
    spelled = zip(entries, spell(entries, dotless_i=dotless_i, joiners=joiners), strict=True)
    return [entry if entry in _MARKS or entry.startswith("[[") else word for entry, word in spelled]


def unspell(word: str) -> str:
    """A word as running text has it: `,` for `[comma]`."""
    return _MARKS.get(word, word[1:-1]) if word.startswith("[") and word.endswith("]") else word


def is_punctuation(word: str) -> bool:
    return not word.isalpha() and not any(map(str.isalnum, unspell(word)))
