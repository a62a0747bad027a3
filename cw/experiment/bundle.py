"""Running the workflow that ships with the package."""

import logging
import os
import shutil
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import NoReturn

from cw.experiment.yaml_file import read_config

_PACKAGE = Path(__file__).parents[1]
#: The folder with workflow/, config/ and profiles/: inside an installed package, and beside it in a checkout.
BUNDLE = _PACKAGE / "bundle" if (_PACKAGE / "bundle").is_dir() else _PACKAGE.parent
SNAKEFILE = BUNDLE / "workflow/Snakefile"


def run_snakemake(config: Path | None, options: Sequence[str]) -> NoReturn:
    """Become Snakemake, so that signals and the exit status need no relaying."""
    if config:
        read_config(config)  # Snakemake would answer a missing file or bad YAML with a traceback
    locks = Path(".snakemake/locks")
    if any(locks.glob("*.lock")) and not _another_run_is_alive():
        logging.getLogger(__name__).warning("Clearing the lock of a run that was killed.")
        shutil.rmtree(locks)
    command = [sys.executable, "-m", "snakemake", "--snakefile", str(SNAKEFILE), *options]
    if not any(option.startswith("--workflow-profile") for option in options):
        command += ["--workflow-profile", str(BUNDLE / "profiles/default")]
    if config:
        command += ["--configfile", str(config)]
    os.execv(sys.executable, command)


def _another_run_is_alive() -> bool:
    import psutil  # slow to import, and only a stale lock needs it

    return any(
        process.info["cwd"] == str(Path.cwd())
        and any(Path(word).name == "snakemake" for word in (process.info["cmdline"] or [])[:3])
        for process in psutil.process_iter(["cwd", "cmdline"])
    )
