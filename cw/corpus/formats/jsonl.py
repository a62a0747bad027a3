"""JSON Lines: a document on each line."""

import json
from collections.abc import Iterator

from cw.corpus.documents import Document
from cw.corpus.formats.base import CorpusFormat
from cw.corpus.passages import Layout, Passage, batched, paragraph
from cw.errors import InputError


def _paragraphs(document: Document) -> Iterator[str]:
    for number, line in enumerate(document.lines(), 1):
        if line := line.lstrip("\ufeff").strip():
            yield paragraph(_text(line, document.reading.text_field, f"{document.name}, line {number}"))


def _text(line: str, key: str, place: str) -> str:
    try:
        record = json.loads(line)
    except (ValueError, RecursionError) as error:
        raise InputError(f"{place}: not JSON: {getattr(error, 'msg', error)}") from error
    if isinstance(record, dict) and key not in record:
        keys = ", ".join(list(record)[:10])
        raise InputError(f"{place}: no text under {key!r}; name one of its keys ({keys}) with `text_field`")
    text = record[key] if isinstance(record, dict) else record
    if not isinstance(text, str | None):
        raise InputError(f"{place}: {text!r:.40} is not a string; each line needs one under the key `text_field`")
    return text or ""  # exports write null for an empty cell


def _read(document: Document) -> Iterator[Passage]:
    return batched(_paragraphs(document), Layout.RUNNING)


FORMAT = CorpusFormat(
    name="jsonl",
    read=_read,
    suffixes=(".jsonl", ".ndjson"),
    recognises=lambda start: start.most(r'\s*\{\s*"'),
    signs="an object a line",
    content="The string under the key `text_field`; `null` is an empty text",
    divisible=True,
)
