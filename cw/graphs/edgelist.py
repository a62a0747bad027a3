"""Edge lists as text: two nodes and perhaps a weight a line, in any of the common dialects."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain
from pathlib import Path
from typing import NamedTuple

import numpy as np

from cw.arrays import Bytes, Floats, Ints
from cw.compiled import kernel
from cw.corpus.interning import Interner
from cw.decoding import read_blocks
from cw.errors import InputError
from cw.tables import SAMPLE_LINES, find_delimiter, split_row
from cw.whispers.inputs import SOURCE_NAMES, TARGET_NAMES, edge_columns

_NUMBER = re.compile(r"[-+]?(\d[\d.,]*|[.,]\d+|nan|inf|infinity)(e[-+]?\d+)?", re.IGNORECASE)
_DECIMAL_COMMA = re.compile(rb"(?m)^(?![1-9]\d{0,2},\d{3}$).*,")  # 1,234 could be a thousand and more
_SPACE = 31  # stands in for a space inside a name, where the interner would split it


class Edges(NamedTuple):
    """Edge i joins `names[first[i]]` and `names[second[i]]`, and stands on line `lines[i]`."""

    names: list[str]
    first: Ints
    second: Ints
    weights: Floats
    lines: Ints


@dataclass(frozen=True)
class _Dialect:
    delimiter: str
    #: How many cells a row has, and which of them are the two nodes and the weight.
    width: int
    columns: list[int]
    #: How many lines come before the first edge.
    preamble: int
    #: The cells of a row that was taken for a header without being declared one.
    guessed_header: list[str]


def read_edges(path: Path, encoding: str = "utf-8", header: bool | None = None) -> Edges:
    """The names come sorted, so nothing depends on the order of the lines."""
    blocks = _whole_lines(read_blocks(path, encoding))
    start = next(blocks, "").split("\n", SAMPLE_LINES)
    dialect = _recognise(start[:-1], path, header)
    roles = np.zeros(dialect.width + 1, np.uint8)  # 1 for a node's column and 2 for the weight's
    roles[dialect.columns] = [1, 1, 2][: len(dialect.columns)]

    interner, line, commas = Interner(), dialect.preamble + 1, _Commas(path)
    ends, weights, lines = [], [], []
    for block in chain(["\n".join(start[dialect.preamble :])], blocks):
        names, numbers, filled = _take_columns(np.frombuffer(_as_tsv(block, dialect).encode(), np.uint8), roles)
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


def _is_comment(line: str, delimiter: str) -> bool:
    """`#` can be a node too, but is then followed by the delimiter."""
    cells = line.split()
    return line.startswith(("# ", "% ")) and not (delimiter == " " and len(cells) == 3 and _NUMBER.fullmatch(cells[2]))


def _recognise(sample: list[str], path: Path, header: bool | None) -> _Dialect:
    delimiter = find_delimiter(sample)
    if delimiter == "," and all(
        re.fullmatch(r"[^\s,]+ +[^\s,]+ +\d+(,\d+)?|\s*", line) for line in sample[len(sample) // 2 :]
    ):
        delimiter = " "  # those commas are decimal
    numbered = [(n, split_row(line, delimiter)) for n, line in enumerate(sample, 1) if not _is_comment(line, delimiter)]
    widths = Counter(len(cells) for _, cells in numbered if len(cells) > 1)
    if not widths:
        raise InputError(f"{path} has no edges: expected lines of two nodes and perhaps a weight")
    width = widths.most_common(1)[0][0]
    rows = [(number, cells) for number, cells in numbered if cells]
    while len(rows[0][1]) == 1 or (len(rows[0][1]) != width and _is_header(rows[1:], width)):
        del rows[0]  # a title

    number, cells = rows[0]
    try:
        if _is_header(rows, width) if header is None else header:
            columns = edge_columns(cells)
            return _Dialect(delimiter, len(cells), columns, number, [] if header else [cells[i] for i in columns[:2]])
        return _Dialect(delimiter, width, edge_columns(["?"] * width), number - 1, [])
    except InputError as error:
        raise InputError(f"{path}, line {number}: {error}") from None


def _is_header(rows: list[tuple[int, list[str]]], width: int) -> bool:
    """Whether the first row has the usual names, or text above a column of numbers."""
    if not rows or len(rows[0][1]) < width:
        return False
    first, *others = (cells for _, cells in rows)
    names = {cell.lower().replace(" ", "_") for cell in first}
    if any(map(_NUMBER.fullmatch, first)):
        return False
    if names & SOURCE_NAMES and names & TARGET_NAMES:
        return True
    numeric = [
        bool(others) and all(_NUMBER.fullmatch(cells[i]) for cells in others[:5] if len(cells) > i)
        for i in range(width)
    ]
    return any(numeric[2:]) or all(numeric)


def _as_tsv(block: str, dialect: _Dialect) -> str:
    """The same lines with tabs, and without quotes, padding or comments. Most need only one replacement."""
    delimiter = dialect.delimiter
    if '"' in block and delimiter in ",;":
        block = re.sub(rf'(?<![^\n{delimiter}])"([^"\n{delimiter}]*)"(?![^\n{delimiter}])', r"\1", block)

    def plainly(lines: str) -> str:
        if delimiter == " ":
            return re.sub(r"(?m)^\t", "", re.sub(r"[ \t]+", "\t", lines))
        tabbed = lines.replace(delimiter, "\t")
        return re.sub(r"(?<![^\t\n]) +| +(?![^\t\n])", "", tabbed) if " " in tabbed else tabbed

    parts, done = [], 0
    for mark in re.finditer('["#%\ufeff]', block) if any(mark in block for mark in '"#%\ufeff') else ():
        if mark.start() >= done:
            start, end = block.rfind("\n", 0, mark.start()) + 1, block.find("\n", mark.start())
            line = block[start:end]
            cells = [] if _is_comment(line, delimiter) else split_row(line, delimiter)
            parts += [plainly(block[done:start]), "\t".join(cells)]
            done = end
    return "".join([*parts, plainly(block[done:])])


class _Commas:
    """Parses weights, and remembers whether the file has shown what its commas mean."""

    def __init__(self, path: Path) -> None:
        self._path, self._decimal, self._doubt = path, False, ""

    def parse(self, numbers: bytes, lines: Ints) -> Floats:
        if b"," in numbers and not self._decimal:
            self._decimal = bool(_DECIMAL_COMMA.search(numbers))
            row = numbers.count(b"\n", 0, numbers.index(b","))
            self._doubt = self._doubt or f"line {lines[row]}: {numbers.split()[row].decode()}"
        cells = numbers.replace(b",", b".").split()
        try:
            return np.fromiter(map(float, cells), float, len(cells))
        except ValueError:
            row = next(
                i for i, cell in enumerate(cells) if cell.count(b".") > 1 or not _NUMBER.fullmatch(cell.decode())
            )
            weight = numbers.split()[row].decode().replace(chr(_SPACE), " ")
            raise InputError(f"{self._path}, line {lines[row]}: the weight {weight!r} is not a number") from None

    def check(self) -> None:
        if self._doubt and not self._decimal:
            raise InputError(
                f"{self._path}, {self._doubt} may be a decimal or a thousand; write weights without commas"
            )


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
                n += one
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
