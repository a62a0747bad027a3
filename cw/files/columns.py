"""The one finder of a table's columns, for edge lists, data frames, word tables, lexicons, labels and word lists.

A reader lists the roles that it needs. Each goes to the column that the user names in `columns`, or else to one
with a usual heading, or else to the only one whose cells fit it. Without a header, the columns come in the order of
the roles. Anything less clear is refused, and the choice is logged.
"""

import logging
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, islice
from pathlib import Path
from typing import Any

from cw.errors import InputError
from cw.files.header import NUMBER, Cells, are_row_numbers, column_of, find_start, heading, usual_width
from cw.files.tables import Row, read_rows

#: Headings or numbers from 1, in the order of the roles. A string separates them by commas.
Choice = str | Sequence[str | int] | None

FIRST_ROWS = 50_000  # of a file, from which the sample is drawn
SAMPLE_ROWS = 2000
_COUNT = re.compile(r"\d{1,15}(\.0*)?")
_GROUPED_COUNT = re.compile(r"[1-9]\d{0,2}([.,'\s]\d{3}){1,4}")  # with thousands separators
#: Headings of columns that describe a row, and have none of our roles unless the user says so.
_IDS = {"id", "idx", "index", "row", "rowid", "row_id", "edge", "edge_id", "key", "no", "nr", "rank", "unnamed_0"}
_REMARKS = {"type", "label", "relation", "year", "date", "time", "timestamp", "size", "note", "notes", "comment"}


@dataclass(frozen=True)
class Role:
    name: str
    #: The usual headings, the surest first.
    headings: tuple[str, ...]
    required: bool = True
    #: Whether these cells could be such a column, if no heading says so.
    fits: Callable[[Cells], bool] = bool
    #: Among columns that fit, the one with the most evidence is taken.
    evidence: Callable[[Cells], Any] | None = None
    #: Whether a column without a known purpose must be this one. Ignoring a weight would change the result.
    takes_the_rest: bool = False
    #: Why a column with this heading must not be taken, or nothing.
    objection: Callable[[str], str | None] = lambda heading: None


@dataclass(frozen=True)
class Layout:
    #: How many rows are titles or the header.
    start: int
    #: The header's cells, or none.
    header: Cells
    width: int
    #: The column of each role, or None for an optional one that the table lacks.
    columns: list[int | None]

    def pick(self, cells: Cells) -> list[str]:
        """A cell for each role, empty where the row has none."""
        return [cells[column] if column is not None and column < len(cells) else "" for column in self.columns]


def parse_count(cell: str) -> int:
    """0 for what is no count."""
    if _GROUPED_COUNT.fullmatch(cell):
        return int(re.sub(r"\D", "", cell))
    return int(float(cell)) if _COUNT.fullmatch(cell) else 0


def _are_words(cells: Cells) -> bool:
    return 2 * sum(not NUMBER.fullmatch(cell) for cell in cells) > len(cells)


def _could_be_counts(cells: Cells) -> bool:
    return bool(cells) and all(map(parse_count, cells))


def _could_be_classes(cells: Cells) -> bool:
    """Frequencies are spread thinly over their range, and are sorted, mostly distinct or mostly the least."""
    are_bit_strings = set("".join(cells)) <= {"0", "1"}
    if are_bit_strings or not _could_be_counts(cells):
        return bool(cells)
    counts = list(map(parse_count, cells))
    distinct = set(counts)
    is_spread = len(distinct) > 2 and max(counts) > 3 * len(distinct)
    is_sorted = counts == sorted(counts, reverse=True)
    is_skewed = counts.count(min(counts)) > len(counts) / 4 and len(distinct) > 20
    return not (is_spread and (is_sorted or is_skewed or len(distinct) > len(counts) / 2))


def repetition(cells: Cells) -> float:
    return 1 - len(set(cells)) / max(len(cells), 1)


WORD = Role(
    "word",
    ("word", "words", "form", "wordform", "word_form", "token", "orth", "node", "function_word", "function_words"),
    fits=_are_words,
)
CLASS = Role("class", ("class", "cluster", "label", "group", "category", "tag", "pos"), fits=_could_be_classes)
TAG = Role(
    "tag",
    ("tag", "tags", "upos", "pos", "part_of_speech", "class", "category", "label"),
    fits=_are_words,
    evidence=repetition,  # lemmas, glosses and examples repeat far less than tags
)
COUNT = Role("count", ("count", "freq", "frequency", "n", "occurrences"), required=False, fits=_could_be_counts)


