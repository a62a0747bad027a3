"""Scoring a model, or any tool's word classes."""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import Unpack

from cw.evaluation.gold import load_gold
from cw.evaluation.measures import extent
from cw.evaluation.reference import Reference
from cw.evaluation.tagsets import Scoring
from cw.experiment.config import TARGETS
from cw.experiment.results import Results, is_results
from cw.keywords import ScoringKeywords
from cw.model.model import Model, load
from cw.model.table import WordTable
from cw.signatures import listing_keywords


@listing_keywords
def evaluate(
    classes: Model | str | os.PathLike[str],
    gold: str | Path | Sequence[str | Path],
    *,
    targets: int | None = None,
    encoding: str = "utf-8",
    **scoring: Unpack[ScoringKeywords],
) -> dict[str, float]:
    """Score word classes against gold.

    Parameters
    ----------
    classes
        A model or its folder, an experiment's results, or any tool's table of words and classes.
    gold
        `"morfeusz"`, `"lemminflect"`, or the paths of lexicons and treebanks.
    targets
        How many of the commonest words the measures over words cover: by default 25,000, or all of a
        table without counts.
    encoding
        Of files without a byte-order mark.
    **scoring
        What the paper's F counts: its `beta`, the `tag_mapping` from the gold's tags to parts of speech,
        and their `weights`.

    Returns
    -------
    dict
        Each measure by name; docs/evaluation.md explains them. A treebank adds measures over its tokens.
        `pandas.DataFrame([scores, ...])` makes a table of several.

    Examples
    --------
    >>> from pathlib import Path
    >>> _ = Path("mine.tsv").write_text("cat\\t0\\ndog\\t0\\nsings\\t1\\nbird\\t1\\n")
    >>> _ = Path("lexicon.tsv").write_text("cat\\tNOUN\\ndog\\tNOUN\\nsings\\tVERB\\nbird\\tNOUN\\n")
    >>> cw.evaluate("mine.tsv", "lexicon.tsv")["purity"]
    0.75
    """
    clustering = classes if isinstance(classes, Model) else _open(Path(classes), encoding)
    table = clustering.table if isinstance(clustering, Model) else clustering
    has_counts = table.counts.any()
    targets = targets or (TARGETS if has_counts else None)
    words, labels = table.words[:targets], table.classes[:targets]

    rules, sources = Scoring(**scoring), [gold] if isinstance(gold, str | Path) else list(gold)
    reference = Reference.of(load_gold(sources, rules, encoding), words, rules)
    scores = extent(labels, table.counts[:targets], int(table.counts.sum()))
    if not has_counts:
        del scores["token_coverage"]
    if reference.sentences:
        scores |= reference.token_scores(clustering)
    return scores | reference.word_scores(labels, reference.parts_of(words))


def _open(path: Path, encoding: str) -> Model | WordTable:
    """A winner without a model is scored as the table that it is, as its experiment scored it."""
    if is_results(path):
        results = Results(path)
        run, _ = results.find()
        return run.stored_model(results.work) or results.table()
    return load(path) if path.is_dir() else WordTable.read(path, encoding)
