"""Which tags go with which beginnings and endings, learnt from the corpus's words as the learner tags them."""

import unicodedata
from collections import defaultdict
from collections.abc import Sequence
from itertools import count

import numpy as np

from cw.corpus.spelling import is_punctuation
from cw.numeric.arrays import Flags, Floats
from cw.numeric.labels import indicator

LETTERS = 4
#: An affix that this many words share counts as much as the shorter affix inside it.
BACK_OFF = 8
_SIZES = range(2, 3 + LETTERS)  # of a key, with no letter up to all


class Affixes:
    """The evidence of an affix is ln P(tag | affix) / P(tag), where each affix refines the next shorter one's."""

    def __init__(self, words: Sequence[str], capitalised: Flags, chances: Floats) -> None:
        """`chances` is words x tags."""
        keys = [_keys(word, capital) for word, capital in zip(words, capitalised.tolist(), strict=True)]
        numbering: dict[str, int] = defaultdict(count(1).__next__)  # row 0 is for what no word has
        rows = np.array([[[numbering[pair[side][:size]] for pair in keys] for size in _SIZES] for side in (0, 1)])
        self._rows = dict(numbering)
        #: The row of `evidence` for a capital alone.
        self.capital = self._rows.get("<A", 0)
        self.prior: Floats = chances.mean(axis=0) + np.float32(1e-4)
        #: Affixes x tags.
        self.evidence = np.zeros((len(self._rows) + 1, len(self.prior)), np.float32)
        for side in rows:
            shares = self.prior
            for affixes in side:
                members = indicator(affixes).astype(np.float32)
                totals, sharing = (members.T @ chances)[affixes], np.bincount(affixes).astype(np.float32)[affixes, None]
                shares = (totals + BACK_OFF * shares) / (sharing + BACK_OFF)
                self.evidence[affixes] = np.log(shares / self.prior)

    def longest(self, word: str, capitalised: bool) -> tuple[int, int]:
        """The rows of `evidence` for the longest beginning and the longest ending that the corpus's words have too."""
        beginning, ending = _keys(word, capitalised)
        return self._longest(beginning), self._longest(ending)

    def _longest(self, key: str) -> int:
        while key and key not in self._rows:
            key = key[:-1]
        return self._rows.get(key, 0)


def _keys(word: str, capitalised: bool) -> tuple[str, str]:
    """For each end: its mark, the kind of word, and the letters from that end inwards."""
    kind = "0" if word[:1].isdigit() else "." if is_punctuation(word) else "A" if capitalised else "a"
    letters = unicodedata.normalize("NFD", word)  # Hangul writes several in one character
    return f"<{kind}{letters[:LETTERS]:{LETTERS}}", f">{kind}{letters[: -LETTERS - 1 : -1]:{LETTERS}}"
