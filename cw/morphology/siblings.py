"""Siblings: words that look like forms of one lexeme, found without knowing the language.

Two words are siblings if they differ only in short affixes at one end. How far to believe it depends on the
pair of affixes: -a/-ami alternate on hundreds of Polish stems, while most pairs meet by chance. So a language
that does not inflect at one end has hardly any siblings there.
"""

import numpy as np
import scipy.sparse as sp

from cw.morphology.letters import Letters, numbered
from cw.numeric.arrays import Graph, Ints

LONGEST_AFFIX = 4  # which may be a chain of shorter ones
LONGEST_STEM = 24
#: More words than this on one stem share its letters by chance. This, not a length, rules out short stems.
LARGEST_FAMILY = 60
LEAST_STEMS = 3
DOUBT = 20  # keeps a few stems of a rare affix from looking like a rule


def sibling_graph(letters: Letters, end: int, kinds: Ints) -> Graph:
    """An edge weighs about the share of the rarer affix's stems that also take the other affix.

    Only words of the same kind, such as names, can be siblings. Those of kind -1 have none.
    """
    word, stem, affix, inner_letter = _splits(letters, end, kinds)
    usable = np.flatnonzero(np.bincount(stem)[stem] <= LARGEST_FAMILY)
    family = sp.csr_array((np.ones(len(usable), bool), (usable, stem[usable])), shape=(len(word), len(word)))
    a, b = (family @ family.T).nonzero()  # pairs of splits with the same stem
    # Affixes that meet the stem with the same letter meet again on a longer stem, where they are counted.
    # Asking for < rather than != also keeps each pair in only one order.
    differing = inner_letter[a] < inner_letter[b]
    a, b = a[differing], b[differing]

    alternations = np.minimum(affix[a], affix[b]) * len(word) + np.maximum(affix[a], affix[b])
    _, alternation, stems_of_alternation = np.unique(alternations, return_inverse=True, return_counts=True)
    stems, stems_of_affix = stems_of_alternation[alternation], np.bincount(affix)[affix]
    confidence = (stems >= LEAST_STEMS) * stems / (np.minimum(stems_of_affix[a], stems_of_affix[b]) + DOUBT)
    half = sp.csr_array((confidence.astype(np.float32), (word[a], word[b])), shape=(len(kinds),) * 2)
    return half + half.T


def _splits(letters: Letters, end: int, kinds: Ints) -> tuple[Ints, Ints, Ints, Ints]:
    """Every way to part a word in two: the word, its stem, its affix, and a hash of the stem with one more letter."""
    stem_sizes = letters.lengths[:, None] - np.arange(LONGEST_AFFIX + 1)
    possible = (stem_sizes >= 1) & (stem_sizes < LONGEST_STEM) & (kinds[:, None] >= 0)
    word, affix_size = np.nonzero(possible)
    stems, stem_size = letters.hashes[1 - end], stem_sizes[possible]
    stem = numbered(stems[stem_size, word] + kinds[word].astype(np.uint64))
    return word, stem, numbered(letters.hashes[end, affix_size, word]), stems[stem_size + 1, word]
