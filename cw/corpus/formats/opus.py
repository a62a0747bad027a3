"""The XML of OPUS's corpora: sentences in <s>, as raw text or as <w> tokens, as in TEI."""

from cw.corpus.formats.base import CorpusFormat
from cw.corpus.formats.tei import Extractor

FORMAT = CorpusFormat(
    name="opus",
    read=lambda document: Extractor(document, text_elements={"s"}).passages(),
    recognises=lambda start: start.root == "document" and ("<s " in start.text or "<s>" in start.text),
    signs="`<s>` in a `<document>`",
    content="The sentences, and their tokens where marked",
)
