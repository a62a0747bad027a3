"""Stored clusterings, and finding them again in a results folder."""

import json
from collections.abc import Iterable, Sequence
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from cw.errors import InputError
from cw.experiment.provenance import digest
from cw.model.table import WordTable
from cw.numeric.arrays import Ints

FORMAT = 1


class Run(NamedTuple):
    parameters: dict[str, Any]
    #: The job folder that it came from (a graph or a model), relative to the experiment's `work`.
    source: str

    @property
    def id(self) -> str:
        return f"r{digest(self.parameters)[:10]}"  # the letter keeps a spreadsheet from reading a number


class Clusterings:
    """A folder of clusterings of the same words."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.runs = {run.id: run for run in (Run(*row) for row in json.loads((folder / "runs.json").read_bytes()))}

    @staticmethod
    def write(folder: Path, words: Sequence[str], counts: Ints, runs: Iterable[tuple[Run, Ints]]) -> None:
        listed, arrays = [], {"counts": counts}
        for run, labels in runs:
            listed.append(run)
            arrays[run.id] = labels.astype(np.min_scalar_type(-int(labels.max(initial=0)) - 2))
        (folder / "runs.json").write_text(json.dumps(listed))
        (folder / "words.txt").write_bytes("\n".join(words).encode())
        np.savez_compressed(folder / "classes.npz", allow_pickle=False, **arrays)

    @cached_property
    def words(self) -> list[str]:
        return (self.folder / "words.txt").read_bytes().decode().split("\n")

    def tables(self, run_ids: Iterable[str]) -> list[WordTable]:
        with np.load(self.folder / "classes.npz") as saved:
            counts = saved["counts"]
            return [WordTable(self.words, saved[run_id].astype(np.int32), counts) for run_id in run_ids]


class Results:
    """A finished experiment: `results/<name>`."""

    def __init__(self, folder: Path) -> None:
        self.folder, self.work = folder, folder / "work"
        if not (folder / "provenance.json").is_file():
            raise InputError(f"{folder} holds no finished experiment; give a folder such as results/polish")
        self.record: dict[str, Any] = json.loads((folder / "provenance.json").read_bytes())
        if self.record["format"] > FORMAT:
            raise InputError(f"{folder} was written by a newer cw-pos; upgrade to read it")

    def find(self, run_id: str | None = None) -> tuple[Run, Clusterings]:
        """A run by its id, or the chosen one."""
        run_id = run_id or self.record.get("chosen")
        if not run_id:
            raise InputError(f"{self.folder} has no chosen clustering; name one of scores.tsv with --run")
        for name in self.record["clusterings"]:
            if run_id in (clusterings := Clusterings(self.work / name)).runs:
                return clusterings.runs[run_id], clusterings
        raise InputError(f"no run {run_id!r} in {self.folder}; the ids are in the first column of scores.tsv")

    def table(self, run_id: str | None = None) -> WordTable:
        run, clusterings = self.find(run_id)
        return clusterings.tables([run.id])[0]


def within_work(folder: Path) -> str:
    return f"{folder.parent.name}/{folder.name}"
