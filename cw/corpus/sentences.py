"""The corpus as a matrix of sentences x words."""

from collections.abc import Iterator

import numpy as np
import scipy.sparse as sp

from cw.corpus.store import TokenStore
from cw.corpus.tokens import FORM, SENTENCE_END
from cw.corpus.vocabulary import Vocabulary
from cw.numeric.arrays import Flags, Ints, Sparse


def lettered(vocabulary: Vocabulary) -> Flags:
    """The words proper, without numbers and punctuation."""
    return np.array([word[0].isalpha() for word in vocabulary.words])


def sentence_starts(tokens: Ints) -> Ints:
    """Where each sentence of a block starts, and where the last one ends."""
    return np.concatenate([[0], np.flatnonzero(tokens[:-1] >= SENTENCE_END) + 1, [len(tokens)]])


def sentence_blocks(
    store: TokenStore, vocabulary: Vocabulary, wanted: Flags, longest: int | None = None
) -> Iterator[tuple[Ints, Ints, Sparse]]:
    """For each block: its tokens, where its sentences start, and which `wanted` words each has, as ones.

    A sentence of more than `longest` tokens is cut into several, since its pairs would cost its square.
    """
    for tokens in store.blocks():
        starts = sentence_starts(tokens)
        if longest:
            overlong = np.flatnonzero(np.diff(starts) > longest)
            starts = np.unique(
                np.concatenate([starts, *(np.arange(starts[i], starts[i + 1], longest) for i in overlong)])
            )
        words = vocabulary.word_of_form[tokens & FORM]
        matrix = sp.csr_array((wanted[words], words, starts.astype(np.int32)), shape=(len(starts) - 1, len(wanted)))
        matrix.eliminate_zeros()
        matrix.sum_duplicates()
        yield tokens, starts, matrix.astype(np.float32)
