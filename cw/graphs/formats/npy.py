"""Vectors as the rows of a NumPy array."""

from pathlib import Path
from tokenize import TokenError

import numpy as np

from cw.errors import InputError
from cw.graphs.formats.base import GraphFormat, GraphReading, naming_file
from cw.graphs.vectors import vector_graph
from cw.numeric.arrays import Floats
from cw.whispers.edges import NamedGraph


def read(path: Path, reading: GraphReading) -> NamedGraph:
    try:
        array = np.lib.format.open_memmap(path, mode="r")
    except (ValueError, SyntaxError, OverflowError, TokenError) as error:
        raise InputError(f"{path} is not an uncompressed array of numbers from numpy.save") from error
    with naming_file(path):
        if array.ndim != 2 or not array.size or array.dtype.kind not in "biuf":
            raise InputError(f"expected a row of numbers for each vector, not {array.dtype} of shape {array.shape}")
        if not (finite := np.isfinite(array).all(axis=1)).all():
            raise InputError(f"row {finite.argmin()} has a number that is missing or infinite")
        if reading.format == "auto" and _could_be_a_graph(array):
            raise InputError(
                "this may be an adjacency matrix or a list of edges, which should be saved as .npz or as text; "
                "if its rows are vectors, set `format` to npy"
            )
        return vector_graph(np.asarray(array), reading.metric)


def _could_be_a_graph(array: Floats) -> bool:
    if len(array) == array.shape[1] and np.allclose(array[0], array[:, 0]):
        return True
    return array.shape[1] in (2, 3) and bool((array[:, :2] >= 0).all()) and not (array[:, :2] % 1).any()


FORMAT = GraphFormat(
    name="npy",
    description="Vectors as the rows of an array from `numpy.save`. Nodes count from 0",
    recognises=lambda start: start.startswith("\ufffdNUMPY"),
    suffixes=(".npy",),
    read=read,
)
