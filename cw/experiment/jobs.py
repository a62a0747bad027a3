"""A job is one rule with its settings and the jobs that it reads. Its folder is named after all three."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from cw.experiment.provenance import digest, software

Inputs = Mapping[str, "Job | list[Job]"]


@dataclass(frozen=True)
class Job:
    #: `work/<rule>/<key>`
    folder: Path
    #: These two are the arguments of the rule's function in `cw.experiment.stages`.
    settings: Mapping[str, Any]
    inputs: Inputs
    #: Megabytes that the job needs beyond what the size of its input suggests.
    memory: float = 0

    @property
    def rule(self) -> str:
        return self.folder.parent.name

    @property
    def key(self) -> str:
        return self.folder.name

    @property
    def sources(self) -> list["Job"]:
        return _flat(self.inputs)


class Jobs(dict[Path, Job]):
    """Jobs by folder, each after those that it reads. A job that is added twice is there once."""

    def __init__(self, work: Path) -> None:
        self.work = work

    def add(
        self, rule: str, settings: dict[str, Any], identity: Any = None, memory: float = 0, **inputs: Job | list[Job]
    ) -> Job:
        """`identity` stands in for the settings and inputs, where the result depends on more or less than those."""
        if identity is None:
            identity = [settings, [job.key for job in _flat(inputs)]]
        folder = self.folder(rule, identity)
        return self.setdefault(folder, Job(folder, settings, inputs, memory))

    def folder(self, rule: str, identity: Any) -> Path:
        return self.work / rule / digest([rule, identity, software()])


def within_work(folder: Path) -> str:
    return f"{folder.parent.name}/{folder.name}"


def _flat(inputs: Inputs) -> list[Job]:
    return [job for value in inputs.values() for job in (value if isinstance(value, list) else [value])]
