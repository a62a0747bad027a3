"""polish.yaml from nothing: its cost, and each stage's. CW_EARLIER names the `cw` of a release to compare with."""

import os
import re
import shutil
from collections import defaultdict
from functools import partial
from pathlib import Path

import cw
from benchmarks.measuring import CW, alternating, peer, process, row
from cw.experiment.bundle import BUNDLE

ROUNDS = 3


def workflow(folder: Path) -> None:
    commands = {"this": CW} | ({"earlier": [earlier]} if (earlier := peer("CW_EARLIER")) else {})
    runs = {name: partial(_from_nothing, command, folder / name) for name, command in commands.items()}
    times = alternating(runs, ROUNDS)
    for name, own in times.items():
        row(f"{name} release", own, f"{own.median / times['this'].median:.2f} times this one")
    stages(folder / "this/results/polish")
    row("a second run", process(*CW, "run", "polish.yaml", cwd=folder / "this"))
    if earlier:
        _compare_paper_scores(*(cw.Results(folder / name / "results/polish") for name in commands))


def _from_nothing(command: list[str], folder: Path) -> None:
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir()
    for name in "polish.yaml", "config":
        (folder / name).symlink_to(BUNDLE / name)
    # With our PYTHONPATH, the earlier release would import this one.
    environment = {name: value for name, value in os.environ.items() if command is CW or name != "PYTHONPATH"}
    process(*command, "run", "polish.yaml", cwd=folder, env=environment)


def _compare_paper_scores(*results: "cw.Results") -> None:
    ours, theirs = (found.scores.query("method == 'paper'").set_index("run")["f_beta"] for found in results)
    same = int(ours.eq(theirs).sum())
    row("runs of method: paper with the same F", f"{same:,} of {len(ours):,}")
    row("their mean F", f"{ours.mean():.4f}", f"earlier {theirs.mean():.4f}")


def stages(results: Path) -> None:
    costs = defaultdict(list)
    for log in sorted(results.glob("logs/*/*.log"), key=lambda file: file.stat().st_mtime):
        costs[log.parent.name] += re.findall(r"done in (\S+) s and (\S+) MB", log.read_text(encoding="utf-8"))
    for stage, jobs in costs.items():
        seconds, megabytes = sum(float(taken) for taken, _ in jobs), max(int(peak) for _, peak in jobs)
        row(stage, f"{len(jobs)} jobs", f"{seconds:.1f} s", f"{megabytes:,} MB")
