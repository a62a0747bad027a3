"""Word tables: UTF-8 TSV with a header, no quoting, and the commonest word first."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import compress
from pathlib import Path
from typing import Self

import numpy as np

from cw.arrays import Ints
from cw.corpus.spelling import spell_listed
from cw.errors import InputError
from cw.tables import read_rows, tsv


@dataclass(frozen=True)
class WordTable:
    words: Sequence[str]
    #: -1 marks an unclustered word.
    classes: Ints
    counts: Ints

    def tsv(self) -> str:
        kept = self.classes >= 0
        words = compress(self.words, kept.tolist())
        return tsv({"word": words, "class": self.classes[kept].tolist(), "count": self.counts[kept].tolist()})

    @classmethod
    def read(cls, path: Path, encoding: str = "utf-8") -> Self:
        """Any tool's classes: columns named in a header, or word, class and perhaps count, or Brown's paths."""
        rows = [(line, cells) for line, cells in read_rows(path, encoding) if len(cells) > 1]
        if not rows:
            raise InputError(f"{path} has no rows of a word and its class")
        start, (word, label, count) = _columns([cells for _, cells in rows[:1000]])
        rows = rows[start:]
        for line, cells in rows:
            if len(cells) <= max(word, label):
                raise InputError(f"{path}, line {line}: expected a word and its class")
        counts = [int(n) if (n := "".join(cells[count : count + 1])).isdecimal() else 1 for _, cells in rows]
        words = spell_listed(cells[word] for _, cells in rows)
        # Where a tool kept `The` and `the` apart, the commoner or else the earlier one speaks for both.
        kept: dict[str, int] = {}
        for row in sorted(range(len(rows)), key=lambda row: -counts[row]):
            kept.setdefault(words[row], row)
        classes = np.unique([rows[row][1][label] for row in kept.values()], return_inverse=True)[1]
        return cls(list(kept), classes, np.array([counts[row] for row in kept.values()], np.int64))


def _columns(rows: list[list[str]]) -> tuple[int, tuple[int, int, int]]:
    """The first row of data, and the columns of the word, its class and its count."""
    for number, cells in enumerate(rows[:5]):
        names = [cell.lower() for cell in cells]
        word = next((i for i, name in enumerate(names) if name in ("word", "node", "form", "token")), None)
        label = next((i for i, name in enumerate(names) if name in ("class", "cluster", "label", "tag")), None)
        if word is not None and label is not None:
            return number + 1, (word, label, names.index("count") if "count" in names else len(names))
    class_first = all(cells[0].isdigit() for cells in rows) and not all(cells[1].isdigit() for cells in rows)
    return 0, (1, 0, 2) if class_first else (0, 1, 2)
