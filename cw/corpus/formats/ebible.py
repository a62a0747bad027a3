"""The files of the eBible corpus: a line for each verse of the whole Bible, empty if it is not translated."""

import re
from collections.abc import Iterator

from cw.corpus.documents import Document
from cw.corpus.formats.base import CorpusFormat, Start
from cw.corpus.passages import Layout, Passage, batched

#: The line of a verse that is translated together with the one before.
RANGE = "<range>"


def _recognises(start: Start) -> bool:
    named_so = re.fullmatch(r"([a-z]{3})-\1\w*\.txt", start.file.name)
    lacks_old_testament = len(start.text) > 20_000 and start.text[:20_000].isspace()
    return bool(named_so) or lacks_old_testament or start.has_line(rf"{RANGE}[ \t]*\n")


def _read(document: Document) -> Iterator[Passage]:
    return batched((f"{line}\n\n" for line in document.lines() if line.strip() != RANGE), Layout.RUNNING)


FORMAT = CorpusFormat(
    name="ebible",
    read=_read,
    recognises=_recognises,
    signs="a `<range>` line, a name like `ppk-ppk.txt`, or an Old Testament of empty lines",
    content="Each line as a paragraph, without the `<range>` lines",
)
