"""Translation memories, as OPUS offers them: each segment in several languages."""

from collections import defaultdict
from collections.abc import Iterator
from xml.etree.ElementTree import Element

from cw.corpus.documents import Document
from cw.corpus.formats.base import CorpusFormat
from cw.corpus.formats.markup import element_tree
from cw.corpus.formats.tiers import choose_tiers
from cw.corpus.passages import Layout, Passage, batched, paragraph

_FORMATTING_CODES = {"bpt", "ept", "it", "ph", "ut"}


def _read(document: Document) -> Iterator[Passage]:
    texts: dict[str, list[str]] = defaultdict(list)

    def collect(element: Element) -> None:
        if element.tag in _FORMATTING_CODES:
            element.text, element[:] = "", []
        elif element.tag == "tuv":
            language = element.get("xml:lang") or element.get("lang", "")
            texts[language] += ["".join(segment.itertext()) for segment in element.iterfind("seg")]
        elif element.tag == "tu":
            element.clear()

    element_tree(document, collect)
    names = {language: [language, language.partition("-")[0]] for language in texts}
    chosen = choose_tiers(names, document, "TMX languages", list(texts) if len(texts) == 1 else ())
    return batched((paragraph(text) for language in chosen for text in texts[language]), Layout.RUNNING)


FORMAT = CorpusFormat(
    name="tmx",
    read=_read,
    suffixes=(".tmx",),
    recognises=lambda start: start.root == "tmx",
    signs="its XML root",
    content="The segments in the language that `tier` names",
)
