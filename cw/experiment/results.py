"""A finished experiment, and its winner as a model."""

import json
import os
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

from cw.errors import InputError
from cw.experiment.clusterings import Clusterings, Run
from cw.model.table import WordTable

if TYPE_CHECKING:
    from pandas import DataFrame

    from cw.model.model import Model

FORMAT = 1


class Results:
    """A finished experiment.

    Parameters
    ----------
    folder
        Such as `results/polish`.
    work
        The folder of the experiment's jobs, if it is not where the run left it.

    Attributes
    ----------
    scores : pandas.DataFrame
        A row for each run: its id, settings, seed and measures.
    summary : pandas.DataFrame
        A row for each configuration, best first, with means over its seeds.
    record : dict
        What `provenance.json` holds.

    Examples
    --------
    >>> results = cw.Results("results/example")
    >>> len(results.scores)
    6
    >>> list(results.classes().columns)
    ['word', 'class', 'count']
    """

    def __init__(self, folder: str | os.PathLike[str], work: str | os.PathLike[str] | None = None) -> None:
        self.folder = Path(folder)
        if not is_results(self.folder):
            raise InputError(f"{folder} holds no finished experiment; give a folder such as results/polish")
        self.record: dict[str, Any] = json.loads((self.folder / "provenance.json").read_bytes())
        if self.record["format"] > FORMAT:
            raise InputError(f"{folder} was written by a newer cw-pos; upgrade to read it")
        self.work = Path(work or self.folder / self.record.get("work", "work"))

    @cached_property
    def scores(self) -> "DataFrame":
        return self._frame("scores.tsv")

    @cached_property
    def summary(self) -> "DataFrame":
        return self._frame("summary.tsv")

    def classes(self, run: str | None = None) -> "DataFrame":
        """The word, class and count of each word that has a class, in a run or else in the chosen one."""
        import pandas as pd

        table = self.table(run)
        frame = pd.DataFrame({"word": table.words, "class": table.classes, "count": table.counts})
        return frame[table.classes >= 0].reset_index(drop=True)

    def model(self, run: str | None = None) -> "Model":
        """A run, or else the chosen one, as a model. One that is only a table of classes gets a tagger first.

        The chosen one knows the experiment's `labels`, if it has any.
        """
        found, clusterings = self.find(run)
        if not run and "taught" in self.record:
            return load(self.work / self.record["taught"])
        if model := found.stored_model(self.work):
            return model
        if "corpora" in self.record:
            return Results(self.folder / "corpora" / found.parameters["corpus"]).model(run)
        if "counted" not in self.record:
            raise InputError(f"run {found.id} of {self.folder} keeps no model; run the experiment again to get one")
        from cw.experiment.stages.models import model_of_table

        table, counted = clusterings.tables([found.id])[0], self.record["counted"][str(found.parameters["share"])]
        return model_of_table(table, found, self.work, **counted)

    def table(self, run: str | None = None) -> WordTable:
        found, clusterings = self.find(run)
        return clusterings.tables([found.id])[0]

    def find(self, run: str | None = None) -> tuple[Run, Clusterings]:
        """A run by its id, or else the chosen one."""
        run = run or self.record.get("chosen")
        if not run and "corpora" in self.record:
            example = self.folder / "corpora" / self.record["corpora"][0]
            raise InputError(f"{self.folder} has a winner for each corpus; name one of them, such as {example}")
        if not run:
            raise InputError(f"{self.folder} has no chosen clustering; lower `min_coverage` in its experiment file")
        for name in self.record["clusterings"]:
            if not (self.work / name).is_dir():
                raise InputError(f"{self.work / name} is gone; run the experiment again")
            clusterings = Clusterings(self.work / name)
            if run in clusterings.runs:
                return clusterings.runs[run], clusterings
        raise InputError(f"no run {run!r} in {self.folder}; the ids are in the first column of scores.tsv")

    def _frame(self, name: str) -> "DataFrame":
        import pandas as pd  # slow to import, and a model does without it

        # A corpus may be named `nan` or `007`.
        texts = {"corpus": str, "method": str}
        return pd.read_csv(self.folder / name, sep="\t", keep_default_na=False, na_values="", dtype=texts)


def is_results(folder: Path) -> bool:
    """Other programs write a `provenance.json` too, so the name alone is not enough."""
    record = folder / "provenance.json"
    return record.is_file() and b'"cw-pos"' in record.read_bytes()


def load(folder: str | os.PathLike[str]) -> "Model":
    """Open a saved model, or the winner of an experiment. Nothing in the folder is run as code.

    Parameters
    ----------
    folder
        What `Model.save` or `cw induce` wrote, or `results/<name>`.

    Returns
    -------
    Model

    Examples
    --------
    >>> model.save("model")
    >>> cw.load("model").class_count
    4
    """
    from cw.model import model

    if not is_results(Path(folder)):
        return model.load(folder)
    winner, own = Results(folder).model(), model_folder(Path(folder))
    if not own.exists():
        return winner
    # Labels outlast the winner that they were given to.
    taught = model.load(own)
    is_current = taught.origin == winner.origin and taught.table.tsv() == winner.table.tsv()
    return taught if is_current else winner.teach(taught.labels)


def model_folder(folder: Path) -> Path:
    """Where a command that changes a model saves it. An experiment's winner is kept apart from what runs write."""
    return folder / "taught" if is_results(folder) else folder
