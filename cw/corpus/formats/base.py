"""What a format consists of, and what it is recognised by."""

import html
import html.entities
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from pathlib import PurePosixPath

from cw.corpus.documents import Document
from cw.corpus.files import bare_name
from cw.corpus.passages import Passage
from cw.errors import InputError

#: A line that is one tag, comment or declaration.
TAG_LINE = re.compile(r"</?([A-Za-z][\w:.-]*+)[^\t]*>$|<[?!].*>$")
_PROLOGUE = r"(?:\s|<\?.*?\?>|<!--.*?-->|<!DOCTYPE[^[>]*+(?:\[.*?\]\s*)?>)*+"
_ROOT = re.compile(_PROLOGUE + r"<(?:[\w.-]+:)?([A-Za-z][\w.-]*)[\s/>]", re.DOTALL)
_ENTITY = re.compile(r"&(#\d{1,7}|#[xX][\da-fA-F]{1,6}|\w+);")


class NoText(InputError):
    """A document gives no text. That is an error if the user named it, and in a folder a reason to skip it."""


class Start:
    """A document's name and first lines."""

    def __init__(self, document: Document) -> None:
        self.file = PurePosixPath(bare_name(document.name).lower())
        self.text = document.start

    @cached_property
    def rows(self) -> list[str]:
        """Some lines that are neither empty nor comments."""
        lines = self.text.splitlines()
        whole = lines[:-1] if len(self.text) > 10_000 else lines  # the last may be cut short
        return list(islice((line for line in whole or lines if line.strip() and not line.startswith("#")), 200))

    @cached_property
    def root(self) -> str | None:
        """The outermost element, if this is markup."""
        return found[1] if (found := _ROOT.match(self.text)) else None

    def most(self, pattern: str, among: Sequence[str] | None = None) -> bool:
        """Whether nearly all rows start with the pattern."""
        rows = self.rows if among is None else among
        return sum(map(bool, map(re.compile(pattern).match, rows))) > 0.8 * len(rows)

    def has_line(self, pattern: str) -> bool:
        return re.search("\n" + pattern, f"\n{self.text}\n") is not None


@dataclass(frozen=True, kw_only=True)
class CorpusFormat:
    name: str
    read: Callable[[Document], Iterator[Passage]]
    #: A file with one of these has this format, whatever it holds.
    suffixes: tuple[str, ...] = ()
    recognises: Callable[[Start], bool] = lambda start: False
    #: For the table in docs/corpora.md: how it is recognised beside the suffixes, and what is read of it.
    signs: str = ""
    content: str
    #: Whether a run of its lines can be read without those before it, so that threads can share a large file.
    divisible: bool = False


def unescape(text: str) -> str:
    """Resolve entities that are whole. HTML's own rule would also find `&not` in `R&notes`."""
    return _ENTITY.sub(_character, text) if "&" in text else text


def _character(entity: re.Match[str]) -> str:
    known = entity[1].startswith("#") or f"{entity[1]};" in html.entities.html5
    return html.unescape(entity[0]) if known else entity[0]
