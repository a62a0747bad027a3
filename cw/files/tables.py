"""Tables: read as people and spreadsheets save them, and written as plain TSV."""

import csv
import io
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from itertools import chain, islice
from pathlib import Path

from cw.files.decoding import read_lines

DELIMITERS = "\t;, "  # in order of preference; a space stands for any run of spaces
SAMPLE_LINES = 200
WORD_TABLE_HEADER = "word\tclass\tcount"  # of our own tables, in which a quote is always text
WORD_NAMES = {
    "word",
    "words",
    "form",
    "wordform",
    "word_form",
    "token",
    "orth",
    "node",
    "function_word",
    "function_words",
}
_FORMULA = tuple("=+-@\t\r")


def read_rows(path: Path, encoding: str = "utf-8", delimiters: str = DELIMITERS) -> Iterator[tuple[int, list[str]]]:
    """The line number and cells of each row that is not empty. Headers and titles are rows too."""
    lines = read_lines(path, encoding)
    sample = list(islice(lines, SAMPLE_LINES))
    delimiter, verbatim = find_delimiter(sample, delimiters), sample[:1] == [WORD_TABLE_HEADER]
    for number, line in enumerate(chain(sample, lines), 1):
        if cells := split_row(line, delimiter, verbatim):
            yield number, cells


def find_delimiter(sample: Sequence[str], delimiters: str = DELIMITERS) -> str:
    """The first delimiter that splits most of the lines; a tab if none does."""
    lines = [line for line in sample if line.strip(DELIMITERS + '"') and not line.startswith("#")] or sample
    split = Counter(mark for mark in delimiters for line in lines if mark in line.strip(" "))
    if split[","] > 1.25 * split[";"]:  # then the semicolons are in names, and the commas are not decimal
        del split[";"]
    return next((mark for mark in delimiters if 2 * split[mark] >= max(len(lines), 1)), "\t")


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


def column_name(cell: str) -> str:
    return cell.strip("#% ").lower().replace(" ", "_")


def named_column(header: Sequence[str], names: Collection[str]) -> int | None:
    """The first column that has one of these names."""
    return next((column for column, cell in enumerate(header) if column_name(cell) in names), None)


def find_header(rows: Sequence[Sequence[str]], *roles: Collection[str]) -> tuple[int, list[int]] | None:
    """The place of a row near the top that names a column for each role, and those columns."""
    for place, cells in enumerate(rows[:5]):
        columns = [column for names in roles if (column := named_column(cells, names)) is not None]
        if len(columns) == len(roles):
            return place, columns
    return None


def spreadsheet_csv(columns: Mapping[str, Iterable[object]]) -> str:
    """CSV for spreadsheets: a byte-order mark, and an apostrophe before text that would run as a formula."""
    text = io.StringIO()
    for row in chain([columns], zip(*columns.values(), strict=True)):
        csv.writer(text).writerow(
            f"'{cell}" if isinstance(cell, str) and cell.startswith(_FORMULA) else cell for cell in row
        )
    return f"\ufeff{text.getvalue()}"


def tsv(columns: Mapping[str, Iterable[object]]) -> str:
    """A header and rows, without quoting. No cell may hold a tab or a line end."""
    rows = zip(*(map(str, column) for column in columns.values()), strict=True)
    return "\n".join(map("\t".join, chain([columns], rows))) + "\n"
