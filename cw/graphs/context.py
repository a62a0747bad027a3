"""Context vectors: how often each feature stands at each distance from each target."""

import math
from collections.abc import Iterable

import numpy as np

from cw.numeric.arrays import Ints
from cw.numeric.compiled import kernel
from cw.numeric.memory import check_fits


def context_counts(stream: Iterable[Ints], row_of: Ints, column_of: Ints, window: int) -> Ints:
    """Counts of shape (targets, 2 * window, features); the positions run from far left to far right.

    `row_of` and `column_of` give each word number's target and feature, or -1. Words may share one.
    """
    shape = int(row_of.max()) + 1, 2 * window, int(column_of.max()) + 1
    check_fits(8.0 * math.prod(shape), "the context vectors", "lower `targets` or `features`")
    cells = np.zeros(math.prod(shape) + 1, np.uint32)
    carried: Ints = np.empty(0, np.int32)
    for block in stream:
        words = np.concatenate([carried, block])
        rows, columns = row_of.take(words), column_of.take(words)
        for distance in range(1, min(window, len(words) - 1) + 1):
            first = max(len(carried), distance)  # earlier pairs were counted with the block before
            left, right = slice(first - distance, len(words) - distance), slice(first, None)
            _count(rows[right], columns[left], window - distance, *shape[1:], cells)
            _count(rows[left], columns[right], window + distance - 1, *shape[1:], cells)
        carried = words[-window:]
    return cells[:-1].reshape(shape)


def places(members: Ints, size: int) -> Ints:
    """For each number below `size`, its place among the members, or -1."""
    place = np.full(size, -1, np.int32)
    place[members] = np.arange(len(members))
    return place


@kernel
def _count(rows: Ints, columns: Ints, position: int, positions: int, features: int, cells: Ints) -> None:
    """Add each (row, column) at one position. Pairs with a -1 go to the last cell, which spares a branch."""
    for at in range(len(rows)):
        cell = (np.int64(rows[at]) * positions + position) * features + columns[at]
        cells[np.uint64(cell if rows[at] | columns[at] >= 0 else len(cells) - 1)] += 1
