"""The dialects of edge lists: telling a file's from its first lines, and turning it into plain TSV."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from cw.errors import InputError
from cw.files.columns import find_layout
from cw.files.header import NUMBER, heading, usual_width
from cw.files.tables import SAMPLE_LINES, Row, find_delimiter, named_delimiter, split_row
from cw.graphs.formats.base import GraphReading
from cw.whispers.roles import EDGE, WEIGHT

_MARKS = "#", "%"
_LEADING_COMMENTS = re.compile(r"(?:[#%].*\n)*")
#: The dictionary at the end of a line that NetworkX wrote, with the weight as a group.
_ATTRIBUTES = re.compile(r"(?m)(?<=[ \t,;])\{(?:(?='.*':)(?:.*'weight': (?:np\.\w+\()?([^,)}]+))?.*)?\}$")
_SPACED_WITH_DECIMAL_COMMA = re.compile(r"[^\s,]+ +[^\s,]+ +\d+(,\d+)?|\s*")
_NEEDS_CARE = re.compile('["#%\ufeff]')


@dataclass(frozen=True)
class Lines:
    """How a file's lines are cut into cells."""

    delimiter: str
    #: Whether they end in a dictionary, as NetworkX writes them.
    attributes: bool
    #: Whether `# of 12` is an edge of the word `#`, and no comment.
    marks_are_nodes: bool

    def cells(self, line: str) -> list[str]:
        cells = split_row(line, self.delimiter)
        is_edge = self.marks_are_nodes and len(cells) == 3 and NUMBER.fullmatch(cells[2])
        return [] if line.startswith(("# ", "% ")) and not is_edge else cells

    def as_tsv(self, block: str) -> str:
        """The same lines with tabs, and without quotes, padding or comments. Most need only one replacement."""
        delimiter = self.delimiter
        if self.attributes:
            block = _plain_weights(block)
        if '"' in block and delimiter in ",;":
            block = re.sub(rf'(?<![^\n{delimiter}])"([^"\n{delimiter}]*)"(?![^\n{delimiter}])', r"\1", block)
        if not any(mark in block for mark in '"#%\ufeff'):  # far quicker than the pattern
            return self._tabbed(block)
        parts, done = [], 0
        while mark := _NEEDS_CARE.search(block, done):
            start, end = block.rfind("\n", 0, mark.start()) + 1, block.find("\n", mark.start())
            parts += [self._tabbed(block[done:start]), "\t".join(self.cells(block[start:end]))]
            done = end
        return "".join([*parts, self._tabbed(block[done:])])

    def _tabbed(self, lines: str) -> str:
        if self.delimiter == " ":
            return re.sub(r"(?m)^\t", "", re.sub(r"[ \t]+", "\t", lines))
        tabbed = lines.replace(self.delimiter, "\t")
        return re.sub(r"(?<![^\t\n]) +| +(?![^\t\n])", "", tabbed) if " " in tabbed else tabbed


@dataclass(frozen=True)
class Dialect:
    lines: Lines
    #: How many cells a row has, and which of them are the two nodes and perhaps the weight.
    width: int
    columns: list[int]
    #: How many lines come before the first edge.
    preamble: int
    #: The nodes of a row that was taken for a header and could be an edge.
    guessed_header: list[str]


def recognise(start: str, path: Path, reading: GraphReading) -> Dialect:
    """`start` is the file's first block of whole lines."""
    leading = _LEADING_COMMENTS.findall(start)[0].count("\n")
    sample = start.split("\n", leading + SAMPLE_LINES)[:-1]
    if attributes := any(sample) and bool(_ATTRIBUTES.search(sample[-1])):
        sample = list(map(_plain_weights, sample))
    delimiter = named_delimiter(reading.delimiter) if reading.delimiter else _delimiter(sample)
    lines = Lines(delimiter, attributes, delimiter == " " and _has_marks_as_nodes(start, sample))
    rows = [Row(number, cells) for number, line in enumerate(sample, 1) if (cells := lines.cells(line))]
    if all(len(cells) < 2 for _, cells in rows):
        raise InputError(
            f"{path} has no edges: expected lines of two nodes and perhaps a weight, or another `delimiter` or `format`"
        )
    width = usual_width([cells for _, cells in rows])
    while rows[0].cells[0].startswith(_MARKS) and len(rows[0].cells) != width:
        del rows[0]  # a comment without a space after its mark

    layout = find_layout(rows, EDGE, str(path), reading.columns, reading.header)
    columns = [column for column in layout.columns if column is not None]
    if not layout.header:
        line, cells = rows[layout.start]
        if reading.header is None and cells[0].startswith("#") and width == 2 and start.count("#") == 1:
            raise InputError(
                f"{path}, line {line}: is this a comment or an edge? Put a space after the #, or say "
                "that there is no `header`"
            )
        return Dialect(lines, layout.width, columns, line - 1, [])
    names = [layout.header[column] for column in columns]
    is_certain = reading.header or heading(names[-1]) in WEIGHT.headings
    return Dialect(lines, layout.width, columns, rows[layout.start - 1].line, [] if is_certain else names[:2])


def _delimiter(sample: Sequence[str]) -> str:
    delimiter, later_lines = find_delimiter(sample), sample[len(sample) // 2 :]
    return " " if delimiter == "," and all(map(_SPACED_WITH_DECIMAL_COMMA.fullmatch, later_lines)) else delimiter


def _plain_weights(lines: str) -> str:
    return _ATTRIBUTES.sub(lambda found: found[1] or "1", lines)


def _has_marks_as_nodes(start: str, sample: Sequence[str]) -> bool:
    """Only in a weighted graph of words, and unless the lines with a mark name none of the others' nodes."""
    edges = [cells for cells in map(str.split, sample) if cells and cells[0] not in _MARKS]
    if edges and (usual_width(edges) != 3 or all(NUMBER.fullmatch(cells[0]) for cells in edges[1:] or edges)):
        return False
    partners = re.findall(r"(?m)^[#%] +(\S+) +\S+ *$", start)
    others = set(re.sub(r"(?m)^[#%] .*", "", start).split()) if partners else set()
    return not partners or not others or not others.isdisjoint([*partners, *_MARKS])
