"""Vectors in the text format of word2vec and fastText: their count and length, then a word and its numbers a line."""

import re
from collections.abc import Iterator
from pathlib import Path

from cw.errors import InputError
from cw.files.decoding import read_lines
from cw.files.tables import Row
from cw.graphs.formats.base import GraphFormat, GraphReading
from cw.graphs.formats.vector_table import from_rows
from cw.whispers.edges import NamedGraph

_SIZES = re.compile(r"\s*([0-9]{1,12})[ \t]+([0-9]{1,6})\s*")


def read(path: Path, reading: GraphReading) -> NamedGraph:
    lines = ((number, line.strip(" \t")) for number, line in enumerate(read_lines(path, reading.encoding), 1))
    lines = ((number, line) for number, line in lines if line)
    if not (sizes := _SIZES.fullmatch(next(lines, (0, ""))[1])):
        raise InputError(f"{path} does not start with the count and length of its vectors; set `format` to vectors")
    count, length = map(int, sizes.groups())

    def rows() -> Iterator[Row]:
        found = 0
        for number, line in lines:
            found += 1
            yield Row(number, line.replace("\t", " ").rsplit(" ", length))  # a phrase may have spaces
        if found != count:
            raise InputError(f"{path} announces {count:,} vectors, but has {found:,}; mend its first line")

    return from_rows(rows(), length, path, reading)


def _recognises(start: str) -> bool:
    first, second, *_ = [*filter(str.strip, start.split("\n", 9)), "", ""]
    sizes = _SIZES.fullmatch(first)
    if not sizes or int(sizes[2]) < 2 or len(second.split()) <= int(sizes[2]):
        return False
    return len(second.split()) > 3 or "." in second.split()[1]  # or these are a graph's sizes and its first edge


FORMAT = GraphFormat(
    name="word2vec",
    description="Vectors in the text format of word2vec and fastText",
    recognises=_recognises,
    read=read,
)
