"""Telling where a table's data starts: past any titles, and past the header if it has one."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from itertools import pairwise
from typing import Any

import numpy as np

Cells = Sequence[str]

NUMBER = re.compile(r"[-+]?(\d[\d.,]*|[.,]\d+|nan|inf|infinity)(e[-+]?\d+)?", re.IGNORECASE)
_MISSING = {"na", "n/a", "null", "none", "-", "?"}
_TWINS = re.compile(r"(\D{3,}?)(?:_?1\t\1_?2|_a\t\1_b)")  # gene1 and gene2, or person_a and person_b
_FEWEST_FOR_A_PATTERN = 3  # rows
_MOST_TITLES = 10


def heading(cell: str) -> str:
    """A column's name in one spelling: `cluster_id` for "Cluster ID", "cluster.id" or "# clusterId"."""
    parted = re.sub(r"(?<=[a-z]{2})(?=[A-Z])", " ", cell)
    return "_".join(re.findall(r"[^\W_]+", parted.lower()))


def usual_width(rows: Sequence[Cells]) -> int:
    """How many cells most rows have. Single cells are titles, unless they are most of the table."""
    widths = Counter(map(len, rows))
    if len(widths) > 1 and widths[1] <= _MOST_TITLES:
        del widths[1]
    return max(widths, key=widths.__getitem__)


def find_start(rows: Sequence[Cells], is_named: Callable[[int], bool], header: bool | None) -> tuple[int, bool]:
    """The place of the table's first row, and whether that is a header.

    `is_named(place)` says whether a row has the headings that are expected.
    """
    width = usual_width(rows)
    first = next(place for place, cells in enumerate(rows) if len(cells) >= min(width, 2))
    if header is False:
        return first, False
    for place, cells in enumerate(rows[: first + _MOST_TITLES]):
        if is_named(place) or (len(cells) >= width and _stands_out(cells, rows[place + 1 :], width)):
            return place, True
        could_be_title = len(cells) != width or (" " in cells[0] and not any(map(NUMBER.fullmatch, cells)))
        if not could_be_title:
            break
    if header:
        return next(place for place, cells in enumerate(rows) if len(cells) >= width), True
    return first, False


def column_of(rows: Sequence[Cells], column: int) -> list[str]:
    """The cells that are not empty."""
    return [cells[column] for cells in rows if column < len(cells) and cells[column]]


def are_numbers(cells: Cells) -> bool:
    return bool(cells) and all(map(NUMBER.fullmatch, cells))


def are_row_numbers(cells: Cells) -> bool:
    if len(cells) < _FEWEST_FOR_A_PATTERN or cells[0] not in ("0", "1"):
        return False
    return all(after == str(int(before) + 1) for before, after in pairwise(cells))


def _stands_out(row: Cells, below: Sequence[Cells], width: int) -> bool:
    """Whether a row differs in kind from those below it."""
    if not below or len(below[0]) < min(width, 2):
        return False
    columns = [column_of(below, column) for column in range(width)]
    if width > 1 and list(row) == [str(column) for column in range(width)]:  # pandas numbers unnamed columns
        return not any(map(NUMBER.fullmatch, columns[0] + columns[1]))
    if any(NUMBER.fullmatch(cell) for cell in row) or any(cell.lower() in _MISSING for cell in row[2:]):
        return False
    return _is_above_numbers(columns) or _has_twins(row, below) or _is_spelt_otherwise(row, columns)


def _is_above_numbers(columns: Sequence[Cells]) -> bool:
    numeric = [are_numbers(cells[:5]) for cells in columns]
    could_be_chance = len(columns) == 2 and len(columns[0]) < _FEWEST_FOR_A_PATTERN  # a few nodes named by numbers
    return all(numeric) if could_be_chance else any(numeric)


def _has_twins(row: Cells, below: Sequence[Cells]) -> bool:
    """Headings such as gene1 and gene2, unless the data is named like that too."""

    def shared_stem(cells: Cells) -> str | None:
        twins = _TWINS.fullmatch("\t".join(map(heading, cells[:2])))
        return twins[1] if twins else None

    stem = shared_stem(row)
    if stem is None or any(map(shared_stem, below)):
        return False
    return not any(stem in cell.lower() for cells in below for cell in cells)


def _is_spelt_otherwise(row: Cells, columns: Sequence[Cells]) -> bool:
    """As `person, friend` is above `Anna, Bob`: each column keeps to a shape that its first cell lacks."""

    def shape(cell: str) -> tuple[bool, bool, bool]:
        return cell[:1].isupper(), cell.isupper(), any(map(str.isdigit, cell))

    def differs(first: str, cells: Cells) -> bool:
        shapes = set(map(shape, cells))
        is_uniform = len(shapes) == 1 and len(cells) >= _FEWEST_FOR_A_PATTERN
        return is_uniform and shape(first) not in shapes and not any(first in other for other in columns)

    return len(columns) > 1 and all(map(differs, row, columns))


def ends_with_total(names: Sequence[str], numbers: Sequence[Any]) -> bool:
    """Whether the last row is a spreadsheet's sum of the others. Its name alone could be a word like any other."""
    if len(names) < 3 or heading(names[-1]).split("_")[-1] not in ("total", "totals", "sum"):
        return False
    return bool(np.any(numbers[-1]) and np.allclose(np.sum(numbers[:-1], axis=0), numbers[-1], 1e-3, 1e-3))
