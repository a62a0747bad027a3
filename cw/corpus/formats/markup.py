"""XML, parsed by Expat for all formats alike. No external entity or DTD is ever loaded."""

import re
from collections.abc import Callable, Iterable, Iterator
from itertools import chain
from xml.etree.ElementTree import Element, TreeBuilder
from xml.parsers import expat

from cw.corpus.documents import Document
from cw.corpus.formats.base import unescape
from cw.errors import InputError

MAX_DEPTH = 1000
_UTF8_MARK, _UTF16_MARKS = b"\xef\xbb\xbf", (b"\xff\xfe", b"\xfe\xff")


def xml_parser(document: Document) -> expat.XMLParserType:
    """A parser without handlers for elements and text."""
    head = document.head
    declares_encoding = head.startswith(_UTF16_MARKS) or re.match(rb"<[^>]*encoding", head)
    # An editor that saves a file as UTF-8 leaves its declaration as it was.
    encoding = "utf-8" if head.startswith(_UTF8_MARK) else None if declares_encoding else document.reading.encoding
    parser = expat.ParserCreate(encoding)

    def undeclared_entity(name: str, _: bool) -> None:
        """Older files take names such as &mdash; from their DTD; they are HTML's."""
        if (text := unescape(f"&{name};")) == f"&{name};":
            raise expat.ExpatError(f"the entity &{name}; is defined outside the file")
        if parser.CharacterDataHandler:
            parser.CharacterDataHandler(text)

    def external_entity(*_: str | None) -> int:
        raise expat.ExpatError("external entities are not loaded; put their text into the file")

    parser.buffer_text = True
    parser.SkippedEntityHandler = undeclared_entity
    parser.ExternalEntityRefHandler = external_entity
    return parser


def feed(parser: expat.XMLParserType, blocks: Iterable[bytes], name: str) -> Iterator[None]:
    """Parse a document, with a pause after each block."""
    done = 0
    for block in chain(blocks, [b""]):
        try:
            parser.Parse(block, not block)
        except (expat.ExpatError, LookupError, ValueError) as error:
            cause = str(error).partition(": line")[0]
            at_fault = block[max(parser.ErrorByteIndex - done, 0) :][:4]
            if "invalid token" in cause and at_fault.decode(errors="replace").startswith("\ufffd"):
                cause += "; if it is not UTF-8, declare or set its `encoding`"
            place = f"line {parser.CurrentLineNumber}, column {parser.CurrentColumnNumber + 1}"
            raise InputError(f"{name}, {place}: bad XML: {cause}") from error
        done += len(block)
        yield


def too_deep() -> expat.ExpatError:
    return expat.ExpatError(f"elements nest more than {MAX_DEPTH} deep")


def element_tree(document: Document, on_end: Callable[[Element], None] = lambda element: None) -> Element:
    """The whole document. `on_end` sees each element once it is complete, and may clear it to save memory."""
    parser, builder, depth = xml_parser(document), TreeBuilder(), 0

    def start(tag: str, attributes: dict[str, str]) -> None:
        nonlocal depth
        if (depth := depth + 1) > MAX_DEPTH:
            raise too_deep()
        builder.start(tag, attributes)

    def end(tag: str) -> None:
        nonlocal depth
        depth -= 1
        on_end(builder.end(tag))

    parser.StartElementHandler, parser.EndElementHandler, parser.CharacterDataHandler = start, end, builder.data
    for _ in feed(parser, document.blocks(), document.name):
        pass
    return builder.close()
