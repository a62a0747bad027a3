"""Graphs that join similar vectors. Products are taken in fixed blocks, so n x n is never held."""

from collections.abc import Callable

import numpy as np
import scipy.sparse as sp

from cw.errors import InputError
from cw.files.progress import progress
from cw.numeric.arrays import Floats, Graph, Ints
from cw.numeric.compiled import kernel
from cw.numeric.parallel import for_each, in_parallel, spans

MAX_EDGES = 100_000_000  # about 3 GB while it is clustered
_BAND = 512  # rows in one product
_TILE = 512  # columns in one product of the nearest-neighbour search, so that it stays in the cache


def unit_rows(vectors: Floats | Ints) -> Floats:
    """A float32 copy with rows of length 1. Zero rows stay zero."""
    units = vectors.astype(np.float32, order="C")
    lengths = np.sqrt(np.einsum("ij,ij->i", units, units))
    units /= np.where(lengths > 0, lengths, 1)[:, None]
    return units


def threshold_graph(units: Floats, least: float, max_edges: int = MAX_EDGES) -> Graph:
    """Join the rows whose dot product is above `least`, with that product as the weight."""

    def compare(rows: Ints, first: int) -> tuple[Floats, Ints]:
        band = units[rows] @ units[first:].T
        return band, np.flatnonzero(band > np.float32(least))

    return graph_above(compare, len(units), max_edges)


def graph_above(compare: Callable[[Ints, int], tuple[Floats, Ints]], size: int, max_edges: int) -> Graph:
    """`compare(rows, first)` gives those rows' weights with all from `first` on, and the flat positions of edges."""
    everyone = np.arange(size)
    sample = everyone[:: size // 128 + 1]
    expected = len(compare(sample, 0)[1]) * size / max(len(sample), 1) / 2
    if expected > max_edges:
        raise InputError(
            f"the graph would have about {expected:,.0f} edges, over the limit of {max_edges:,}; "
            "raise `threshold` or, if there is memory for it, `max_edges`"
        )

    def edges_of(rows: slice) -> tuple[tuple[Ints, Ints, Floats], Ints]:
        degrees = np.zeros(size, np.int64)
        return _above_diagonal(*compare(everyone[rows], rows.start), rows.start, degrees), degrees

    bands, parts, indptr = spans(size, _BAND), [], np.zeros(size + 1, np.int64)
    for part, degrees in in_parallel(edges_of, progress(bands, "Comparing", unit="block")):
        parts.append(part)
        indptr[1:] += degrees
    indptr = np.cumsum(indptr)
    indices, weights, cursor = np.empty(indptr[-1], np.int32), np.empty(indptr[-1], np.float32), indptr.copy()
    for rows in bands:
        _mirror(rows.start, *parts.pop(0), cursor, indices, weights)
    narrow = indptr.astype(np.int32) if indptr[-1] < 2**31 else indptr  # or SciPy would widen the indices
    return sp.csr_array((weights, indices, narrow), shape=(size, size))


def nearest(units: Floats, count: int) -> tuple[Ints, Floats]:
    """For each row the `count` other rows with the largest dot products, best first, and those products."""
    return nearest_by_product(units, count)


def nearest_by_product(units: Floats, count: int, handicaps: Floats | None = None) -> tuple[Ints, Floats]:
    """As `nearest`. A row's handicap is taken off every product with it."""
    size = len(units)
    count = min(count, size - 1)
    neighbours = np.zeros((size, count), np.int32)
    products = np.full((size, count), -np.inf, np.float32)

    def search(rows: slice) -> None:
        for columns in spans(size, _TILE) if count else ():
            tile = units[rows] @ units[columns].T
            if handicaps is not None:
                tile -= handicaps[columns]
            _keep_best(tile, rows.start, columns.start, neighbours[rows], products[rows])

    for_each(search, progress(spans(size, _BAND), "Finding neighbours", unit="block"))
    return neighbours, products


def neighbour_graph(neighbours: Ints, weights: Floats) -> Graph:
    """Join two rows if either is among the other's neighbours with a positive weight."""
    size, count = neighbours.shape
    starts = np.arange(size + 1, dtype=np.int32) * count
    directed = sp.csr_array((weights.clip(0).ravel(), neighbours.flatten(), starts), shape=(size, size))
    directed.sort_indices()
    return directed.maximum(directed.T)


@kernel
def _above_diagonal(band: Floats, hits: Ints, first: int, degrees: Ints) -> tuple[Ints, Ints, Floats]:
    """Of a band's flat positions `hits`: how many each row has, their columns in the whole matrix, and their values."""
    counts = np.zeros(len(band), np.int64)
    columns, values = np.empty(len(hits), np.int32), np.empty(len(hits), np.float32)
    row = filled = 0
    for hit in hits:
        while hit >= (row + 1) * band.shape[1]:
            row += 1
        column = hit - row * band.shape[1]
        if column > row:
            columns[filled], values[filled] = first + column, band[row, column]
            counts[row] += 1
            degrees[first + row] += 1
            degrees[first + column] += 1
            filled += 1
    return counts, columns[:filled], values[:filled]


@kernel
def _mirror(
    first: int, counts: Ints, columns: Ints, values: Floats, cursor: Ints, indices: Ints, weights: Floats
) -> None:
    """Write each entry on both sides of the diagonal. Taking the bands in order leaves every row sorted."""
    at = 0
    for row in range(first, first + len(counts)):
        for _ in range(counts[row - first]):
            for here, there in ((row, np.int64(columns[at])), (np.int64(columns[at]), row)):
                indices[cursor[here]], weights[cursor[here]] = there, values[at]
                cursor[here] += 1
            at += 1


@kernel
def _keep_best(tile: Floats, first_row: int, first_column: int, neighbours: Ints, products: Floats) -> None:
    """Insert a tile's entries into each row's sorted list. Of equal ones the earlier column stays ahead."""
    last = products.shape[1] - 1
    for row in range(len(tile)):
        for start in range(0, tile.shape[1], 64):
            # Few runs hold anything better, and this test compiles to vector instructions.
            run, worst, better = tile[row, start : start + 64], products[row, last], False
            for offset in range(len(run)):
                better |= run[offset] > worst
            for offset in range(len(run) if better else 0):
                column = first_column + start + offset
                if run[offset] > products[row, last] and column != first_row + row:
                    place = last
                    while place and products[row, place - 1] < run[offset]:
                        products[row, place] = products[row, place - 1]
                        neighbours[row, place] = neighbours[row, place - 1]
                        place -= 1
                    products[row, place], neighbours[row, place] = run[offset], column
