"""Tables as text: rows as people and spreadsheets save them, and the one writer of TSV and CSV."""

import csv
import io
import re
import sys
from collections import Counter, deque
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain, islice
from numbers import Number
from pathlib import Path
from typing import NamedTuple

from cw.errors import InputError
from cw.files.decoding import read_lines
from cw.files.outputs import write_text

Columns = Mapping[str, Iterable[object]]

DELIMITERS = "\t;, "  # in order of preference; a space stands for any run of spaces
SAMPLE_LINES = 200
WORD_TABLE_HEADER = "word\tclass\tcount"  # of our own tables, in which a quote is always text

_MOST_LINES_IN_A_CELL = 10
_DELIMITER_NAMES = {"tab": "\t", r"\t": "\t", "space": " ", "comma": ",", "semicolon": ";"}
#: A spreadsheet runs such a cell, unless an apostrophe precedes it. Apostrophes before it match too, so that
#: taking one off again always gives the original.
_FORMULA = re.compile(r"'*[-=+@\t\r]")
_RETYPED = re.compile(
    _FORMULA.pattern
    + r"""|'*(
        (?![1-9]\d{0,10}$|0$) [$€£(.,]?\d\S*  # numbers, times and dates, except short whole numbers
        | [a-z]{3,9}[-/.]\d+                   # mar-1
        | true | false
    )$""",
    re.IGNORECASE | re.VERBOSE,
)
_BREAKS = re.compile(r"[\t\n\r]")


class Row(NamedTuple):
    line: int
    cells: list[str]


def read_rows(
    path: Path,
    encoding: str = "utf-8",
    delimiter: str | None = None,
    candidates: str = DELIMITERS,
    *,
    round_trip: bool = False,
) -> Iterator[Row]:
    """Each row that is not empty, without the apostrophes that `write_table` adds. Headers and titles are rows too."""
    lines = read_lines(path, encoding)
    sample = list(islice(lines, SAMPLE_LINES))
    delimiter = named_delimiter(delimiter) if delimiter else find_delimiter(sample, candidates)
    verbatim = sample[:1] == [WORD_TABLE_HEADER]
    guarded = _RETYPED if round_trip else _FORMULA if delimiter in ",;" else None
    numbered = enumerate(chain(sample, lines), 1)
    for number, line in _rejoined(numbered, delimiter) if delimiter in ",;" else numbered:
        cells = split_row(line, delimiter, verbatim)
        if guarded and "'" in line:
            cells = [cell.removeprefix("'") if guarded.match(cell) else cell for cell in cells]
        if cells:
            yield Row(number, cells)


def _rejoined(lines: Iterator[tuple[int, str]], delimiter: str) -> Iterator[tuple[int, str]]:
    """A quoted cell of CSV can go on over a few lines. A quote that nothing closes there is text."""
    opening = re.compile(rf'(^|{delimiter})"(?!{delimiter}|$)([^"]|"")*$')
    closing = re.compile(rf'([^"]|"")*"({delimiter}|$)')
    waiting: deque[tuple[int, str]] = deque()
    while numbered := waiting.popleft() if waiting else next(lines, None):
        number, line = numbered
        if line.count('"') % 2 and opening.search(line):
            waiting.extend(islice(lines, _MOST_LINES_IN_A_CELL - len(waiting)))
            last = next((place for place, (_, later) in enumerate(waiting) if later.count('"') % 2), None)
            if last is not None and closing.match(waiting[last][1]):
                line = " ".join([line, *(waiting.popleft()[1] for _ in range(last + 1))])
        yield number, line


def named_delimiter(name: str) -> str:
    """The character that a user means, who may not be able to type a tab."""
    delimiter = _DELIMITER_NAMES.get(name.lower(), name)
    if len(delimiter) != 1 or delimiter in '"\n\r':
        raise InputError(f"`delimiter` must be tab, space or one character other than a quote, not {name!r}")
    return delimiter


def find_delimiter(sample: Sequence[str], candidates: str = DELIMITERS) -> str:
    """The first of the candidates that splits at least half of the lines; a tab if none does."""
    lines = [line for line in sample if line.strip(DELIMITERS + '"') and not line.startswith("#")] or sample
    lines_with = Counter(mark for mark in candidates for line in lines if mark in line.strip(" "))
    if lines_with[","] > 1.25 * lines_with[";"]:  # then the semicolons are in names, and the commas are not decimal
        del lines_with[";"]
    half = max(len(lines), 1) / 2
    return next((mark for mark in candidates if lines_with[mark] >= half), "\t")


def split_row(line: str, delimiter: str, verbatim: bool = False) -> list[str]:
    """Cells without padding or trailing empty ones. A quote that encloses no cell is text."""
    line = line.removeprefix("\ufeff")
    cells = line.split(None if delimiter == " " else delimiter)
    if '"' in line and not verbatim:
        try:
            quoted = next(csv.reader([line], delimiter=delimiter, strict=True, skipinitialspace=True))
        except csv.Error:
            quoted = cells
        if not any("\t" in cell for cell in quoted):
            cells = quoted
    cells = [cell.strip() for cell in cells]
    while cells and not cells[-1]:
        cells.pop()
    return cells


def write_table(target: Path | str, columns: Columns, *, round_trip: bool = False) -> None:
    """CSV if the target's name ends in .csv, and else TSV. `-` is standard output.

    A `round_trip` table is to be filled in with a spreadsheet, and read back; see `spreadsheet_text`.
    """
    if Path(target).suffix.lower() == ".csv":
        text = spreadsheet_text(columns, ",") if round_trip else spreadsheet_csv(columns)
    else:
        text = spreadsheet_text(columns, "\t") if round_trip else tsv(columns)
    if str(target) == "-":
        sys.stdout.write(text)
    else:
        write_text(Path(target), text)


def spreadsheet_csv(columns: Columns) -> str:
    """CSV for spreadsheets: a byte-order mark, and an apostrophe before text that would run as a formula."""
    return _quoted(columns, ",", _FORMULA)


def spreadsheet_text(columns: Columns, delimiter: str) -> str:
    """The apostrophe also guards text that a spreadsheet would save as something else, such as 007 or 1/2."""
    return _quoted(columns, delimiter, _RETYPED)


def _quoted(columns: Columns, delimiter: str, unsafe: re.Pattern[str]) -> str:
    def guarded(cell: object) -> object:
        return f"'{cell}" if not isinstance(cell, Number) and unsafe.match(str(cell)) else cell

    start, line_end = ("\ufeff", "\r\n") if delimiter == "," else ("", "\n")
    text = io.StringIO()
    rows = chain([columns], zip(*columns.values(), strict=True))
    csv.writer(text, delimiter=delimiter, lineterminator=line_end).writerows(map(guarded, row) for row in rows)
    return start + text.getvalue()


def tsv(columns: Columns) -> str:
    """A header and rows, without quoting. A tab or line end inside a cell becomes a space."""
    rows = zip(*map(_unbroken, columns.values()), strict=True)
    return "\n".join(map("\t".join, chain([columns], rows))) + "\n"


def _unbroken(column: Iterable[object]) -> list[str]:
    cells = list(map(str, column))
    return [_BREAKS.sub(" ", cell) for cell in cells] if _BREAKS.search("".join(cells)) else cells
