"""Positions for a few hundred nodes, by the forces of Fruchterman and Reingold."""

import numpy as np

from cw.numeric.arrays import Floats, Graph

STEPS = 150


def layout(graph: Graph, radii: Floats | None = None) -> Floats:
    """Nodes x 2, about within -1 to 1. Nodes with `radii` are then pushed apart until they do not overlap."""
    size = graph.shape[0]
    points = np.random.default_rng(0).standard_normal((size, 2)).view(complex).ravel().astype(np.complex64)
    joined = (graph.toarray() > 0).astype(np.float32)
    degrees = joined.sum(axis=1).clip(1)
    springs = joined / np.sqrt(np.outer(degrees, degrees)) * 3
    for heat in np.linspace(1, 0.01, STEPS, dtype=np.float32) * np.float32(np.sqrt(size) / 6):
        offsets = points[:, None] - points
        distances = np.abs(offsets).clip(0.05)
        force = (offsets * (1 / distances**2 - springs * distances)).sum(axis=1) - 0.4 * points
        points += force * np.minimum(heat / np.abs(force).clip(1e-6), 0.2)
    points -= points.mean()
    points /= np.abs(points).max(initial=1e-6)
    if radii is not None:
        for _ in range(STEPS):
            offsets = points[:, None] - points
            distances = np.abs(offsets).clip(1e-6)
            points += (offsets / distances * (radii[:, None] + radii + 0.03 - distances).clip(0)).sum(axis=1) / 3
    return np.column_stack([points.real, points.imag])
