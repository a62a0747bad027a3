"""The documents in a file: itself, the members of an archive, or standard input."""

import sys
import tarfile
import zipfile
from collections.abc import Iterator
from pathlib import Path, PurePosixPath
from typing import IO, NamedTuple

from cw.corpus.files import is_archive, texts_among
from cw.corpus.reading import Reading
from cw.errors import InputError
from cw.files.decoding import byte_blocks, naming_damage, unpacked

MAX_ARCHIVE_DEPTH = 3
FREE_BYTES = 256 << 20  # any file may unpack to this much


class Document(NamedTuple):
    name: str
    blocks: Iterator[bytes]


def documents(file: Path, reading: Reading) -> Iterator[Document]:
    """The file, or its members if it is an archive. Read each before asking for the next."""
    if str(file) == "-":
        yield Document("standard input", byte_blocks(sys.stdin.buffer, "standard input"))
        return
    allowance = max(FREE_BYTES, reading.max_expansion * file.stat().st_size) if file.is_file() else float("inf")

    def metered(blocks: Iterator[bytes]) -> Iterator[bytes]:
        nonlocal allowance
        for block in blocks:
            if (allowance := allowance - len(block)) < 0:
                raise InputError(
                    f"{file} unpacks to more than {reading.max_expansion} times its size; "
                    "if that is really text, raise `max_expansion`"
                )
            yield block

    with file.open("rb") as stream:
        for name, blocks in _members(stream, str(file), 0):
            yield Document(name, metered(blocks))


def _members(stream: IO[bytes], name: str, depth: int) -> Iterator[Document]:
    if depth > MAX_ARCHIVE_DEPTH:
        raise InputError(f"{name}: archives nest more than {MAX_ARCHIVE_DEPTH} deep; unpack the outer ones")
    with naming_damage(name):
        if name.lower().endswith(".zip"):
            with zipfile.ZipFile(stream) as archive:
                files = sorted({item.filename for item in archive.infolist() if not item.is_dir()})
                for member in texts_among(files, f"{name}/"):
                    try:
                        opened = archive.open(member)
                    except RuntimeError as error:  # encrypted, or compressed in a way Python lacks
                        raise InputError(f"{name}/{member} cannot be read; unpack the archive first") from error
                    yield from _members(opened, f"{name}/{member}", depth + 1)
        elif is_archive(name):
            # In the archive's own order: stepping back in a compressed stream means starting over.
            with tarfile.open(fileobj=unpacked(stream), mode="r:") as tar:
                items = {str(PurePosixPath(item.name)): item for item in tar if item.isfile()}
                for member in texts_among(list(items), f"{name}/"):
                    if extracted := tar.extractfile(items[member]):
                        yield from _members(extracted, f"{name}/{member}", depth + 1)
        else:
            yield Document(name, byte_blocks(stream, name))
