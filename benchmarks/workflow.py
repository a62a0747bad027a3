"""polish.yaml from nothing: each stage's cost, and the whole beside the same jobs in a single process."""

import re
import sys
from collections import defaultdict
from pathlib import Path

from benchmarks.measuring import CW, process, row
from cw.experiment.bundle import BUNDLE

_IN_ONE_PROCESS = """
from pathlib import Path
from cw.experiment.config import Experiment
from cw.experiment.jobs import run_job
from cw.experiment.plan import Plan
from cw.experiment.yaml_file import read_config
from cw.views.report import report_experiment

plan = Plan(Experiment.of(read_config(Path("polish.yaml"))), Path("alone"))
for job in plan.jobs.values():
    run_job(**job.call())
report_experiment(plan.folder)
"""


def workflow(folder: Path) -> None:
    for name in "polish.yaml", "config":
        (folder / name).symlink_to(BUNDLE / name)
    row("snakemake", process(*CW, "run", "polish.yaml", cwd=folder))
    stages(folder / "results/polish")
    row("a second run", process(*CW, "run", "polish.yaml", cwd=folder))
    row("one process", process(sys.executable, "-c", _IN_ONE_PROCESS, cwd=folder))
    same = (folder / "alone/polish/scores.tsv").read_bytes() == (folder / "results/polish/scores.tsv").read_bytes()
    row("the same scores", same)


def stages(results: Path) -> None:
    costs = defaultdict(list)
    for log in sorted(results.glob("logs/*/*.log"), key=lambda file: file.stat().st_mtime):
        costs[log.parent.name] += re.findall(r"done in (\S+) s and (\S+) MB", log.read_text(encoding="utf-8"))
    for stage, jobs in costs.items():
        row(
            stage,
            f"{len(jobs)} jobs",
            f"{sum(float(s) for s, _ in jobs):.1f} s",
            f"{max(int(mb) for _, mb in jobs):,} MB",
        )
