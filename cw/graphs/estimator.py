"""Chinese Whispers as a scikit-learn estimator."""

from typing import Any, Self

import numpy as np
import scipy.sparse as sp

from cw.errors import require
from cw.graphs.similarity import nearest, neighbour_graph, threshold_graph, unit_rows
from cw.numeric.arrays import Graph
from cw.numeric.parallel import serial_blas
from cw.whispers.adjacency import checked
from cw.whispers.clustering import chinese_whispers
from cw.whispers.options import Strategy

require("sklearn", "sklearn")
from sklearn.base import BaseEstimator, ClusterMixin  # noqa: E402
from sklearn.neighbors import NearestNeighbors  # noqa: E402
from sklearn.utils import check_random_state, check_scalar  # noqa: E402
from sklearn.utils.validation import validate_data  # noqa: E402


class ChineseWhispers(ClusterMixin, BaseEstimator):  # type: ignore[misc]
    """Cluster vectors through a nearest-neighbour or threshold graph.

    Parameters
    ----------
    n_neighbors : int, default=10
        Join each sample to this many nearest others. Ignored if `threshold` is given.
    threshold : float, optional
        Join the samples whose cosine is above this or, with another metric, whose distance is at most this.
    metric : str, default="cosine"
        With "cosine", edges weigh their cosine. With any metric of `NearestNeighbors` they weigh 1, as in
        dlib. With "precomputed", X is a symmetric matrix of similarities.
    strategy : {"top", "dist_log", "dist_nolog", "vote"}, default="top"
    options : dict, optional
        Further options of `cw.chinese_whispers`.
    random_state : int, RandomState or None, default=0

    Attributes
    ----------
    labels_ : ndarray of shape (n_samples,)
        Each sample's class; -1 if it has no edges.
    n_iter_ : int
    converged_ : bool
    """

    def __init__(
        self,
        *,
        n_neighbors: int = 10,
        threshold: float | None = None,
        metric: str = "cosine",
        strategy: Strategy = "top",
        options: dict[str, Any] | None = None,
        random_state: Any = 0,
    ) -> None:
        self.n_neighbors = n_neighbors
        self.threshold = threshold
        self.metric = metric
        self.strategy = strategy
        self.options = options
        self.random_state = random_state

    def fit(self, X: Any, y: Any = None) -> Self:
        check_scalar(self.n_neighbors, "n_neighbors", (int, np.integer), min_val=1)
        X = validate_data(self, X, accept_sparse=self.metric == "precomputed" and "csr")
        seed = self.random_state
        if not isinstance(seed, int):
            seed = check_random_state(seed).randint(2**31 - 1)
        with serial_blas():
            graph = self._graph(X)
        result = chinese_whispers(graph, strategy=self.strategy, seed=seed, check=False, **self.options or {})
        self.labels_, self.n_iter_, self.converged_ = result.labels, result.sweeps, result.converged
        return self

    def _graph(self, X: Any) -> Graph:
        if self.metric == "precomputed":
            return checked(sp.csr_array(X if self.threshold is None else X * (sp.csr_array(X) > self.threshold)))
        if self.metric == "cosine" and self.threshold is not None:
            return threshold_graph(unit_rows(X), max(self.threshold, 0))
        if self.metric == "cosine" or len(X) == 1:
            return neighbour_graph(*nearest(unit_rows(X), self.n_neighbors))
        index = NearestNeighbors(n_neighbors=min(self.n_neighbors, len(X) - 1), metric=self.metric).fit(X)
        near = (
            index.kneighbors_graph() if self.threshold is None else index.radius_neighbors_graph(None, self.threshold)
        )
        return sp.csr_array(near.maximum(near.T))

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.pairwise = tags.input_tags.sparse = self.metric == "precomputed"
        return tags
