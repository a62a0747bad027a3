"""GraphML, read and written."""

import re
from collections.abc import Iterator
from pathlib import Path
from xml.etree.ElementTree import ParseError
from xml.sax.saxutils import escape

from cw.errors import InputError
from cw.files.decoding import naming_damage, unpacked
from cw.files.outputs import write_blocks
from cw.graphs.formats.attributes import from_attributes
from cw.graphs.formats.base import GraphFormat, GraphReading, naming_file
from cw.numeric.arrays import Ints
from cw.whispers.edges import NamedGraph, entries

_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
_HEAD = """<?xml version="1.0" encoding="UTF-8"?>
<graphml xmlns="http://graphml.graphdrawing.org/xmlns">
<key id="label" for="node" attr.name="label" attr.type="string"/>
<key id="class" for="node" attr.name="class" attr.type="int"/>
<key id="weight" for="edge" attr.name="weight" attr.type="double"/>
<graph edgedefault="undirected">
"""
_NODE = '<node id="n{}"><data key="label">{}</data><data key="class">{}</data></node>\n'
_EDGE = '<edge source="n{}" target="n{}"><data key="weight">{!r}</data></edge>\n'


def read(path: Path, reading: GraphReading) -> NamedGraph:
    import networkx as nx

    with naming_damage(str(path)), unpacked(path) as file:
        content = file.read()
    with naming_file(path, nx.NetworkXError, ParseError, ValueError, TypeError, LookupError, AttributeError):
        if b"graphml" not in content[:5000].replace(b"\0", b""):
            raise InputError("this XML is not GraphML; export the graph as GraphML, GML, Pajek or an edge list")
        graph = nx.parse_graphml(content, force_multigraph=True)
    return from_attributes(graph, path, reading)


def write_graphml(path: Path, named: NamedGraph, classes: Ints) -> None:
    def blocks() -> Iterator[str]:
        yield _HEAD
        for number, (node, label) in enumerate(zip(named.nodes, classes.tolist(), strict=True)):
            yield _NODE.format(number, escape(_NOT_XML.sub("\ufffd", str(node))), label)
        for block in entries(named.graph):
            yield "".join(_EDGE.format(a, b, weight) for a, b, weight in block if a < b)
        yield "</graph>\n</graphml>\n"

    write_blocks(path, blocks())


FORMAT = GraphFormat(
    name="graphml",
    description="GraphML, as `cw export`, Gephi, igraph and NetworkX write it. Nodes are named as in GML",
    recognises=lambda start: bool(re.match(r"\s*<(\?xml\s|graphml[\s>]|gexf[\s>])", start)),
    suffixes=(".graphml",),
    read=read,
)
