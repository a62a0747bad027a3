"""Word lists: a word a line, all on one line, or a column of a table."""

import re
from pathlib import Path

from cw.corpus.spelling import spell_listed
from cw.errors import InputError
from cw.files.tables import WORD_NAMES, find_header, read_rows

_NO_PART_OF_A_WORD = re.compile(r"^# .*|(^|\s)\|\s.*|(^|\s)\d+([.,]\d+)?(?=\s|$)")  # comments, ranks and counts


def read_word_list(path: Path, encoding: str = "utf-8") -> list[str]:
    """The distinct words, sorted."""
    rows = [cells for _, cells in read_rows(path, encoding, "\t;,") if not cells[0].startswith("# ")]
    place, (column,) = find_header(rows, WORD_NAMES) or (len(rows), [0])
    if len(rows) == 1:
        entries = [entry for cell in rows[0] for entry in _word(cell).split()]
    elif place < len(rows) and (len(rows[place]) > 1 or all(" " in title[0] for title in rows[:place])):
        entries = [cells[column] for cells in rows[place + 1 :] if len(cells) > column]
    else:
        entries = [next(filter(None, map(_word, cells)), "") for cells in rows]
    if not (listed := sorted(set(spell_listed(entries)) - {""})):
        raise InputError(f"{path} lists no words")
    return listed


def _word(cell: str) -> str:
    return _NO_PART_OF_A_WORD.sub("", cell).strip()
