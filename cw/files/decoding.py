"""From bytes to text. Nothing is guessed: a byte-order mark decides, or else the `encoding` setting."""

import io
import lzma
import re
import sys
import tarfile
import zipfile
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import partial
from itertools import chain
from pathlib import Path
from typing import IO, BinaryIO, cast

import webencodings

from cw.errors import InputError

if sys.version_info >= (3, 14):
    from compression.zstd import ZstdError
else:
    from backports.zstd import ZstdError

BLOCK_BYTES = 1 << 20
_C1_CONTROL = re.compile("[\x80-\x9f]")
_REMEDY = "Give the right `encoding`"
_ZIP_DAMAGE = zipfile.BadZipFile, NotImplementedError, UnicodeDecodeError  # the last two from a version and a name
_DAMAGE = EOFError, zlib.error, lzma.LZMAError, ZstdError, tarfile.TarError, *_ZIP_DAMAGE


@contextmanager
def naming_damage(name: str) -> Iterator[None]:
    """Turn the many errors of decompressors into one that names the file."""
    try:
        yield
    except (*_DAMAGE, OSError) as error:
        if getattr(error, "errno", None):  # the system's, not a decompressor's
            raise
        raise InputError(f"{name} is damaged or cut short: {error}") from error


def unpacked(source: Path | IO[bytes]) -> IO[bytes]:
    """Open a file or stream that may be compressed with gzip, bzip2, xz or zstd."""
    from xopen import xopen  # slow to import, and `cw --help` imports this module

    return xopen(cast(BinaryIO, source), "rb", threads=0)


def byte_blocks(source: Path | IO[bytes], name: str) -> Iterator[bytes]:
    with naming_damage(name), unpacked(source) as stream:
        yield from iter(partial(stream.read, BLOCK_BYTES), b"")


def decode(blocks: Iterable[bytes], name: str, encoding: str = "utf-8") -> Iterator[str]:
    """Blocks of text in which every line end is a line feed."""
    if webencodings.lookup(encoding) is None:
        raise InputError(f"unknown `encoding` {encoding!r}; examples are windows-1250 and iso-8859-2")
    newlines = io.IncrementalNewlineDecoder(None, translate=True)
    line = 1
    try:
        decoded, used = webencodings.iter_decode(blocks, encoding, errors="strict")
        for block in decoded:
            text = newlines.decode(block)
            # ISO's encodings take any byte, but have control characters where Windows' have letters.
            if used.name.startswith("iso-8859") and (control := _C1_CONTROL.search(text)):
                line += text.count("\n", 0, control.start())
                raise InputError(
                    f"{name}, line {line}: byte 0x{ord(control[0]):02X} is a control character in {encoding}, so that "
                    f"is not the file's encoding. {_REMEDY}, such as windows-1250"
                )
            line += text.count("\n")
            yield text
    except UnicodeDecodeError as error:
        before = error.object[: error.start]
        line += before.count(b"\n") or before.count(b"\r")
        raise InputError(
            f"{name}, line {line}: byte 0x{error.object[error.start]:02X} is not {encoding}. {_REMEDY}, "
            "such as windows-1250 or iso-8859-2"
        ) from error
    yield newlines.decode("", final=True)


def line_batches(blocks: Iterable[str]) -> Iterator[list[str]]:
    """The whole lines of each block, without their line ends."""
    unfinished: list[str] = []
    for block in blocks:
        *lines, rest = block.split("\n")
        if lines:
            lines[0] = "".join([*unfinished, lines[0]])
            unfinished = []
            yield lines
        unfinished.append(rest)
    if last := "".join(unfinished):
        yield [last]


def read_blocks(path: Path, encoding: str = "utf-8") -> Iterator[str]:
    """The text of a file that may be compressed; `-` is standard input."""
    source = sys.stdin.buffer if str(path) == "-" else path
    return decode(byte_blocks(source, str(path)), str(path), encoding)


def read_lines(path: Path, encoding: str = "utf-8") -> Iterator[str]:
    return chain.from_iterable(line_batches(read_blocks(path, encoding)))
