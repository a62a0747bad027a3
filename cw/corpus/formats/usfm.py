"""Scripture as Paratext keeps it: USFM, and USX, which is the same tree written as XML. usfmtc parses USFM."""

import re
from collections.abc import Iterator
from xml.etree.ElementTree import Element

from cw.corpus.documents import Document
from cw.corpus.formats.base import CorpusFormat, Start
from cw.corpus.formats.markup import element_tree
from cw.corpus.passages import Layout, Passage, batched
from cw.errors import InputError

_APPARATUS = {"book", "note", "figure"}
#: By marker, without its level: the file's own data, references, other numberings, and aids to pronunciation.
_APPARATUS_STYLES = {
    "h", "ide", "rem", "sts", "toc", "toca", "usfm", "restore", "r", "mr", "sr", "rq", "ior", "xt", "fm",
    "ca", "cp", "va", "vp", "cat", "pro",
}  # fmt: skip
#: Lines of poetry, and prose that resumes after them, go on with the sentence.
_CONTINUING_STYLES = {"q", "qr", "qc", "qm", "nb", "m", "b"}
_BLOCKS = {"para", "cell", "sidebar"}
_SPACES = {"verse", "chapter", "optbreak"}


def _text(root: Element) -> Iterator[str]:
    ahead: list[Element | str] = [root]  # a stack, since unclosed markers can nest deeper than Python recurses
    while ahead:
        item = ahead.pop()
        if isinstance(item, str):
            yield item.replace("\n", " ")
            continue
        style = item.get("style", "").rstrip("0123456789")
        if item.tag in _APPARATUS or style in _APPARATUS_STYLES:
            ahead += reversed(_swallowed_verses(item))
            continue
        if item.tag in _BLOCKS:
            yield " " if style in _CONTINUING_STYLES else "\n\n"
        elif item.tag in _SPACES:
            yield " "
        for child in reversed(item):
            ahead += [child.tail or "", child]
        ahead.append(item.text or "")


def _swallowed_verses(apparatus: Element) -> list[Element | str]:
    """The verses inside a note that was never closed, or inside a heading that no paragraph follows."""
    for parent in apparatus.iter():
        tags = [child.tag for child in parent]
        if "verse" in tags:
            return [part for child in parent[tags.index("verse") :] for part in (child, child.tail or "")]
    return []


def _parse(text: str, name: str) -> Element:
    from usfmtc.usfmparser import USFMParser  # slow to import
    from usfmtc.xmlutils import ParentElement

    try:
        root: Element = USFMParser(text, factory=ParentElement, index=False).parse()
    except Exception as error:  # the parser has no error of its own for what it cannot mend
        raise InputError(f"{name} is not valid USFM ({error!r:.100}); Paratext's check of markers finds why") from error
    return root


def _read_usfm(document: Document) -> Iterator[Passage]:
    text = "".join(document.text()).replace("\ufeff", "")
    for book in re.split(r"\n(?=\\id\s)", text):
        yield from batched([*_text(_parse(book, document.name)), "\n\n"], Layout.RUNNING)


def _recognises(start: Start) -> bool:
    """Toolbox files have markers too, and may also start with \\id."""
    if not start.has_line(r"\\(id|c|v|p)\s") or start.has_line(r"\\(_sh|tx)\s"):
        return False
    has_verses = re.search(r"\\v\s+\d", start.text) is not None
    return has_verses or (start.has_line(r"\\id [A-Z\d]{3}\b") and start.has_line(r"\\(h|mt|toc|c|p|ip)\d?\s"))


FORMAT = CorpusFormat(
    name="usfm",
    read=_read_usfm,
    suffixes=(".usfm",),
    recognises=_recognises,
    signs=r"the markers `\id` and `\v`, as in Paratext's `.SFM` files",
    content="Verses, headings and introductions, without notes, references, figures, numbers and attributes",
)
USX = CorpusFormat(
    name="usx",
    read=lambda document: batched(_text(element_tree(document)), Layout.RUNNING),
    suffixes=(".usx",),
    recognises=lambda start: start.root == "usx",
    signs="its XML root",
    content="The same as of USFM",
)
