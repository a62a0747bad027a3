"""Corpus formats: telling them apart, and taking the text out of each."""

import html
import json
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from pathlib import Path, PurePosixPath

import webencodings

from cw.corpus import conllu
from cw.corpus.documents import Document, documents
from cw.corpus.files import bare_name
from cw.corpus.reading import Format, Layout, Passage, Reading
from cw.corpus.spelling import as_form
from cw.corpus.tei import read_tei
from cw.errors import InputError
from cw.files.decoding import BLOCK_BYTES, decode, line_batches

_BY_SUFFIX: dict[str, Format] = {
    ".conllu": "conllu", ".vert": "vertical", ".vrt": "vertical", ".jsonl": "jsonl", ".ndjson": "jsonl",
    ".tok": "tokenised", ".tei": "tei",
}  # fmt: skip
_PLAIN: dict[Format, Layout] = {"text": Layout.RUNNING, "lines": Layout.SENTENCES, "tokenised": Layout.TOKENS}
_STRUCTURE = re.compile(r"</?([A-Za-z][\w:.-]*)[^\t]*>$|<[?!].*>$")
_VERTICAL_BREAKS = {"s", "p", "doc", "text", "head", "sentence", "paragraph"}


def recognise(document: Document, reading: Reading) -> tuple[Format, Iterator[bytes]]:
    """The document's format, and its bytes from the start."""
    head = next(document.blocks, b"")
    blocks = chain([head], document.blocks)
    start = webencodings.decode(head[: 1 << 16], webencodings.lookup(reading.encoding) or "utf-8")[0]
    if start.count("\0") > max(len(start) // 20, 1):
        raise InputError(
            f"{document.name} is not text, or is UTF-16 without a byte-order mark; "
            "for that, give the `encoding` utf-16le or utf-16be"
        )
    if reading.format != "auto":
        return reading.format, blocks
    suffix = PurePosixPath(bare_name(document.name)).suffix.lower()
    kind = _BY_SUFFIX.get(suffix) or _by_content(start, suffix)
    if kind == "text" and suffix in (".json", ".csv", ".tsv"):
        raise InputError(
            f"{document.name} is a table or JSON, whose keys and ids would become words. "
            "Save its text as plain text or JSON Lines, or give the `format` text or lines"
        )
    return kind, blocks


def _by_content(start: str, suffix: str) -> Format:
    lines = [line for line in start.splitlines() if line.strip()]
    rows = [line for line in lines[:-1] or lines if not line.startswith("#")][:200]  # the last may be cut short

    def most(pattern: str, among: Sequence[str] = rows) -> bool:
        return sum(bool(re.match(pattern, row)) for row in among) > 0.8 * len(among)

    if most(conllu.ROW.pattern) or most(r"\d[\d.-]*\t[^\t ]+\t"):
        return "conllu"  # or another CoNLL, which is refused: its row numbers are no words
    if most(r"\d+\t[^\t]*$"):
        return "leipzig"
    if most(r'\s*\{\s*"'):
        return "jsonl"
    if re.match(r"\s*<", start) and re.search(r"<(\w+:)?(TEI|teiCorpus|teiHeader)\b", start):
        return "tei"
    tokens = [row for row in rows if not _STRUCTURE.match(row)]
    if most(r"[^\s]+(\t[^\t ]+)+$", tokens) or (len(tokens) < len(rows) and most(r"[^\s<]+(\t|$)", tokens)):
        return "vertical"
    if start.startswith("<doc "):
        return "wiki"
    return "tei" if suffix == ".xml" or start.startswith("<?xml") else "text"


def passages(document: Document, reading: Reading) -> Iterator[Passage]:
    kind, blocks = recognise(document, reading)
    return read_as(kind, blocks, document.name, reading)


def read_as(kind: Format, blocks: Iterable[bytes], name: str, reading: Reading) -> Iterator[Passage]:
    if kind == "tei":
        return read_tei(blocks, name, reading.encoding)
    text = decode(blocks, name, reading.encoding)
    if kind in _PLAIN:
        return (Passage(block, _PLAIN[kind]) for block in text)
    lines = chain.from_iterable(line_batches(text))
    if kind == "conllu":
        sentences = conllu.sentences(lines, name)
        return batched((_sentence(row[conllu.FORM] for row in rows) for rows in sentences), Layout.TOKENS)
    if kind == "vertical":
        return batched(map(_vertical, lines), Layout.TOKENS)
    if kind == "leipzig":
        return batched((line.split("\t", 1)[-1] + "\n" for line in lines), Layout.SENTENCES)
    if kind == "wiki":
        return batched((f"{line}\n\n" for line in lines if not _STRUCTURE.match(line)), Layout.RUNNING)
    return batched(_json_texts(lines, name, reading.text_field), Layout.RUNNING)


def lines_of(file: Path, reading: Reading) -> Iterator[str]:
    """A text file's lines as they are; for other formats, the sentences or paragraphs."""
    for document in documents(file, reading):
        kind, blocks = recognise(document, reading)
        batches = line_batches(passage.text for passage in read_as(kind, blocks, document.name, reading))
        lines = chain.from_iterable(batches)
        yield from filter(str.strip, lines) if kind in ("tei", "vertical", "jsonl", "wiki") else lines


def from_python(items: Iterable[str] | Iterable[Sequence[str]]) -> Iterator[Passage]:
    """Each string is a paragraph or more of text; each list of tokens is a sentence."""
    rest = iter(items)
    if (first := next(rest, None)) is None:
        return
    raw = isinstance(first, str)

    def text(item: str | Sequence[str]) -> str:
        if isinstance(item, str) != raw:
            raise InputError("a corpus is either strings or lists of tokens, not a mixture")
        return re.sub(r"\r\n?", "\n", item) + "\n\n" if isinstance(item, str) else _sentence(item)

    yield from batched(map(text, chain([first], rest)), Layout.RUNNING if raw else Layout.TOKENS)


def _sentence(tokens: Iterable[str]) -> str:
    return " ".join(map(as_form, tokens)) + "\n"


def _vertical(line: str) -> str:
    if structure := _STRUCTURE.match(line.strip()):
        return "\n" if structure[1] in _VERTICAL_BREAKS else ""
    return as_form(html.unescape(line.partition("\t")[0])) + " " if line.strip() else "\n"


def _json_texts(lines: Iterable[str], name: str, field: str) -> Iterator[str]:
    for number, line in enumerate(lines, 1):
        if not (line := line.lstrip("\ufeff").strip()):
            continue
        try:
            record = json.loads(line)
        except (ValueError, RecursionError) as error:
            raise InputError(f"{name}, line {number}: not JSON: {getattr(error, 'msg', error)}") from error
        text = record.get(field) if isinstance(record, dict) else record
        if not isinstance(text, str):
            raise InputError(f"{name}, line {number}: no text under {field!r}; name its key with `text_field`")
        yield re.sub(r"\r\n?", "\n", text) + "\n\n"


def batched(pieces: Iterable[str], layout: Layout) -> Iterator[Passage]:
    batch: list[str] = []
    size = 0
    for piece in pieces:
        batch.append(piece)
        size += len(piece)
        if size >= BLOCK_BYTES:
            yield Passage("".join(batch), layout)
            batch, size = [], 0
    yield Passage("".join(batch), layout)
