"""polish.yaml from nothing: its cost, and each stage's. An earlier release is timed beside it."""

import re
import shutil
from collections import defaultdict
from functools import partial
from pathlib import Path

import cw
from benchmarks.measuring import CW, alternating, environment, process, releases, row
from cw.experiment.bundle import BUNDLE

ROUNDS = 3


def workflow(folder: Path) -> None:
    pythons = releases()
    runs = {name: partial(_from_nothing, python, folder / name) for name, python in pythons.items()}
    times = alternating(runs, ROUNDS)
    for name, own in times.items():
        row(f"{name} release", own, f"{own.median / times['this'].median:.2f} times this one")
    stages(folder / "this/results/polish")
    row("a second run", process(*CW, "run", "polish.yaml", cwd=folder / "this"))
    if len(pythons) > 1:
        process(*CW, "run", "polish.yaml", "--config", "name=rules-1", "rules=1", cwd=folder / "this")
        earlier = cw.Results(folder / "earlier/results/polish")
        _compare_paper_scores("today's tokens", cw.Results(folder / "this/results/polish"), earlier)
        _compare_paper_scores("the earlier tokens", cw.Results(folder / "this/results/rules-1"), earlier)


def _from_nothing(python: str, folder: Path) -> None:
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir()
    for name in "polish.yaml", "config":
        (folder / name).symlink_to(BUNDLE / name)
    process(python, "-m", "cw", "run", "polish.yaml", cwd=folder, env=environment(python))


def _compare_paper_scores(tokens: str, *results: "cw.Results") -> None:
    ours, theirs = (found.scores.query("method == 'paper'").set_index("run")["f_beta"] for found in results)
    same = int(ours.eq(theirs).sum())
    row(f"runs of method: paper with the same F, on {tokens}", f"{same:,} of {len(ours):,}")
    row("their mean F", f"{ours.mean():.4f}", f"earlier {theirs.mean():.4f}")


def stages(results: Path) -> None:
    costs = defaultdict(list)
    for log in sorted(results.glob("logs/*/*.log"), key=lambda file: file.stat().st_mtime):
        costs[log.parent.name] += re.findall(r"done in (\S+) s and (\S+) MB", log.read_text(encoding="utf-8"))
    for stage, jobs in costs.items():
        seconds, megabytes = sum(float(taken) for taken, _ in jobs), max(int(peak) for _, peak in jobs)
        row(stage, f"{len(jobs)} jobs", f"{seconds:.1f} s", f"{megabytes:,} MB")
