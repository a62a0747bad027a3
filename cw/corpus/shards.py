"""Writing a token store: the corpus is cut into runs of about equal size, a shard for each."""

import logging
import os
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path
from tempfile import gettempdir
from typing import NamedTuple, TypeAlias, cast

import numpy as np
import webencodings

from cw.corpus.documents import Document, documents
from cw.corpus.files import find_files, is_archive
from cw.corpus.formats import from_python, passages, read_as, recognise
from cw.corpus.reading import TOKEN_PATTERN, Format, Passage, Reading
from cw.corpus.store import TokenStore
from cw.corpus.tokens import Tokeniser
from cw.errors import InputError
from cw.files.decoding import BLOCK_BYTES, byte_blocks
from cw.files.progress import progress
from cw.files.scratch import scratch
from cw.numeric.parallel import for_each, stop_if_abandoned, thread_count

log = logging.getLogger(__name__)

#: Every shard must learn its own vocabulary, so less text than this is not worth a thread.
THREAD_BYTES = 128 << 20
PIECE_BYTES = 32 << 20
_CERTAIN_END = re.compile(rb"[.!?\n][ \t]*\r?\n")  # running text's sentence ends here, whatever follows
_LINE_END = re.compile(rb"\n")

#: A path, glob or data set's name; a list of `Path`s; or an iterable of texts or of token lists.
Source: TypeAlias = str | os.PathLike[str] | Iterable[os.PathLike[str]] | Iterable[str] | Iterable[Sequence[str]]
Texts: TypeAlias = Iterable[tuple[str, Iterable[Passage]]]


class Piece(NamedTuple):
    """A whole file or, where `format` is given, a run of the lines of a large one."""

    file: Path
    size: int
    start: int = 0
    format: Format | None = None


def temporary_store(source: Source, reading: Reading) -> AbstractContextManager[TokenStore]:
    """Read a corpus into the temporary folder, which TMPDIR sets."""
    if (files := files_of(source)) is None:
        return store_of([("the text", from_python(cast(Iterable[str], source)))], reading)
    return _temporary(lambda folder: write_shards(files, folder, reading))


def store_of(texts: Texts, reading: Reading) -> AbstractContextManager[TokenStore]:
    return _temporary(lambda folder: write_shard(texts, folder / "0", reading))


@contextmanager
def _temporary(write: Callable[[Path], None]) -> Iterator[TokenStore]:
    with scratch(Path(gettempdir()), "cw-tokens") as folder:
        write(folder)
        yield TokenStore([folder])


def files_of(source: Source) -> list[Path] | None:
    """The files that a source names, or None if it is itself the text."""
    if isinstance(source, str | os.PathLike):
        return find_files([source])
    if isinstance(source, Sequence) and any(isinstance(item, os.PathLike) for item in source):
        return find_files(cast(Sequence[os.PathLike[str]], source))
    return None


def write_shards(files: Sequence[Path], folder: Path, reading: Reading, job: int = 0, jobs: int = 1) -> None:
    """Read one job's part of the files, on as many threads as pay."""
    pieces = _split([piece for file in files for piece in _pieces(file, reading)], jobs)[job]
    runs = _split(pieces, min(thread_count(), sum(piece.size for piece in pieces) // THREAD_BYTES + 1))

    def write(run: int) -> None:
        write_shard(_texts(runs[run], reading), folder / f"{run:04}", reading)

    if len(runs) > 1:
        for_each(write, range(len(runs)))
    else:
        write(0)  # on this thread, which Ctrl-C can wake from waiting for a pipe


def write_shard(texts: Texts, folder: Path, reading: Reading) -> None:
    tokeniser = Tokeniser(reading)
    folder.mkdir(parents=True)
    with (folder / "tokens.u32").open("wb") as out:
        for name, text in texts:
            before = out.tell()
            for tokens in tokeniser.tokenise(progress(text, f"Reading {Path(name).name}", unit="MB"), name):
                stop_if_abandoned()
                out.write(tokens.astype("<u4", copy=False).data)
            if out.tell() == before:
                log.warning("Skipped %s: it has no text.", name)
    (folder / "forms.txt").write_bytes(tokeniser.forms.lines())


def _split(pieces: list[Piece], count: int) -> list[list[Piece]]:
    sizes = np.array([piece.size + 1 for piece in pieces])
    run_of = (np.cumsum(sizes) - sizes / 2) * count // max(sizes.sum(), 1)
    return [[pieces[i] for i in np.flatnonzero(run_of == run)] for run in range(count)]


def _pieces(file: Path, reading: Reading) -> list[Piece]:
    """Large files of plain lines are cut, at places where no token or sentence can tell."""
    size = file.stat().st_size if file.is_file() else 0
    if size < 2 * PIECE_BYTES or is_archive(file.name) or reading.token_pattern != TOKEN_PATTERN:
        return [Piece(file, size)]
    with file.open("rb") as stream:
        head = stream.read(BLOCK_BYTES)
        kind, blocks = recognise(Document(str(file), byte_blocks(file, str(file))), reading)
        utf8 = reading.encoding == "utf-8" and webencodings.decode(head, "utf-8")[1].name == "utf-8"
        compressed = next(blocks) != head
        if compressed or not utf8 or kind not in ("text", "lines", "tokenised", "leipzig"):
            return [Piece(file, size)]
        cuts, boundary = [0], _CERTAIN_END if kind == "text" else _LINE_END
        for near in range(PIECE_BYTES, size - PIECE_BYTES // 2, PIECE_BYTES):
            stream.seek(near)
            if found := boundary.search(stream.read(PIECE_BYTES // 32)):
                cuts.append(near + found.end())
    return [Piece(file, end - start, start, kind) for start, end in zip(cuts, [*cuts[1:], size], strict=True)]


def _texts(pieces: list[Piece], reading: Reading) -> Texts:
    for piece in progress(pieces, "Reading", unit="part"):
        if piece.format:
            yield str(piece.file), _read_piece(piece, piece.format, reading)
        else:
            yield from ((document.name, passages(document, reading)) for document in documents(piece.file, reading))


def _read_piece(piece: Piece, kind: Format, reading: Reading) -> Iterator[Passage]:
    with piece.file.open("rb") as stream:
        stream.seek(piece.start)
        blocks = (stream.read(min(BLOCK_BYTES, piece.size - done)) for done in range(0, piece.size, BLOCK_BYTES))
        try:
            yield from read_as(kind, blocks, str(piece.file), reading)
        except InputError:
            # Meet the fault again from the file's start, so that the message has the right line.
            for document in documents(piece.file, reading):
                for _ in passages(document, reading):
                    pass
            raise
