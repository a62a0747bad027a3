"""A sample of a corpus's chunks, from which its conventions are learnt."""

from collections import Counter
from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

import numpy as np
import regex

from cw.corpus.chunks import Chunks
from cw.corpus.interning import NEWLINE
from cw.corpus.passages import TOKEN_END, TOKEN_START
from cw.corpus.reading import Reading
from cw.corpus.splitting import normalised

#: A quarter of a million chunks show all but rare abbreviations, and take a tenth of a second.
STRETCHES, STRETCH_CHUNKS = 128, 2048
APOSTROPHES = "'’‘"


class FullStop(NamedTuple):
    chunk: str
    ends_line: bool
    next_word: str


class Survey:
    """Evenly spaced stretches of the stream, or all of a short one."""

    def __init__(self, chunks: Chunks, reading: Reading) -> None:
        if chunks.size <= STRETCHES * STRETCH_CHUNKS:
            stream = chunks.read(0, chunks.size)
        else:
            starts = [chunks.size * stretch // STRETCHES for stretch in range(STRETCHES)]
            stream = np.concatenate([chunks.read(start, start + STRETCH_CHUNKS) for start in starts])
        numbers, self._stream, counts = np.unique(np.append(stream, NEWLINE), return_inverse=True, return_counts=True)
        text = normalised(chunks.distinct.picked(numbers[1:]).lines().decode(), reading)
        # A line end, which sorts first, is the empty string.
        self._chunks = ["", *text.replace(TOKEN_END, "").split("\n")[:-1]]
        self.characters = "".join(sorted(set(text)))
        self._edges = "".join(regex.findall(rf"[^\p{{L}}\p{{M}}{APOSTROPHES}]", self.characters))
        #: The chunks of raw text with their counts, and the tokens that the files mark as such.
        self.raw: dict[str, int] = {}
        self.marked: dict[str, int] = {}
        for chunk, count in zip(self._chunks, counts.tolist(), strict=True):
            kind = self.marked if TOKEN_START in chunk else self.raw
            if written := chunk.replace(TOKEN_START, ""):
                kind[written] = kind.get(written, 0) + count

    def bare(self, chunk: str) -> str:
        """A chunk without the punctuation and digits around it. Apostrophes stay."""
        return chunk.strip(self._edges)

    def words(self, chunks: dict[str, int]) -> Counter[str]:
        """These chunks bare, in their own letter case."""
        words: Counter[str] = Counter()
        for chunk, count in chunks.items():
            word = chunk.strip(self._edges)
            words[word] = words.get(word, 0) + count
        return words

    @cached_property
    def raw_words(self) -> Counter[str]:
        return self.words(self.raw)

    def full_stops(self) -> Iterator[FullStop]:
        """Those at the end of a chunk of raw text."""
        places = np.flatnonzero(self._stream)
        chunks, ends_line = self._stream[places], np.diff(places) > 1
        dotted = np.array([chunk[-1:] == "." and TOKEN_START not in chunk for chunk in self._chunks])
        stops = np.flatnonzero(dotted[chunks[:-1]])
        found = zip(chunks[stops].tolist(), ends_line[stops].tolist(), chunks[stops + 1].tolist(), strict=True)
        return (FullStop(self._chunks[own], ends, self.bare(self._chunks[following])) for own, ends, following in found)
