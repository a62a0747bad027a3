"""Context vectors: how often each feature stands at each distance from each target."""

from collections.abc import Iterable

import numpy as np

from cw.arrays import Ints
from cw.compiled import kernel
from cw.memory import check_fits


def context_counts(stream: Iterable[Ints], row_of: Ints, column_of: Ints, window: int) -> Ints:
    """Counts of shape (targets, 2 * window, features); the positions run from far left to far right.

    `row_of` and `column_of` give each word number's target and feature, or -1. Words may share one.
    """
    shape = int(row_of.max()) + 1, 2 * window, int(column_of.max()) + 1
    check_fits(8.0 * np.prod(shape, dtype=float), "the context vectors", "lower `targets` or `features`")
    counts = np.zeros(shape, np.uint32)
    carried: Ints = np.empty(0, np.int32)
    for block in stream:
        words = np.concatenate([carried, block])
        _count(row_of.take(words), column_of.take(words), len(carried), counts)
        carried = words[-window:]
    return counts


def places(members: Ints, size: int) -> Ints:
    """For each number below `size`, its place among the members, or -1."""
    place = np.full(size, -1, np.int32)
    place[members] = np.arange(len(members))
    return place


@kernel
def _count(rows: Ints, columns: Ints, first: int, counts: Ints) -> None:
    """Count every pair whose right word is at `first` or later."""
    window = counts.shape[1] // 2
    for right in range(first, len(rows)):
        for distance in range(1, min(window, right) + 1):
            left = right - distance
            if rows[right] >= 0 and columns[left] >= 0:
                counts[rows[right], window - distance, columns[left]] += 1
            if rows[left] >= 0 and columns[right] >= 0:
                counts[rows[left], window + distance - 1, columns[right]] += 1
