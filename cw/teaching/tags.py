"""Tag sets: any will do, and that of Universal Dependencies (UPOS) is recognised."""

from collections import Counter
from collections.abc import Collection, Iterable
from difflib import get_close_matches
from unicodedata import normalize

UPOS = {
    "NOUN": "noun", "VERB": "verb", "ADJ": "adjective", "ADV": "adverb", "PROPN": "name", "PRON": "pronoun",
    "DET": "determiner", "ADP": "preposition or postposition", "AUX": "auxiliary or copula", "NUM": "numeral",
    "CCONJ": "coordinating conjunction", "SCONJ": "subordinating conjunction", "PART": "particle",
    "INTJ": "interjection", "PUNCT": "punctuation", "SYM": "symbol", "X": "other",
}  # fmt: skip


def standard(tag: str) -> str:
    """UPOS in capitals, and any other tag as it is. CoNLL-U allows no space in a tag."""
    plain = normalize("NFKC", tag).upper().strip()
    return plain if plain in UPOS else normalize("NFC", "_".join(tag.split()))


def is_mostly_upos(tags: Collection[str]) -> bool:
    """Other tag sets share a few names with UPOS, such as ADV."""
    return 2 * sum(tag in UPOS for tag in tags) > len(tags)


def tag_columns(tags: Collection[str]) -> dict[str, list[str]]:
    """The CoNLL-U columns that each tag of a set goes to. XPOS has the whole of a set that is not mostly UPOS."""
    for_upos = ["UPOS"] if is_mostly_upos(tags) else ["UPOS", "XPOS"]
    return {tag: for_upos if tag in UPOS else ["XPOS"] for tag in tags}


def likely_typos(tags: Iterable[str]) -> dict[str, list[str]]:
    """The tags that look like a slip for another, with those others. `tags` has each as often as it is used."""
    uses = Counter(tags)
    suspects = [tag for tag in uses if tag not in UPOS]
    if is_mostly_upos(list(uses.elements())):
        usual, least_likeness = list(UPOS), 0.66
    else:
        # Short tags differ by a letter on purpose, as NN and NNS do.
        suspects = [tag for tag in suspects if uses[tag] == 1 and len(tag) >= 4]
        usual, least_likeness = [*UPOS, *(tag for tag in uses if uses[tag] >= 3)], 0.75
    as_written = {tag.upper(): tag for tag in usual}
    near = {tag: sorted(get_close_matches(tag.upper(), as_written, 2, least_likeness)) for tag in suspects}
    return {
        tag: [as_written[other] for other in found] for tag, found in near.items() if found and tag.upper() not in found
    }
