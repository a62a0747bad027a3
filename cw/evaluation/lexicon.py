"""Lexicon files: `word, tag` tables, and those of PoliMorf and SGJP (`form, lemma, tag, ...`)."""

import re
from collections.abc import Collection, Iterator
from itertools import islice
from pathlib import Path

from cw.corpus.spelling import spell_listed
from cw.errors import InputError
from cw.evaluation.tagsets import Scoring
from cw.files.tables import WORD_NAMES, find_header, read_rows

BATCH_ROWS = 50_000
_TAG_NAMES = {"tag", "tags", "pos", "upos", "part_of_speech", "class", "category"}
_FEATURES = re.compile(r":[^\s|,;/+]*")
_TAG = re.compile(r"[^\s|,;/+]+")


def without_features(cell: str) -> str:
    """`subst|ger` for `subst:sg:nom|ger:sg`."""
    return _FEATURES.sub("", cell)


def split_tags(cell: str) -> set[str]:
    return set(_TAG.findall(cell.lower()))


def read_lexicon(file: Path, scoring: Scoring, encoding: str) -> Iterator[tuple[str, str]]:
    """The word and the tags of each row."""
    rows = (cells for _, cells in read_rows(file, encoding) if len(cells) > 1)
    if not (batch := list(islice(rows, BATCH_ROWS))):
        raise InputError(f"{file} has no rows of a word and its tag")
    start, word, tags = _columns(batch, set().union(*scoring.tags.values()))
    del batch[:start]
    if not batch:
        raise InputError(f"{file} has a header and no words")
    while batch:
        whole = [cells for cells in batch if len(cells) > word]
        cells_of_tags = (" ".join(cells[tag] for tag in tags if tag < len(cells)) for cells in whole)
        yield from zip(spell_listed(cells[word] for cells in whole), cells_of_tags, strict=True)
        batch = list(islice(rows, BATCH_ROWS))


def _columns(rows: list[list[str]], known: Collection[str]) -> tuple[int, int, list[int]]:
    """The first row of data, the column of words, and those of tags. Where no header says, their cells do."""
    sample = rows[:: len(rows) // 2000 + 1]
    columns = [[cells[i] for cells in sample if cells[i:] and cells[i]] for i in range(max(map(len, sample)))]
    hits = [sum(not split_tags(without_features(cell)).isdisjoint(known) for cell in cells) for cells in columns]
    best = max([*range(1, len(columns)), 0], key=hits.__getitem__)
    wordy = (i for i, cells in enumerate(columns) if 2 * sum(map(str.isalpha, cells)) > len(cells))
    guessed = next((column for column in wordy if column != best), 0)
    place, (word, named) = find_header(rows, WORD_NAMES, _TAG_NAMES) or (-1, [guessed, best])
    tag = named if sum(hits[named : named + 1]) else best
    further = [i for i in range(tag + 1, len(columns)) if i != word and 2 * hits[i] >= len(columns[i]) > 0]
    return place + 1, word, [tag, *further]
