"""Text without markup, in each of the three layouts."""

from collections.abc import Iterator
from functools import partial

from cw.corpus.documents import Document
from cw.corpus.formats.base import CorpusFormat
from cw.corpus.formats.ebible import RANGE
from cw.corpus.passages import Layout, Passage


def _read(layout: Layout, document: Document) -> Iterator[Passage]:
    return (Passage(block, layout) for block in document.text())


def _running_text(document: Document) -> Iterator[Passage]:
    """An eBible file looks like any other text until its first range, which may come late."""
    for block in document.text():
        yield Passage(block.replace(f"\n{RANGE}", "\n") if "<" in block else block, Layout.RUNNING)


TEXT = CorpusFormat(
    name="text",
    read=_running_text,
    signs="anything else",
    content="Running text. An empty line ends a paragraph; a line end alone is a wrap",
    divisible=True,
)
LINES = CorpusFormat(
    name="lines",
    read=partial(_read, Layout.SENTENCES),
    signs="never",
    content="Raw text with a sentence a line",
    divisible=True,
)
TOKENISED = CorpusFormat(
    name="tokenised",
    read=partial(_read, Layout.TOKENS),
    suffixes=(".tok",),
    content="A sentence a line, with spaces between tokens",
    divisible=True,
)
