"""Lexicon files: `word, tag` tables, and those of PoliMorf and SGJP (`form, lemma, tag, ...`)."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice
from pathlib import Path
from typing import cast

from cw.corpus.reading import Reading
from cw.errors import InputError
from cw.evaluation.tagsets import Scoring
from cw.files.columns import FIRST_ROWS, SAMPLE_ROWS, TAG, WORD, Choice, find_layout, repetition
from cw.files.header import Cells, column_of
from cw.files.tables import read_rows

_FEATURES = re.compile(r":[^\s|,;/+]*")
_TAG = re.compile(r"[^\s|,;/+]+")


def without_features(cell: str) -> str:
    """`subst|ger` for `subst:sg:nom|ger:sg`."""
    return _FEATURES.sub("", cell)


def written_tags(cell: str) -> set[str]:
    return set(_TAG.findall(cell))


def split_tags(cell: str) -> set[str]:
    return written_tags(cell.lower())


def read_lexicon(
    file: Path,
    scoring: Scoring,
    encoding: str,
    columns: Choice = None,
    delimiter: str | None = None,
    reading: Reading | None = None,
) -> Iterator[tuple[str, str]]:
    """The word and the tags of each row. Words are spelled by the `reading` of the corpus that they are for."""
    spell_listed = (reading or Reading()).spell_listed
    known = set().union(*scoring.tags.values())

    def share_known(cells: Cells) -> float:
        return sum(not known.isdisjoint(split_tags(without_features(cell))) for cell in cells) / max(len(cells), 1)

    word_role = replace(WORD, fits=lambda cells: WORD.fits(cells) and share_known(cells) <= 0.5)
    tag_role = replace(TAG, fits=bool, evidence=lambda cells: (share_known(cells), TAG.fits(cells), repetition(cells)))
    rows = read_rows(file, encoding, delimiter)
    batch = list(islice(rows, FIRST_ROWS))
    layout = find_layout(batch, [word_role, tag_role], str(file), columns)
    word, tag = cast(list[int], layout.columns)
    if not (batch := batch[layout.start :]):
        raise InputError(f"{file} has a header and no words")

    sample = [cells for _, cells in batch[:: len(batch) // SAMPLE_ROWS + 1]]
    later = [] if columns else [column for column in range(tag + 1, max(map(len, sample))) if column != word]
    tag_columns = [tag, *(column for column in later if share_known(column_of(sample, column)) >= 0.5)]
    while batch:
        entries = [cells for _, cells in batch if len(cells) > max(word, 1)]
        tags = (" ".join(cells[column] for column in tag_columns if column < len(cells)) for cells in entries)
        yield from zip(spell_listed(cells[word] for cells in entries), tags, strict=True)
        batch = list(islice(rows, FIRST_ROWS))
