"""TEI and its offshoots, the XML of the British National Corpus and of the Corpus Encoding Standard, streamed.

Python runs once for each tag, which is what reading costs. So the parser appends text straight to a list, tags add
signs to it, and whole blocks of text are then tidied at once.
"""

import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass

from cw.corpus.documents import Document
from cw.corpus.formats.base import CorpusFormat, Start
from cw.corpus.formats.markup import MAX_DEPTH, feed, too_deep, xml_parser
from cw.corpus.passages import BROKEN, HYPHENS, TOKEN_END, TOKEN_START, Layout, Passage, as_form

# The signs are noncharacters, like the marks in `passages`.
_PARAGRAPH, _LINE_BREAK, _NO_BREAK, _NO_SPACE = "\ufdd5", "\ufdd6", "\ufdd7", "\ufdd8"
_NEXT_PARAGRAPH = re.compile(rb"</p>(\s{0,100})<p>")

_BLOCKS = {
    "p", "ab", "u", "head", "div", "lg", "item", "cell", "label", "speaker", "stage", "trailer", "text", "body",
    "byline", "dateline", "salute", "signed", "titlePart", "docAuthor", "docImprint", "opener", "closer", "sp",
    "castItem", "castList", "roleDesc", "epigraph", "argument", "postscript", "addrLine", "docDate", "docEdition",
    "imprimatur", "list", "row", "front", "back", "entry", "def", *(f"div{level}" for level in range(1, 8)),
}  # fmt: skip
#: Blocks where they stand between paragraphs, and phrases inside one.
_BLOCKS_OR_PHRASES = {"quote", "q", "said", "cit", "bibl"}
_HOLDS_BLOCKS = {"text", "body", "front", "back", "sp", "epigraph", "argument", "cit", "lg"}
_HOLDS_BLOCKS |= {tag for tag in _BLOCKS if tag.startswith("div")}
_SEPARATORS = (
    dict.fromkeys(_BLOCKS, _PARAGRAPH)
    | dict.fromkeys(["l", "gap", "space", "pause", "vocal", "incident"], " ")
    | dict.fromkeys(["lb", "pb", "cb"], _LINE_BREAK)
)
_APPARATUS = {
    "teiHeader", "cesHeader", "note", "fw", "del", "desc", "figDesc", "formula", "binaryObject", "fs", "surplus",
    "witDetail", "wit", "index", "metamark", "spanGrp", "linkGrp", "interpGrp", "rt",
}  # fmt: skip
#: Their children are alternatives. The first is read, unless a later one ranks higher.
_CHOICES = {"choice", "app", "rdgGrp"}
_RANKS = dict.fromkeys(["sic", "abbr", "orig", "am", "rdg", "rdgGrp"], 0)
_TOKENS = {"w", "pc"}

_TOKEN = re.compile(f"{TOKEN_START}([^{TOKEN_END}]*){TOKEN_END}")
_LAST_HYPHEN = re.compile(f"{TOKEN_START}?([{HYPHENS}]){TOKEN_END}?$")


@dataclass(slots=True)
class _Element:
    tag: str
    #: Whether its own characters are text, and whether none inside it can be.
    is_text: bool
    is_apparatus: bool = False
    #: What its end adds to the text.
    closing: str = ""
    #: For a choice: where its text starts, and the rank of the alternative that stands there.
    start: int = 0
    rank: int = -1


