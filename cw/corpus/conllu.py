"""CoNLL-U. Words are the rows with a whole number as id; ranges and empty nodes are not."""

import re
from collections.abc import Iterable, Iterator

from cw.errors import InputError

ID, FORM, LEMMA, UPOS, XPOS, FEATS, HEAD, DEPREL, DEPS, MISC = range(10)
ROW = re.compile(r"[\d.-]+(\t[^\t]*){9}$")


def word_row(line: str, number: int, name: str) -> list[str] | None:
    """The ten columns of a word's line; None for any other valid line."""
    cells = line.split("\t")
    if len(cells) == MISC + 1 and cells[ID].isdigit():
        return cells
    if line.startswith("\ufeff"):  # where files were concatenated
        return word_row(line[1:], number, name)
    if len(cells) != MISC + 1 and line.strip() and not line.startswith("#"):
        raise InputError(f"{name}, line {number}: CoNLL-U has 10 tab-separated columns, not {len(cells)}")
    return None


def sentences(lines: Iterable[str], name: str) -> Iterator[list[list[str]]]:
    """The word rows of each sentence."""
    rows: list[list[str]] = []
    for number, line in enumerate(lines, 1):
        if row := word_row(line, number, name):
            if rows and row[ID] == "1":
                yield rows
                rows = []
            rows.append(row)
    if rows:
        yield rows
