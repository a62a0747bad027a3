"""SciPy's sparse matrices."""

import zipfile
import zlib
from pathlib import Path

import scipy.sparse as sp

from cw.errors import InputError
from cw.graphs.formats.base import GraphFormat, GraphReading, naming_file
from cw.whispers.adjacency import checked
from cw.whispers.edges import NamedGraph


def read(path: Path, reading: GraphReading) -> NamedGraph:
    try:
        with path.open("rb") as file:
            matrix = sp.load_npz(file)
    except (ValueError, KeyError, TypeError, EOFError, NotImplementedError, zipfile.BadZipFile, zlib.error) as error:
        raise InputError(
            f"{path} is not a matrix saved by scipy.sparse.save_npz; unpack an archive, and save a workbook as CSV"
        ) from error
    with naming_file(path):
        return NamedGraph(checked(matrix, reading.repeated), range(matrix.shape[0]))


FORMAT = GraphFormat(
    name="npz",
    description="A matrix from `scipy.sparse.save_npz`. Nodes count from 0",
    recognises=lambda start: start.startswith("PK\x03\x04"),
    suffixes=(".npz",),
    read=read,
)
