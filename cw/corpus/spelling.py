"""Normalisation. A *form* is a token as written; its *word* is in lower case, with punctuation named."""

import unicodedata
from collections.abc import Iterable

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
_INVISIBLE = regex.compile(r"[\p{Cf}\x00-\x08\x0e-\x1f\x7f-\x9f]+")
_NEEDS_SYMBOL = regex.compile(r"\n((?:[!-/:-@\[-`{-~–—…]|\.\.\.|--)(?=\n)|\[[^\n]*\](?=\n))")
_ALPHANUMERIC = regex.compile(r"[\p{L}\p{N}]")


def plain_spaces(text: str) -> str:
    """No-break and other special spaces become ordinary ones."""
    for space in _SPACES:
        text = text.replace(space, " ")
    return text


def clean(text: str) -> str:
    """Composed letters (NFC), and no soft hyphens, zero-width spaces or control characters."""
    return unicodedata.normalize("NFC", _INVISIBLE.sub("", text))


def as_form(token: str) -> str:
    """A token that the input marks as one stays one, even with a space in it."""
    return "_".join(token.split())


def spell_lines(forms: str) -> str:
    """The words of clean forms, each on a line. One call for all is much faster than one for each."""
    lowered = "\n" + forms.replace("İ", "i").lower().replace("’", "'")
    # A token that looks like a symbol gets a second pair of brackets, so the two never mix.
    return str(_NEEDS_SYMBOL.sub(lambda m: "\n" + _SYMBOLS.get(m[1], f"[{m[1]}]"), lowered)[1:])


def spell(tokens: Iterable[str]) -> list[str]:
    """The word of each token."""
    return spell_lines(clean("".join(f"{as_form(token)}\n" for token in tokens))).split("\n")[:-1]


def spell_listed(entries: Iterable[str]) -> list[str]:
    """The words of a list or lexicon, which may write a comma as `,` or as `[comma]`."""
    entries = list(entries)
    spelled = zip(entries, spell(entries), strict=True)
    return [entry if entry in _MARKS or entry.startswith("[[") else word for entry, word in spelled]


def unspell(word: str) -> str:
    """A word as running text has it: `,` for `[comma]`."""
    return _MARKS.get(word, word[1:-1]) if word.startswith("[") and word.endswith("]") else word


def is_punctuation(word: str) -> bool:
    return not word.isalpha() and _ALPHANUMERIC.search(unspell(word)) is None
