"""Scoring a model, or any tool's word classes."""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import Unpack

from cw.errors import InputError
from cw.evaluation.gold import load_gold
from cw.evaluation.reference import Reference
from cw.evaluation.tagsets import Scoring
from cw.experiment.config import TARGETS
from cw.experiment.results import Results, is_results, load, model_folder
from cw.files.columns import Choice
from cw.keywords import ScoringKeywords
from cw.model.model import Model
from cw.model.table import WordTable
from cw.signatures import listing_keywords


@listing_keywords
def evaluate(
    classes: Model | str | os.PathLike[str],
    gold: str | Path | Sequence[str | Path],
    *,
    targets: int | None = None,
    encoding: str = "utf-8",
    columns: Choice = None,
    delimiter: str | None = None,
    gold_columns: Choice = None,
    gold_delimiter: str | None = None,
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
    columns, delimiter
        Of the table of classes, where they are not recognised: such as `"word,cluster"` or `"2,1"`, and `";"`.
    gold_columns, gold_delimiter
        The same for a lexicon's words and tags.
    **scoring
        What the paper's F counts: its `beta`, the `tag_mapping` from the gold's tags to parts of speech,
        and their `weights`.

    Returns
    -------
    dict
        Each measure by name; docs/evaluation.md explains them. A treebank adds measures over its tokens,
        and a taught model its accuracy. `pandas.DataFrame([scores, ...])` makes a table of several.

    Examples
    --------
    >>> from pathlib import Path
    >>> _ = Path("mine.tsv").write_text("cat\\t0\\ndog\\t0\\nsings\\t1\\nbird\\t1\\n")
    >>> _ = Path("lexicon.tsv").write_text("cat\\tNOUN\\ndog\\tNOUN\\nsings\\tVERB\\nbird\\tNOUN\\n")
    >>> cw.evaluate("mine.tsv", "lexicon.tsv")["purity"]
    0.75
    """
    clustering = classes if isinstance(classes, Model) else open_classes(Path(classes), encoding, columns, delimiter)
    sources = [gold] if isinstance(gold, str | Path) else list(gold)
    table_reading = encoding, gold_columns, gold_delimiter
    reference = reference_for(clustering, sources, Scoring(**scoring), table_reading, targets)
    return reference.scores(clustering)


def reference_for(
    clustering: Model | WordTable,
    sources: Sequence[str | Path],
    scoring: Scoring,
    table_reading: tuple[str, Choice, str | None],
    targets: int | None = None,
) -> Reference:
    """The gold for a clustering's commonest words. `table_reading` is a lexicon's encoding, columns and delimiter."""
    if targets is not None and targets < 1:
        raise InputError(f"`targets` must be at least 1, not {targets}")
    if isinstance(clustering, Model):
        taught_tags = clustering.tags if clustering.is_taught else ()
        gold = load_gold(sources, scoring, *table_reading, reading=clustering.reading(), taught_tags=taught_tags)
    else:
        gold = load_gold(sources, scoring, *table_reading)
    targets = targets or (TARGETS if clustering.counts.any() else None)
    return Reference.of(gold, clustering.words[:targets], scoring)


def open_classes(path: Path, encoding: str, columns: Choice, delimiter: str | None) -> Model | WordTable:
    """An untaught winner without a model is scored as the table that it is, as its experiment scored it."""
    if not path.is_dir():
        return WordTable.read(path, encoding, columns, delimiter)
    if columns or delimiter:
        raise InputError(f"{path} is no table; a lexicon's columns are set by `gold_columns` and `gold_delimiter`")
    if is_results(path):
        results = Results(path)
        is_taught = "taught" in results.record or model_folder(path).exists()
        if not is_taught and not results.find()[0].has_model(results.work):
            return results.table()
    return load(path)
