"""A corpus that has been read and counted: all that a method is given."""

from dataclasses import dataclass
from functools import cached_property
from typing import Self

from cw.corpus.concordance import Concordance
from cw.corpus.pairs import Pairs
from cw.corpus.store import TokenStore
from cw.corpus.vocabulary import Vocabulary


@dataclass(frozen=True)
class Corpus:
    store: TokenStore
    vocabulary: Vocabulary

    @classmethod
    def count(cls, store: TokenStore) -> Self:
        return cls(store, Vocabulary.count(store))

    @cached_property
    def pairs(self) -> Pairs:
        return Pairs.count(self.store, self.vocabulary)

    @cached_property
    def concordance(self) -> Concordance:
        return Concordance.draw(self.store, self.vocabulary)
