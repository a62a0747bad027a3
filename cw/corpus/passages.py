"""What every format yields: passages of text, which may carry marks that say where tokens are."""

import re
from collections.abc import Iterable, Iterator
from enum import Enum, auto
from typing import NamedTuple

# The marks are noncharacters, which Unicode sets aside for a program's own use.
#: What stands between these two is one token. A space or the next TOKEN_START ends it too.
TOKEN_START, TOKEN_END = "\ufdd0", "\ufdd1"
#: Stands for the line end in a word that is hyphenated there: `gar-` BROKEN `den`.
BROKEN = "\ufdd2"

#: What a broken word's first half may end with: hyphens, the soft hyphen, and the signs that scanners write for them.
HYPHENS = "-\u2010\xad¬⸗"
PASSAGE_LENGTH = 1 << 20


class Layout(Enum):
    RUNNING = auto()  # sentence ends are found by rule; an empty line ends a paragraph
    SENTENCES = auto()  # a sentence a line
    TOKENS = auto()  # a sentence a line, with spaces between its tokens


class Passage(NamedTuple):
    """A block of a document. It may end anywhere, even inside a word."""

    text: str
    layout: Layout


def batched(texts: Iterable[str], layout: Layout) -> Iterator[Passage]:
    """Short texts, gathered into passages that are worth a call of compiled code."""
    batch: list[str] = []
    length = 0
    for text in texts:
        batch.append(text)
        length += len(text)
        if length >= PASSAGE_LENGTH:
            yield Passage("".join(batch), layout)
            batch, length = [], 0
    yield Passage("".join(batch), layout)


def paragraph(text: str) -> str:
    """A string as running text that no sentence runs on from."""
    return (re.sub(r"\r\n?", "\n", text) if "\r" in text else text) + "\n\n"


def token_line(tokens: Iterable[str]) -> str:
    """A sentence in the layout TOKENS."""
    return " ".join(map(as_form, tokens)) + "\n"


def as_form(token: str) -> str:
    """A token that the input marks as one stays one, even with a space in it."""
    return "_".join(token.split())


def without_marks(text: str) -> str:
    return text.replace(TOKEN_START, "").replace(TOKEN_END, "").replace(BROKEN, "")
