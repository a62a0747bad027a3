"""Example sentences for a report, which others will see."""

from collections.abc import Mapping, Sequence
from itertools import islice
from pathlib import Path
from typing import NamedTuple

import numpy as np

from cw.corpus.documents import documents
from cw.corpus.formats import passages
from cw.corpus.reading import Reading
from cw.corpus.sentences import sentence_starts
from cw.corpus.shards import store_of
from cw.corpus.store import TokenStore
from cw.corpus.tokens import FORM
from cw.errors import InputError
from cw.files.checksums import checksum

COUNT = 5
READABLE = range(8, 19)  # tokens
_SEARCHED_TOKENS = 50_000


class Examples(NamedTuple):
    #: Each sentence's tokens as they are written, and as words of the corpus.
    sentences: Sequence[list[str]] = ()
    words: Sequence[list[str]] = ()
    #: Why there are none.
    trouble: str = ""


def from_corpus(inputs: Mapping[str, str], reading: Reading) -> Examples:
    """From the first of a corpus's files. Another file that now has its name may be private, and is not read."""
    if not inputs:
        return Examples(trouble="the corpus was not read from files")
    name, stored = next(iter(inputs.items()))
    file = Path(name)
    try:
        if not file.is_file():
            return Examples(trouble=f"{file.name} is no longer where the corpus was read from")
        if checksum(file) != stored:
            return Examples(trouble=f"{file.name} is no longer the file that the corpus had")
        return from_file(file, reading)
    except (InputError, OSError):
        return Examples(trouble=f"{file.name} cannot be read")


def from_file(file: Path, reading: Reading) -> Examples:
    for document in documents(file, reading):
        with store_of([(document.name, islice(passages(document), 1))], reading) as store:
            if store.size:
                return from_store(store)
    return Examples(trouble=f"{file.name} has no sentences")


def from_store(store: TokenStore) -> Examples:
    """Sentences of a readable length, spread over the corpus's start."""
    tokens = store.read(0, _SEARCHED_TOKENS)
    sentences = np.split(tokens & FORM, sentence_starts(tokens)[1:-1])
    readable = [sentence for sentence in sentences if len(sentence) in READABLE]
    candidates = readable or [sentence[: READABLE.stop] for sentence in sentences]
    spacing = max(len(candidates) // (COUNT + 1), 1)
    chosen = [[store.forms[form] for form in sentence] for sentence in candidates[::spacing][-COUNT:]]
    return Examples(chosen, [*map(store.reading.spell, chosen)])
