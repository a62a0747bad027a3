"""Pajek's networks.

NetworkX's reader is not used: it needs a line for every vertex, joins vertices that share a label, skips
lists of neighbours, and takes a weight that it cannot read for 1.
"""

import re
from collections.abc import Hashable, Iterator, Sequence
from pathlib import Path

import numpy as np

from cw.errors import InputError
from cw.files.decoding import read_lines
from cw.graphs.formats.base import GraphFormat, GraphReading
from cw.numeric.memory import check_fits
from cw.whispers.edges import NamedGraph, from_edges

_CELL = re.compile(r'"([^"]*)"|(\S+)')
_OPENING = re.compile(r"(?i)(?:[ \t]*(?:%.*)?\n)*[ \t]*\*(network|vertices)\s")


class _Network:
    def __init__(self) -> None:
        self.size = 0
        self.labels: dict[int, str] = {}
        self.section = ""
        self.matrix_row = 0

    def edges_in(self, line: str) -> Iterator[tuple[int, int, float]]:
        """Take in a line, and yield its edges with vertices counted from 0."""
        cells = [quoted or bare for quoted, bare in _CELL.findall(line)]
        if line.startswith("*"):
            self._begin(cells)
        elif self.section == "*vertices":
            self.labels[self._vertex(cells[0])] = cells[1] if cells[1:] else cells[0]
        elif self.section in ("*edges", "*arcs"):
            has_weight = len(cells) > 2 and not cells[2].isalpha()  # or the line goes on with how to draw it
            yield self._vertex(cells[0]), self._vertex(cells[1]), float(cells[2]) if has_weight else 1
        elif self.section in ("*edgeslist", "*arcslist"):
            yield from ((self._vertex(cells[0]), self._vertex(cell), 1) for cell in cells[1:])
        elif self.section == "*matrix" and len(cells) == self.size > self.matrix_row:
            yield from ((self.matrix_row, column, float(cell)) for column, cell in enumerate(cells) if float(cell))
            self.matrix_row += 1
        elif self.section != "values":
            raise ValueError("expected *Vertices, and then *Edges, *Arcs, their lists or a square *Matrix")

    def nodes(self) -> Sequence[Hashable]:
        names = [self.labels.get(vertex, str(vertex + 1)) for vertex in range(self.size)]
        return names if len(set(names)) == self.size else range(1, self.size + 1)

    def _begin(self, cells: list[str]) -> None:
        section = cells[0].lower()
        if section in ("*partition", "*vector") or (self.section == "values" and section == "*vertices"):
            section = "values"  # a project file goes on with a number for each vertex
        elif section == "*vertices":
            if self.size:
                raise ValueError("a second network begins; put each in a file of its own")
            self.size = int(cells[1])
            check_fits(200.0 * self.size, f"{self.size:,} vertices", "is that number right?")
        self.section, self.matrix_row = section, 0

    def _vertex(self, cell: str) -> int:
        if not cell.isdecimal() or not 1 <= int(cell) <= self.size:
            raise ValueError(f"expected a vertex from 1 to {self.size}, not {cell!r}")
        return int(cell) - 1


def read(path: Path, reading: GraphReading) -> NamedGraph:
    network, edges = _Network(), []
    for number, line in enumerate(map(str.strip, read_lines(path, reading.encoding)), 1):
        try:
            if line and not line.startswith("%"):
                edges += [(*edge, number) for edge in network.edges_in(line)]
        except IndexError:
            raise InputError(f"{path}, line {number}: a number is missing") from None
        except ValueError as error:
            raise InputError(f"{path}, line {number}: {error}") from None
    first, second, weights, lines = np.array(edges, float).reshape(-1, 4).T
    ends = first.astype(np.int32), second.astype(np.int32)
    return from_edges(*ends, weights, network.nodes(), lambda at: f"{path}, line {lines[at]:.0f}", reading.repeated)


FORMAT = GraphFormat(
    name="pajek",
    description="Pajek's `.net`, with edges, arcs, their lists or a matrix. Nodes are named by distinct labels",
    recognises=lambda start: bool(_OPENING.match(start)),
    read=read,
)
