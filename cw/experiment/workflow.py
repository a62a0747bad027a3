"""What the Snakemake rules ask of a plan."""

import sys
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from cw.errors import explained
from cw.experiment.bundle import BUNDLE
from cw.experiment.config import Experiment
from cw.experiment.jobs import Job
from cw.experiment.plan import Plan
from cw.experiment.yaml_file import read_config

BASE_MEGABYTES = 700  # Python, NumPy and numba, and the Snakemake processes around a cluster's job
MOST_THREADS = 8


class Rules:
    def __init__(self, config: dict[str, Any], files: Sequence[str | Path] = ()) -> None:
        """Without a file or a corpus, the demo is run. It is never merged into a user's file."""
        with explained():
            for file in files:
                read_config(Path(file))
            if not files and "corpus" not in config:
                config = read_config(BUNDLE / "config/demo.yaml") | config
            self.plan = Plan(Experiment.of(config))
        self.results = self.plan.folder.as_posix()
        self.stamp = self.plan.summary.folder.as_posix()
        names = ["scores.tsv", "summary.tsv", "provenance.json"] + ["classes.tsv"] * (
            self.plan.experiment.task == "classes"
        )
        self.tables = [f"{self.results}/{name}" for name in names]
        self.targets = [self.stamp, *self.tables, f"{self.results}/report.html", f"{self.results}/figures"]
        # Threads pay only where they do not keep other jobs of the same kind waiting.
        graphs = sum(job.stage == "paper.graph" for job in self.plan.jobs.values())
        self.reading_threads = max(MOST_THREADS // self.plan.experiment.shards, 1)
        self.product_threads = max(MOST_THREADS // max(graphs, 1), 1)
        self._jobs = {job.folder.name: job for job in self.plan.jobs.values()}
        self._old_failures = self._failures()

    def folder(self, stage: str) -> str:
        return f"{self.results}/work/{stage}/{{key}}"

    def log(self, stage: str) -> str:
        return f"{self.results}/logs/{stage}/{{key}}.log"

    def _job(self, wildcards: Any) -> Job:
        return self._jobs[wildcards.key] if wildcards else self.plan.summary

    def inputs(self, wildcards: Any) -> list[str]:
        return [job.folder.as_posix() for job in self._job(wildcards).sources]

    def call(self, wildcards: Any) -> dict[str, Any]:
        return self._job(wildcards).call()

    def memory(self, per_input_megabyte: float = 0) -> Callable[[Any, int], int]:
        """Snakemake asks again once a job's input exists. A retry gets twice as much."""

        def megabytes(wildcards: Any, attempt: int) -> int:
            job = self._job(wildcards)
            files = [file for source in job.sources for file in source.folder.glob("*")] if per_input_megabyte else []
            needed = BASE_MEGABYTES + job.memory + per_input_megabyte * sum(file.stat().st_size for file in files) / 1e6
            return int(needed) << (attempt - 1)

        return megabytes

    def announce(self) -> None:
        if (headline := self.plan.summary.folder / "headline.txt").exists():
            print(f"\n{headline.read_text(encoding='utf-8')}")

    def explain_failure(self) -> None:
        """Repeat the cause last, where Snakemake's own report cannot bury it."""
        for cause in dict.fromkeys(cause for _, cause in self._failures() - self._old_failures):
            print(f"\nerror: {cause}", file=sys.stderr, end="")

    def _failures(self) -> set[tuple[int, str]]:
        unfinished = [job.folder for job in self.plan.jobs.values() if not job.folder.exists()]
        logs = [self.plan.folder / "logs" / folder.parent.name / f"{folder.name}.log" for folder in unfinished]
        found = ((log.stat().st_mtime_ns, log.read_text(encoding="utf-8")) for log in logs if log.exists())
        return {(time, text.partition("error: ")[2]) for time, text in found if "error: " in text}
