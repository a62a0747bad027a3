"""Named tags against those of the gold."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple, Self

import numpy as np

from cw.numeric.arrays import Ints


class Confusion(NamedTuple):
    #: Commonest in the gold first.
    tags: list[str]
    #: Tokens by their tag in the gold (row) and the one that they were given (column).
    counts: Ints

    @classmethod
    def of(cls, gold: Sequence[str], given: Sequence[str]) -> Self:
        """Tags that differ only in letter case are one tag, written as the gold has it."""
        written: dict[str, str] = {}
        for tag, _ in [*Counter(gold).most_common(), *Counter(given).most_common()]:
            written.setdefault(tag.lower(), tag)
        number = {tag: place for place, tag in enumerate(written)}
        counts = np.zeros((len(written), len(written)), np.int64)
        for (right, found), tokens in Counter(zip(gold, given, strict=True)).items():
            counts[number[right.lower()], number[found.lower()]] += tokens
        return cls(list(written.values()), counts)

    @property
    def accuracy(self) -> float:
        return float(self.counts.trace() / self.counts.sum())

    def cells(self) -> dict[str, dict[str, int]]:
        """By the gold's tag, and then by the given one."""
        rows = zip(self.tags, self.counts.tolist(), strict=True)
        return {tag: dict(zip(self.tags, counts, strict=True)) for tag, counts in rows}

    def text(self) -> str:
        """The matrix for a terminal."""
        rows = [["gold \\ given", *self.tags]]
        rows += [[tag, *map(str, counts)] for tag, counts in zip(self.tags, self.counts.tolist(), strict=True)]
        widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
        return "\n".join(" ".join(map(str.rjust, row, widths)) for row in rows)
