"""Scoring a model, or any tool's word classes."""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import Unpack

from cw.evaluation.gold import load_gold
from cw.evaluation.measures import extent
from cw.evaluation.reference import Reference
from cw.evaluation.tagsets import Scoring
from cw.experiment.results import Results
from cw.keywords import ScoringKeywords
from cw.model.model import Model, load
from cw.model.table import WordTable
from cw.signatures import listing_keywords

TARGETS = 25_000


@listing_keywords
def evaluate(
    classes: Model | str | os.PathLike[str],
    gold: str | Path | Sequence[str | Path],
    *,
    targets: int | None = None,
    encoding: str = "utf-8",
    **scoring: Unpack[ScoringKeywords],
) -> dict[str, float]:
    """Score a model, a results folder or a word table.

    The paper's measures cover the `targets` commonest words: by default 25,000, or all of a table without counts.
    CoNLL-U gold adds token measures, for which a model tags the text. `scoring` takes `beta`, `tag_mapping` and
    `weights`.
    """
    subject = classes if isinstance(classes, Model) else _open(Path(classes), encoding)
    table, rules = subject.table if isinstance(subject, Model) else subject, Scoring(**scoring)
    counted = table.counts.any()
    targets = targets or (TARGETS if counted else None)
    words, labels = table.words[:targets], table.classes[:targets]
    reference = Reference.of(load_gold([gold] if isinstance(gold, str | Path) else gold, rules, encoding), words, rules)
    scores = extent(labels, table.counts[:targets], int(table.counts.sum()))
    if not counted:
        del scores["token_coverage"]
    if reference.sentences:
        scores |= reference.tagging_scores(subject) if isinstance(subject, Model) else reference.lookup_scores(table)
    return scores | reference.word_scores(labels, reference.parts_of(words))


def _open(path: Path, encoding: str) -> Model | WordTable:
    if (path / "provenance.json").exists():
        run, clusterings = (results := Results(path)).find()
        if run.parameters["method"] == "paper":
            return clusterings.tables([run.id])[0]
        model = load(results.work / run.source)
        return model.cut(run.parameters["classes"] or model.class_count)
    return load(path) if path.is_dir() else WordTable.read(path, encoding)
