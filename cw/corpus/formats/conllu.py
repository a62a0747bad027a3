"""CoNLL-U, and CoNLL-U Plus, whose first line names its columns. Ranges and empty nodes are not words."""

import re
from collections.abc import Iterable, Iterator, Mapping

from cw.corpus.documents import Document
from cw.corpus.formats.base import CorpusFormat, Start
from cw.corpus.passages import Layout, Passage, batched, token_line
from cw.errors import InputError

NAMES = "ID", "FORM", "LEMMA", "UPOS", "XPOS", "FEATS", "HEAD", "DEPREL", "DEPS", "MISC"
#: Each column's place in a file without a header.
COLUMNS: Mapping[str, int] = {name: place for place, name in enumerate(NAMES)}
ROW = re.compile(r"[\d.-]+(\t[^\t]*){9}$")
_HEADER = re.compile(r"#\s*global\.columns\s*=(.*)")
_RANGE_OR_EMPTY_NODE = re.compile(r"\d+[-.]\d+")


def parse(lines: Iterable[str], name: str) -> Iterator[tuple[str, list[str] | None, Mapping[str, int]]]:
    """Each line without byte-order marks, its cells if it is a word's, and the places of the columns by name."""
    columns, id_place, width = COLUMNS, 0, len(COLUMNS)
    for number, line in enumerate(lines, 1):
        line = line.replace("\ufeff", "")  # where files were concatenated
        cells = line.rstrip(" ").split("\t")
        if len(cells) == width and cells[id_place].isdecimal():
            yield line, cells, columns
            continue
        if header := _HEADER.match(line):
            columns = _declared(header[1].split(), f"{name}, line {number}")
            id_place, width = columns["ID"], len(columns)
        elif line.strip() and not line.startswith("#"):
            if len(cells) != width:
                raise InputError(f"{name}, line {number}: CoNLL-U has {width} tab-separated columns, not {len(cells)}")
            if not _RANGE_OR_EMPTY_NODE.fullmatch(cells[id_place]):
                raise InputError(f"{name}, line {number}: an ID is like 2, 2-3 or 2.1, not {cells[id_place]!r}")
        yield line, None, columns


def _declared(names: list[str], place: str) -> Mapping[str, int]:
    if not {"ID", "FORM"} <= set(names) or len(set(names)) < len(names):
        raise InputError(f"{place}: global.columns must name ID and FORM, and no column twice")
    return {name: place for place, name in enumerate(names)}


def sentences(lines: Iterable[str], name: str, *wanted: str) -> Iterator[list[tuple[str, ...]]]:
    """The wanted cells of each sentence's words, with `_` for a column that the file lacks."""
    words: list[tuple[str, ...]] = []
    for _, cells, columns in parse(lines, name):
        if cells:
            if words and cells[columns["ID"]] == "1":
                yield words
                words = []
            words.append(tuple([cells[columns[column]] if column in columns else "_" for column in wanted]))
    if words:
        yield words


def _recognises(start: Start) -> bool:
    """Other CoNLL layouts count too, and are then refused: their row numbers are no words."""
    numbered_rows = start.most(ROW.pattern) or start.most(r"\d[\d.-]*\t[^\t ]+\t")
    return start.has_line(_HEADER.pattern) or (numbered_rows and start.root is None)


def _read(document: Document) -> Iterator[Passage]:
    found = sentences(document.lines(), document.name, "FORM")
    return batched((token_line([form for (form,) in words]) for words in found), Layout.TOKENS)


FORMAT = CorpusFormat(
    name="conllu",
    read=_read,
    suffixes=(".conllu", ".conllup", ".cupt"),
    recognises=_recognises,
    signs="ten columns, or CoNLL-U Plus's `# global.columns`",
    content="The forms of words, without ranges and empty nodes",
)
