"""Vectors as a table: a name and then numbers in each row, as GloVe and data frames write them."""

import logging
from collections.abc import Iterable, Sequence
from itertools import chain, islice
from pathlib import Path

import numpy as np

from cw.errors import InputError
from cw.files.header import are_numbers, are_row_numbers, column_of, ends_with_total, find_start, heading, usual_width
from cw.files.tables import SAMPLE_LINES, Row, find_delimiter, read_rows, split_row
from cw.graphs.formats.base import GraphFormat, GraphReading
from cw.graphs.vectors import vector_graph
from cw.numeric.arrays import Floats
from cw.whispers.edges import NamedGraph
from cw.whispers.roles import SOURCE, TARGET, WEIGHT

_WIDEST_EDGES = 6  # columns of an edge list that are all numbers: two nodes, a weight, times and ids


def read(path: Path, reading: GraphReading) -> NamedGraph:
    if reading.columns:
        raise InputError(f"{path} holds vectors, which take no `columns`; if it holds edges, set `format` to edges")
    rows = read_rows(path, reading.encoding, reading.delimiter)
    sample = list(islice(rows, SAMPLE_LINES))
    cells = [row.cells for row in sample]
    if not cells or usual_width(cells) < 2:
        raise InputError(f"{path} has no rows of a name and numbers; is its `delimiter` unusual?")
    start, width = _first_vector(cells, reading.header), usual_width(cells)
    if not (sample := sample[start:]):
        raise InputError(f"{path} has a header and no vectors")
    is_named = not _has_fractions(column_of(cells[start:], 0))
    has_index = (
        width > 2 and are_row_numbers(column_of(cells[start:], 0)) and not are_numbers(column_of(cells[start:], 1))
    )
    data: Iterable[Row] = chain(sample, rows)
    if has_index:
        data, width = (Row(line, cells[1:]) for line, cells in data), width - 1
    elif not is_named:
        data, width = (Row(line, [str(place), *cells]) for place, (line, cells) in enumerate(data)), width + 1
    naming = f"column {1 + has_index}" if is_named else "their places from 0"
    logging.getLogger(__name__).info(
        "%s, line %d: vectors of %d numbers begin, named by %s.", path, sample[0].line, width - 1, naming
    )
    return from_rows(data, width - 1, path, reading)


def from_rows(rows: Iterable[Row], length: int, path: Path, reading: GraphReading) -> NamedGraph:
    """Each row has a name and `length` numbers. Nodes keep the rows' order."""
    names, vectors = [], []
    for line, (name, *cells) in rows:
        if len(cells) != length or (vector := _parsed(cells)) is None:
            odd = [repr(cell[:20]) for cell in cells if _parsed([cell]) is None]
            found = odd[0] if odd else f"{len(cells)} numbers"
            raise InputError(f"{path}, line {line}: expected a name and {length} finite numbers, but found {found}")
        names.append(name)
        vectors.append(vector)
    if not vectors:
        raise InputError(f"{path} has no vectors")
    kept = slice(-1 if ends_with_total(names, vectors) else None)
    return vector_graph(np.array(vectors[kept]), reading.metric, names[kept])


def _parsed(cells: Sequence[str]) -> Floats | None:
    try:
        with np.errstate(over="ignore"):
            vector = np.array("\t".join(cells).replace(",", ".").split("\t"), np.float32)
    except ValueError:
        return None
    return vector if np.isfinite(vector).all() else None


def _first_vector(rows: Sequence[Sequence[str]], header: bool | None) -> int:
    def is_named(place: int) -> bool:
        """pandas numbers the columns that have no names, and R calls them V1, V2 and so on."""
        cells = [cell.removeprefix("V") for cell in rows[place]]
        return cells == ["", "0", "1"] or any(are_row_numbers(cells[skipped:]) for skipped in (0, 1, 2))

    place, has_header = find_start(rows, is_named, header)
    return place + has_header


def _has_fractions(cells: Sequence[str]) -> bool:
    return are_numbers(cells) and not all(cell.lstrip("-").isdigit() for cell in cells)


def _recognises(start: str) -> bool:
    """Numbers follow the names, and the first of them are no nodes: they are fractions, or there are many more."""
    lines = start.split("\n")[:-1][:SAMPLE_LINES] or [start]
    delimiter = find_delimiter(lines)
    rows = [cells for line in lines if not line.startswith(("# ", "% ")) and (cells := split_row(line, delimiter))]
    if len(rows) < 2 or usual_width(rows) < 3:
        return False
    first, width = _first_vector(rows, None), usual_width(rows)
    headings = {heading(cell) for cells in rows[:first] for cell in cells}
    if width <= _WIDEST_EDGES and not headings.isdisjoint(SOURCE.headings + TARGET.headings + WEIGHT.headings[:1]):
        return False
    names, second, third = (column_of(rows[first:], column) for column in range(3))
    if width > 3 and are_row_numbers(names) and not are_numbers(second):
        names, second, third, width = second, third, column_of(rows[first:], 3), width - 1
    if not (are_numbers(second) and are_numbers(third)):
        return False
    are_distinct = len(set(names)) == len(names) and not any(cell.count(".") > 1 for cell in second)
    could_be_nodes = not _has_fractions([cell.removesuffix(".0") for cell in second]) or not set(names).isdisjoint(
        second
    )
    return width > _WIDEST_EDGES or (are_distinct and not could_be_nodes)


FORMAT = GraphFormat(
    name="vectors",
    description="A table with a name and then numbers in each row, such as GloVe's. Without names, nodes count from 0",
    recognises=_recognises,
    read=read,
)
