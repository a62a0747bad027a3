"""The registry of corpus formats. Each is a module here that recognises, reads and documents it."""

import logging
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Literal

from cw.corpus.documents import Document, documents
from cw.corpus.formats import (
    columns,
    conllu,
    ebible,
    elan,
    gutenberg,
    jsonl,
    leipzig,
    opus,
    plain,
    tei,
    tmx,
    toolbox,
    usfm,
    vertical,
    wiki,
)
from cw.corpus.formats.base import CorpusFormat, NoText, Start
from cw.corpus.formats.foreign import refuse_foreign
from cw.corpus.passages import Passage, without_marks
from cw.files.decoding import line_batches

if TYPE_CHECKING:
    from cw.corpus.reading import Reading

#: In the order in which they are tried.
FORMATS = {
    kind.name: kind
    for kind in (
        conllu.FORMAT,
        leipzig.FORMAT,
        jsonl.FORMAT,
        tei.FORMAT,
        elan.FORMAT,
        tmx.FORMAT,
        opus.FORMAT,
        usfm.USX,
        usfm.FORMAT,
        toolbox.FORMAT,
        ebible.FORMAT,
        wiki.FORMAT,
        vertical.FORMAT,
        columns.FORMAT,
        gutenberg.FORMAT,
        plain.TOKENISED,
        plain.LINES,
        plain.TEXT,
    )
}


def format_of(document: Document) -> CorpusFormat:
    if document.reading.format != "auto":
        return FORMATS[document.reading.format]
    start = Start(document)
    if recognised := _recognised(start):
        return recognised
    refuse_foreign(start, document.name)
    return plain.TEXT


def _recognised(start: Start) -> CorpusFormat | None:
    by_suffix = next((kind for kind in FORMATS.values() if start.file.suffix in kind.suffixes), None)
    return by_suffix or next((kind for kind in FORMATS.values() if kind.recognises(start)), None)


def is_conllu(document: Document) -> bool:
    chosen = document.reading.format
    return chosen == "conllu" or (chosen == "auto" and _recognised(Start(document)) is conllu.FORMAT)


def passages(document: Document) -> Iterator[Passage]:
    """A document's text. One without any is an error if the user named it, and is otherwise skipped."""
    try:
        blank = True
        for passage in format_of(document).read(document):
            blank = blank and not passage.text.strip()
            yield passage
        if blank:
            raise NoText(f"{document.name} has no text")
    except NoText as reason:
        if document.named:
            raise
        logging.getLogger(__name__).warning("Skipped: %s.", reason)


def lines_of(file: Path, reading: "Reading") -> Iterator[str]:
    """A text file's lines as they are; for other formats, the sentences or paragraphs."""
    for document in documents(file, reading):
        recognised = FORMATS.get(reading.format) or _recognised(Start(document)) or plain.TEXT
        keeps_empty_lines = recognised in (plain.TEXT, plain.LINES, plain.TOKENISED, leipzig.FORMAT)
        for lines in line_batches(without_marks(passage.text) for passage in passages(document)):
            yield from lines if keeps_empty_lines else filter(str.strip, lines)


def tagged_format(file: Path, encoding: str = "utf-8") -> Literal["conllu", "columns"] | None:
    """How a file holds tagged sentences. None for anything else, such as a table of words and their tags."""
    from cw.corpus.reading import Reading  # which checks its `format` against this registry

    for document in documents(file, Reading(encoding=encoding)):
        if is_conllu(document):
            return "conllu"
        return "columns" if columns.has_tagged_sentences(Start(document)) else None
    return None


def format_table() -> str:
    """The table in docs/corpora.md."""
    rows = ["| `format` | Recognised by | What is read |", "|---|---|---|"]
    for kind in FORMATS.values():
        signs = [f"`{suffix}`" for suffix in kind.suffixes] + [kind.signs] * bool(kind.signs)
        rows.append(f"| `{kind.name}` | {', '.join(signs)} | {kind.content} |")
    return "\n".join(rows) + "\n"
