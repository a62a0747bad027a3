"""Feed mutated files to each parser with atheris. A parser may read a file or raise InputError, and nothing else."""

import argparse
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from fuzz.targets import TARGETS

FINDINGS = Path(__file__).with_name("findings")
#: One input that takes longer than this is a finding. It leaves room for numba's first compilation.
SECONDS_FOR_ONE = 60


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m fuzz", description=__doc__)
    parser.add_argument("targets", nargs="*", metavar="TARGET", help=f"by default all: {', '.join(TARGETS)}")
    parser.add_argument("--seconds", type=int, default=30, help="for each target (30)")
    parser.add_argument("--megabytes", type=int, default=2000, help="more memory than this is a finding (2000)")
    parser.add_argument("--replay", type=Path, metavar="FINDING", help="run one target on one saved input")
    options = parser.parse_args()
    if unknown := set(options.targets) - set(TARGETS):
        parser.error(f"there is no target {unknown.pop()}")
    if options.replay:
        with TemporaryDirectory() as folder:
            TARGETS[options.replay.name.partition("-")[0]].read(options.replay.read_bytes(), Path(folder))
        return
    failed = [name for name in options.targets or TARGETS if not survives(name, options.seconds, options.megabytes)]
    if failed:
        sys.exit(f"Findings in {', '.join(failed)}; try one again with --replay FILE.")


def survives(name: str, seconds: int, megabytes: int) -> bool:
    """Each target has a process of its own, since libFuzzer ends the process when it is done."""
    FINDINGS.mkdir(exist_ok=True)
    log = FINDINGS / f"{name}.log"
    limits = [
        f"-max_total_time={seconds}",
        f"-rss_limit_mb={megabytes}",
        f"-timeout={SECONDS_FOR_ONE}",
        "-max_len=4096",
    ]
    with TemporaryDirectory(prefix="cw-fuzz-") as folder, log.open("w") as output:
        command = [sys.executable, "-m", "fuzz.running", name, folder, *limits, f"-artifact_prefix={FINDINGS / name}-"]
        code = subprocess.run(command, stdout=output, stderr=output).returncode
    print(f"{name}: {f'see {log}' if code else log.read_text(errors='replace').splitlines()[-1]}", flush=True)
    return not code


main()
