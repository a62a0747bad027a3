"""Word lists: a word a line, all on one line, or a column of a table."""

import re
from pathlib import Path

from cw.corpus.spelling import spell_listed
from cw.errors import InputError
from cw.files.columns import WORD, Choice, open_table
from cw.files.tables import read_rows

_NO_PART_OF_A_WORD = re.compile(r"^# .*|(^|\s)\|\s.*|(^|\s)\d+([.,]\d+)?(?=\s|$)")  # comments, ranks and counts


def read_word_list(
    path: Path, encoding: str = "utf-8", columns: Choice = None, delimiter: str | None = None
) -> list[str]:
    """The distinct words, sorted."""
    rows = [row for row in read_rows(path, encoding, delimiter, "\t;,") if not row.cells[0].startswith("# ")]
    if len(rows) > 1:
        layout, data = open_table(iter(rows), [WORD], str(path), columns)
        cells = [layout.pick(row.cells)[0] for row in data]
        entries = cells if layout.header else list(map(_bare, cells))
    else:
        entries = [word for row in rows for cell in row.cells for word in _bare(cell).split()]
    if not (listed := sorted(set(spell_listed(entries)) - {""})):
        raise InputError(f"{path} lists no words")
    return listed


def _bare(cell: str) -> str:
    return _NO_PART_OF_A_WORD.sub("", cell).strip()
