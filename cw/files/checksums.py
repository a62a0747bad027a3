"""Checksums, by which a result records its input."""

import hashlib
from pathlib import Path


def checksum(file: Path) -> str:
    with file.open("rb") as stream:
        return hashlib.file_digest(stream, "sha256").hexdigest()
