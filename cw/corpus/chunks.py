"""The first step of reading: text becomes a stream of numbered *chunks*, the strings between spaces.

A corpus has far fewer distinct chunks than words. So this step only numbers them, in compiled code, and needs to know
nothing of the language. A shard is a folder with `stream.i32` (the numbers) and `chunks.txt` (the chunks, one a line).
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from itertools import groupby
from pathlib import Path
from typing import TypeAlias

import numpy as np

from cw.corpus.interning import NEWLINE, Interner
from cw.corpus.passages import BROKEN, HYPHENS, PASSAGE_LENGTH, TOKEN_START, Layout, Passage
from cw.corpus.reading import Reading
from cw.corpus.spelling import plain_spaces
from cw.corpus.strings import Strings
from cw.errors import InputError
from cw.files.progress import progress
from cw.numeric.arrays import Ints
from cw.numeric.parallel import stop_if_abandoned, thread_count

#: Chunks that say how the sentences after them end: where the rules find it, or with their lines.
BY_RULE, BY_LINE = "\ufdd3", "\ufdd4"
#: Every numbering starts with these, so they are 0 and 1.
FIRST_CHUNKS = f"{BY_RULE} {BY_LINE} {BY_RULE} ".encode()
FIRST_TEXT_CHUNK = 2
BLOCK_CHUNKS = 1 << 18

#: Documents, each with its name.
Texts: TypeAlias = Iterable[tuple[str, Iterable[Passage]]]

_HYPHENATED = rf"[^\s\d{re.escape(HYPHENS)}][{re.escape(HYPHENS)}]"
#: It starts with the line end and looks back from there, since a search for one character is several times faster.
_LINE_END_IN_WORD = re.compile(rf"\n(?:(?<={_HYPHENATED}\n)|(?<={_HYPHENATED} \n))[ \t]{{0,80}}(?=[^\W\d_])")
_LAST_CHUNK_SPACES = 100  # more than can stand inside a broken word
_C1_CONTROL = re.compile("[\x80-\x84\x86-\x9f]")


def spaced_text(passages: Iterable[Passage], name: str, reading: Reading) -> Iterator[bytes]:
    """A document as blocks of UTF-8 that end between chunks, with its layouts written as marks."""
    for layout, run in groupby(passages, lambda passage: passage.layout):
        yield f"{BY_RULE if layout is Layout.RUNNING else BY_LINE} ".encode()
        rest = ""
        for passage in run:
            text = _prepared(rest + plain_spaces(passage.text), layout, reading)
            end = _last_chunk_start(text)
            rest = text[end:]
            check_length(len(rest) - _LAST_CHUNK_SPACES, name, reading)
            yield encoded(text[:end], layout)
        yield encoded(rest, layout) + b"\n\n"


def spaced_string(text: str, reading: Reading) -> bytes:
    """The same for running text that is all at hand."""
    return FIRST_CHUNKS + encoded(_prepared(plain_spaces(text), Layout.RUNNING, reading), Layout.RUNNING)


def _prepared(text: str, layout: Layout, reading: Reading) -> str:
    """Running text has the halves of a broken word in one chunk."""
    if layout is not Layout.RUNNING or reading.rules == 1:
        return text
    text, broken = _LINE_END_IN_WORD.subn(BROKEN, text)
    return text.replace(f" {BROKEN}", BROKEN) if broken else text


def _last_chunk_start(text: str) -> int:
    """The last chunk may go on in the next passage, even after a line end."""
    tail = text[-_LAST_CHUNK_SPACES:]
    end = len(text) - len(tail) + len(tail.rstrip(" \t\n"))
    space = text.rfind(" ", 0, end)
    return max(space, text.rfind("\n", space + 1, end), text.rfind("\t", space + 1, end)) + 1


def encoded(text: str, layout: Layout) -> bytes:
    data = text.encode(errors="replace")
    if layout is not Layout.TOKENS:
        return data
    mark = TOKEN_START.encode()
    data = data.translate(bytes.maketrans(b"\t\v\f\r", b"    "))
    return mark + data.replace(b" ", b" " + mark).replace(b"\n", b"\n" + mark) + b" "


def check_length(length: int, name: str, reading: Reading) -> None:
    if length > reading.max_token_length:
        raise InputError(
            f"{name} has more than {reading.max_token_length:,} bytes without a space; "
            "if that is really text, raise `max_token_length`"
        )


def _check_controls(block: bytes, name: str) -> None:
    """Text that was once decoded wrongly and then saved has C1 controls for letters. A stray one does no harm."""
    start = block[: 1 << 14].decode(errors="ignore")
    controls = _C1_CONTROL.findall(start)
    if len(controls) > max(len(start) / 500, 1):
        raise InputError(
            f"{name} has control characters such as U+{ord(controls[0]):04X} among its letters, so it was converted "
            "with a wrong encoding. Read the original with its own `encoding`, or mend the text with ftfy"
        )


def _blocks(texts: Texts, reading: Reading) -> Iterator[tuple[str, bytes]]:
    for name, passages in texts:
        batch, checked = bytearray(), False
        for data in spaced_text(progress(passages, f"Reading {Path(name).name}", unit="MB"), name, reading):
            batch += data
            if len(batch) >= PASSAGE_LENGTH // 2:
                yield name, _checked(batch, name, checked)
                batch, checked = bytearray(), True
        yield name, _checked(batch, name, checked)


def _checked(batch: bytearray, name: str, checked: bool) -> bytes:
    stop_if_abandoned()
    if not checked:
        _check_controls(bytes(batch[: 1 << 14]), name)
    return bytes(batch)


def write_shard(texts: Texts, folder: Path, reading: Reading, *, helper: bool = True) -> None:
    """With a `helper` thread, one block is numbered while the next is read."""
    interner = Interner()
    interner.intern(FIRST_CHUNKS)
    folder.mkdir(parents=True)
    with (folder / "stream.i32").open("wb") as out, ThreadPoolExecutor(1, "cw") as pool:

        def number(name: str, block: bytes) -> None:
            known = interner.count
            out.write(interner.intern(block).astype("<i4", copy=False).data)
            check_length(interner.longest(known), name, reading)

        numbering = None
        for name, block in _blocks(texts, reading):
            if numbering:
                numbering.result()
            if helper and thread_count() > 1 and len(block) > 1 << 16:
                numbering = pool.submit(number, name, block)
            else:
                number(name, block)
        if numbering:
            numbering.result()
    (folder / "chunks.txt").write_bytes(interner.lines())


def _merged(files: list[Path]) -> tuple[Strings, list[Ints]]:
    """All distinct chunks, and each shard's by their numbers among those. The first shard's keep their numbers."""
    if len(files) == 1:
        return Strings.of_lines(files[0].read_bytes()), []
    interner = Interner()
    numbers = (interner.intern(file.read_bytes())[::2] for file in files)
    renumbering = [np.append(own, np.int32(NEWLINE)) for own in numbers]  # as index -1, a line end finds itself
    return interner.frozen(), renumbering


class Chunks:
    """Shards as one stream. How the corpus was sharded cannot be seen from outside."""

    def __init__(self, shards: Sequence[Path]) -> None:
        self._shards = shards
        self._starts = np.cumsum([0] + [(shard / "stream.i32").stat().st_size // 4 for shard in shards])
        self.size = int(self._starts[-1])
        self.distinct, self._renumbering = _merged([shard / "chunks.txt" for shard in shards])

    def read(self, start: int, stop: int) -> Ints:
        parts: list[Ints] = [np.empty(0, np.int32)]
        for number, shard in enumerate(self._shards):
            first, last = max(start, self._starts[number]), min(stop, self._starts[number + 1])
            if first < last:
                own = np.fromfile(shard / "stream.i32", "<i4", last - first, offset=4 * (first - self._starts[number]))
                parts.append(self._renumbering[number].take(own) if number else own)
        return np.concatenate(parts)

    def blocks(self) -> Iterator[Ints]:
        for start in progress(range(0, self.size, BLOCK_CHUNKS), "Tokenising", unit="block"):
            yield self.read(start, start + BLOCK_CHUNKS)
