"""The documents in a file: itself, the members of an archive, or standard input."""

import sys
import tarfile
import zipfile
from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import chain
from pathlib import Path, PurePosixPath
from typing import IO, TYPE_CHECKING

import webencodings

from cw.corpus.files import Found, is_archive, texts_among
from cw.errors import InputError
from cw.files.decoding import byte_blocks, decode, line_batches, naming_damage, unpacked

if TYPE_CHECKING:
    from cw.corpus.reading import Reading

MAX_ARCHIVE_DEPTH = 3
FREE_BYTES = 256 << 20  # any file may unpack to this much
START_BYTES = 1 << 16


class Document:
    """A stream of bytes, which can be read once, and the settings to read it with."""

    def __init__(self, name: str, blocks: Iterable[bytes], reading: "Reading", *, named: bool = False) -> None:
        self.name, self.reading = name, reading
        #: Whether the user asked for this very document, rather than for a folder or archive.
        self.named = named
        self._rest = iter(blocks)

    @cached_property
    def head(self) -> bytes:
        """The first block, which looking at does not use up."""
        return next(self._rest, b"")

    @cached_property
    def start(self) -> str:
        """The first lines, to tell the format by."""
        start: str = webencodings.decode(
            self.head[:START_BYTES], webencodings.lookup(self.reading.encoding) or "utf-8"
        )[0]
        return start.replace("\xa0", " ").replace("\r\n", "\n").replace("\r", "\n").replace("\ufeff", "")

    def blocks(self) -> Iterator[bytes]:
        if self.start.count("\0") > max(len(self.start) // 20, 1):
            raise InputError(
                f"{self.name} is not text, or is UTF-16 without a byte-order mark; "
                "for that, give the `encoding` utf-16le or utf-16be"
            )
        return chain([self.head] if self.head else [], self._rest)

    def text(self) -> Iterator[str]:
        return decode(self.blocks(), self.name, self.reading.encoding)

    def lines(self) -> Iterator[str]:
        return chain.from_iterable(line_batches(self.text()))


def documents(file: Path, reading: "Reading") -> Iterator[Document]:
    """The file, or its members if it is an archive. Read each before asking for the next."""
    if str(file) == "-":
        yield Document("standard input", byte_blocks(sys.stdin.buffer, "standard input"), reading)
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
            yield Document(name, metered(blocks), reading, named=name == str(file) and not isinstance(file, Found))


def _members(stream: IO[bytes], name: str, depth: int) -> Iterator[tuple[str, Iterator[bytes]]]:
    if depth > MAX_ARCHIVE_DEPTH:
        raise InputError(f"{name}: archives nest more than {MAX_ARCHIVE_DEPTH} deep; unpack the outer ones")
    with naming_damage(name):
        if name.lower().endswith(".zip"):
            with zipfile.ZipFile(stream) as archive:
                files = sorted({path for path in archive.namelist() if not path.endswith("/")})
                for member in texts_among(files, f"{name}/"):
                    try:
                        opened = archive.open(member)
                    except (RuntimeError, OSError) as error:  # encrypted, oddly compressed, or cut short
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
            yield name, byte_blocks(stream, name)
