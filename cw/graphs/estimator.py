"""Chinese Whispers as a scikit-learn estimator."""

from typing import Any, Self

import numpy as np
import scipy.sparse as sp

from cw.errors import InputError, require
from cw.graphs.cooccurrence import strongest
from cw.graphs.similarity import nearest, neighbour_graph, threshold_graph, unit_rows
from cw.graphs.vectors import MEASURED, first_copies, scaled_graph, vector_graph
from cw.numeric.arrays import Floats, Graph, Ints, Sparse
from cw.numeric.parallel import serial_blas
from cw.whispers.adjacency import checked, in_bounds, keep_entries, row_of_entries
from cw.whispers.clustering import chinese_whispers
from cw.whispers.edges import NamedGraph
from cw.whispers.options import Strategy

require("sklearn", "sklearn")
from sklearn.base import BaseEstimator, ClusterMixin  # noqa: E402
from sklearn.neighbors import NearestNeighbors  # noqa: E402
from sklearn.utils import check_random_state, check_scalar  # noqa: E402
from sklearn.utils.validation import check_non_negative, validate_data  # noqa: E402

_MATRICES = "precomputed", "similarity"
_FEWEST_TO_SCALE = 5  # distances in each row of a sparse matrix
_ROUNDING = 1e-5  # of the largest distance


class ChineseWhispers(ClusterMixin, BaseEstimator):  # type: ignore[misc]
    """Cluster vectors, without being told how many clusters there are.

    By default each sample is joined to its nearest others, with weights that follow the local density, and the
    clusters are merged for as long as they are pieces of one group. With `n_neighbors` or `threshold` it is plain
    Chinese Whispers on exactly that graph.

    Parameters
    ----------
    n_neighbors : int, optional
        Join each sample to this many nearest others. Ignored if `threshold` is given.
    threshold : float, optional
        Join the samples whose cosine or similarity is above this, or whose distance is at most this.
    metric : str, default="cosine"
        "cosine", or any metric of `NearestNeighbors`. With "precomputed", X is a square matrix of distances; in a
        sparse one, only stored pairs can be joined. With "similarity", X is a symmetric matrix of weights.
        Given `n_neighbors` or `threshold`, an edge weighs its cosine or similarity, and with distances 1, as in dlib.
    merge : bool, optional
        Whether to merge clusters. By default only without `n_neighbors`, `threshold` and "similarity".
    strategy : {"top", "dist_log", "dist_nolog", "vote"}, default="top"
    options : dict, optional
        Further options of `cw.chinese_whispers`.
    random_state : int, RandomState or None, default=0

    Attributes
    ----------
    labels_ : ndarray of shape (n_samples,)
        Each sample's class, from 0 for the largest; -1 if it has no edges, and so stands alone.
    n_iter_ : int
    converged_ : bool

    Examples
    --------
    >>> import cw, numpy as np
    >>> from sklearn.datasets import make_blobs
    >>> points, _ = make_blobs([300, 100, 5], n_features=20, random_state=0)
    >>> np.bincount(cw.ChineseWhispers().fit_predict(points)).tolist()
    [300, 100, 5]
    """

    def __init__(
        self,
        *,
        n_neighbors: int | None = None,
        threshold: float | None = None,
        metric: str = "cosine",
        merge: bool | None = None,
        strategy: Strategy = "top",
        options: dict[str, Any] | None = None,
        random_state: Any = 0,
    ) -> None:
        self.n_neighbors = n_neighbors
        self.threshold = threshold
        self.metric = metric
        self.merge = merge
        self.strategy = strategy
        self.options = options
        self.random_state = random_state

    def fit(self, X: Any, y: Any = None) -> Self:
        """Cluster the rows of X. `y` is ignored."""
        if self.n_neighbors is not None:
            check_scalar(self.n_neighbors, "n_neighbors", (int, np.integer), min_val=1)
        is_matrix = self.metric in _MATRICES
        X = validate_data(self, in_bounds(X) if is_matrix and sp.issparse(X) else X, accept_sparse=is_matrix and "csr")
        seed = self.random_state
        if not isinstance(seed, int | np.integer):
            seed = check_random_state(seed).randint(2**31 - 1)
        with serial_blas():
            graph = self._graph(X)
        options = self.options or {}
        result = chinese_whispers(graph, strategy=self.strategy, seed=seed, merge=self.merge, check=False, **options)
        self.labels_, self.n_iter_, self.converged_ = result.labels, result.sweeps, result.converged
        return self

    def _graph(self, X: Any) -> Graph | NamedGraph:
        if self.metric == "similarity":
            return _similarity_graph(X, self.n_neighbors, self.threshold)
        if self.metric == "precomputed":
            X = _checked_distances(X)
        if sp.issparse(X):
            return _stored_graph(X, self.n_neighbors, self.threshold)
        if self.threshold is not None:
            return _threshold_graph(X, self.metric, self.threshold)
        if self.n_neighbors is not None:
            return _nearest_graph(X, self.metric, min(self.n_neighbors, len(X) - 1))
        return _default_graph(X, self.metric)

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.pairwise = tags.input_tags.sparse = self.metric in _MATRICES
        tags.input_tags.positive_only = self.metric == "precomputed"
        return tags


