"""Reading a graph from an edge list or a matrix file, and writing GraphML."""

import re
import zipfile
from collections.abc import Iterator
from pathlib import Path
from xml.sax.saxutils import escape

import scipy.sparse as sp

from cw.errors import InputError
from cw.files.decoding import unpacked
from cw.files.outputs import write_blocks
from cw.graphs.edgelist import read_edges
from cw.numeric.arrays import Graph, Ints
from cw.numeric.parallel import spans
from cw.whispers.adjacency import checked
from cw.whispers.edges import NamedGraph, Repeated, from_edges

_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


def read_graph(
    path: Path | str, *, encoding: str = "utf-8", header: bool | None = None, repeated: Repeated = "error"
) -> NamedGraph:
    """An edge list, which may be compressed, or a matrix: SciPy's `.npz` or Matrix Market's `.mtx`."""
    path = Path(path)
    if ".mtx" in path.suffixes:
        return _matrix_market(path)
    if path.suffix.lower() != ".npz":
        names, first, second, weights, lines = read_edges(path, encoding, header)
        return from_edges(first, second, weights, names, lambda edge: f"{path}, line {lines[edge]}", repeated)
    try:
        with path.open("rb") as file:
            matrix = sp.load_npz(file)
        if hasattr(matrix, "check_format"):
            matrix.check_format()
    except (ValueError, KeyError, TypeError, EOFError, zipfile.BadZipFile) as error:
        raise InputError(f"{path} is not a matrix saved by scipy.sparse.save_npz") from error
    return NamedGraph(checked(matrix), range(matrix.shape[0]))


def _matrix_market(path: Path) -> NamedGraph:
    from scipy.io import mmread

    try:
        with unpacked(path) as file:
            matrix = sp.csr_array(mmread(file))
    except ValueError as error:
        raise InputError(f"{path}: {error}") from error
    return NamedGraph(checked(matrix), range(1, matrix.shape[0] + 1))


def entries(graph: Graph) -> Iterator[Iterator[tuple[int, int, float]]]:
    """The stored entries, in blocks of rows."""
    for rows in spans(graph.shape[0], 512):
        block = graph[rows].tocoo()
        yield zip((block.row + rows.start).tolist(), block.col.tolist(), block.data.tolist(), strict=True)


def write_graphml(path: Path, named: NamedGraph, classes: Ints) -> None:
    def blocks() -> Iterator[str]:
        yield (
            '<?xml version="1.0" encoding="UTF-8"?>\n<graphml xmlns="http://graphml.graphdrawing.org/xmlns">\n'
            '<key id="label" for="node" attr.name="label" attr.type="string"/>\n'
            '<key id="class" for="node" attr.name="class" attr.type="int"/>\n'
            '<key id="weight" for="edge" attr.name="weight" attr.type="double"/>\n<graph edgedefault="undirected">\n'
        )
        for number, (node, label) in enumerate(zip(named.nodes, classes.tolist(), strict=True)):
            name = escape(_NOT_XML.sub("\ufffd", str(node)))
            yield f'<node id="n{number}"><data key="label">{name}</data><data key="class">{label}</data></node>\n'
        for block in entries(named.graph):
            edge = '<edge source="n{}" target="n{}"><data key="weight">{:.9g}</data></edge>\n'
            yield "".join(edge.format(a, b, weight) for a, b, weight in block if a < b)
        yield "</graph>\n</graphml>\n"

    write_blocks(path, blocks())
