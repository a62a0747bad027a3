"""Label arrays: a class for each node, or -1 for none."""

import numpy as np
import scipy.sparse as sp

from cw.numeric.arrays import Floats, Ints, Sparse


def by_size(labels: Ints, weights: Ints | Floats | None = None) -> Ints:
    """Renumber classes from 0, largest first, and equal ones in the order of their first nodes."""
    nodes = np.flatnonzero(labels >= 0)
    members = labels[nodes]
    sizes = np.bincount(members, None if weights is None else weights[nodes])
    first = np.full(len(sizes), len(labels))
    np.minimum.at(first, members, nodes)
    used = np.flatnonzero(first < len(labels))
    names = np.empty(len(sizes), np.int32)
    names[used[np.lexsort((first[used], -sizes[used]))]] = np.arange(len(used))
    return relabel(labels, names)


def relabel(labels: Ints, names: Ints) -> Ints:
    """`names[labels]`, where -1 stays -1."""
    return np.append(names, -1).astype(np.int32)[labels]


def indicator(labels: Ints, classes: int | None = None) -> Sparse:
    """Nodes x classes, with a one where the node is in the class."""
    clustered = labels >= 0
    shape = len(labels), int(labels.max(initial=-1)) + 1 if classes is None else classes
    starts = np.concatenate([[0], np.cumsum(clustered)]).astype(np.int32)
    return sp.csr_array((np.ones(starts[-1]), labels[clustered].astype(np.int32), starts), shape=shape)
