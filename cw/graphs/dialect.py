"""The dialects of edge lists: telling a file's from its first lines, and turning it into plain TSV."""

import logging
import re
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

from cw.errors import InputError
from cw.files.tables import SAMPLE_LINES, column_name, find_delimiter, split_row
from cw.whispers.inputs import SOURCE_NAMES, TARGET_NAMES, WEIGHT_NAMES, edge_columns

log = logging.getLogger(__name__)

NUMBER = re.compile(r"[-+]?(\d[\d.,]*|[.,]\d+|nan|inf|infinity)(e[-+]?\d+)?", re.IGNORECASE)
_MISSING = {"na", "n/a", "null", "none", "-", "?"}
_TWINS = re.compile(r"(\D{3,}?)(?:_?1\t\1_?2|_a\t\1_b)")  # gene1 and gene2, or person_a and person_b
_ATTRIBUTES = re.compile(r"(?m)(?<=[ \t,;])\{(?:(?='.*':)(?:.*'weight': (?:np\.\w+\()?([^,)}]+))?.*)?\}$")


@dataclass(frozen=True)
class Dialect:
    delimiter: str
    #: Whether lines end in a dictionary, as NetworkX writes them.
    attributes: bool
    #: How many cells a row has, and which of them are the two nodes and the weight.
    width: int
    columns: list[int]
    #: How many lines come before the first edge.
    preamble: int
    #: The nodes of a row that was taken for a header and could be an edge.
    guessed_header: list[str]


def recognise(start: str, path: Path, header: bool | None) -> Dialect:
    """`start` is the file's first block of whole lines."""
    comments = re.findall(r"\A(?:[#%].*\n)*", start)[0].count("\n")
    sample = start.split("\n", comments + SAMPLE_LINES)[:-1]
    if attributes := any(sample) and bool(_ATTRIBUTES.search(sample[-1])):
        sample = [*map(_plain_weights, sample)]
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
    if len(cells) == width - 1 and _has_usual_names(cells) and all(row[0].isdigit() for _, row in rows[1:]):
        cells.insert(0, "")  # R writes no name above its row numbers

    try:
        if not (_is_header(rows, width) if header is None else header):
            if header is None and cells[0].startswith("#") and width == 2 and start.count("#") == 1:
                raise InputError("is this a comment or an edge? Put a space after the #, or say --no-header")
            return Dialect(delimiter, attributes, width, edge_columns(["?"] * width), number - 1, [])
        columns = edge_columns(cells)
    except InputError as error:
        raise InputError(f"{path}, line {number}: {error}") from None
    names = [cells[column] for column in columns]
    log.info("%s: edges join %r and %r, with %s as weight.", path, *names[:2], repr(names[2]) if names[2:] else 1)
    certain = header or column_name(names[-1]) in WEIGHT_NAMES
    return Dialect(delimiter, attributes, len(cells), columns, number, [] if certain else names[:2])


def _plain_weights(lines: str) -> str:
    return _ATTRIBUTES.sub(lambda found: found[1] or "1", lines)


def _is_comment(line: str, delimiter: str) -> bool:
    """`#` can be a node too, but is then followed by the delimiter."""
    cells = line.split()
    return line.startswith(("# ", "% ")) and not (delimiter == " " and len(cells) == 3 and NUMBER.fullmatch(cells[2]))


def _has_usual_names(cells: list[str]) -> bool:
    names = set(map(column_name, cells))
    return bool(names & SOURCE_NAMES and names & (TARGET_NAMES | WEIGHT_NAMES))


def _is_header(rows: list[tuple[int, list[str]]], width: int) -> bool:
    """Whether the first row has the usual names, or differs in kind from the rows below it."""
    if not rows or len(rows[0][1]) < width:
        return False
    first, *others = (cells for _, cells in rows)
    numeric = [
        bool(others) and all(NUMBER.fullmatch(cells[i]) for cells in others[:5] if len(cells) > i) for i in range(width)
    ]
    if first == [*map(str, range(width))]:  # pandas numbers the columns that have no names
        return bool(others) and not any(NUMBER.fullmatch(cell) for cells in others for cell in cells[:2])
    if any(map(NUMBER.fullmatch, first)) or not _MISSING.isdisjoint(map(column_name, first[2:])):
        return False
    if _has_usual_names(first) or any(numeric[2:]) or all(numeric):
        return True
    twins, *more = (_TWINS.fullmatch("\t".join(map(column_name, cells[:2]))) for cells in [first, *others])
    return twins is not None and bool(others) and not any(more) and twins[1] not in str(others).lower()


def as_tsv(block: str, dialect: Dialect) -> str:
    """The same lines with tabs, and without quotes, padding or comments. Most need only one replacement."""
    delimiter = dialect.delimiter
    if dialect.attributes:
        block = _plain_weights(block)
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
