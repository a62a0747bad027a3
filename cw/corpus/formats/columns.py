"""A token and its tags on each line, and an empty line after each sentence, as in CoNLL-2003 and MasakhaPOS."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator

from cw.corpus.documents import Document
from cw.corpus.formats.base import CorpusFormat, Start
from cw.corpus.passages import Layout, Passage, batched, token_line

_NEW_DOCUMENT = "-DOCSTART-"
_CAPITAL_TAG = re.compile(r"[A-Z][A-Z\d$_+|:-]*(-\w+)?|[!-/:-@`_]+")  # NOUN, PRP$, B-per; Penn's tags for punctuation
_FEW_ROWS = 20


def sentences(lines: Iterable[str], name: str = "") -> Iterator[list[tuple[str, str]]]:
    """Each sentence's tokens with the tags of the second column. A missing tag is empty."""
    sentence: list[tuple[str, str]] = []
    for line in lines:
        cells = _cells(line)
        if cells and cells[0] != _NEW_DOCUMENT:
            if sentence or not _is_comment(line):
                sentence.append((cells[0], cells[1] if len(cells) > 1 else ""))
        elif sentence:
            yield sentence
            sentence = []
    if sentence:
        yield sentence


def _cells(line: str) -> list[str]:
    line = line.replace("\ufeff", "").strip()
    return [cell.strip() for cell in line.split("\t")] if "\t" in line else [*filter(None, line.split(" "))]


def _is_comment(line: str) -> bool:
    """`#` is also a token, whose tags have no small letters."""
    return line.startswith("# ") and "\t" not in line and line != line.upper()


def _recognises(start: Start) -> bool:
    return start.text.lstrip().startswith(_NEW_DOCUMENT) or start.most(r"\S+(\t[^\t ]+)+\s*$") or _has_tags(start)


def _has_tags(start: Start) -> bool:
    """Spaces separate the words of plain text too, so the rows must be equally wide and hold what looks like tags."""
    rows = [_cells(row) for row in start.rows]
    tagged = [row for row in rows if len(row) > 1]  # a file of labels may leave some tokens without
    if len(tagged) < max(len(rows) / 5, 2):
        return False
    width, count = Counter(map(len, tagged)).most_common(1)[0]
    if count < 0.9 * len(tagged):
        return False
    tokens, tags, last = ([row[column] for row in tagged if len(row) == width] for column in (0, 1, -1))
    for column in tags, last:
        with_letters = sum(tag[:1].isalpha() for tag in column)
        if (
            sum(map(bool, map(_CAPITAL_TAG.fullmatch, column))) >= 0.9 * count
            and 2 * with_letters >= count - column.count("_") > 0
        ):
            return True
    in_sentences = 0 < _sentence_breaks(start) < len(start.text.split()) / width / 3
    return count >= max(_FEW_ROWS, 0.9 * len(rows)) and in_sentences and 2 * len(set(tags)) <= len(set(tokens))


def _sentence_breaks(start: Start) -> int:
    return len(re.findall(r"\n\s*\n", start.text.strip()))


def has_tagged_sentences(start: Start) -> bool:
    """Whether the rows are a text's tokens. A table of words has no sentences, and lists a word with a tag once."""
    if not _recognises(start):
        return False
    rows = [tuple(_cells(row)) for row in start.rows]
    repeats = len(rows) - len(set(rows))
    breaks = _sentence_breaks(start)
    stops = len(re.findall(r"\n[.!?][ \t].*\n\s*\n", f"{start.text}\n\n"))
    return start.text.lstrip().startswith(_NEW_DOCUMENT) or (breaks > 0 and (repeats > 0 or stops > 0))


def _read(document: Document) -> Iterator[Passage]:
    lines = (token_line(token for token, _ in sentence) for sentence in sentences(document.lines()))
    return batched(lines, Layout.TOKENS)


FORMAT = CorpusFormat(
    name="columns",
    read=_read,
    recognises=_recognises,
    signs="a token and its tags on each line, as in CoNLL-2003",
    content="The first column; as gold or labels, also the tag in the second. Empty lines end sentences",
)
