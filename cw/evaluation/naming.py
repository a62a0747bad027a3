"""What each class is made of in the gold's own tags, and the name that this earns it."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from cw.evaluation.reference import Reference
from cw.model.table import WordTable

if TYPE_CHECKING:
    from cw.model.model import Model

#: Of a class, for it to be named after one tag.
LEAST_SHARE = 2 / 3
MIXED = "mixed"
UNKNOWN = "not in the gold"


class Makeup(NamedTuple):
    name: str
    #: The class's tokens in a treebank, or else its scored words.
    size: int
    #: How many of those have each tag, most first. A word of a lexicon counts for each tag that it can have.
    tags: dict[str, int]


def makeups(reference: Reference, clustering: "Model | WordTable", targets: int) -> dict[int, Makeup]:
    if reference.sentences:
        return _by_tokens(reference.token_classes(clustering).tolist(), reference.token_tags)
    table = clustering if isinstance(clustering, WordTable) else clustering.table
    classes, found = table.classes[:targets], {}
    for label in np.unique(classes[classes >= 0]).tolist():
        members = np.flatnonzero(classes == label).tolist()
        found[label] = _by_words(reference, {table.words[word]: int(table.counts[word]) for word in members})
    return found


def name_of(shares: dict[str, float]) -> str:
    """For shares that come largest first."""
    tag, share = next(iter(shares.items()), (MIXED, 0))
    return tag if share >= LEAST_SHARE else MIXED


def _by_tokens(classes: Iterable[int], tags: Iterable[str]) -> dict[int, Makeup]:
    counted: defaultdict[int, Counter[str]] = defaultdict(Counter)
    for label, tag in zip(classes, tags, strict=True):
        counted[label][tag] += 1
    found = {}
    for label, own in counted.items():
        name = name_of({tag: count / own.total() for tag, count in own.most_common()})
        found[label] = Makeup(name, own.total(), dict(own.most_common()))
    return found


def _by_words(reference: Reference, counts: dict[str, int]) -> Makeup:
    """A name must fit the class's words and also its tokens.

    By words alone, English prepositions would be adverbs: many rare ones can be, but not `of` or `with`. Where no
    tag fits, a part of speech that groups several may, as `verb` does the tenses that Morfeusz tells apart.
    """
    with_tag: defaultdict[str, list[str]] = defaultdict(list)
    for word in counts:
        for tag in reference.word_tags.get(word) or [UNKNOWN]:
            with_tag[tag].append(word)
    tags = sorted(with_tag, key=lambda tag: -len(with_tag[tag]))
    words = np.array(list(counts), object)
    with_part = dict(zip(reference.weights, reference.parts_of(list(counts)).T, strict=True))
    candidates = [(tag, with_tag[tag]) for tag in tags] + [(part, words[has]) for part, has in with_part.items()]

    def fits(members: list[str]) -> bool:
        tokens = sum(counts[word] for word in members)
        return len(members) >= LEAST_SHARE * len(counts) and tokens >= LEAST_SHARE * sum(counts.values())

    name = next((name for name, members in candidates if fits(list(members))), MIXED)
    return Makeup(name, len(counts), {tag: len(with_tag[tag]) for tag in tags})
