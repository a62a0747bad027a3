"""The graph behind a path: an edge file, a model or an experiment's run."""

from pathlib import Path
from typing import Any, NamedTuple

import scipy.sparse as sp

from cw.errors import InputError
from cw.experiment.results import Results
from cw.graphs.files import read_graph
from cw.graphs.similarity import nearest, neighbour_graph, unit_rows
from cw.methods.paper import above
from cw.model.model import load
from cw.numeric.arrays import Ints
from cw.whispers.clustering import chinese_whispers
from cw.whispers.edges import NamedGraph


class Subject(NamedTuple):
    title: str
    named: NamedGraph
    #: The classes that a model or run gave the nodes, which then come commonest first.
    stored: Ints | None = None

    def classes(self) -> Ints:
        return chinese_whispers(self.named).labels if self.stored is None else self.stored


def open_subject(path: Path, run_id: str | None = None, **edge_list: Any) -> Subject:
    if not path.is_dir():
        return Subject(path.name, read_graph(path, **edge_list))
    if not (path / "provenance.json").exists():
        return _model(path.name, path)
    results = Results(path)
    run, clusterings = results.find(run_id)
    title, source = f"{path.name}, run {run.id}", results.work / run.source
    if run.parameters["method"] != "paper":
        return _model(title, source, run.parameters["classes"])
    graph = above(sp.load_npz(source / "graph.npz"), run.parameters["threshold"])
    return Subject(title, NamedGraph(graph, clusterings.words), clusterings.tables([run.id])[0].classes)


def _model(title: str, folder: Path, classes: int | None = None) -> Subject:
    model = load(folder)
    size = len(model.vectors)
    if not size:
        raise InputError(f"{folder} keeps no graph; of models, only those of `method: paradigm` do")
    graph = neighbour_graph(*nearest(unit_rows(model.vectors), model.origin["settings"]["neighbours"]))
    return Subject(title, NamedGraph(graph, model.words[:size]), model.cut(classes or model.class_count).classes[:size])
