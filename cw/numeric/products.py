"""Products that NumPy and SciPy have, in forms several times faster."""

import numpy as np
import scipy.sparse as sp

from cw.numeric.arrays import Floats, Ints, Sparse
from cw.numeric.compiled import kernel


def sum_by_class(matrix: Sparse, labels: Ints, classes: int) -> Sparse:
    """`matrix @ indicator(labels)` in float32, for a matrix of positive entries. Indices are not sorted."""
    parts = _sum_by_class(*_parts(matrix), labels.astype(np.int32, copy=False), classes)
    return sp.csr_array(parts, shape=(matrix.shape[0], classes))


def times_dense(matrix: Sparse, table: Floats) -> Floats:
    """`matrix @ table` in float32."""
    product = np.zeros((matrix.shape[0], table.shape[1]), np.float32)
    _add_rows(*_parts(matrix), np.ascontiguousarray(table, np.float32), product)
    return product


def most_similar(vectors: Floats, row: int, count: int) -> tuple[Ints, Floats]:
    """The other rows with the largest dot products with this one, and those products."""
    products = vectors @ vectors[row]
    products[row] = -np.inf
    count = min(max(count, 0), len(products) - 1)
    # Any sample's best are a floor for the best of all, so few need sorting.
    sample = products[:: 1 + len(products) // (200 * count + 1)]
    floor = np.sort(sample)[-count]
    above = np.flatnonzero(products >= floor)
    best = above[np.argsort(-products[above], kind="stable")[:count]]
    return best, products[best]


def _parts(matrix: Sparse) -> tuple[Floats, Ints, Ints]:
    """Always of the same types, so that each kernel is compiled once."""
    indices = matrix.indices.astype(np.int32, copy=False).view(np.uint32)
    return matrix.data.astype(np.float32, copy=False), indices, matrix.indptr.astype(np.uint64)


@kernel
def _sum_by_class(data: Floats, indices: Ints, indptr: Ints, labels: Ints, classes: int) -> tuple[Floats, Ints, Ints]:
    totals = np.zeros(classes + 1)  # the first takes the columns labelled -1
    sums, columns = np.empty(len(data) + 1, np.float32), np.empty(len(data) + 1, np.int32)
    starts = np.zeros(len(indptr), np.int32)
    filled = np.uint64(0)
    for row in range(len(indptr) - 1):
        first, totals[0] = filled, 1
        for entry in range(indptr[row], indptr[row + 1]):
            label = labels[indices[entry]]
            total = totals[np.uint32(label + 1)]
            columns[filled] = label
            filled += np.uint64(total == 0)
            totals[np.uint32(label + 1)] = total + data[entry]
        for entry in range(first, filled):
            sums[entry] = totals[columns[entry] + 1]
            totals[columns[entry] + 1] = 0
        starts[row + 1] = filled
    return sums[:filled].copy(), columns[:filled].copy(), starts


@kernel
def _add_rows(data: Floats, indices: Ints, indptr: Ints, table: Floats, product: Floats) -> None:
    for row in range(len(product)):
        total = product[row]
        for entry in range(indptr[row], indptr[row + 1]):
            weight, addend = data[entry], table[indices[entry]]
            for column in range(len(total)):
                total[column] += weight * addend[column]
