"""The stages of the methods that build a tree of classes."""

from contextlib import suppress
from pathlib import Path
from typing import Any

import numpy as np

from cw.corpus.counted import Corpus
from cw.corpus.pairs import Pairs
from cw.corpus.vocabulary import Vocabulary
from cw.errors import NothingClustered
from cw.experiment.results import Clusterings, Run, within_work
from cw.experiment.stages.corpus import open_corpus
from cw.methods.registry import method_named
from cw.model.induction import learn
from cw.model.model import load
from cw.model.storage import is_model


def model(
    out: Path, tokens: list[Path], counts: Path, pairs: Path, method: dict[str, Any], seed: int, origin: dict[str, Any]
) -> None:
    settings = method_named(method["method"], {key: method[key] for key in method if key != "method"})
    with suppress(NothingClustered):  # leaves the folder empty
        learn(Corpus(*open_corpus(tokens, counts), Pairs.load(pairs)), settings, seed, origin).write(out)


def cuts(out: Path, counts: Path, models: list[Path], points: list[dict[str, Any]], seeds: list[int]) -> None:
    vocabulary, runs = Vocabulary.load(counts), []
    for seed, folder in zip(seeds, models, strict=True):
        whole = load(folder) if is_model(folder) else None
        for point in points:
            classes = (
                whole.cut(point["classes"] or whole.class_count).classes if whole else np.full(len(vocabulary), -1)
            )
            runs.append((Run(point | {"level": 2, "seed": seed}, within_work(folder)), classes))
    Clusterings.write(out, vocabulary.words, vocabulary.counts, runs)
