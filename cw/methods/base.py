"""A method is its settings and `partition`, which sorts a corpus's words into a tree of classes."""

from abc import abstractmethod
from dataclasses import dataclass, field, fields
from typing import Any, ClassVar

import numpy as np
from pydantic import TypeAdapter, model_validator

from cw.corpus.counted import Corpus
from cw.errors import NothingClustered
from cw.methods.tree import build_tree
from cw.numeric.arrays import Floats, Ints, Sparse
from cw.settings import Settings
from cw.whispers.options import Options

_WHISPERS_OPTIONS = {option.name: option.type for option in fields(Options) if option.name != "strategy"}


@dataclass(frozen=True)
class Partition:
    #: Each word's fine class, or -1. Class 0 has the most tokens.
    fine: Ints
    #: The tree above the fine classes; see `cw.methods.tree`.
    merges: Ints
    #: Where the method would cut that tree.
    class_count: int
    #: Unit vectors of the commonest words, if the method has them.
    vectors: Floats = field(default_factory=lambda: np.empty((0, 0)))
    #: Words x fine classes: P(class | word), if the method knows. Otherwise the tagger estimates it.
    shares: Sparse | None = None
    #: Whether the tagger may look at capitals and digits, at a word's last letters, and at its first.
    shapes: bool = True
    endings: bool = True
    beginnings: bool = True


class Method(Settings):
    name: ClassVar[str]

    whispers: dict[str, Any] = {}
    """Options of Chinese Whispers. They are written beside the other keys, as in `update: stepwise`."""

    @abstractmethod
    def partition(self, corpus: Corpus, seed: int) -> Partition:
        """The same corpus and seed must give the same partition."""

    def with_tree(self, corpus: Corpus, fine: Ints, shares: Sparse | None = None) -> Partition:
        """For a method that finds only one level of classes: a tree from their contexts, cut at that level."""
        if (count := int(fine.max()) + 1) == 0:
            raise NothingClustered(f"no two words are alike enough for the method {self.name}; loosen it, or add text")
        bigrams = corpus.pairs.between(np.append(fine, count))
        return Partition(fine, build_tree(bigrams.toarray()), count, shares=shares)

    @model_validator(mode="before")
    @classmethod
    def _gather_options(cls, values: dict[str, Any]) -> dict[str, Any]:
        if not isinstance(values.get("whispers", {}), dict):
            return values
        options = values.get("whispers", {}) | {key: values[key] for key in _WHISPERS_OPTIONS if key in values}
        checked = TypeAdapter(Options).validate_python(options) if options else None
        rest = {key: value for key, value in values.items() if key not in options}
        return rest | {"whispers": {key: getattr(checked, key) for key in sorted(options)}}

    def flat(self) -> dict[str, Any]:
        return {"method": self.name} | self.model_dump(mode="json", exclude={"whispers"}) | self.whispers
