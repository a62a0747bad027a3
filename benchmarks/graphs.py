"""Chinese Whispers beside NetworKit, dlib and PyPI's chinese-whispers, and graph building beside BLAS."""

from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import chinese_whispers
import dlib
import networkit
import networkx
import numpy as np
import scipy.sparse as sp
from sklearn.neighbors import NearestNeighbors

import cw
from benchmarks.measuring import CW, call, process, row
from cw.corpus.reading import Reading
from cw.corpus.shards import temporary_store
from cw.corpus.vocabulary import Vocabulary
from cw.corpus.wordlist import read_word_list
from cw.evaluation.gold import morfeusz
from cw.evaluation.measures import v_measure, word_scores
from cw.evaluation.tagsets import Scoring
from cw.experiment.bundle import BUNDLE
from cw.graphs.similarity import nearest, neighbour_graph, unit_rows
from cw.methods import paper
from cw.numeric.arrays import Graph, Ints
from cw.numeric.parallel import spans
from cw.whispers.edges import entries

MOST_EDGES_IN_PYTHON = 3_000_000


def graphs(folder: Path) -> None:
    with temporary_store("eltec-pol", Reading()) as store:
        vocabulary = Vocabulary.count(store)
        listed = set(read_word_list(BUNDLE / "config/polish-function-words.txt"))
        for targets, window in (10_000, 1), (25_000, 3):
            selection = paper.select_words(vocabulary, 200, targets, listed)
            w4 = _graph_building(paper.context_vectors(store, vocabulary, selection, window))
    words = paper.words_and_counts(vocabulary, selection.targets)[0]
    model = cw.induce("eltec-pol", nodes=25_000)
    _neighbour_search(unit_rows(model.vectors))
    _edge_files(folder, w4, words)
    _compare("w4", w4, _purity(words))
    _compare("neighbours", neighbour_graph(*nearest(unit_rows(model.vectors), 10)), _purity(model.words[:25_000]))
    planted, blocks = _planted(1_000_000, 10_000_000)
    _compare("planted", planted, lambda labels: f"V {v_measure(labels, blocks):.4f}")


def _graph_building(vectors: Ints) -> Graph:
    units = unit_rows(vectors)
    bare, _ = call(lambda: [(units[rows] @ units[rows.start :].T).shape for rows in spans(len(units), 1024)])
    ours, graph = call(lambda: paper.cosine_graph(vectors, 500))
    row(
        f"graph of {vectors.shape}, {graph.nnz // 2:,} edges",
        f"{ours:.2f} s",
        f"bare product {bare:.2f} s",
        f"{ours / bare:.2f}x",
    )
    return graph


def _neighbour_search(vectors: Any) -> None:
    """100,000 vectors, generated from the real ones by adding noise."""
    rng = np.random.default_rng(0)
    units = unit_rows(np.tile(vectors, (4, 1)) + rng.normal(0, 0.03, (4 * len(vectors), vectors.shape[1])))
    ours, (found, _) = call(lambda: nearest(units, 10), 1)
    for metric in "euclidean", "cosine":
        search = NearestNeighbors(n_neighbors=10, algorithm="brute", metric=metric, n_jobs=-1).fit(units)
        theirs, (_, expected) = call(search.kneighbors, 1)
        same = np.mean(np.sort(found) == np.sort(expected))
        row(
            f"neighbours of {units.shape}",
            f"{ours:.1f} s",
            f"scikit-learn, {metric}: {theirs:.1f} s",
            f"{theirs / ours:.1f}x",
            f"{same:.4%} the same",
        )


def _edge_files(folder: Path, graph: Graph, words: list[str]) -> None:
    styles: dict[str, Callable[[int, int, float], str]] = {
        "ids and whole weights": lambda a, b, w: f"{a}\t{b}\t{w:.0f}\n",
        "words and fractions": lambda a, b, w: f"{words[a]}\t{words[b]}\t{w:.4f}\n",
    }
    for name, line in styles.items():
        (folder / "edges").write_text(
            "".join(line(*entry) for block in entries(graph) for entry in block), encoding="utf-8"
        )
        row(
            f"cw cluster, {graph.nnz:,} lines of {name}",
            process(*CW, "cluster", folder / "edges", "-o", folder / "out", repeats=3),
        )


def _purity(words: list[str]) -> Callable[[Ints], str]:
    parts = morfeusz().parts_of_speech(words, Scoring())
    return lambda labels: f"purity {word_scores(labels, parts, Scoring().parts, 0.5)['purity']:.3f}"


def _planted(size: int, edges: int) -> tuple[Graph, Ints]:
    """Blocks of 100 nodes, with a fifth of the edges between blocks."""
    rng = np.random.default_rng(0)
    a = rng.integers(size, size=int(1.07 * edges))  # some coincide
    b = np.where(
        rng.random(len(a)) < 0.8, a // 100 * 100 + rng.integers(100, size=len(a)), rng.integers(size, size=len(a))
    )
    names = rng.permutation(size).astype(np.int32)
    graph = sp.csr_array((a != b, (names[a], names[b])), shape=(size, size))
    return (graph + graph.T).astype(np.float32), np.argsort(names) // 100


def _compare(name: str, graph: Graph, quality: Callable[[Ints], str]) -> None:
    connected, ours = np.diff(graph.indptr) > 0, None
    for tool, repeats, work, labels_of in _tools(graph):
        seconds, result = call(work, repeats)
        ours = ours or seconds
        labels = np.where(connected, np.unique(labels_of(result), return_inverse=True)[1], -1)
        figures = (
            f"{seconds:.3f} s",
            f"{seconds / ours:.1f}x",
            f"{len(np.unique(labels[connected])):,} classes",
            quality(labels),
        )
        row(f"{name}, {graph.nnz // 2:,} edges", tool, *figures)


def _tools(graph: Graph) -> Iterator[tuple[str, int, Callable[[], Any], Callable[[Any], Any]]]:
    """Each tool with the graph already in its own form. Only the clustering is timed."""
    yield "cw", 5, lambda: cw.chinese_whispers(graph, check=False), lambda result: result.labels

    upper, size = sp.triu(graph).tocoo(), graph.shape[0]
    networkit.setNumberOfThreads(2)
    theirs = networkit.Graph(size, weighted=True)
    theirs.addEdges((upper.data.astype(float), (upper.row.astype(np.uint64), upper.col.astype(np.uint64))))
    yield (
        "NetworKit PLP",
        5,
        lambda: networkit.community.PLP(theirs).run(),
        lambda plp: plp.getPartition().getVector(),
    )

    edges = list(zip(upper.row.tolist(), upper.col.tolist(), upper.data.tolist(), strict=True))
    yield "dlib", 1, lambda: dlib.chinese_whispers(edges), lambda labels: labels + [0] * (size - len(labels))

    if len(edges) <= MOST_EDGES_IN_PYTHON:
        plain = networkx.empty_graph(size)
        plain.add_weighted_edges_from(edges)
        yield (
            "chinese-whispers",
            1,
            lambda: chinese_whispers.chinese_whispers(plain, seed=0),
            lambda done: [label for _, label in done.nodes(data="label")],
        )
