"""The running text of a TEI document, streamed. No external entity or DTD is ever loaded."""

import html
import re
from collections.abc import Iterable, Iterator
from itertools import chain
from xml.parsers import expat

from cw.corpus.reading import Layout, Passage
from cw.errors import InputError

MAX_DEPTH = 1000

_BLOCKS = {
    "p", "ab", "s", "u", "head", "div", "lg", "item", "cell", "label", "speaker", "stage", "trailer", "text",
    "byline", "dateline", "salute", "signed", "titlePart", "docAuthor", "docImprint", "opener", "closer",
}  # fmt: skip
_SEPARATORS = dict.fromkeys(_BLOCKS, "\n\n") | dict.fromkeys(["w", "pc", "l", "lb", "pb", "cb", "gap"], " ")
_APPARATUS = {"teiHeader", "note", "fw", "del", "rdg", "desc", "figDesc", "formula", "binaryObject"}
_REJECTED_CHOICES = {"sic", "abbr", "orig"}


class _Extractor:
    def __init__(self) -> None:
        self.pieces: list[str] = []
        self.layout = Layout.RUNNING
        self._open = [("", False)]  # the enclosing elements, and whether each one's characters are text
        self._apparatus = 0

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        tag = tag.rpartition(":")[2]
        parent, is_text = self._open[-1]
        if len(self._open) > MAX_DEPTH:
            raise expat.ExpatError(f"elements nest more than {MAX_DEPTH} deep")
        if self._apparatus or tag in _APPARATUS or (parent == "choice" and tag in _REJECTED_CHOICES):
            self._apparatus += 1
            is_text = False
        elif tag in ("text", "fs"):
            is_text = tag == "text"
        elif tag == "f" and attributes.get("name") == "orth":  # a token of an NKJP annotation layer
            is_text, self.layout = True, Layout.TOKENS
            self.pieces.append(" ")
        if attributes.get("break") == "no":
            tag = ""
            self.pieces[-1:] = [piece.rstrip() for piece in self.pieces[-1:]]
        self._open.append((tag, is_text))
        if is_text and tag in _SEPARATORS:
            self.pieces.append(_SEPARATORS[tag])

    def end(self, _: str) -> None:
        tag, is_text = self._open.pop()
        self._apparatus -= self._apparatus > 0
        if is_text and tag in _SEPARATORS:
            self.pieces.append(_SEPARATORS[tag])

    def characters(self, text: str) -> None:
        if self._open[-1][1]:
            self.pieces.append(text.replace("\n", " "))

    def undeclared_entity(self, name: str, _: bool) -> None:
        """Older files take names such as &mdash; from their DTD; they are HTML's."""
        if (text := html.unescape(f"&{name};")).endswith(";"):
            raise expat.ExpatError(f"the entity &{name}; is defined outside the file")
        self.characters(text)


def _refuse_external_entity(*_: str | None) -> int:
    raise expat.ExpatError("external entities are not loaded; put their text into the file")


def read_tei(blocks: Iterable[bytes], name: str, encoding: str) -> Iterator[Passage]:
    blocks = iter(blocks)
    head = next(blocks, b"")
    # The setting is for files that do not say what they are.
    declared = head.startswith((b"\xff\xfe", b"\xfe\xff", b"\xef\xbb\xbf")) or re.match(rb"<[^>]*encoding", head)
    parser = expat.ParserCreate(None if declared else encoding)
    extractor = _Extractor()
    parser.buffer_text = True
    parser.StartElementHandler = extractor.start
    parser.EndElementHandler = extractor.end
    parser.CharacterDataHandler = extractor.characters
    parser.SkippedEntityHandler = extractor.undeclared_entity
    parser.ExternalEntityRefHandler = _refuse_external_entity
    for block in chain([head], blocks, [b""]):
        try:
            parser.Parse(block, not block)
        except (expat.ExpatError, LookupError, ValueError) as error:
            cause = str(error).partition(": line")[0]
            hint = "; if it is not UTF-8, declare or set its `encoding`" if "invalid token" in cause else ""
            place = f"line {parser.CurrentLineNumber}, column {parser.CurrentColumnNumber + 1}"
            raise InputError(f"{name}, {place}: bad XML: {cause}{hint}") from error
        yield Passage("".join(extractor.pieces), extractor.layout)
        extractor.pieces.clear()
