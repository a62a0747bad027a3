"""From the tags of a gold source to the parts of speech that are scored."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from math import fsum

import numpy as np

from cw.errors import InputError
from cw.numeric.arrays import Flags

#: Table 1 of the paper: the shares of six parts of speech in the National Corpus of Polish.
WEIGHTS = {"verb": 0.248, "noun": 0.459, "adjective": 0.179, "adverb": 0.059, "pronoun": 0.032, "numeral": 0.022}

_COMMON = {
    "verb": "fin praet bedzie impt imps inf pcon pant winien cond aux v",
    "noun": "subst depr propn n",
    "adjective": "adj adja adjp adjc",
    "adverb": "adv",
    "pronoun": "ppron12 ppron3 pron",
    "numeral": "num numcomp",
}

#: The tags of Morfeusz and of UD, and the plain names, for the parts of speech that the paper does not score.
_UNSCORED = (
    "adp cconj sconj conj det intj part prt punct sym x . _ "
    "aglt brev burk comp dig emo frag interj interp pacta pred prep qub romandig siebie xxs xxx "
    "adposition article conjunction determiner interjection particle postposition preposition punctuation"
)
_DISPUTED = {"ud": {"noun": "ger", "adjective": "pact ppas"}, "nkjp": {"verb": "ger pact ppas"}}

#: Each covers Morfeusz's tags and UD's. They differ in where gerunds and participles go.
MAPPINGS: dict[str, Mapping[str, list[str]]] = {
    name: {part: [part, *tags.split(), *disputed.get(part, "").split()] for part, tags in _COMMON.items()}
    for name, disputed in _DISPUTED.items()
}
RECOGNISED = {tag for tags in MAPPINGS["ud"].values() for tag in tags} | set(_UNSCORED.split())


@dataclass(frozen=True)
class Scoring:
    """What the paper's F counts."""

    beta: float = 0.5
    #: The name of one of `MAPPINGS`, or the tags of each part of speech.
    tag_mapping: str | Mapping[str, Sequence[str]] = "ud"
    #: By default in the paper's proportions, or equal if it lacks one of the parts. A sum above 1 is scaled down.
    weights: Mapping[str, float] = field(default_factory=dict)

    def __post_init__(self) -> None:
        if self.tag_mapping not in list(MAPPINGS) and not (self.tag_mapping and isinstance(self.tag_mapping, Mapping)):
            raise InputError(f"`tag_mapping` must be {' or '.join(MAPPINGS)}, or list each part of speech's tags")
        if unknown := [part for part in self.weights if part not in self.tags]:
            raise InputError(f"`weights` names {unknown[0]!r}, which `tag_mapping` gives no tags")

    @cached_property
    def tags(self) -> dict[str, set[str]]:
        mapping = MAPPINGS[self.tag_mapping] if isinstance(self.tag_mapping, str) else self.tag_mapping
        return {part: {str(tag).lower() for tag in np.atleast_1d(tags)} for part, tags in mapping.items()}

    @cached_property
    def parts(self) -> dict[str, float]:
        """The parts of speech that are scored, with their weights."""
        if self.weights:
            return {part: weight / max(sum(self.weights.values()), 1) for part, weight in self.weights.items()}
        if self.tags.keys() <= WEIGHTS.keys():
            share = fsum(WEIGHTS[part] for part in self.tags) / fsum(WEIGHTS.values())
            return {part: weight / share for part, weight in WEIGHTS.items() if part in self.tags}
        return dict.fromkeys(self.tags, 1 / len(self.tags))

    def membership(self, tags_of_words: Sequence[Collection[str]]) -> Flags:
        """Words x parts of speech. Every reading of a word counts."""
        rows = [[not self.tags[part].isdisjoint(tags) for part in self.parts] for tags in tags_of_words]
        return np.array(rows, bool).reshape(len(rows), len(self.parts))
