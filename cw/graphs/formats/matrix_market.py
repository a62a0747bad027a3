"""Matrix Market's exchange format."""

import io
import re
from pathlib import Path

import scipy.sparse as sp

from cw.errors import InputError
from cw.files.decoding import read_blocks
from cw.graphs.formats.base import GraphFormat, GraphReading, naming_file
from cw.numeric.memory import check_fits
from cw.whispers.adjacency import checked
from cw.whispers.edges import NamedGraph

_COMMENTS = re.compile(rb"(?:\s*%.*\n)*")
_NOT_IN_A_NUMBER = re.compile(rb"[^-+.\deE\s]")


def read(path: Path, reading: GraphReading) -> NamedGraph:
    from scipy.io import mminfo, mmread

    content = b"".join(block.encode() for block in read_blocks(path, reading.encoding)).strip() + b"\n"
    with naming_file(path, ValueError, OverflowError):
        rows, _, entries, *_ = mminfo(io.BytesIO(content))
        _check_numbers(content)
        check_fits(60.0 * (rows + entries), f"{rows:,} nodes with {entries:,} edges", "is its line of sizes right?")
        matrix = sp.coo_array(mmread(io.BytesIO(content)))
        return NamedGraph(checked(matrix, reading.repeated, first_node=1), range(1, rows + 1))


def _check_numbers(content: bytes) -> None:
    """SciPy skips what follows a line's last number, so it would read 2,5 as 2. A zero byte there crashes it."""
    comments = _COMMENTS.match(content)
    if odd := _NOT_IN_A_NUMBER.search(content, comments.end() if comments else 0):
        line = content.count(b"\n", 0, odd.start()) + 1
        raise InputError(f"line {line}: Matrix Market has only finite numbers here, such as 3, 2.5 or 1e-4")


FORMAT = GraphFormat(
    name="mtx",
    description="Matrix Market. Nodes count from 1",
    recognises=lambda start: start.lower().startswith("%%matrixmarket"),
    suffixes=(".mtx",),
    read=read,
)
