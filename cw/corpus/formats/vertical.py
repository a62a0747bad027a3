"""The vertical files of Corpus Workbench, Sketch Engine and Korp: a token a line, between lines that are tags."""

import re
from collections.abc import Iterator

from cw.corpus.documents import Document
from cw.corpus.formats.base import TAG_LINE, CorpusFormat, Start, unescape
from cw.corpus.passages import TOKEN_START, Layout, Passage, as_form, batched
from cw.errors import InputError

_ENDS_SENTENCE = {"s", "p", "doc", "text", "head", "sentence", "paragraph"}
_GLUE = "g"  # no space stood between the tokens around it
_DECLARATION = re.compile(r"<!--\s*(?:#vrt positional-attributes|Positional attributes):(.*)-->")


def _token_rows(start: Start) -> list[str]:
    return [row for row in start.rows if not TAG_LINE.match(row.strip())]


def _recognises(start: Start) -> bool:
    tokens = _token_rows(start)
    return len(tokens) < len(start.rows) and start.most(r"[^\s<]+(\t| *$)", tokens)


def _word_column(declared: list[str], name: str) -> int:
    for heading in "word", "form", "token":
        if heading in declared:
            return declared.index(heading)
    raise InputError(f"{name} declares the columns {' '.join(declared)}; call the one with the tokens word")


def _text(document: Document) -> Iterator[str]:
    start = Start(document)
    rows = _token_rows(start)
    is_numbered = start.most(r"\d+\t", rows) and any(row.startswith("2\t") for row in rows[1:])
    column = int(is_numbered)
    separator = " "
    for number, line in enumerate(document.lines(), 1):
        bare = line.replace("\xa0", " ").strip("\ufeff \t")
        if not bare:
            yield "\n"
        elif not (tag := TAG_LINE.match(bare)):
            cells = line.split("\t", column + 1)
            if len(cells) <= column:
                raise InputError(f"{document.name}, line {number}: the token is missing from column {column + 1}")
            yield separator + as_form(unescape(cells[column]))
            separator = " "
        elif tag[1] in _ENDS_SENTENCE:
            yield "\n"
        elif tag[1] == _GLUE:
            separator = TOKEN_START
        elif declaration := _DECLARATION.match(bare):
            column = _word_column(declaration[1].split(), document.name)


def _read(document: Document) -> Iterator[Passage]:
    return batched(_text(document), Layout.TOKENS)


FORMAT = CorpusFormat(
    name="vertical",
    read=_read,
    suffixes=(".vert", ".vrt"),
    recognises=_recognises,
    signs="a token a line between tags",
    content="The column declared as `word`, or else the first that is not a row number. `<s>`, `<p>`, `<doc>` and "
    "empty lines end sentences, and `<g/>` means no space",
)
