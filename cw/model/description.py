"""What a class looks like to a reader: its size, and its typical words and endings."""

from collections import Counter
from collections.abc import Sequence
from math import log
from typing import NamedTuple

import numpy as np

from cw.files.tables import tsv
from cw.model.table import WordTable

SHOWN_WORDS = 12
SHOWN_ENDINGS = 5
_STUDIED_WORDS = 25_000


class ClassDescription(NamedTuple):
    id: int
    size: int
    token_share: float
    words: list[str]
    endings: list[str]


def describe(table: WordTable) -> list[ClassDescription]:
    members: list[list[str]] = [[] for _ in range(table.classes.max(initial=-1) + 1)]
    for number, (word, label) in enumerate(zip(table.words, table.classes.tolist(), strict=True)):
        if label >= 0 and (number < _STUDIED_WORDS or len(members[label]) < SHOWN_WORDS):
            members[label].append(word)
    endings = [
        Counter(w[-size:] for w in words if w.isalpha() for size in (1, 2, 3) if len(w) > size + 1) for words in members
    ]
    overall: Counter[str] = Counter()
    for counted in endings:
        overall.update(counted)
    sizes, tokens = (np.bincount(table.classes + 1, weights)[1:] for weights in (None, table.counts))
    total = sum(map(len, members))
    return [
        ClassDescription(
            label,
            int(sizes[label]),
            float(tokens[label] / table.counts.sum()),
            typical_words(words),
            _typical_endings(endings[label], overall, len(words), total),
        )
        for label, words in enumerate(members)
        if words
    ]


def typical_words(members: Sequence[str]) -> list[str]:
    """The commonest, then ever sparser ones: the very commonest of an open class are its least typical."""
    reach = min(len(members), max(len(members) // 8, SHOWN_WORDS))
    ranks = np.geomspace(1, max(reach - SHOWN_WORDS + 1, 1), SHOWN_WORDS).astype(int) - 1 + np.arange(SHOWN_WORDS)
    return [members[rank] for rank in ranks[: len(members)]]


def _typical_endings(own: Counter[str], overall: Counter[str], size: int, total: int) -> list[str]:
    """The endings that are both common in the class and much commoner there than elsewhere."""
    lift = {end: n / size / (overall[end] / total) for end, n in own.items() if n >= max(10, size / 100)}
    chosen: list[str] = []
    for ending in sorted(lift, key=lambda end: (-own[end] * log(lift[end]), end)):
        if lift[ending] > 1.5 and not any(ending.endswith(other) or other.endswith(ending) for other in chosen):
            chosen.append(ending)
    return [f"-{ending}" for ending in chosen[:SHOWN_ENDINGS]]


def description_table(descriptions: Sequence[ClassDescription]) -> str:
    return tsv(
        {
            "class": [d.id for d in descriptions],
            "words": [d.size for d in descriptions],
            "token_share": [f"{d.token_share:.4f}" for d in descriptions],
            "typical_words": [" ".join(d.words) for d in descriptions],
            "typical_endings": [" ".join(d.endings) for d in descriptions],
        }
    )
