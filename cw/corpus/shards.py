"""From a corpus to its token store. Shards of it are read apart; what is learnt from it must see them all."""

import re
from collections.abc import Container, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path
from tempfile import gettempdir
from typing import NamedTuple

import numpy as np
import webencodings

from cw.corpus.chunks import Chunks, Texts, write_shard
from cw.corpus.conventions import check_survey_spacing, learn_conventions
from cw.corpus.documents import Document, documents
from cw.corpus.files import Found, is_archive
from cw.corpus.formats import format_of, passages
from cw.corpus.formats.base import CorpusFormat, NoText
from cw.corpus.passages import Passage
from cw.corpus.reading import Reading
from cw.corpus.sources import Source, resolve
from cw.corpus.store import TokenStore, write_tokens
from cw.corpus.survey import Survey
from cw.corpus.tokeniser import Tokeniser
from cw.errors import InputError
from cw.files.decoding import BLOCK_BYTES, byte_blocks
from cw.files.progress import progress
from cw.files.scratch import scratch
from cw.numeric.parallel import for_each, thread_count

#: Every shard numbers its own chunks, so less text than this is not worth a shard of its own.
THREAD_BYTES = 128 << 20
PIECE_BYTES = 32 << 20
#: Where a file can be cut. A piece ends as a paragraph does, and so should the text there.
_CERTAIN_END = re.compile(rb"(?:[!?\n]|[^\s.]{7}\.)[ \t]*\r?\n")
_LINE_END = re.compile(rb"\n")


class Piece(NamedTuple):
    """A whole file or, where `format` is given, a run of the lines of a large one."""

    file: Path
    size: int
    start: int = 0
    format: CorpusFormat | None = None


def temporary_store(source: Source, reading: Reading) -> AbstractContextManager[TokenStore]:
    """Read a corpus into the temporary folder, which TMPDIR sets."""
    return resolved_store(*resolve(source, reading), reading)


@contextmanager
def resolved_store(files: list[Path], texts: Texts | None, reading: Reading) -> Iterator[TokenStore]:
    if reading.token_pattern:
        Tokeniser(reading)  # refuses a bad pattern before the work
    with _scratch() as folder:
        with _scratch() as shards:
            if texts is None:
                _write_chunks(files, shards, reading)
            else:
                write_shard(texts, shards / "0", reading)
            write_store([shards], folder, reading)
        yield TokenStore(folder)


@contextmanager
def store_of(texts: Texts, reading: Reading, known_words: Container[str] | None = None) -> Iterator[TokenStore]:
    """Read texts by the settings as they are, learning nothing. Text for a model comes with its `known_words`."""
    with _scratch() as folder:
        with _scratch() as shards:
            write_shard(texts, shards / "0", reading)
            chunks = Chunks([shards / "0"])
            if known_words is not None:
                check_survey_spacing(Survey(chunks, reading), reading)
            _tokenise(chunks, folder, reading, known_words or ())
        yield TokenStore(folder)


def _scratch() -> AbstractContextManager[Path]:
    return scratch(Path(gettempdir()), "cw-tokens")


def write_chunks(files: Sequence[Path], folder: Path, reading: Reading, job: int = 0, jobs: int = 1) -> None:
    """Read one job's part of the files. One that has no text is skipped."""
    _write_chunks([*map(Found, files)], folder, reading, job, jobs)


def write_store(chunk_folders: Sequence[Path], folder: Path, reading: Reading) -> None:
    """Learn the corpus's conventions from what all jobs of `write_chunks` wrote, and tokenise it."""
    chunks = Chunks([shard for job in chunk_folders for shard in sorted(job.glob("[0-9]*"))])
    survey = Survey(chunks, reading)
    check_survey_spacing(survey, reading)
    _tokenise(chunks, folder, learn_conventions(survey, reading))


def _tokenise(chunks: Chunks, folder: Path, reading: Reading, known_words: Container[str] = ()) -> None:
    split = Tokeniser(reading, known_words).split(chunks.distinct)
    write_tokens(folder, split.tokens(chunks.blocks()), split.forms.lines(), reading)


def _write_chunks(files: Sequence[Path], folder: Path, reading: Reading, job: int = 0, jobs: int = 1) -> None:
    pieces = _divide([piece for file in files for piece in _pieces(file, reading)], jobs)[job]
    runs = _divide(pieces, min(thread_count(), sum(piece.size for piece in pieces) // THREAD_BYTES + 1))

    def write(run: int) -> None:
        write_shard(_texts(runs[run], reading), folder / f"{run:04}", reading, helper=len(runs) < thread_count())

    if len(runs) > 1:
        for_each(write, range(len(runs)))
    else:
        write(0)  # on this thread, which Ctrl-C can wake from waiting for a pipe


def _divide(pieces: list[Piece], count: int) -> list[list[Piece]]:
    """Runs of about equal size. A piece goes to the run that its middle falls in."""
    sizes = np.array([piece.size + 1 for piece in pieces])
    middles = np.cumsum(sizes) - sizes / 2
    run_of = middles * count // max(sizes.sum(), 1)
    return [[pieces[i] for i in np.flatnonzero(run_of == run)] for run in range(count)]


def _pieces(file: Path, reading: Reading) -> list[Piece]:
    """Large files of plain lines are cut, at places that do not depend on the number of shards."""
    size = file.stat().st_size if file.is_file() else 0
    kind = _divisible_format(file, reading) if size >= 2 * PIECE_BYTES else None
    if kind is None:
        return [Piece(file, size)]
    cuts, boundary = [0], _CERTAIN_END if kind.name == "text" else _LINE_END
    with file.open("rb") as stream:
        for near in range(PIECE_BYTES, size - PIECE_BYTES // 2, PIECE_BYTES):
            stream.seek(near)
            if found := boundary.search(stream.read(PIECE_BYTES // 32)):
                cuts.append(near + found.end())
    return [Piece(file, end - start, start, kind) for start, end in zip(cuts, [*cuts[1:], size], strict=True)]


def _divisible_format(file: Path, reading: Reading) -> CorpusFormat | None:
    if is_archive(file.name) or reading.encoding != "utf-8" or reading.token_pattern:
        return None
    document = Document(str(file), byte_blocks(file, str(file)), reading)
    with file.open("rb") as stream:
        compressed = stream.read(BLOCK_BYTES) != document.head
    if compressed or webencodings.decode(document.head, "utf-8")[1].name != "utf-8":
        return None
    try:
        return kind if (kind := format_of(document)).divisible else None
    except NoText:  # reading it will say so
        return None


def _texts(pieces: list[Piece], reading: Reading) -> Texts:
    for piece in progress(pieces, "Reading", unit="part"):
        if piece.format:
            yield str(piece.file), _read_piece(piece, piece.format, reading)
        else:
            yield from ((document.name, passages(document)) for document in documents(piece.file, reading))


def _read_piece(piece: Piece, kind: CorpusFormat, reading: Reading) -> Iterator[Passage]:
    with piece.file.open("rb") as stream:
        stream.seek(piece.start)
        blocks = (stream.read(min(BLOCK_BYTES, piece.size - done)) for done in range(0, piece.size, BLOCK_BYTES))
        try:
            yield from kind.read(Document(str(piece.file), blocks, reading))
        except InputError:
            # Meet the fault again from the file's start, so that the message has the right line.
            for document in documents(piece.file, reading):
                for _ in passages(document):
                    pass
            raise
