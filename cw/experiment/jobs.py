"""A job is one stage with its settings and the jobs it reads. Its folder is named after all three."""

import logging
import resource
import sys
import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from importlib import import_module
from pathlib import Path
from typing import Any

from cw.errors import explained
from cw.files.outputs import replacing


@dataclass(frozen=True)
class Job:
    #: A function of `cw.experiment.stages`, as `module.function`. The function's name is the rule's.
    stage: str
    folder: Path
    settings: Mapping[str, Any]
    inputs: Mapping[str, "Job | list[Job]"]
    #: Megabytes that the job needs beyond what the size of its input suggests.
    memory: float = 0

    @property
    def sources(self) -> list["Job"]:
        return [job for value in self.inputs.values() for job in (value if isinstance(value, list) else [value])]

    def call(self) -> dict[str, Any]:
        """The job as plain data, for `run_job`."""
        inputs = {
            name: [str(job.folder) for job in value] if isinstance(value, list) else str(value.folder)
            for name, value in self.inputs.items()
        }
        return {"stage": self.stage, "folder": str(self.folder), "settings": self.settings, "inputs": inputs}


def run_job(stage: str, folder: str, settings: Mapping[str, Any], inputs: Mapping[str, str | list[str]]) -> None:
    module, function = stage.split(".")
    work = getattr(import_module(f"cw.experiment.stages.{module}"), function)
    paths = {name: [*map(Path, value)] if isinstance(value, list) else Path(value) for name, value in inputs.items()}
    with replacing(Path(folder)) as draft:
        draft.mkdir()
        work(draft, **paths, **settings)


@contextmanager
def logged(file: Path) -> Iterator[None]:
    """Copy a job's messages to its log, and end the log with the job's cost or the cause of its failure."""
    start = time.perf_counter()
    handler = logging.FileHandler(file, "w", encoding="utf-8")
    logging.getLogger("cw").addHandler(handler)
    try:
        with explained():
            yield
    except SystemExit as failure:
        print(failure.code, file=handler.stream, flush=True)
        raise
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
    print(f"done in {time.perf_counter() - start:.2f} s and {peak:.0f} MB", file=handler.stream, flush=True)
