"""ELAN's annotation files: tiers of annotations, which refer to a stretch of time or to an annotation of the parent."""

from collections.abc import Iterator
from itertools import groupby
from xml.etree.ElementTree import Element

from cw.corpus.documents import Document
from cw.corpus.formats.base import CorpusFormat
from cw.corpus.formats.markup import element_tree
from cw.corpus.formats.tiers import choose_tiers
from cw.corpus.passages import Layout, Passage, batched, paragraph


def _utterances(tier: Element) -> list[str]:
    """Annotations that divide one annotation of the parent, as its words do, are put together again."""
    annotations = tier.iterfind("ANNOTATION/*")
    parts = groupby(annotations, lambda annotation: annotation.get("ANNOTATION_REF") or annotation)
    texts = (" ".join(part.findtext("ANNOTATION_VALUE", "") for part in group) for _, group in parts)
    return [text for text in texts if text.strip()]


def _without_speaker(name: str) -> str:
    """Each speaker has a tier of each kind: tx@Ann, tx@Bob."""
    return name.partition("@")[0]


def _read(document: Document) -> Iterator[Passage]:
    tiers = {tier.get("TIER_ID", ""): tier for tier in element_tree(document).iterfind("TIER")}
    texts = {name: found for name, tier in tiers.items() if (found := _utterances(tier))}
    names = {name: [name, _without_speaker(name)] for name in texts}
    if not document.reading.tier or not any(document.reading.tier in aliases for aliases in names.values()):
        for name, aliases in names.items():
            aliases += _own_type(name, tiers)

    # The tier that all others depend on is the transcription, unless it only numbers the utterances.
    independent = [name for name in texts if "PARENT_REF" not in tiers[name].attrib]
    one_kind = len(set(map(_without_speaker, independent))) == 1
    numbers_only = all(text.rstrip()[-1].isdigit() for name in independent for text in texts[name])
    chosen = choose_tiers(names, document, "tiers", independent if one_kind and not numbers_only else ())
    return batched((paragraph(text) for name in chosen for text in texts[name]), Layout.RUNNING)


def _own_type(name: str, tiers: dict[str, Element]) -> list[str]:
    """A tier answers to its linguistic type too, unless its speaker has other tiers of that type."""
    kind = tiers[name].get("LINGUISTIC_TYPE_REF", "")
    alike = [tier for tier in tiers.values() if tier.get("LINGUISTIC_TYPE_REF") == kind]
    speakers = {tier.get("PARTICIPANT") or tier.get("TIER_ID", "").partition("@")[2] for tier in alike}
    return [kind] if len(speakers) == len(alike) else []


FORMAT = CorpusFormat(
    name="elan",
    read=_read,
    suffixes=(".eaf",),
    recognises=lambda start: start.root == "ANNOTATION_DOCUMENT",
    signs="its XML root",
    content="The tiers that `tier` names, by default every speaker's transcription. Each annotation is a paragraph",
)
