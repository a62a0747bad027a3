"""The graph formats. To add one, write its module and list it here."""

from contextlib import closing
from pathlib import Path

import webencodings

from cw.errors import InputError
from cw.files.decoding import naming_damage, unpacked
from cw.graphs.formats import edgelist, gml, graphml, matrix_market, npy, npz, pajek, vector_table, word2vec
from cw.graphs.formats.base import GraphFormat, GraphReading

#: The first that recognises a file reads it, and any text may be an edge list.
FORMATS: dict[str, GraphFormat] = {
    module.FORMAT.name: module.FORMAT
    for module in (npz, npy, matrix_market, graphml, gml, pajek, word2vec, vector_table, edgelist)
}
_START_BYTES = 1 << 18


def format_of(path: Path, reading: GraphReading) -> GraphFormat:
    if reading.format != "auto":
        if reading.format not in FORMATS:
            raise InputError(f"`format` must be auto or one of {', '.join(FORMATS)}, not {reading.format!r}")
        return FORMATS[reading.format]
    suffixes = {suffix.lower() for suffix in path.suffixes[-2:]}
    for known in FORMATS.values():
        if not suffixes.isdisjoint(known.suffixes):
            return known
    if not path.is_file():  # a pipe can be read only once
        return edgelist.FORMAT
    with naming_damage(str(path)), closing(unpacked(path)) as file:
        start, _ = webencodings.decode(file.read(_START_BYTES), "utf-8")
    start = start.replace("\r\n", "\n").replace("\r", "\n")
    return next(known for known in FORMATS.values() if known.recognises(start))
