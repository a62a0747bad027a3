"""Chinese Whispers beside NetworKit, dlib and PyPI's chinese-whispers, and from file to file."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

import chinese_whispers
import dlib
import networkit
import networkx
import numpy as np
import scipy.sparse as sp

import cw
from benchmarks.measuring import CW, alternating, process, row
from cw.evaluation.measures import v_measure
from cw.numeric.arrays import Graph, Ints
from cw.whispers.edges import entries


class Tool(NamedTuple):
    """It has the graph in its own form already, so only `cluster` is timed."""

    cluster: Callable[[], Any]
    labels: Callable[[Any], Any]


def graphs(folder: Path) -> None:
    dense = planted(30_000, 3_000_000, block=300)
    _compare(*dense, {"cw": _ours, "NetworKit PLP": _plp}, rounds=7)
    _compare(*planted(700_000, 8_000_000, block=100), {"cw": _ours, "NetworKit PLP": _plp}, rounds=5)
    _compare(
        *planted(20_000, 200_000, block=100),
        {"cw": _ours, "NetworKit PLP": _plp, "dlib": _dlib, "chinese-whispers": _in_python},
        rounds=3,
    )
    lines = (f"n{a}\tn{b}\t{weight:.4f}\n" for block in entries(dense[0]) for a, b, weight in block)
    (folder / "edges").write_text("".join(lines), encoding="utf-8")
    row(
        f"cw cluster, {dense[0].nnz:,} lines",
        process(*CW, "cluster", folder / "edges", "-o", folder / "out", repeats=3),
    )


def planted(size: int, edges: int, block: int) -> tuple[Graph, Ints]:
    """Nodes in random order, with a fifth of the edges between blocks, and weights from 0.5 to 1.5."""
    rng = np.random.default_rng(0)
    a = rng.integers(size, size=2 * edges)
    inside, anywhere = a // block * block + rng.integers(block, size=len(a)), rng.integers(size, size=len(a))
    b = np.where(rng.random(len(a)) < 0.8, inside, anywhere)
    first_drawn = np.unique(np.minimum(a, b) * size + np.maximum(a, b), return_index=True)[1]
    kept = np.sort(first_drawn[a[first_drawn] != b[first_drawn]])[:edges]
    names, weights = rng.permutation(size).astype(np.int32), rng.random(len(kept), np.float32) + 0.5
    half = sp.csr_array((weights, (names[a[kept]], names[b[kept]])), shape=(size, size))
    return half + half.T, np.argsort(names) // block


def _compare(graph: Graph, blocks: Ints, makers: dict[str, Callable[[Graph], Tool]], rounds: int) -> None:
    tools = {name: make(graph) for name, make in makers.items()}
    found = {name: np.asarray(tool.labels(tool.cluster())) for name, tool in tools.items()}
    times = alternating({name: tool.cluster for name, tool in tools.items()}, rounds)
    for name, own in times.items():
        labels = np.unique(found[name], return_inverse=True)[1]
        figures = own, f"{own.median / times['cw'].median:.1f}x", f"V {v_measure(labels, blocks):.3f}"
        row(f"{graph.shape[0]:,} nodes, {graph.nnz // 2:,} edges", name, *figures)


def _ours(graph: Graph) -> Tool:
    return Tool(lambda: cw.chinese_whispers(graph, check=False), lambda result: result.labels)


def _plp(graph: Graph) -> Tool:
    networkit.setNumberOfThreads(2)
    upper, theirs = sp.triu(graph).tocoo(), networkit.Graph(graph.shape[0], weighted=True)
    theirs.addEdges((upper.data.astype(float), (upper.row.astype(np.uint64), upper.col.astype(np.uint64))))
    return Tool(lambda: networkit.community.PLP(theirs).run(), lambda plp: plp.getPartition().getVector())


def _dlib(graph: Graph) -> Tool:
    upper = sp.triu(graph).tocoo()
    edges = list(zip(upper.row.tolist(), upper.col.tolist(), upper.data.tolist(), strict=True))
    return Tool(lambda: dlib.chinese_whispers(edges), lambda labels: labels + [0] * (graph.shape[0] - len(labels)))


def _in_python(graph: Graph) -> Tool:
    theirs = networkx.from_scipy_sparse_array(graph)
    return Tool(
        lambda: chinese_whispers.chinese_whispers(theirs, seed=0),
        lambda done: [label for _, label in done.nodes(data="label")],
    )