def read_table(
    path: Path,
    roles: Sequence[Role],
    *,
    encoding: str = "utf-8",
    columns: Choice = None,
    delimiter: str | None = None,
    header: bool | None = None,
    round_trip: bool = False,
) -> Iterator[Row]:
    """Each row of data, with a cell for each role. A cell that the row lacks is empty."""
    all_rows = read_rows(path, encoding, delimiter, round_trip=round_trip)
    layout, rows = open_table(all_rows, roles, str(path), columns, header)
    return (Row(line, layout.pick(cells)) for line, cells in rows)


def open_table(
    rows: Iterator[Row], roles: Sequence[Role], source: str, columns: Choice = None, header: bool | None = None
) -> tuple[Layout, Iterator[Row]]:
    """The table's layout, and its whole rows of data."""
    sample = list(islice(rows, FIRST_ROWS))
    layout = find_layout(sample, roles, source, columns, header)
    return layout, chain(sample[layout.start :], rows)


def find_layout(
    sample: Sequence[Row], roles: Sequence[Role], source: str, columns: Choice = None, header: bool | None = None
) -> Layout:
    """`sample` is the table's first rows, and `source` names it in messages."""
    needed = [role for role in roles if role.required]
    rows = [cells for _, cells in sample]
    if max(map(len, rows), default=0) < len(needed):
        wanted = " and ".join(f"a {role.name}" for role in needed)
        raise InputError(f"{source} has no rows of {wanted}" + ("; is its `delimiter` unusual?" if rows else ""))
    given_headings = {heading(entry) for entry in _entries(columns) if not entry.isdigit()}

    def is_named(place: int) -> bool:
        if given_headings:
            return given_headings <= set(map(heading, rows[place]))
        return _has_usual_headings(rows[place], rows[place + 1 : SAMPLE_ROWS], needed)

    place, has_header = find_start(rows[:SAMPLE_ROWS], is_named, header)
    names, data = (list(rows[place]), rows[place + 1 :]) if has_header else ([], rows[place:])
    data = data[:: len(data) // SAMPLE_ROWS + 1]  # a sorted table may start with thousands of numbers
    if names and data and len(names) == usual_width(data) - 1 and all(cells[0].isdigit() for cells in data):
        names.insert(0, "")  # R writes no heading above its row numbers
    chosen = choose_columns(names, data, roles, f"{source}, line {sample[place].line}", columns)
    return Layout(place + has_header, names, len(names) or usual_width(data), chosen)


def choose_columns(
    header: Cells, rows: Sequence[Cells], roles: Sequence[Role], source: str, columns: Choice = None
) -> list[int | None]:
    """The column of each role, given the header, if there is one, and some rows of data."""
    is_strict = any(role.takes_the_rest for role in roles)  # then longer rows are faults, which the reader reports
    width = len(header) or (usual_width(rows) if is_strict else max(map(len, rows)))
    table = _Table(header, [column_of(rows, column) for column in range(width)], roles, source)
    chosen = table.as_given(_entries(columns)) if columns else table.as_found()
    if width > 1:
        choices = ", ".join(f"{table.describe(column)} as the {role}" for role, column in chosen.items())
        remark = "" if header else "; the first row is taken for data, not a header"
        logging.getLogger(__name__).info("%s: reading %s%s.", source, choices, remark)
    return [chosen.get(role.name) for role in roles]


def _entries(columns: Choice) -> list[str]:
    entries = columns.split(",") if isinstance(columns, str) else columns or []
    return [str(entry).strip() for entry in entries]


def _has_usual_headings(row: Cells, below: Sequence[Cells], needed: Sequence[Role]) -> bool:
    """All that are needed, or the first if nothing in the row recurs as data."""
    headings = set(map(heading, row))
    named = [not headings.isdisjoint(role.headings) for role in needed]
    if all(named):
        return True
    could_be_data = any(map(NUMBER.fullmatch, row)) or any(len(cell) == 1 for cell in row)
    if not named[0] or could_be_data or len(row) < len(needed):
        return False
    return set(filter(None, row)).isdisjoint(chain.from_iterable(below))


def _head_noun(name: str) -> str:
    """What a heading is about: `weight` for `edge_weight`, and `source` for `source_id`."""
    return re.sub(r"_(id|name|no|number)$", "", name).rpartition("_")[2]


class _Table:
    """A table's columns, while they are being given their roles."""

    def __init__(self, header: Cells, cells: Sequence[Cells], roles: Sequence[Role], source: str) -> None:
        self.header, self.cells, self.roles, self.source = header, cells, roles, source
        self.headings = list(map(heading, header))
        self.chosen: dict[str, int] = {}

    def describe(self, column: int) -> str:
        return repr(self.header[column]) if self.header else f"column {column + 1}"

    def as_given(self, entries: Sequence[str]) -> dict[str, int]:
        needed = sum(role.required for role in self.roles)
        if not needed <= len(entries) <= len(self.roles):
            raise self._refusal(f"{len(entries)} columns are named")
        columns = list(map(self._place_of, entries))
        if len(set(columns)) < len(columns):
            raise self._refusal("a column is named twice")
        return dict(zip((role.name for role in self.roles), columns, strict=False))

    def as_found(self) -> dict[str, int]:
        for exactly in True, False:
            for role in self._open_roles():
                self._take_by_heading(role, exactly)
        for role in self._open_roles():
            self._take_by_cells(role)
        for role in self.roles:
            column = self.chosen.get(role.name)
            if self.header and column is not None and (objection := role.objection(self.headings[column])):
                raise self._refusal(f"{self.describe(column)} {objection}")
        return {role.name: self.chosen[role.name] for role in self.roles if role.name in self.chosen}

    def _place_of(self, entry: str) -> int:
        if entry.isdecimal() and 1 <= int(entry) <= len(self.cells):
            return int(entry) - 1
        if entry in self.header:
            return self.header.index(entry)
        if self.headings.count(heading(entry)) == 1:
            return self.headings.index(heading(entry))
        raise self._refusal(f"there is no column {entry!r}")

    def _open_roles(self) -> list[Role]:
        return [role for role in self.roles if role.name not in self.chosen]

    def _free_columns(self) -> list[int]:
        return [column for column in range(len(self.cells)) if column not in self.chosen.values()]

    def _take_by_heading(self, role: Role, exactly: bool) -> None:
        names = self.headings if exactly else list(map(_head_noun, self.headings))
        named = [column for column in self._free_columns() if self.header and names[column] in role.headings]
        if not exactly:
            named = [column for column in named if role.fits(self.cells[column])]
        if not named:
            return
        named.sort(key=lambda column: role.headings.index(names[column]))
        if len(named) > 1 and names[named[0]] == names[named[1]] and (role.required or role.takes_the_rest):
            raise self._refusal(f"both {self.describe(named[0])} and {self.describe(named[1])} may be the {role.name}")
        self.chosen[role.name] = named[0]

    def _take_by_cells(self, role: Role) -> None:
        if self.header and not (role.required or role.takes_the_rest):
            return
        fitting = [column for column in self._unexplained(role) if role.fits(self.cells[column])]
        if not fitting:
            if role.required:
                raise self._refusal(f"cannot tell which column is the {role.name}")
            return
        if role.evidence:
            evidence = role.evidence
            fitting = [max(fitting, key=lambda column: evidence(self.cells[column]))]
        rivals = [other for other in self._open_roles() if other.required or other.takes_the_rest]
        goes_by_order = not self.header and not any(other.takes_the_rest for other in self.roles)
        if len(fitting) > len(rivals) and not goes_by_order:
            raise self._refusal(f"cannot tell which column is the {role.name}")
        has_spare_column = len(fitting) > sum(other.required for other in rivals)
        if self.header and role.required and has_spare_column and are_row_numbers(self.cells[fitting[0]]):
            raise self._refusal(f"{self.describe(fitting[0])} may be the {role.name}, or only number the rows")
        self.chosen[role.name] = fitting[0]

    def _unexplained(self, role: Role) -> list[int]:
        """The free columns whose headings tell of no other purpose. An id counts if nothing else is left."""
        if not self.header:
            return self._free_columns()
        headed = [column for column in self._free_columns() if self.headings[column]]
        headed = [column for column in headed if _head_noun(self.headings[column]) not in _REMARKS]
        others = [column for column in headed if self.headings[column] not in _IDS]
        still_needed = sum(other.required for other in self._open_roles())
        return headed if role.required and len(others) < still_needed else others

    def _refusal(self, cause: str) -> InputError:
        wanted = ",".join(role.name if role.required else f"[{role.name}]" for role in self.roles)
        present = ", ".join(map(repr, self.header[:12])) if self.header else f"1 to {len(self.cells)}"
        return InputError(
            f"{self.source}: {cause}. Set `columns` to those of {wanted}, by heading or by number; they are {present}"
        )
