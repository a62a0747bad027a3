"""Interlinear texts of SIL's Toolbox and Shoebox: fields that start with a backslash and a marker, in records.

A field goes on until the next marker. A long record repeats its aligned fields in several bundles.
"""

import re
from collections.abc import Iterator

from cw.corpus.documents import Document
from cw.corpus.formats.base import CorpusFormat, Start
from cw.corpus.formats.tiers import choose_tiers
from cw.corpus.passages import Layout, Passage, batched

_FIELD = re.compile(r"\ufeff?\\([\w-]+)(?:\s|$)(.*)")
#: A record starts with its reference, and its free translation follows the last bundle.
_BETWEEN_RECORDS = {"ref", "id", "ft", "f", "fte"}


def _recognises(start: Start) -> bool:
    fields = sum(bool(_FIELD.match(row)) for row in start.rows)
    return fields > 0 and (start.rows[0].startswith("\\_sh") or fields >= max(len(start.rows) / 2, 2))


def _fields(document: Document) -> Iterator[tuple[str, str]]:
    marker = "_sh"  # of the file's header
    for line in document.lines():
        if field := _FIELD.match(line):
            marker, line = field.groups()
        if not marker.startswith("_"):
            yield marker, line


def _text(document: Document) -> Iterator[str]:
    fields = list(_fields(document))
    markers = list(dict.fromkeys(marker for marker, text in fields if text.strip()))
    chosen = choose_tiers({marker: [marker, f"\\{marker}"] for marker in markers}, document, "markers")
    has_references = "ref" in markers
    between_records = {"ref", "id"} if has_references else _BETWEEN_RECORDS | set(markers[:1])
    for marker, text in fields:
        if marker in between_records:
            yield "\n\n"
        if marker in chosen:
            yield " ".join(text.split()) + " "  # without the spaces that align it


def _read(document: Document) -> Iterator[Passage]:
    return batched(_text(document), Layout.RUNNING)


FORMAT = CorpusFormat(
    name="toolbox",
    read=_read,
    recognises=_recognises,
    signs=r"`\_sh`, or other lines that start with a marker",
    content=r"The field that `tier` names, by default the transcription (`\tx`). Each record is a paragraph",
)
