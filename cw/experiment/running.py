"""What the workflow's scripts share: calling a stage with a job's inputs and settings, and keeping its log."""

import logging
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from cw.errors import explained
from cw.files.outputs import replacing


def run_job(stage: Callable[..., None], snakemake: Any) -> None:
    """The rule's inputs and settings become the stage's arguments. Its folder appears whole or not at all."""
    inputs = {
        name: Path(value) if isinstance(value, str) else [*map(Path, value)] for name, value in snakemake.input.items()
    }
    with _logged(Path(snakemake.log[0])), replacing(Path(snakemake.output[0])) as draft:
        draft.mkdir()
        stage(draft, **inputs, **snakemake.params.settings)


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
    seconds, megabytes = time.perf_counter() - start, _peak_bytes() / 2**20
    print(f"done in {seconds:.2f} s and {megabytes:.0f} MB", file=handler.stream, flush=True)


def _peak_bytes() -> int:
    if sys.platform == "win32":  # which has no `resource`
        import psutil

        return int(psutil.Process().memory_info().peak_wset)
    import resource

    unit = 1 if sys.platform == "darwin" else 1024
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * unit
