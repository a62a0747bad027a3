"""Word lists: a word a line, or a table whose first column of words is the list."""

from pathlib import Path

from cw.corpus.spelling import spell_listed
from cw.errors import InputError
from cw.tables import read_rows

_HEADERS = {"word", "words", "form", "token", "function_word", "function_words"}


def read_word_list(path: Path, encoding: str = "utf-8") -> list[str]:
    """The distinct words, sorted. A line that starts with `# ` is a comment."""
    rows = [cells for _, cells in read_rows(path, encoding, "\t;,") if not cells[0].startswith("# ")]
    entries = [next((cell for cell in cells if cell and not cell.isdigit()), "") for cells in rows]
    words = spell_listed(entries)
    start = next((i + 1 for i, word in enumerate(words[:3]) if word in _HEADERS), 0)
    if not (listed := sorted(set(words[start:]) - {""})):
        raise InputError(f"{path} lists no words")
    return listed
