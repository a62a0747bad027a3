"""Timing calls and whole processes, and finding data and peers."""

import os
import statistics
import subprocess
import sys
import time
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any, NamedTuple

CW = [sys.executable, "-m", "cw"]

# A child's peak memory starts from its parent's, so a small process in between does the measuring.
_LAUNCHER = """
import resource, subprocess, sys, time
start = time.perf_counter()
subprocess.run(sys.argv[1:], check=True, stdout=subprocess.DEVNULL)
print(time.perf_counter() - start, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / 1024)
"""


class Cost(NamedTuple):
    seconds: float
    megabytes: float

    def __str__(self) -> str:
        return f"{self.seconds:.2f} s, {self.megabytes:,.0f} MB"


def process(*command: object, repeats: int = 1, **options: Any) -> Cost:
    """The fastest of a few runs."""
    costs = []
    for _ in range(repeats):
        done = subprocess.run(
            [sys.executable, "-c", _LAUNCHER, *map(str, command)], capture_output=True, text=True, **options
        )
        if done.returncode:
            sys.exit(done.stderr)
        costs.append(Cost(*map(float, done.stdout.split())))
    return min(costs)


def call(work: Callable[[], Any], repeats: int = 3) -> tuple[float, Any]:
    """The fastest time of a few calls, and the last result."""
    times = []
    for _ in range(repeats):
        start = time.perf_counter()
        result = work()
        times.append(time.perf_counter() - start)
    return min(times), result


class Times(NamedTuple):
    """The seconds of each run of one contender."""

    runs: list[float]

    @property
    def median(self) -> float:
        return statistics.median(self.runs)

    def __str__(self) -> str:
        return f"{self.median:.3g} s ({min(self.runs):.3g}–{max(self.runs):.3g})"


def alternating(contenders: Mapping[str, Callable[[], Any]], rounds: int = 5) -> dict[str, Times]:
    """Time each contender in turn, round after round, so that a slow spell of the machine meets them all."""
    times = {name: Times([]) for name in contenders}
    for _ in range(rounds):
        for name, work in contenders.items():
            times[name].runs.append(call(work, 1)[0])
    return times


def row(*cells: object) -> None:
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def data(name: str) -> Path:
    path = Path(os.environ.get("CW_DATA_DIR", "."), name).resolve()
    if not path.exists():
        sys.exit(f"this part needs {name} in CW_DATA_DIR; see docs/performance.md")
    return path


def peer(variable: str) -> str | None:
    """A program that no registry has is named by a variable, and skipped without it."""
    if variable not in os.environ:
        row(f"skipped: set {variable} to the program's path")
    return os.environ.get(variable)


def releases() -> dict[str, str]:
    """This Python and, if CW_EARLIER names it, one that has an earlier release installed."""
    return {"this": sys.executable} | ({"earlier": earlier} if (earlier := peer("CW_EARLIER")) else {})


def environment(python: str) -> dict[str, str]:
    """With our PYTHONPATH, the earlier release would import this one."""
    return {name: value for name, value in os.environ.items() if python == sys.executable or name != "PYTHONPATH"}
