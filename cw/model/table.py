"""Word tables: UTF-8 TSV with a header, no quoting, and the commonest word first."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import compress
from pathlib import Path
from typing import Self

import numpy as np

from cw.corpus import conllu
from cw.corpus.spelling import spell_listed
from cw.errors import InputError
from cw.files.tables import WORD_NAMES, find_header, named_column, read_rows, tsv
from cw.numeric.arrays import Ints

_CLASS_NAMES = {"class", "class_id", "cluster", "cluster_id", "label", "tag", "pos", "category", "group"}
_COUNT_NAMES = {"count", "freq", "frequency", "n"}
_COUNT = re.compile(r"\d{1,15}(\.0*)?")


@dataclass(frozen=True)
class WordTable:
    words: Sequence[str]
    #: -1 marks an unclustered word.
    classes: Ints
    #: All zero if another tool gave none.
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
        if 2 * sum(bool(conllu.ROW.match("\t".join(cells))) for _, cells in rows[:100]) > len(rows[:100]):
            raise InputError(
                f"{path} is CoNLL-U, not a table of words and classes; give the model, which tags the gold"
            )
        start, (word, label, count) = _columns([cells for _, cells in rows[:1000]])
        if not (rows := rows[start:]):
            raise InputError(f"{path} has a header and no words")
        for line, cells in rows:
            if len(cells) <= max(word, label):
                raise InputError(f"{path}, line {line}: expected a word and its class")
        counts = [int(float(n)) if _COUNT.fullmatch(n := "".join(cells[count : count + 1])) else 0 for _, cells in rows]
        words = spell_listed(cells[word] for _, cells in rows)
        # Where a tool kept `The` and `the` apart, the commoner or else the earlier one speaks for both.
        kept: dict[str, int] = {}
        for row in sorted(range(len(rows)), key=lambda row: -counts[row]):
            kept.setdefault(words[row], row)
        labels = [rows[row][1][label] for row in kept.values()]
        numbers = {name: number for number, name in enumerate(sorted(set(labels) - {"-1", ""}))}
        classes = np.array([numbers.get(name, -1) for name in labels], np.int64)
        return cls(list(kept), classes, np.array([counts[row] for row in kept.values()], np.int64))


def _columns(rows: list[list[str]]) -> tuple[int, tuple[int, int, int]]:
    """The first row of data, and the columns of the word, its class and its count."""
    if header := find_header(rows, WORD_NAMES, _CLASS_NAMES):
        place, (word, label) = header
        count = named_column(rows[place], _COUNT_NAMES)
        return place + 1, (word, label, len(rows[place]) if count is None else count)
    class_first = all(cells[0].isdigit() for cells in rows) and not all(cells[1].isdigit() for cells in rows)
    return 0, (1, 0, 2) if class_first else (0, 1, 2)
