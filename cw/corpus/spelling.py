"""Normalisation. A *form* is a token as written; its *word* is in lower case, with punctuation named."""

import re
import unicodedata
from collections.abc import Iterable

import regex

from cw.corpus.passages import as_form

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
_INVISIBLE = r"\p{Cf}\x00-\x08\x0e-\x1f\x7f-\x9f"
#: Persian, Sinhala and many others are spelt with the zero-width joiners, and Mongolian with its vowel separator.
JOINERS = "\u200c\u200d\u180e"
_ALL_INVISIBLE = regex.compile(rf"[{_INVISIBLE}]+")
_INVISIBLE_BUT_JOINERS = regex.compile(rf"(?V1)[[{_INVISIBLE}]--[{JOINERS}]]+")
_LEADING_JOINERS = regex.compile(rf"[{JOINERS}](?<!\S.)[{JOINERS}]*")
#: A non-joiner changes nothing at a word's end, nor does either joiner after a letter that never joins.
_IDLE_JOINERS = regex.compile(r"(?<=\p{LC})[\u200c\u200d]+|(?<!\u200c)\u200c++(?=\n)")
_NEEDS_SYMBOL = re.compile(r"\n((?:[!-/:-@\[-`{-~–—…]|\.\.\.|--)(?=\n)|\[[^\n]*\](?=\n))")
_ALPHANUMERIC = regex.compile(r"[\p{L}\p{N}]")


def plain_spaces(text: str) -> str:
    """No-break and other special spaces become ordinary ones."""
    for space in "" if text.isascii() else _SPACES:
        text = text.replace(space, " ")
    return text


def clean(text: str, joiners: bool = True) -> str:
    """Composed letters (NFC), and no soft hyphens, direction marks or control characters."""
    if not text.replace("\n", "").isprintable():
        text = (_INVISIBLE_BUT_JOINERS if joiners else _ALL_INVISIBLE).sub("", text)
        if any(joiner in text for joiner in JOINERS):
            text = _LEADING_JOINERS.sub("", text)
    return unicodedata.normalize("NFC", text)


def spell_lines(forms: str, dotless_i: bool = False) -> str:
    """The words of clean forms, each on a line. One call for all is much faster than one for each."""
    if dotless_i:
        forms = forms.replace("I", "ı")
    if "\u200c" in forms or "\u200d" in forms:
        forms = _IDLE_JOINERS.sub("", forms)
    lowered = "\n" + forms.replace("İ", "i").lower().replace("’", "'")
    return _NEEDS_SYMBOL.sub(_symbol, lowered)[1:]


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
    return not word.isalpha() and _ALPHANUMERIC.search(unspell(word)) is None
