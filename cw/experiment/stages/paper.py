"""The stages of `method: paper`."""

from pathlib import Path
from typing import Any

import numpy as np
import scipy.sparse as sp

from cw.corpus.vocabulary import Vocabulary
from cw.experiment.clusterings import Clusterings, Run
from cw.experiment.jobs import within_work
from cw.experiment.stages.corpus import open_corpus
from cw.methods import paper
from cw.whispers.hierarchy import hyperclusterings


def selection(out: Path, counts: Path, features: int, targets: int, function_words: list[str] | None) -> None:
    vocabulary = Vocabulary.load(counts)
    chosen = paper.select_words(vocabulary, features, targets, function_words and set(function_words))
    chosen.save(out)
    for role, numbers in chosen._asdict().items():
        words, frequencies = paper.words_and_counts(vocabulary, numbers)
        (out / f"{role}.txt").write_bytes("\n".join(words).encode())
        np.save(out / f"{role}.counts.npy", frequencies)


def vectors(out: Path, tokens: Path, counts: Path, selection: Path, window: int) -> None:
    dense = paper.context_vectors(*open_corpus(tokens, counts), paper.Selection.load(selection), window)
    sp.save_npz(out / "vectors.npz", sp.csr_array(dense), compressed=False)


def graph(out: Path, vectors: Path, threshold: float, max_edges: int) -> None:
    edges = paper.cosine_graph(sp.load_npz(vectors / "vectors.npz"), threshold, max_edges)
    sp.save_npz(out / "graph.npz", edges, compressed=False)


def whispers(
    out: Path, graph: Path, selection: Path, method: dict[str, Any], point: dict[str, Any], seeds: list[int]
) -> None:
    """All seeds and sequences of one graph, since starting a job costs more than one clustering does."""
    edges = paper.above(sp.load_npz(graph / "graph.npz"), method["threshold"])
    axes = {key: method[key] for key in ("features", "targets", "window", "threshold", "function_words")}
    shared = point | axes | method["whispers"]
    runs = []
    for seed in seeds:
        for prefix, labels in hyperclusterings(edges, method["strategies"], seed=seed, **method["whispers"]):
            own = {"strategies": " ".join(prefix), "level": len(prefix), "seed": seed}
            runs.append((Run(shared | own, within_work(graph)), labels))
    words = (selection / "targets.txt").read_bytes().decode().split("\n")
    Clusterings.write(out, words, np.load(selection / "targets.counts.npy"), runs)
