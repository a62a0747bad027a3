"""Matrix Market's exchange format."""

import io
from pathlib import Path

import scipy.sparse as sp

from cw.files.decoding import read_blocks
from cw.graphs.formats.base import GraphFormat, GraphReading, naming_file
from cw.numeric.memory import check_fits
from cw.whispers.adjacency import checked
from cw.whispers.edges import NamedGraph


def read(path: Path, reading: GraphReading) -> NamedGraph:
    from scipy.io import mminfo, mmread

    content = b"".join(block.encode() for block in read_blocks(path, reading.encoding)).strip() + b"\n"
    with naming_file(path, ValueError, OverflowError):
        rows, _, entries, *_ = mminfo(io.BytesIO(content))
        check_fits(60.0 * (rows + entries), f"{rows:,} nodes with {entries:,} edges", "is its line of sizes right?")
        matrix = sp.coo_array(mmread(io.BytesIO(content)))
        return NamedGraph(checked(matrix, reading.repeated, first_node=1), range(1, rows + 1))


FORMAT = GraphFormat(
    name="mtx",
    description="Matrix Market. Nodes count from 1",
    recognises=lambda start: start.lower().startswith("%%matrixmarket"),
    suffixes=(".mtx",),
    read=read,
)
