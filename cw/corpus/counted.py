"""A corpus that has been read and counted: all that a method is given."""

from dataclasses import dataclass
from typing import Self

from cw.corpus.pairs import Pairs
from cw.corpus.store import TokenStore
from cw.corpus.vocabulary import Vocabulary


@dataclass(frozen=True)
class Corpus:
    store: TokenStore
    vocabulary: Vocabulary
    pairs: Pairs

    @classmethod
    def count(cls, store: TokenStore) -> Self:
        vocabulary = Vocabulary.count(store)
        return cls(store, vocabulary, Pairs.count(store, vocabulary))
