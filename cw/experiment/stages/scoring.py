"""Gold data, and a row of scores for each clustering."""

import json
from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import numpy as np
import scipy.sparse as sp

from cw.corpus.spelling import LINE_END
from cw.corpus.store import TokenStore
from cw.evaluation.gold import load_gold
from cw.evaluation.gold_free import likelihoods, spellings
from cw.evaluation.measures import extent, v_measure
from cw.evaluation.reference import Reference
from cw.evaluation.tagsets import Scoring
from cw.experiment.clusterings import Clusterings, Run
from cw.experiment.provenance import digest
from cw.model.table import WordTable
from cw.numeric.arrays import Ints


def gold(
    out: Path, tokens: Path, counts: Path, sources: list[str], table: list[Any], scoring: dict[str, Any], words: int
) -> None:
    """`table` is how a lexicon is read: its encoding, columns and delimiter."""
    top = (counts / "words.txt").read_bytes().decode().split("\n", words)[:words]
    rules = Scoring(**scoring)
    Reference.of(load_gold(sources, rules, *table, reading=TokenStore(tokens).reading), top, rules).save(out)


def scores(out: Path, clusterings: list[Path], gold: list[Path], transitions: Path) -> None:
    reference = Reference.load(gold[0]) if gold else None
    rows = [row for folder in clusterings for row in _rows(Clusterings(folder), reference, transitions)]
    (out / "scores.json").write_text(json.dumps(rows))


def _rows(clusterings: Clusterings, reference: Reference | None, transitions: Path) -> Iterator[dict[str, Any]]:
    runs, work = list(clusterings.runs.values()), clusterings.folder.parents[1]
    tables = clusterings.tables(clusterings.runs)
    scored = [table.classes[: run.parameters["targets"]] for run, table in zip(runs, tables, strict=True)]
    distinct = {classes.tobytes(): classes for classes in scored}  # many sequences of strategies end alike
    found = _word_measures(list(distinct.values()), tables[0], reference, transitions)
    measures_of = dict(zip(distinct, found, strict=True))
    for run, table, classes, agreement in zip(runs, tables, scored, _agreements(runs, scored), strict=True):
        measures = dict(measures_of[classes.tobytes()])
        if reference and reference.sentences:
            measures |= reference.token_scores(run.stored_model(work) or table)
        yield {"run": run.id, "parameters": run.parameters, "measures": measures | {"agreement": agreement}}


def _word_measures(
    scored: list[Ints], table: WordTable, reference: Reference | None, transitions: Path
) -> Iterator[dict[str, float]]:
    """The measures that depend only on the words' classes. `table` gives the words and their counts."""
    words = table.words[: max(map(len, scored))]
    # Line ends are tokens to the paper's method, but no part of the corpus's size.
    counts = table.counts[: len(words)] * [word != LINE_END for word in words]
    tokens = int((transitions / "tokens.txt").read_text())
    parts = reference.parts_of(words) if reference else None
    for classes, information in zip(scored, _information(scored, words, transitions), strict=True):
        measures = extent(classes, counts[: len(classes)], tokens)
        if reference and parts is not None:
            measures |= reference.word_scores(classes, parts)
        yield measures | information


def _agreements(runs: list[Run], scored: list[Ints]) -> list[float | None]:
    """Each run's V-measure against the same configuration with the next seed."""
    configurations: defaultdict[str, list[int]] = defaultdict(list)
    for number, run in enumerate(runs):
        configurations[digest(run.parameters | {"seed": None})].append(number)
    agreements: list[float | None] = [None] * len(runs)
    for numbers in configurations.values():
        for this, other in zip(numbers, numbers[1:] + numbers[:1], strict=True):
            either = (scored[this] >= 0) | (scored[other] >= 0)
            if this != other:
                agreements[this] = v_measure(scored[this][either], scored[other][either]) if either.any() else 0
    return agreements


def _information(scored: list[Ints], words: Sequence[str], transitions: Path) -> Iterator[dict[str, float]]:
    """All of an experiment's runs are measured on the same words, whatever their own targets."""
    listed = (transitions / "words.txt").read_bytes().decode().split("\n")
    place = {word: number for number, word in enumerate(words)}
    places = np.array([place.get(word, len(words)) for word in listed])
    aligned = [np.append(classes, np.int32(-1)).take(places, mode="clip") for classes in scored]
    bigrams = sp.load_npz(transitions / "bigrams.npz")
    for likelihood, spelling in zip(likelihoods(aligned, bigrams), spellings(aligned, listed), strict=True):
        yield {"likelihood": likelihood, "spelling": spelling}
