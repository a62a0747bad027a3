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
from cw.graphs.dialect import NUMBER, as_tsv, recognise
from cw.numeric.arrays import Bytes, Floats, Ints
from cw.numeric.compiled import kernel

_DECIMAL_COMMA = re.compile(rb"(?m)^(?![1-9]\d{0,2},\d{3}$).*,")  # 1,234 could be a thousand and more
_SPACE = 31  # stands in for a space inside a name, where the interner would split it


class Edges(NamedTuple):
    """Edge i joins `names[first[i]]` and `names[second[i]]`, and stands on line `lines[i]`."""

    names: list[str]
    first: Ints
    second: Ints
    weights: Floats
    lines: Ints


def read_edges(path: Path, encoding: str = "utf-8", header: bool | None = None) -> Edges:
    """The names come sorted, so nothing depends on the order of the lines."""
    blocks = _whole_lines(read_blocks(path, encoding))
    start = next(blocks, "")
    dialect = recognise(start, path, header)
    roles = np.zeros(dialect.width + 1, np.uint8)  # 1 for a node's column and 2 for the weight's
    roles[dialect.columns] = [1, 1, 2][: len(dialect.columns)]

    interner, line, commas = Interner(), dialect.preamble + 1, _Commas(path)
    ends, weights, lines = [], [], []
    for block in chain([start.split("\n", dialect.preamble)[-1]], blocks):
        names, numbers, filled = _take_columns(np.frombuffer(as_tsv(block, dialect).encode(), np.uint8), roles)
        if (faulty := np.flatnonzero((filled != 0) & (filled != len(dialect.columns)))).size:
            wanted = "two nodes and a weight" if len(dialect.columns) == 3 else "two nodes"
            found = block.split("\n")[faulty[0]][:80]
            raise InputError(f"{path}, line {line + faulty[0]}: expected {wanted} as in the other lines, not {found!r}")
        lines.append((line + np.flatnonzero(filled)).astype(np.uint32))
        ends.append(interner.intern(names.tobytes()).copy())
        weights.append(commas.parse(numbers.tobytes(), lines[-1]) if len(numbers) else np.ones(len(lines[-1])))
        line += len(filled)
    commas.check()

    found_names = interner.lines().decode().replace(chr(_SPACE), " ").split("\n")[:-1]
    if dialect.guessed_header and set(found_names).issuperset(dialect.guessed_header):
        raise InputError(
            f"{path}, line {dialect.preamble}: is this a header or an edge? "
            "Mend its weight, or say --header or --no-header"
        )
    order = sorted(range(len(found_names)), key=found_names.__getitem__)
    first, second = np.argsort(order).astype(np.int32)[np.concatenate(ends)].reshape(-1, 2).T
    return Edges([found_names[i] for i in order], first, second, np.concatenate(weights), np.concatenate(lines))


def _whole_lines(blocks: Iterator[str]) -> Iterator[str]:
    rest = ""
    for block in blocks:
        lines, end, rest = (rest + block).rpartition("\n")
        if end:
            yield lines + end
    if rest:
        yield rest + "\n"


class _Commas:
    """Parses weights, and remembers whether the file has shown what its commas mean."""

    def __init__(self, path: Path) -> None:
        self._path, self._decimal, self._comma, self._point = path, False, "", ""

    def parse(self, numbers: bytes, lines: Ints) -> Floats:
        def first_with(mark: bytes) -> str:
            if mark not in numbers:
                return ""
            row = numbers.count(b"\n", 0, numbers.index(mark))
            return f"line {lines[row]}: {numbers.split(maxsplit=row + 1)[row].decode()}"

        self._comma, self._point = self._comma or first_with(b","), self._point or first_with(b".")
        self._decimal = self._decimal or (b"," in numbers and bool(_DECIMAL_COMMA.search(numbers)))
        cells = numbers.replace(b",", b".").split()
        try:
            return np.fromiter(map(float, cells), float, len(cells))
        except ValueError:
            row = next(i for i, cell in enumerate(cells) if cell.count(b".") > 1 or not NUMBER.fullmatch(cell.decode()))
            weight = numbers.split()[row].decode().replace(chr(_SPACE), " ")
            raise InputError(f"{self._path}, line {lines[row]}: the weight {weight!r} is not a number") from None

    def check(self) -> None:
        if doubt := self._comma and (self._point if self._decimal else self._comma):
            raise InputError(f"{self._path}, {doubt} may be a decimal or a thousand; write no thousands separators")


@kernel
def _take_columns(data: Bytes, roles: Bytes) -> tuple[Bytes, Bytes, Ints]:
    """The cells of nodes and those of weights, and for each line how many it had: -1 if it has cells too many."""
    names, numbers = np.empty(len(data), np.uint8), np.empty(len(data), np.uint8)
    filled = np.zeros(len(data), np.int8)
    one = np.uint64(1)
    start = n = w = np.uint64(0)
    line = column = 0
    while start < len(data):
        end = start
        while data[end] != 9 and data[end] != 10:
            end += one
        role = roles[min(column, len(roles) - 1)] if end > start else 0
        if role == 1:
            for at in range(start, end):
                names[n] = data[at] if data[at] > 32 else _SPACE
                n += np.uint64(data[at] > 0)  # fixed-width exports pad with NULs
            names[n] = 32
            n += one
        elif role == 2:
            for at in range(start, end):
                numbers[w] = data[at] if data[at] > 32 else _SPACE
                w += one
            numbers[w] = 10
            w += one
        filled[line] = -1 if end > start and column >= len(roles) - 1 else filled[line] + (role > 0)
        line, column = (line + 1, 0) if data[end] == 10 else (line, column + 1)
        start = end + one
    return names[:n], numbers[:w], filled[:line]
