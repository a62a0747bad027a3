"""What WikiExtractor makes of a wiki's dump: articles between <doc> lines, a paragraph a line, escaped as HTML."""

import re
from collections.abc import Iterator

from cw.corpus.documents import Document
from cw.corpus.formats.base import TAG_LINE, CorpusFormat, Start, unescape
from cw.corpus.passages import Layout, Passage, batched

_LEFTOVER_TAG = re.compile(r"</?[a-z]\w*(?: [^<>]*)?/?>|__[A-Z]+__")  # links, <templatestyles>, __NOTOC__


def _recognises(start: Start) -> bool:
    """Vertical files start with <doc> too, but have a token a line."""
    if start.root != "doc" or start.has_line(r"<(s|p|g/)[ >]"):
        return False
    text = [row for row in start.rows if not TAG_LINE.match(row.strip())]
    has_own_header = start.has_line(r"<doc id=\S+ .*\burl=\S+ title=")
    return not start.most(r"\S+\t", text) and (has_own_header or not start.most(r"\S+$", text))


def _read(document: Document) -> Iterator[Passage]:
    lines = (line for line in document.lines() if not TAG_LINE.match(line.strip("\ufeff \t")))
    return batched((_LEFTOVER_TAG.sub("", unescape(line)) + "\n\n" for line in lines), Layout.RUNNING)


FORMAT = CorpusFormat(
    name="wiki",
    read=_read,
    recognises=_recognises,
    signs="`<doc` lines around running text, as WikiExtractor writes them",
    content="Titles and paragraphs, with entities resolved and without leftover tags",
    divisible=True,
)
