"""Gold data, and a row of scores for each clustering."""

import json
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
import scipy.sparse as sp

from cw.evaluation.gold import load_gold
from cw.evaluation.measures import extent, v_measure
from cw.evaluation.reference import Reference
from cw.evaluation.tagsets import Scoring
from cw.experiment.provenance import digest
from cw.experiment.results import Clusterings, Run
from cw.numeric.arrays import Ints, Sparse
from cw.numeric.information import information
from cw.numeric.labels import indicator


def gold(out: Path, counts: Path, sources: list[str], encoding: str, scoring: dict[str, Any], words: int) -> None:
    top = (counts / "words.txt").read_bytes().decode().split("\n", words)[:words]
    rules = Scoring(**scoring)
    Reference.of(load_gold(sources, rules, encoding), top, rules).save(out)


def scores(out: Path, clusterings: list[Path], gold: list[Path], transitions: Path) -> None:
    reference = Reference.load(gold[0]) if gold else None
    rows = [row for folder in clusterings for row in _rows(Clusterings(folder), reference, transitions)]
    (out / "scores.json").write_text(json.dumps(rows))


def _rows(clusterings: Clusterings, reference: Reference | None, transitions: Path) -> Iterator[dict[str, Any]]:
    runs = list(clusterings.runs.values())
    tables = clusterings.tables(clusterings.runs)
    scored = [table.classes[: run.parameters["targets"]] for run, table in zip(runs, tables, strict=True)]
    words, counts = clusterings.words[: max(map(len, scored))], tables[0].counts
    # Line ends are tokens to the paper's method, but no part of the corpus's size.
    tokens, counts = (
        int((transitions / "tokens.txt").read_text()),
        counts[: len(words)] * [w != "[crlf]" for w in words],
    )
    parts = reference.parts_of(words) if reference else None
    likelihoods, agreements = _likelihoods(scored, words, transitions), _agreements(runs, scored)
    for number, (run, table, classes) in enumerate(zip(runs, tables, scored, strict=True)):
        measures = extent(classes, counts[: len(classes)], tokens)
        if reference and parts is not None:
            measures |= reference.word_scores(classes, parts)
        if reference and reference.sentences and (run.parameters["method"] == "paper" or table.classes.max() < 0):
            measures |= reference.lookup_scores(table)
        elif reference and reference.sentences:
            from cw.model.model import load  # brings in numba, which the other rows do without

            model = load(clusterings.folder.parents[1] / run.source)
            measures |= reference.tagging_scores(model.cut(run.parameters["classes"] or model.class_count))
        goldless = {"agreement": agreements[number], "likelihood": likelihoods[number]}
        yield {"run": run.id, "parameters": run.parameters, "measures": measures | goldless}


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


def _likelihoods(scored: list[Ints], words: list[str], transitions: Path) -> list[float]:
    """Words without a class, and those beyond the targets, count as one more class."""
    bigrams = sp.load_npz(transitions / "bigrams.npz")
    place = {word: number for number, word in enumerate(words)}
    listed = (transitions / "words.txt").read_bytes().decode().split("\n")
    places = np.array([place.get(word, len(words)) for word in listed] + [len(words)])

    def states(classes: Ints) -> Ints:
        return np.append(np.append(classes + 2, 1)[np.minimum(places, len(classes))], 0)

    # A run's classes are mostly unions of an earlier one's, whose small table then serves again.
    likelihoods, finer = [], None
    for labels in map(states, scored):
        if finer is not None:
            merged = np.zeros(finer[0].max() + 1, np.int32)
            merged[finer[0]] = labels
            if np.array_equal(merged[finer[0]], labels):
                likelihoods.append(information(_contract(finer[1], merged)))
                continue
        finer = labels, _contract(bigrams, labels)
        likelihoods.append(information(finer[1]))
    return likelihoods


def _contract(bigrams: Sparse, labels: Ints) -> Sparse:
    members = indicator(labels)
    return members.T.tocsr() @ bigrams @ members
