"""Which class of one clustering is which of another, so that they get one colour and moves can be told."""

import numpy as np

from cw.numeric.arrays import Flags, Ints
from cw.numeric.labels import indicator, relabel


def counterparts(labels: Ints, others: Ints) -> Ints:
    """For each class of `labels`, its class of `others`, or else a number that `others` does not use.

    The pairs that share the most nodes are matched first, and each class only once.
    """
    shared = (indicator(labels).T @ indicator(others)).tocoo()
    matched: Ints = shared.shape[1] + np.arange(shared.shape[0])
    ours, theirs = set(), set()
    order = np.lexsort((shared.col, shared.row, -shared.data))
    for own, other in zip(shared.row[order].tolist(), shared.col[order].tolist(), strict=True):
        if own not in ours and other not in theirs:
            matched[own] = other
            ours.add(own)
            theirs.add(other)
    return matched


def moved(labels: Ints, others: Ints) -> Flags:
    """Whether each node is in another class than the counterpart of the one that it has in `others`."""
    return np.asarray(relabel(labels, counterparts(labels, others)) != others)
