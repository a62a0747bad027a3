"""Models whose weights were fitted without their language, and their scores."""

from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from functools import cache

import numpy as np

import cw
from benchmarks.treebanks import FOLDS, STUDIES, Study
from cw.corpus.counted import Corpus
from cw.corpus.reading import Reading
from cw.corpus.shards import temporary_store
from cw.evaluation.gold import load_gold
from cw.evaluation.reference import Reference
from cw.evaluation.tagsets import Scoring
from cw.methods.paradigm.method import Paradigm, Weights
from cw.model.induction import model_from
from cw.model.table import WordTable
from cw.numeric.arrays import Floats
from cw.numeric.parallel import serial_blas
from tools.fit_weights import Example, fit

CLASSES = 17


@contextmanager
def counted(studies: Sequence[Study]) -> Iterator[dict[Study, Corpus]]:
    with serial_blas(), ExitStack() as stores:
        yield {study: Corpus.count(stores.enter_context(temporary_store(study.text(), Reading()))) for study in studies}


def weights_for(language: str) -> Weights:
    """Those that the dev files of the other folds give."""
    return _weights_of_folds()[Study(language, "").fold]


@cache
def _weights_of_folds() -> list[Weights]:
    with counted(STUDIES) as corpora:
        examples = {study: Example.of(study, corpus, Paradigm(), seed=0) for study, corpus in corpora.items()}
        return [fit([example for study, example in examples.items() if study.fold != fold]) for fold in range(FOLDS)]


def model_of(corpus: Corpus, method: Paradigm, seed: int, weights: Weights) -> "cw.Model":
    with serial_blas():
        partition = method.merged(method.fine_traits(corpus, seed), weights)
        return model_from(corpus, partition, seed, {}).cut(CLASSES)


@cache
def reference(study: Study, part: str) -> Reference:
    return Reference.of(load_gold(study.gold(part), Scoring()), [], Scoring())


def scores_of(gold: Reference, clustering: "cw.Model | WordTable") -> Floats:
    """Many-to-one accuracy and V-measure, in percent."""
    scores = gold.token_scores(clustering)
    return 100 * np.array([scores["many_to_one"], scores["v_measure"]])


def shown(scores: Floats) -> str:
    return " / ".join(f"{score:.1f}" for score in scores)
