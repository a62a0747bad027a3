"""Word tables: UTF-8 TSV with a header, no quoting, and the commonest word first."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import compress
from pathlib import Path
from typing import Self

import numpy as np

from cw.corpus.formats import conllu
from cw.corpus.reading import Reading
from cw.errors import InputError
from cw.files.columns import CLASS, COUNT, WORD, Choice, open_table, parse_count
from cw.files.header import ends_with_total
from cw.files.tables import read_rows, tsv
from cw.numeric.arrays import Ints

_NO_CLASS = {"-1", "", "NA", "NaN", "nan", "n/a"}


@dataclass(frozen=True)
class WordTable:
    words: Sequence[str]
    #: -1 marks an unclustered word.
    classes: Ints
    #: All zero if another tool gave none.
    counts: Ints

    def classes_of(self, words: Sequence[str]) -> Ints:
        """-1 for a word that is not in the table."""
        class_of = dict(zip(self.words, self.classes.tolist(), strict=True))
        return np.array([class_of.get(word, -1) for word in words], np.int32)

    def tsv(self) -> str:
        kept = self.classes >= 0
        words = compress(self.words, kept.tolist())
        return tsv({"word": words, "class": self.classes[kept].tolist(), "count": self.counts[kept].tolist()})

    @classmethod
    def read(
        cls,
        path: Path,
        encoding: str = "utf-8",
        columns: Choice = None,
        delimiter: str | None = None,
        reading: Reading | None = None,
    ) -> Self:
        """Any tool's classes: columns named in a header, or word, class and perhaps count, or Brown's paths."""
        entries, labels, counts = _read_columns(path, encoding, columns, delimiter)
        words = (reading or Reading()).spell_listed(entries)
        # Where a tool kept `The` and `the` apart, the commoner or else the earlier one speaks for both.
        row_of: dict[str, int] = {}
        for row in sorted(range(len(words)), key=lambda row: -counts[row]):
            row_of.setdefault(words[row], row)
        rows = list(row_of.values())
        names = sorted({labels[row] for row in rows} - _NO_CLASS)
        numbers = {name: number for number, name in enumerate(names)}
        classes = [numbers.get(labels[row], -1) for row in rows]
        return cls(list(row_of), np.array(classes, np.int64), np.array(counts, np.int64)[rows])


def _read_columns(
    path: Path, encoding: str, columns: Choice, delimiter: str | None
) -> tuple[Sequence[str], Sequence[str], list[int]]:
    rows = list(read_rows(path, encoding, delimiter))
    first_rows = ["\t".join(cells) for _, cells in rows[:200] if len(cells) > 1]
    if 2 * sum(bool(conllu.ROW.match(row)) for row in first_rows) > len(first_rows):
        raise InputError(f"{path} is CoNLL-U, not a table of words and classes; give the model, which tags the gold")
    layout, data = open_table(iter(rows), [WORD, CLASS, COUNT], str(path), columns)
    picked = []
    for line, cells in data:
        word, label, count = layout.pick(cells)
        if len(cells) > 1:  # a single cell is a remark, or a word whose class was deleted
            if not word or len(cells) <= (layout.columns[1] or 0):
                raise InputError(f"{path}, line {line}: expected a word and its class")
            picked.append((word, label, count))
    if not picked:
        raise InputError(f"{path} has a header and no words")
    words, labels, written_counts = zip(*picked, strict=True)
    counts = list(map(parse_count, written_counts))
    kept = slice(-1 if ends_with_total(words, counts) else None)
    return words[kept], labels[kept], counts[kept]