class Extractor:
    def __init__(self, document: Document, text_elements: Collection[str] = ("text", "wtext", "stext")) -> None:
        self._document, self._text_elements = document, text_elements
        self._token_elements = _TOKENS | ({"c"} if Start(document).root == "bncDoc" else set())
        self._pieces: list[str] = []
        self._waiting = 0  # this many of the pieces are known to end no paragraph
        self._finished: list[Passage] = []
        self._open = [_Element("", is_text=False)]
        self._sentence: _Element | None = None
        self._token: _Element | None = None
        self._parser = xml_parser(document)
        self._parser.StartElementHandler, self._parser.EndElementHandler = self._start, self._end

    def passages(self) -> Iterator[Passage]:
        blocks = map(_with_fewer_tags, self._document.blocks())
        for _ in feed(self._parser, blocks, self._document.name):
            if not (self._sentence or self._token or any(element.tag in _CHOICES for element in self._open)):
                self._finish_paragraphs()
            yield from self._finished
            self._finished.clear()
        del self._parser  # its handlers hold this object, so both would wait for the garbage collector
        self._finish(Layout.RUNNING)
        yield from self._finished

    def _start(self, tag: str, attributes: dict[str, str]) -> None:
        parent = self._open[-1]
        if len(self._open) > MAX_DEPTH:
            raise too_deep()
        element = self._element(tag.rpartition(":")[2], attributes, parent)
        self._open.append(element)
        if element.is_text != parent.is_text:
            self._listen(element.is_text)

    def _end(self, _: str) -> None:
        element = self._open.pop()
        self._pieces.append(element.closing)
        if element is self._token:
            self._token = None
        elif element is self._sentence:
            self._finish(Layout.SENTENCES)
            self._sentence = None
        if element.is_text != self._open[-1].is_text:
            self._listen(self._open[-1].is_text)

    def _listen(self, is_text: bool) -> None:
        self._parser.CharacterDataHandler = self._pieces.append if is_text else None

    def _element(self, tag: str, attributes: dict[str, str], parent: _Element) -> _Element:
        """Add what an element's start adds to the text."""
        if tag == "f" and attributes.get("name") == "orth" and self._sentence:  # a token of an NKJP annotation layer
            self._pieces.append(" ")
            return self._start_token(_Element(tag, is_text=True), {})
        if parent.is_apparatus or tag in _APPARATUS:
            return _Element(tag, is_text=False, is_apparatus=True)
        if parent.tag in _CHOICES:
            if _RANKS.get(tag, 1) <= parent.rank:
                return _Element(tag, is_text=False, is_apparatus=True)
            del self._pieces[parent.start :]
            parent.rank = _RANKS.get(tag, 1)
        elif not parent.is_text and tag not in self._text_elements:
            return _Element("", is_text=False)

        element = _Element(tag, is_text=tag not in _CHOICES, start=len(self._pieces))
        if tag in self._token_elements:
            return self._start_token(element, attributes)
        if tag == "s" and not (self._sentence or self._token):
            self._finish(Layout.RUNNING)
            self._sentence = element
        elif "break" in attributes:
            self._pieces.append(_NO_BREAK if attributes["break"] == "no" else " ")
        else:
            is_block = tag in _BLOCKS_OR_PHRASES and parent.tag in _HOLDS_BLOCKS
            element.closing = _PARAGRAPH if is_block else _SEPARATORS.get(tag, "")
            self._pieces.append(element.closing)
        return element

    def _start_token(self, element: _Element, attributes: dict[str, str]) -> _Element:
        if self._token is None:  # of nested tokens, the outermost counts
            self._token, join = element, attributes.get("join")
            default = " " if element.tag == "w" else ""
            self._pieces.append((_NO_SPACE if join in ("left", "both") else default) + TOKEN_START)
            element.closing = TOKEN_END + (_NO_SPACE if join in ("right", "both") else "")
        return element

    def _finish_paragraphs(self) -> None:
        """What follows the last paragraph's end waits, since its last word may go on."""
        for place in reversed(range(self._waiting, len(self._pieces))):
            before, sign, after = self._pieces[place].rpartition(_PARAGRAPH)
            if sign:
                rest = [after, *self._pieces[place + 1 :]]
                self._pieces[place:] = [before]
                self._finish(Layout.RUNNING)
                self._pieces += rest
                break
        self._waiting = len(self._pieces)

    def _finish(self, layout: Layout) -> None:
        text = _tidy("".join(self._pieces))
        self._pieces.clear()
        self._waiting = 0
        if layout is Layout.SENTENCES:
            self._finished.append(Passage(text.replace(_PARAGRAPH, " ").strip() + "\n", layout))
        elif (text := text.replace(_PARAGRAPH, "\n\n")).strip():
            self._finished.append(Passage(text + "\n\n", layout))


def _with_fewer_tags(block: bytes) -> bytes:
    """Nine tags in ten end one paragraph and start the next. The sign for that leaves the nesting as it is."""
    if not (found := _NEXT_PARAGRAPH.search(block, len(block) // 2)):  # past the header, whose indents differ
        return block
    return block.replace(found[0], f"&#{ord(_PARAGRAPH)};".encode() + found[1])


def _tidy(text: str) -> str:
    """Carry out the signs for breaks and tokens."""
    text = text.replace("\n", " ").replace("\r", " ")
    if _NO_BREAK in text:
        text = _join(text.split(_NO_BREAK), otherwise="")
    if _LINE_BREAK in text:
        text = _join(text.split(_LINE_BREAK), otherwise=" ")
    if TOKEN_START in text:
        text = _TOKEN.sub(lambda token: TOKEN_START + as_form(token[1].replace(_PARAGRAPH, " ")) + TOKEN_END, text)
    return "".join(part.strip() for part in text.split(_NO_SPACE)) if _NO_SPACE in text else text


def _join(lines: list[str], otherwise: str) -> str:
    """Lines as one. A hyphen after a word at a line's end marks that word as broken."""
    joined = []
    for line in filter(None, [line.strip(f" \t{_LINE_BREAK}") for line in lines]):
        hyphen = _LAST_HYPHEN.search(line, max(len(line) - 3, 0))
        if hyphen and line[: hyphen.start()][-1:].strip(f" {HYPHENS}{TOKEN_END}"):
            joined.append(line[: hyphen.start()] + hyphen[1] + BROKEN)
        else:
            joined.append(line + otherwise)
    return "".join(joined)


def _recognises(start: Start) -> bool:
    if start.root == "text":  # also the root of some vertical files
        return start.file.suffix == ".xml" or start.text.startswith("<?xml")
    has_header = start.root is not None and "teiHeader" in start.text
    return has_header or start.root in ("TEI", "TEI.2", "teiCorpus", "bncDoc", "cesDoc", "cesCorpus")


FORMAT = CorpusFormat(
    name="tei",
    read=lambda document: Extractor(document).passages(),
    suffixes=(".tei",),
    recognises=_recognises,
    signs="the XML root of TEI, the British National Corpus or XCES",
    content="The `<text>`, without notes, running heads and deletions, and with one reading of each `<choice>` and "
    '`<app>`. `<s>`, `<w>` and `<pc>` are kept as marked, and `break="no"` joins a word. From an NKJP annotation '
    "layer, the `orth` of each segment",
)
