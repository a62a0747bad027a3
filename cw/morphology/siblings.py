"""Siblings: words that look like forms of one lexeme, found without knowing the language.

Two words are siblings if they differ only in short endings. How far to believe it depends on the
pair of endings: -a/-ami alternate on hundreds of Polish stems, while most pairs meet by chance.
"""

from collections.abc import Sequence

import numpy as np
import scipy.sparse as sp

from cw.numeric.arrays import Flags, Graph

LONGEST_ENDING = 3
SHORTEST_STEM = 4
LARGEST_FAMILY = 200  # more words than this on one stem are codes or noise, and would cost its square
LEAST_STEMS = 3
DOUBT = 20  # keeps a few stems of a rare ending from looking like a rule


def sibling_graph(words: Sequence[str], names: Flags, size: int) -> Graph:
    """An edge weighs about the share of the rarer ending's stems that also take the other ending.

    Words flagged as `names` are siblings only of each other.
    """
    stems: dict[tuple[str, bool], int] = {}
    endings: dict[str, int] = {}
    splits = [
        (number, stems.setdefault((word[:cut], name), len(stems)), endings.setdefault(word[cut:], len(endings)))
        for number, (word, name) in enumerate(zip(words, names[: len(words)].tolist(), strict=True))
        for cut in range(max(len(word) - LONGEST_ENDING, SHORTEST_STEM), len(word) + 1)
        if word[0].isalpha()
    ]
    word, stem, ending = np.array(splits, np.int64).reshape(-1, 3).T
    usable = np.flatnonzero(np.bincount(stem)[stem] <= LARGEST_FAMILY)
    family = sp.csr_array((np.ones(len(usable), bool), (usable, stem[usable])), shape=(len(word), len(stems)))
    a, b = (family @ family.T).nonzero()
    # Endings that start alike meet again on a longer stem, where they are counted.
    initial = np.array([ord(text[0]) if text else 0 for text in endings])[ending]
    a, b = a[initial[a] < initial[b]], b[initial[a] < initial[b]]

    _, pair, support = np.unique(ending[a] * len(endings) + ending[b], return_inverse=True, return_counts=True)
    takers = np.bincount(ending)[ending]
    confidence = (support[pair] >= LEAST_STEMS) * support[pair] / (np.minimum(takers[a], takers[b]) + DOUBT)
    half = sp.csr_array((confidence.astype(np.float32), (word[a], word[b])), shape=(size, size))
    return half + half.T
