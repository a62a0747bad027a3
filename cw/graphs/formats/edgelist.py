"""Edge lists as text: two nodes and perhaps a weight a line, in any of the common dialects."""

import re
from collections.abc import Iterator
from itertools import chain
from pathlib import Path
from typing import NamedTuple

import numpy as np

from cw.corpus.interning import Interner
from cw.errors import InputError
from cw.files.decoding import read_blocks
from cw.graphs.formats.base import GraphFormat, GraphReading
from cw.graphs.formats.dialect import recognise
from cw.numeric.arrays import Bytes, Floats, Ints
from cw.numeric.compiled import kernel
from cw.whispers.edges import NamedGraph, from_edges

_DECIMAL_COMMA = re.compile(rb"(?m)^(?![1-9]\d{0,2},\d{3}$).*,")  # 1,234 could be a thousand and more
_SPACE = 31  # stands in for a space inside a name, where the interner would split it
_TAB, _LINE_END, _BLANK = b"\t\n "
_NODE, _WEIGHT = 1, 2  # the roles of columns


class Edges(NamedTuple):
    """Edge i joins `names[first[i]]` and `names[second[i]]`, and stands on line `lines[i]`."""

    names: list[str]
    first: Ints
    second: Ints
    weights: Floats
    lines: Ints


def read(path: Path, reading: GraphReading) -> NamedGraph:
    names, first, second, weights, lines = read_edges(path, reading)
    return from_edges(first, second, weights, names, lambda edge: f"{path}, line {lines[edge]}", reading.repeated)


def read_edges(path: Path, reading: GraphReading) -> Edges:
    """The names come sorted, so nothing depends on the order of the lines."""
    blocks = _whole_lines(read_blocks(path, reading.encoding))
    start = next(blocks, "")
    dialect = recognise(start, path, reading)
    roles = np.zeros(dialect.width + 1, np.uint8)
    roles[dialect.columns[:2]], roles[dialect.columns[2:]] = _NODE, _WEIGHT

    interner, line, parser = Interner(), dialect.preamble + 1, _WeightParser(path)
    ends, weights, lines = [], [], []
    for block in chain([start.split("\n", dialect.preamble)[-1]], blocks):
        data = np.frombuffer(dialect.lines.as_tsv(block).encode(), np.uint8)
        names, numbers, filled = _take_columns(data, roles)
        if (faulty := np.flatnonzero((filled != 0) & (filled != len(dialect.columns)))).size:
            wanted = "two nodes and a weight" if len(dialect.columns) == 3 else "two nodes"
            found = block.split("\n")[faulty[0]][:80]
            raise InputError(f"{path}, line {line + faulty[0]}: expected {wanted} as in the other lines, not {found!r}")
        lines.append((line + np.flatnonzero(filled)).astype(np.uint32))
        ends.append(interner.intern(names.tobytes()).copy())
        weights.append(parser.parse(numbers.tobytes(), lines[-1]) if len(numbers) else np.ones(len(lines[-1])))
        line += len(filled)
    parser.check_commas()

    found_names = interner.lines().decode().replace(chr(_SPACE), " ").split("\n")[:-1]
    if not set(dialect.guessed_header).isdisjoint(found_names):
        raise InputError(
            f"{path}, line {dialect.preamble}: is this a header or an edge? Mend its weight, or set `header`"
        )
    order = sorted(range(len(found_names)), key=found_names.__getitem__)
    rank = np.argsort(order).astype(np.int32)
    first, second = rank[np.concatenate(ends)].reshape(-1, 2).T
    return Edges([found_names[i] for i in order], first, second, np.concatenate(weights), np.concatenate(lines))


def _whole_lines(blocks: Iterator[str]) -> Iterator[str]:
    rest = ""
    for block in blocks:
        lines, end, rest = (rest + block).rpartition("\n")
        if end:
            yield lines + end
    if rest:
        yield rest + "\n"


class _WeightParser:
    """Parses weights, and remembers whether the file has shown what its commas mean."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.has_decimal_comma = False
        #: The first weight with a comma and the first with a point, each with its line.
        self.examples: dict[bytes, str] = {}

    def parse(self, numbers: bytes, lines: Ints) -> Floats:
        for mark in b",", b".":
            if mark not in self.examples and mark in numbers:
                row = numbers.count(b"\n", 0, numbers.index(mark))
                self.examples[mark] = f"line {lines[row]}: {numbers.split(maxsplit=row + 1)[row].decode()}"
        if b"," in numbers and _DECIMAL_COMMA.search(numbers):
            self.has_decimal_comma = True
        cells = numbers.replace(b",", b".").split()
        try:
            return np.fromiter(map(float, cells), float, len(cells))
        except ValueError:
            row = next(row for row, cell in enumerate(cells) if not _is_float(cell))
            weight = numbers.split()[row].decode().replace(chr(_SPACE), " ")
            raise InputError(
                f"{self.path}, line {lines[row]}: the weight {weight!r} is not a number; mend it, or choose `columns`"
            ) from None

    def check_commas(self) -> None:
        """Beside decimal commas a point may part thousands. Without them, the commas may."""
        doubtful = self.examples.get(b"." if self.has_decimal_comma else b",")
        if doubtful:
            raise InputError(f"{self.path}, {doubtful} may be a decimal or a thousand; write no thousands separators")


def _is_float(cell: bytes) -> bool:
    try:
        float(cell)
    except ValueError:
        return False
    return True


@kernel
def _take_columns(data: Bytes, roles: Bytes) -> tuple[Bytes, Bytes, Ints]:
    """The cells of nodes and those of weights, and for each line how many it had: -1 if it has cells too many."""
    names, numbers = np.empty(len(data), np.uint8), np.empty(len(data), np.uint8)
    filled = np.zeros(len(data), np.int8)
    one, surplus = np.uint64(1), len(roles) - 1
    start = names_end = numbers_end = np.uint64(0)
    line = column = 0
    while start < len(data):
        end = start
        while data[end] != _TAB and data[end] != _LINE_END:
            end += one
        role = roles[min(column, surplus)] if end > start else 0
        if role == _NODE:
            for at in range(start, end):
                names[names_end] = data[at] if data[at] > _BLANK else _SPACE
                names_end += np.uint64(data[at] > 0)  # fixed-width exports pad with NULs
            if not names_end or names[names_end - one] == _BLANK:  # it had nothing else
                role = 0
            else:
                names[names_end] = _BLANK
                names_end += one
        elif role == _WEIGHT:
            for at in range(start, end):
                numbers[numbers_end] = data[at] if data[at] > _BLANK else _SPACE
                numbers_end += one
            numbers[numbers_end] = _LINE_END
            numbers_end += one
        filled[line] = -1 if end > start and column >= surplus else filled[line] + (role > 0)
        line, column = (line + 1, 0) if data[end] == _LINE_END else (line, column + 1)
        start = end + one
    return names[:names_end], numbers[:numbers_end], filled[:line]


FORMAT = GraphFormat(
    name="edges",
    description="An [edge list](#edge-lists): two nodes and perhaps a weight a line",
    recognises=lambda start: True,
    read=read,
)
