"""Project Gutenberg's plain text: one or more books, each between a header and a licence."""

import re
from collections.abc import Iterator

from cw.corpus.documents import Document
from cw.corpus.formats.base import CorpusFormat
from cw.corpus.passages import Layout, Passage, batched
from cw.corpus.spelling import plain_spaces

_START = r"(?i:[ \t]*(\*{3} ?START OF (THE|THIS) PROJECT GUTENBERG|\*END\* ?THE SMALL PRINT))"
_END = r"(?i:[ \t]*(\*{3} ?)?END OF (THE |THIS )?PROJECT GUTENBERG)"
_ADDITIONS = re.compile(r"_|\[Illustration\]")  # underscores stand for italics


def _book_lines(document: Document) -> Iterator[str]:
    starts, ends = re.compile(_START).match, re.compile(_END).match
    lines = map(plain_spaces, document.lines())
    for line in lines:
        if starts(line):
            while line.strip() and not line.rstrip().endswith("*"):  # a long title wraps
                line = next(lines, "")
            for line in lines:
                if ends(line):
                    break
                yield _ADDITIONS.sub("", line) + "\n"
            yield "\n"


def _read(document: Document) -> Iterator[Passage]:
    return batched(_book_lines(document), Layout.RUNNING)


FORMAT = CorpusFormat(
    name="gutenberg",
    read=_read,
    recognises=lambda start: start.has_line(_START),
    signs="a line `*** START OF THE PROJECT GUTENBERG`",
    content="The book, without header, licence and the underscores of italics",
)
