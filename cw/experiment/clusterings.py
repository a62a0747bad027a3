"""The clusterings that an experiment stores: every run's class for every word."""

import json
from collections.abc import Iterable, Sequence
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from cw.experiment.provenance import digest
from cw.model.table import WordTable
from cw.numeric.arrays import Ints

if TYPE_CHECKING:
    from cw.model.model import Model


class Run(NamedTuple):
    """One configuration with one seed."""

    parameters: dict[str, Any]
    #: The job folder that it came from (a graph or a model), relative to the experiment's `work`.
    source: str

    @property
    def id(self) -> str:
        return f"r{digest(self.parameters)[:10]}"  # the letter keeps a spreadsheet from reading a number

    def has_model(self, work: Path) -> bool:
        return (work / self.source / "model.json").exists()

    def stored_model(self, work: Path) -> "Model | None":
        """The model of which this run is a cut, if it is one."""
        if not self.has_model(work):
            return None
        from cw.model.model import load  # brings in numba, which other runs do without

        model = load(work / self.source)
        return model.cut(self.parameters["classes"] or model.class_count)

    def levels(self) -> list["Run"]:
        """The rounds of hyperclustering that led to this run, itself last. Most methods have only that one."""
        if "strategies" not in self.parameters:
            return [self]
        sequence = self.parameters["strategies"].split()
        steps = [{"strategies": " ".join(sequence[:level]), "level": level} for level in range(1, len(sequence) + 1)]
        return [Run(self.parameters | step, self.source) for step in steps]


class Clusterings:
    """A folder of clusterings of the same words."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        listed = [Run(*row) for row in json.loads((folder / "runs.json").read_bytes())]
        self.runs = {run.id: run for run in listed}

    @staticmethod
    def write(folder: Path, words: Sequence[str], counts: Ints, runs: Iterable[tuple[Run, Ints]]) -> None:
        listed, arrays = [], {"counts": counts}
        for run, labels in runs:
            listed.append(run)
            smallest_signed_type = np.min_scalar_type(-int(labels.max(initial=0)) - 2)
            arrays[run.id] = labels.astype(smallest_signed_type)
        (folder / "runs.json").write_text(json.dumps(listed))
        (folder / "words.txt").write_bytes("\n".join(words).encode())
        np.savez(folder / "classes.npz", allow_pickle=False, **arrays)

    @cached_property
    def words(self) -> list[str]:
        return (self.folder / "words.txt").read_bytes().decode().split("\n")

    def tables(self, run_ids: Iterable[str]) -> list[WordTable]:
        with np.load(self.folder / "classes.npz") as saved:
            counts = saved["counts"]
            return [WordTable(self.words, saved[run_id].astype(np.int32), counts) for run_id in run_ids]
