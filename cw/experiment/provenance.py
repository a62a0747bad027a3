"""Fingerprints of code, settings and input files.

Snakemake does not notice an edited package, or new input with an old date. So everything that a
result depends on is digested into its path.
"""

import hashlib
import json
from collections.abc import Iterable
from functools import cache
from importlib.metadata import PackageNotFoundError, version
from pathlib import Path
from typing import Any

import cw
from cw.errors import InputError
from cw.files.checksums import checksum
from cw.files.outputs import write_text

_LIBRARIES = "numpy", "scipy", "numba", "regex", "morfeusz2", "lemminflect"


def digest(value: Any) -> str:
    return hashlib.sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()[:12]


@cache
def software() -> dict[str, str]:
    package = Path(cw.__file__).parent
    code = [*package.rglob("*.py"), *package.glob("views/assets/*.*")]
    sources = sorted(file for file in code if package / "bundle" not in file.parents)
    found = {"cw-pos": cw.__version__, "code": digest([checksum(file) for file in sources])}
    for library in _LIBRARIES:
        try:
            found[library] = version(library)
        except PackageNotFoundError:
            continue
    return found


def checksums(files: Iterable[Path], memo: Path) -> dict[str, str]:
    """Each file's SHA-256. The memo spares reading a large corpus whenever Snakemake starts."""
    known = json.loads(memo.read_bytes()) if memo.exists() else {}
    fresh, found = {}, {}
    for file in files:
        if not file.is_file():
            raise InputError(f"{file} is not a file; an experiment cannot read a pipe")
        status = file.stat()
        # The change time moves on any write, even one that restores the size and date.
        state = digest([str(file.resolve()), status.st_size, status.st_mtime_ns, status.st_ctime_ns])
        fresh[state] = found[str(file)] = known.get(state) or checksum(file)
    if fresh.keys() - known.keys():
        write_text(memo, json.dumps(known | fresh))
    return found
