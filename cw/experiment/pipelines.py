"""From the points of a grid to the jobs that cluster words.

Any method of `cw.methods.registry` runs as a model for each seed, which is then cut. There is one exception: the
paper's method has a rule for each of its stages, since its grids are large and their points share most of the work.
Another tool's table of classes is only read.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any, NamedTuple

from cw.corpus.wordlist import read_word_list
from cw.experiment.config import Point, TablePoint, TreePoint
from cw.experiment.corpus_jobs import CorpusJobs
from cw.experiment.jobs import Job
from cw.experiment.provenance import digest
from cw.methods.paper import Paper
from cw.methods.registry import METHODS, method_named

Values = dict[str, Any]


class Batch(NamedTuple):
    """Jobs whose clusterings are scored together."""

    share: float
    #: How many of the commonest words are scored, at most.
    targets: int
    clusterings: list[Job]


Pipeline = Callable[[CorpusJobs, list[Values]], list[Batch]]


def batches(corpus: CorpusJobs, points: Iterable[Values]) -> list[Batch]:
    taken: dict[Pipeline, list[Values]] = {_in_stages: [], _as_models: [], _from_tables: []}
    for point in points:
        taken[_pipeline(point)].append(point)
    return [batch for pipeline, own in taken.items() for batch in pipeline(corpus, own)]


def _pipeline(point: Values) -> Pipeline:
    if "table" in point:
        return _from_tables
    return _in_stages if point.get("method") == Paper.name else _as_models


def _parted(values: Values, kind: type[Point]) -> tuple[Values, Values]:
    """The keys that belong to the grid's point, and those that belong to its method."""
    of_point = {key: value for key, value in values.items() if key in kind.model_fields}
    of_method = {key: value for key, value in values.items() if key not in of_point and key != "method"}
    return kind.of(of_point).model_dump(), of_method


def _as_models(corpus: CorpusJobs, points: list[Values]) -> list[Batch]:
    """Points that differ only in their cut share their models."""
    default = next(iter(METHODS))
    sharing: defaultdict[str, list[tuple[Values, Values]]] = defaultdict(list)
    for values in points:
        point, settings = _parted(values, TreePoint)
        method = method_named(values.get("method", default), settings).flat()
        sharing[digest([point["share"], method])].append((point, method))

    found = []
    for group in sharing.values():
        share, method = group[0][0]["share"], group[0][1]
        inputs = corpus.counted(share)
        models = [
            corpus.jobs.add("model", {"method": method, "seed": seed}, memory=2 * inputs["counts"].memory, **inputs)
            for seed in corpus.seeds
        ]
        runs = {"points": [corpus.column | method | point for point, _ in group], "seeds": corpus.seeds}
        cuts = corpus.jobs.add("cuts", runs, counts=inputs["counts"], models=models)
        found.append(Batch(share, max(point["targets"] for point, _ in group), [cuts]))
    return found


def _from_tables(corpus: CorpusJobs, points: list[Values]) -> list[Batch]:
    found = []
    for point in map(TablePoint.of, points):
        file, counted = corpus.named_file("table", point.table), corpus.counted(point.share)
        layout = {"columns": point.columns, "delimiter": point.delimiter}
        parameters = (
            corpus.column | point.model_dump(exclude=set(layout)) | {"method": point.method or Path(point.table).stem}
        )
        settings = {
            "file": str(file),
            "encoding": corpus.experiment.table_encoding,
            "layout": layout,
            "point": parameters,
        }
        identity = [settings, counted["counts"].key, corpus.checksums[str(file)]]
        found.append(Batch(point.share, point.targets, [corpus.jobs.add("table", settings, identity, **counted)]))
    return found


def _in_stages(corpus: CorpusJobs, points: list[Values]) -> list[Batch]:
    """Points that differ only in their threshold, or in how they cluster, share their vectors and graph."""
    sharing: defaultdict[Path, list[tuple[float, Paper]]] = defaultdict(list)
    for values in points:
        point, settings = _parted(values, Point)
        method = Paper.of(settings)
        sharing[_vectors(corpus, point["share"], method).folder].append((point["share"], method))

    found = []
    for folder, group in sharing.items():
        vectors, clusterings = corpus.jobs[folder], []
        lowest = min(method.threshold for _, method in group)
        for share, method in group:
            point = corpus.column | {"method": method.name, "share": share}
            settings = {"method": method.model_dump(), "point": point, "seeds": corpus.seeds}
            inputs = {"graph": _graph(corpus, vectors, method, lowest), "selection": vectors.inputs["selection"]}
            # Any graph with a low enough threshold gives the same clusterings, so the vectors identify them.
            clusterings.append(corpus.jobs.add("whispers", settings, [settings, vectors.key], 0, **inputs))
        found.append(Batch(share, method.targets, clusterings))
    return found


def _vectors(corpus: CorpusJobs, share: float, method: Paper) -> Job:
    counted, listed = corpus.counted(share), None
    if method.function_words:
        file = corpus.named_file("function_words", method.function_words)
        listed = read_word_list(file, corpus.experiment.table_encoding)
    settings = {"features": method.features, "targets": method.targets, "function_words": listed}
    selection = corpus.jobs.add("selection", settings, counts=counted["counts"])
    megabytes = 8e-6 * method.targets * method.features * 2 * method.window
    return corpus.jobs.add("vectors", {"window": method.window}, memory=megabytes, selection=selection, **counted)


def _graph(corpus: CorpusJobs, vectors: Job, method: Paper, lowest: float) -> Job:
    """One product serves every higher threshold. A finished graph goes on serving when a lower one is added."""
    family = corpus.jobs.folder("graph", vectors.key)
    finished = [float(found.name.partition("-")[2]) for found in family.parent.glob(f"{family.name}-*")]
    low_enough = [threshold for threshold in finished if threshold <= method.threshold]
    threshold = max(low_enough, default=float(lowest))
    folder = family.with_name(f"{family.name}-{threshold}")
    edges = min(method.targets**2 * 25 / threshold, method.max_edges)  # a generous guess
    settings = {"threshold": threshold, "max_edges": method.max_edges}
    return corpus.jobs.setdefault(folder, Job(folder, settings, {"vectors": vectors}, vectors.memory + 24e-6 * edges))
