"""The sentence files of the Leipzig Corpora Collection."""

from collections.abc import Iterator

from cw.corpus.documents import Document
from cw.corpus.formats.base import CorpusFormat
from cw.corpus.passages import Layout, Passage, batched


def _read(document: Document) -> Iterator[Passage]:
    return batched((line.split("\t", 1)[-1] + "\n" for line in document.lines()), Layout.SENTENCES)


FORMAT = CorpusFormat(
    name="leipzig",
    read=_read,
    recognises=lambda start: start.most(r"\d+\t[^\t]*+\s*$"),
    signs="a number and a tab on each line",
    content="The text after the tab, as a sentence",
    divisible=True,
)
