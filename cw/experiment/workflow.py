"""What the Snakemake rules ask of a plan."""

import sys
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any

from cw.errors import explained
from cw.experiment.bundle import BUNDLE
from cw.experiment.config import Experiment
from cw.experiment.jobs import Job
from cw.experiment.plan import Plan
from cw.experiment.results import is_results
from cw.experiment.yaml_file import read_config
from cw.files.outputs import check_vacant

BASE_MEGABYTES = 700  # Python, NumPy and numba, and the Snakemake processes around a cluster's job
MOST_THREADS = 8


class Rules:
    def __init__(self, config: dict[str, Any], files: Sequence[str | Path] = ()) -> None:
        """Without a file or a corpus, the demo is run. It is never merged into a user's file."""
        with explained():
            for file in files:
                read_config(Path(file))
            if not files and not config.keys() & {"corpus", "corpora"}:
                config = read_config(BUNDLE / "config/demo.yaml") | config
            self.plan = Plan(Experiment.of(config))
            tables = ["scores.tsv", "summary.tsv", "provenance.json"]
            if self.plan.summary.rule == "summary":
                tables.append("classes.tsv")
            if not is_results(self.plan.folder):
                check_vacant(self.plan.folder, [*tables, "report.html"])
        self.results = self.plan.folder.as_posix()
        self.tables = [f"{self.results}/{name}" for name in tables]
        self.page = f"{self.results}/report.html"
        self.stamp, self.stamp_key = self.plan.publication.folder.as_posix(), self.plan.publication.key

        # Threads pay only where they do not keep other jobs of the same kind waiting.
        rules = [job.rule for job in self.plan.jobs.values()]
        self.reading_threads = max(MOST_THREADS // max(rules.count("chunks"), 1), 1)
        self.product_threads = max(MOST_THREADS // max(rules.count("graph"), 1), 1)
        self._jobs = {job.key: job for job in self.plan.jobs.values()}
        self._old_failures = self._failures()

    def folder(self, rule: str) -> str:
        return f"{self.results}/work/{rule}/{{key}}"

    def log(self, rule: str, key: str = "{key}") -> str:
        return f"{self.results}/logs/{rule}/{key}.log"

    def input(self, name: str) -> Callable[[Any], str | list[str]]:
        """The folder, or folders, that a job reads under this name."""

        def folders(wildcards: Any) -> str | list[str]:
            jobs = self._job(wildcards).inputs[name]
            return [job.folder.as_posix() for job in jobs] if isinstance(jobs, list) else jobs.folder.as_posix()

        return folders

    def settings(self, wildcards: Any) -> Mapping[str, Any]:
        return self._job(wildcards).settings

    def memory(self, per_input_megabyte: float = 0) -> Callable[[Any, int], int]:
        """Snakemake asks again once a job's input exists. A retry gets twice as much."""

        def megabytes(wildcards: Any, attempt: int) -> int:
            job = self._job(wildcards)
            for_input = per_input_megabyte and per_input_megabyte * _input_megabytes(job)
            return int(BASE_MEGABYTES + job.memory + for_input) * int(2 ** (attempt - 1))

        return megabytes

    def announce(self) -> None:
        for job in self.plan.reports[0], self.plan.summary:
            if (headline := job.folder / "headline.txt").exists():
                print(f"\n{headline.read_text(encoding='utf-8')}")

    def explain_failure(self) -> None:
        """Repeat the cause last, where Snakemake's own report cannot bury it."""
        for cause in dict.fromkeys(cause for _, cause in self._failures() - self._old_failures):
            print(f"\nerror: {cause}", file=sys.stderr, end="")

    def _job(self, wildcards: Any) -> Job:
        """Only `publish` has no key, since the names of its outputs are fixed."""
        return self._jobs[wildcards.key] if wildcards else self.plan.publication

    def _failures(self) -> set[tuple[int, str]]:
        """The time and cause of each failure that the log of an unfinished job tells of."""
        failures = set()
        for job in self.plan.jobs.values():
            log = Path(self.log(job.rule, job.key))
            if not job.folder.exists() and log.exists():
                _, _, cause = log.read_text(encoding="utf-8").partition("error: ")
                if cause:
                    failures.add((log.stat().st_mtime_ns, cause))
        return failures


def _input_megabytes(job: Job) -> float:
    return sum(file.stat().st_size for source in job.sources for file in source.folder.glob("*")) / 1e6