def _default_graph(X: Any, metric: Any) -> NamedGraph:
    if metric in ("cosine", "euclidean"):
        return vector_graph(X, metric)

    def search(rows: Ints, count: int) -> tuple[Ints, Floats]:
        part = X[np.ix_(rows, rows)] if metric == "precomputed" else X[rows]
        distances, neighbours = NearestNeighbors(n_neighbors=count, metric=metric).fit(part).kneighbors()
        return neighbours, distances

    return scaled_graph(first_copies(X), search)


def _threshold_graph(X: Any, metric: str, threshold: float) -> Graph:
    if metric == "cosine":
        return threshold_graph(unit_rows(X), max(threshold, 0))
    return _undirected(NearestNeighbors(metric=metric).fit(X).radius_neighbors_graph(None, threshold))


def _nearest_graph(X: Any, metric: str, count: int) -> Graph:
    if metric == "cosine" or not count:
        return neighbour_graph(*nearest(unit_rows(X), count))
    return _undirected(NearestNeighbors(n_neighbors=count, metric=metric).fit(X).kneighbors_graph())


def _similarity_graph(X: Any, count: int | None, threshold: float | None) -> Graph:
    graph = sp.csr_array(X, copy=True)
    graph.sum_duplicates()
    if threshold is not None:
        return checked(keep_entries(graph, graph.data > max(threshold, 0)))
    if count is None:
        return checked(graph)
    return _undirected(strongest(checked(keep_entries(graph, graph.data > 0)), count))


def _checked_distances(X: Any) -> Any:
    if X.shape[0] != X.shape[1]:
        raise InputError(f"precomputed distances are a square matrix, not one of shape {X.shape}")
    tolerance = _ROUNDING * abs(X).max()
    if X.min() < -tolerance:
        check_non_negative(X, "ChineseWhispers")
    if X.diagonal().max() > tolerance:
        raise InputError(
            'metric="precomputed" takes distances, but these samples are not at 0 from themselves; '
            'for similarities, say metric="similarity"'
        )
    return X if X.min() >= 0 else abs(X)  # 1 - cosine may round to just below 0


def _stored_graph(X: Sparse, count: int | None, threshold: float | None) -> Graph | NamedGraph:
    """From a sparse matrix of distances, in which a stored zero is a distance too."""
    size, rows = X.shape[0], row_of_entries(X)
    order = np.lexsort((X.indices, X.data, rows))
    order = order[rows[order] != X.indices[order]]
    rows, columns, distances = rows[order], X.indices[order], X.data[order]
    rank = np.arange(len(rows)) - np.searchsorted(rows, rows)
    stored = min(np.bincount(rows, minlength=size).min(), MEASURED)

    def search(_: Ints, wanted: int) -> tuple[Ints, Floats]:
        near = rank < min(wanted, stored)
        return columns[near].reshape(size, -1), distances[near].reshape(size, -1)

    if threshold is None and count is None and stored >= _FEWEST_TO_SCALE:
        return scaled_graph(np.arange(size), search)
    kept = rank < (count or size) if threshold is None else distances <= threshold
    return _undirected(sp.csr_array((np.ones(kept.sum()), (rows[kept], columns[kept])), shape=X.shape))


def _undirected(directed: Any) -> Graph:
    return sp.csr_array(directed.maximum(directed.T))
