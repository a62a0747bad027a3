"""The Graph Modelling Language."""

import re
from pathlib import Path

from cw.files.decoding import read_blocks
from cw.graphs.formats.attributes import from_attributes
from cw.graphs.formats.base import GraphFormat, GraphReading, naming_file
from cw.whispers.edges import NamedGraph

_OPENING = re.compile(r"(?m)^[ \t]*graph\s*\[(?=\s*(#|\w+[\s\[\"]|\]))")
_MULTIGRAPH = re.compile(r"(?m)^[ \t]*multigraph[ \t]+[01][ \t]*$")
#: igraph writes 1e-05, which NetworkX would read as the number 1 and an attribute e.
_BARE_EXPONENT = re.compile(r'("[^"]*")|(?<=\s)([-+]?\d+)(?=[eE][-+]?\d+[\s\]])')


def read(path: Path, reading: GraphReading) -> NamedGraph:
    import networkx as nx

    text = "".join(read_blocks(path, reading.encoding))
    text = _BARE_EXPONENT.sub(lambda found: found[1] or f"{found[2]}.0", text)
    # NetworkX refuses a repeated edge unless the file announces it, which few programs do.
    text = _OPENING.sub(r"\g<0> multigraph 1 ", _MULTIGRAPH.sub("", text), count=1)
    with naming_file(path, nx.NetworkXError, TypeError, AttributeError, IndexError, ValueError, RecursionError):
        graph = nx.parse_gml(text, label=None)
    return from_attributes(graph, path, reading)


FORMAT = GraphFormat(
    name="gml",
    description="GML. Nodes are named by their `label` or `name` if those are distinct, and else by their ids",
    recognises=lambda start: bool(_OPENING.search(start[:5000])),
    suffixes=(".gml",),
    read=read,
)
