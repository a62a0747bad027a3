"""What the workflow's scripts share: calling a stage with a job's inputs and settings, and keeping its log."""

import logging
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from pkgutil import resolve_name
from typing import Any

from cw.errors import explained
from cw.experiment import launcher


def run_job(stage: str, snakemake: Any) -> None:
    """Call the function `module:name` with the rule's inputs and settings as its arguments."""
    job = {
        "stage": stage,
        "inputs": {name: paths if isinstance(paths, str) else list(paths) for name, paths in snakemake.input.items()},
        "settings": snakemake.params.settings,
        "output": snakemake.output[0],
        "log": snakemake.log[0],
    }
    if launcher.is_running():
        launcher.hand_over(job, snakemake.threads)
    else:
        work(**job)


def work(stage: str, inputs: dict[str, str | list[str]], settings: dict[str, Any], output: str, log: str) -> None:
    """The job's folder appears whole or not at all."""
    from cw.files.outputs import replacing  # a script that only hands its job over does without

    paths = {name: Path(value) if isinstance(value, str) else [*map(Path, value)] for name, value in inputs.items()}
    with _logged(Path(log)), replacing(Path(output)) as draft:
        draft.mkdir()
        resolve_name(stage)(draft, **paths, **settings)


@contextmanager
def _logged(file: Path) -> Iterator[None]:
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
    print(f"done in {time.perf_counter() - start:.2f} s{_peak_memory()}", file=handler.stream, flush=True)


def _peak_memory() -> str:
    try:
        import resource
    except ImportError:  # on Windows
        return ""
    units_a_megabyte = 2**20 if sys.platform == "darwin" else 2**10
    return f" and {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / units_a_megabyte:.0f} MB"
