"""The stages of the methods that build a tree of classes."""

from contextlib import suppress
from functools import reduce
from pathlib import Path
from typing import Any

import numpy as np

from cw.corpus.counted import Corpus
from cw.corpus.vocabulary import Vocabulary
from cw.errors import NothingClustered
from cw.experiment.clusterings import Clusterings, Run
from cw.experiment.jobs import within_work
from cw.experiment.results import Results
from cw.experiment.stages.corpus import open_corpus
from cw.methods.base import Method, Partition
from cw.methods.registry import method_named
from cw.model.induction import learn
from cw.model.model import Model, load
from cw.model.storage import is_model
from cw.model.table import WordTable
from cw.numeric.labels import by_size


def model(out: Path, tokens: Path, counts: Path, method: dict[str, Any], seed: int) -> None:
    settings = {key: value for key, value in method.items() if key != "method"}
    corpus = Corpus(*open_corpus(tokens, counts))
    with suppress(NothingClustered):  # leaves the folder empty
        learn(corpus, method_named(method["method"], settings), seed, {}).write(out)


def cuts(out: Path, counts: Path, models: list[Path], points: list[dict[str, Any]], seeds: list[int]) -> None:
    vocabulary, runs = Vocabulary.load(counts), []
    no_classes = np.full(len(vocabulary), -1)
    for seed, folder in zip(seeds, models, strict=True):
        whole = load(folder) if is_model(folder) else None
        for point in points:
            classes = whole.cut(point["classes"] or whole.class_count).classes if whole else no_classes
            runs.append((Run(point | {"level": 2, "seed": seed}, within_work(folder)), classes))
    Clusterings.write(out, vocabulary.words, vocabulary.counts, runs)


def table(
    out: Path, tokens: Path, counts: Path, file: str, encoding: str, layout: dict[str, Any], point: dict[str, Any]
) -> None:
    """Another tool's classes for the corpus's words."""
    store, vocabulary = open_corpus(tokens, counts)
    classes = WordTable.read(Path(file), encoding, **layout, reading=store.reading).classes_of(vocabulary.words)
    run = Run(point | {"level": 1, "seed": 0}, within_work(counts))
    Clusterings.write(out, vocabulary.words, vocabulary.counts, [(run, by_size(classes, vocabulary.counts))])


def taught(out: Path, summary: Path, labels: list[str]) -> None:
    """The winner with named tags. The folder stays empty if there is no winner."""
    results = Results(summary, work=summary.parents[1])
    if chosen := results.record["chosen"]:
        reduce(Model.teach, map(Path, labels), results.model(chosen)).save(out)


def model_of_table(found: WordTable, run: Run, work: Path, tokens: str, counts: str) -> Model:
    """A model with exactly the classes of a run that has none, and a tree and a tagger for them."""

    class Given(Method):
        name = run.parameters["method"]

        def partition(self, corpus: Corpus, seed: int) -> Partition:
            classes = found.classes_of(corpus.vocabulary.words)
            return self.with_tree(corpus, by_size(classes, corpus.vocabulary.counts))

    corpus = Corpus(*open_corpus(work / tokens, work / counts))
    return learn(corpus, Given(), run.parameters["seed"], {})
