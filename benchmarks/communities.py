"""Chinese Whispers, plain and merged, beside igraph's Leiden on the graphs of Lancichinetti, Fortunato and Radicchi."""

import random
from collections.abc import Callable
from pathlib import Path

import igraph
import networkit
import numpy as np
import scipy.sparse as sp

import cw
from benchmarks.measuring import call, row
from benchmarks.vectors import rand_index
from cw.numeric.arrays import Graph, Ints

NODES = 20_000
SIZES = (10, 100), (200, 2000)
#: The share of a node's edges that leave its community.
MIXINGS = 0.2, 0.4, 0.5, 0.6, 0.7


def communities(_: Path) -> None:
    row("Community sizes", "Mixing", "cw", "cw, merge=True", "Leiden")
    cw.chinese_whispers(lfr(SIZES[0], MIXINGS[0])[0], merge=True)  # loads the kernels
    for sizes in SIZES:
        for mixing in MIXINGS:
            graph, truth = lfr(sizes, mixing)
            results = (call(tool, 1) for tool in _tools(graph))
            row(sizes, mixing, *(f"{rand_index(labels, truth):.2f} in {seconds:.2f} s" for seconds, labels in results))


def _tools(graph: Graph) -> list[Callable[[], Ints]]:
    theirs = igraph.Graph(NODES, np.column_stack(sp.triu(graph).nonzero()))
    random.seed(0)  # igraph draws from it
    return [
        lambda: cw.chinese_whispers(graph).labels,
        lambda: cw.chinese_whispers(graph, merge=True).labels,
        lambda: np.array(theirs.community_leiden("modularity").membership),
    ]


def lfr(sizes: tuple[int, int], mixing: float) -> tuple[Graph, Ints]:
    """With a mean degree of 20, and at most 50."""
    networkit.setSeed(0, False)
    generator = networkit.generators.LFRGenerator(NODES)
    generator.generatePowerlawDegreeSequence(20, 50, -2)
    generator.generatePowerlawCommunitySizeSequence(*sizes, -1)
    generator.setMu(mixing)
    edges = np.array(list(generator.generate().iterEdges()), np.int32)
    half = sp.csr_array((np.ones(len(edges), np.float32), tuple(edges.T)), shape=(NODES, NODES))
    return half + half.T, np.array(generator.getPartition().getVector())
