"""How a corpus is read: the settings, and what every reader yields."""

from dataclasses import dataclass
from enum import Enum, auto
from typing import Literal, NamedTuple, get_args

from cw.errors import InputError

Format = Literal["auto", "text", "lines", "tokenised", "tei", "conllu", "vertical", "leipzig", "jsonl", "wiki"]

_LETTERS = r"\p{L}[\p{L}\p{M}]*"
_WORD = rf"{_LETTERS}(?:(?:-|(?<!\p{{Latin}})['’]){_LETTERS})*"
_APOSTROPHE = r"(?<=\p{Latin})['’]"
#: Words (with inner hyphens), numbers, runs of full stops or hyphens, and single other characters.
#: In the Latin script an apostrophe marks elision before a vowel (l' + homme), and otherwise a clitic (John + 's).
TOKEN_PATTERN = rf"(?:{_APOSTROPHE})?{_WORD}(?:{_APOSTROPHE}(?=(?i:[aeiouyhà-æè-ïò-öœ])))?|\d+(?:[.,:]\d+)*|\.+|-+|\S"


@dataclass(frozen=True, kw_only=True)
class Reading:
    format: Format = "auto"
    encoding: str = "utf-8"
    token_pattern: str = TOKEN_PATTERN
    #: The key of the text in JSON Lines.
    text_field: str = "text"
    #: The most bytes without a space or line end between them.
    max_token_length: int = 100_000
    #: How many times its size a compressed file may unpack to, once it has passed 256 MB.
    max_expansion: int = 500

    def __post_init__(self) -> None:
        if self.format not in get_args(Format):
            raise InputError(f"format must be one of {', '.join(get_args(Format))}, not {self.format!r}")


class Layout(Enum):
    RUNNING = auto()  # sentence ends are found by rule; an empty line ends a paragraph
    SENTENCES = auto()  # a sentence a line
    TOKENS = auto()  # a sentence a line, with spaces between its tokens


class Passage(NamedTuple):
    """A block of a document. It may end anywhere, even inside a word."""

    text: str
    layout: Layout
