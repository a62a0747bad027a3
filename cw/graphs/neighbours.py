"""Each point's nearest others by Euclidean distance: exact where that is quick, and else by an index of Faiss."""

from typing import Any

import numpy as np
from threadpoolctl import threadpool_limits

from cw.errors import require
from cw.files.progress import progress
from cw.graphs.similarity import nearest_by_product
from cw.numeric.arrays import Floats, Ints
from cw.numeric.compiled import kernel
from cw.numeric.parallel import for_each, in_parallel, spans, thread_count

TREE_DIMENSIONS = 8  # up to here a k-d tree is quick at any size
MOST_FOR_EXACT = 40_000  # points, for which comparing all pairs takes some seconds
CELL_POINTS = 400
#: In few dimensions neighbours are in the next cells, but so close that codes must be relative to the cell.
FEW_DIMENSIONS = 32
_BLOCK = 2048  # points


def nearest_points(points: Floats, count: int) -> tuple[Ints, Floats]:
    """For each row of a float32 array, `count` other rows, nearest first, and their distances.

    Where an index finds too few, the rest are the row itself at an infinite distance.
    """
    neighbours = np.repeat(np.arange(len(points), dtype=np.int32)[:, None], count, axis=1)
    distances = np.full(neighbours.shape, np.inf, np.float32)
    if points.shape[1] <= TREE_DIMENSIONS:
        from scipy.spatial import KDTree

        _, candidates = KDTree(points).query(points, count + 1, workers=thread_count())
    elif len(points) <= MOST_FOR_EXACT:
        # |x - y|² = |x|² - 2 (x·y - |y|² / 2), so the largest bracket is the nearest.
        candidates, _ = nearest_by_product(points, count, np.einsum("ij,ij->i", points, points) / 2)
    else:
        _search_index(points, neighbours, distances)
        return neighbours, distances
    _keep_nearest(points, np.arange(len(points)), candidates.astype(np.int64), neighbours, distances)
    return neighbours, distances


def _search_index(points: Floats, neighbours: Ints, distances: Floats) -> None:
    """Cut the space into cells, and compare each point with short codes of those in the nearest cells.

    Faiss gets one thread and fixed blocks, so that the result does not depend on the number of cores.
    """
    faiss = require("faiss", "vectors")

    def padded(rows: Any) -> Floats:
        """A code stands for two dimensions, so their number must be even."""
        return np.pad(points[rows], [(0, 0), (0, points.shape[1] % 2)])

    def cells_of(rows: slice) -> Any:
        faiss.omp_set_num_threads(1)  # for this thread alone
        return index.quantizer.assign(padded(rows), 1).ravel()

    def search(block: slice) -> None:
        faiss.omp_set_num_threads(1)
        rows = by_cell[block]
        _, candidates = index.search(padded(rows), 2 * neighbours.shape[1])  # the codes rank only roughly
        _keep_nearest(points, rows, candidates, neighbours, distances)

    with threadpool_limits(1):
        index = _trained_index(faiss, padded(np.random.default_rng(0).permutation(len(points))[: len(points) // 10]))
        for rows in spans(len(points), 32 * _BLOCK):
            index.add(padded(rows))
        # Points of one cell search the same codes, which then stay in the processor's cache.
        by_cell = np.argsort(np.concatenate(list(in_parallel(cells_of, spans(len(points), _BLOCK)))), kind="stable")
        for_each(search, progress(spans(len(points), _BLOCK), "Finding neighbours", unit="block"))


def _trained_index(faiss: Any, tenth: Floats) -> Any:
    width, cells = tenth.shape[1], 10 * len(tenth) // CELL_POINTS
    codes, probes = (f"PQ{width}x4fsr", 16) if width <= FEW_DIMENSIONS else (f"PQ{width // 2}x4fs", 32)
    index = faiss.index_factory(width, f"IVF{cells},{codes}")
    index.nprobe = probes
    index.cp.niter = index.pq.cp.niter = 4  # further rounds of k-means find no more neighbours
    index.train(tenth)
    return index


@kernel
def _keep_nearest(points: Floats, rows: Ints, candidates: Ints, neighbours: Ints, distances: Floats) -> None:
    """Measure each row's candidates exactly, and insert them into its sorted list. -1 is no candidate."""
    last = neighbours.shape[1] - 1
    squares = np.empty(16, np.float32)  # separate sums, which compile to vector instructions
    whole = points.shape[1] // 16 * 16
    for at, row in enumerate(rows):
        for other in candidates[at]:
            if other < 0 or other == row:
                continue
            here, there = points[row], points[other]
            squares[:] = 0
            for start in range(0, whole, 16):
                for lane in range(16):
                    squares[lane] += (here[np.uint64(start + lane)] - there[np.uint64(start + lane)]) ** 2
            for column in range(whole, len(here)):
                squares[0] += (here[column] - there[column]) ** 2
            distance, place = np.sqrt(squares.sum()), last
            if distance < distances[row, last]:
                while place and distances[row, place - 1] > distance:
                    distances[row, place], neighbours[row, place] = (
                        distances[row, place - 1],
                        neighbours[row, place - 1],
                    )
                    place -= 1
                distances[row, place], neighbours[row, place] = distance, other
