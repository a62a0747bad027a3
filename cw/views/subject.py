"""The graph behind a path: an edge file, a model or an experiment's run."""

from pathlib import Path
from typing import Any, NamedTuple

import scipy.sparse as sp

from cw.errors import InputError
from cw.experiment.results import Results, is_results
from cw.graphs.files import read_graph
from cw.graphs.similarity import nearest, neighbour_graph, unit_rows
from cw.methods.paper import above
from cw.model.model import Model, load
from cw.model.table import WordTable
from cw.numeric.arrays import Ints
from cw.whispers.clustering import chinese_whispers
from cw.whispers.edges import NamedGraph

MOST_WORDS = 15_000  # in the graph of a model
NEIGHBOURS = 8  # of each word in the graph of a model whose method has no such setting


class Subject(NamedTuple):
    title: str
    named: NamedGraph
    #: The words and classes of a model or run. The graph's nodes are its commonest words.
    table: WordTable | None = None

    @property
    def stored(self) -> Ints | None:
        return self.table.classes[: len(self.named.nodes)] if self.table else None

    def classes(self) -> Ints:
        return chinese_whispers(self.named).labels if self.stored is None else self.stored


def open_subject(path: Path, run_id: str | None = None, **edge_list: Any) -> Subject:
    if is_results(path):
        return _run(Results(path), run_id)
    if run_id and path.exists():
        raise InputError(f"`run` chooses among an experiment's runs, but {path} is no results folder; leave it out")
    return _model(path.name, load(path)) if path.is_dir() else Subject(path.name, read_graph(path, **edge_list))


def _run(results: Results, run_id: str | None) -> Subject:
    run, clusterings = results.find(run_id)
    title, stored_graph = f"{results.folder.name}, run {run.id}", results.work / run.source / "graph.npz"
    if not stored_graph.exists():
        return _model(title, run.stored_model(results.work))
    graph = above(sp.load_npz(stored_graph), run.parameters["threshold"])
    return Subject(title, NamedGraph(graph, clusterings.words), clusterings.tables([run.id])[0])


def _model(title: str, model: Model | None) -> Subject:
    if not model or not len(model.vectors):
        raise InputError(f"{title} keeps no graph, since its method leaves no word vectors; the default method does")
    size, neighbours = min(len(model.vectors), MOST_WORDS), model.origin["settings"].get("neighbours", NEIGHBOURS)
    graph = neighbour_graph(*nearest(unit_rows(model.vectors[:size]), neighbours))
    return Subject(title, NamedGraph(graph, model.words[:size]), model.table)
