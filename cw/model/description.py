"""What a class looks like to a reader: its size, and its typical words and affixes."""

from collections import Counter
from collections.abc import Sequence
from html import escape
from math import log
from typing import NamedTuple

import numpy as np

from cw.files.tables import tsv
from cw.model.table import WordTable
from cw.numeric.labels import indicator

SHOWN_WORDS = 12
SHOWN_AFFIXES = 5  # at each end
_STUDIED_WORDS = 10_000
_AFFIX_SIZES = 1, 2, 3, 4
#: An affix is typical if it is this many times commoner in the class than in all words,
_LEAST_LIFT = 1.5
#: and if it tells at least this share of what the class's best affix does. So the corpus decides which end matters.
_LEAST_STRENGTH = 0.25


class ClassDescription(NamedTuple):
    id: int
    size: int
    token_share: float
    words: list[str]
    #: Written as `-ing`, and beginnings as `un-`.
    endings: list[str]
    beginnings: list[str]


def describe(table: WordTable) -> list[ClassDescription]:
    by_class = indicator(table.classes).T.tocsr()
    members = []
    for numbers in np.split(by_class.indices, by_class.indptr[1:-1]) if by_class.nnz else []:
        studied = max(np.count_nonzero(numbers < _STUDIED_WORDS), SHOWN_WORDS)
        members.append([table.words[number] for number in numbers[:studied].tolist()])
    affixes = list(map(_affix_counts, members))
    overall: Counter[str] = Counter()
    for own in affixes:
        overall.update(own)
    sizes, tokens = (np.bincount(table.classes + 1, weights)[1:] for weights in (None, table.counts))
    total = sum(map(len, members))

    def described(label: int) -> ClassDescription:
        typical = _typical_affixes(affixes[label], len(members[label]), overall, total)
        return ClassDescription(
            label,
            int(sizes[label]),
            float(tokens[label] / table.counts.sum()),
            typical_words(members[label]),
            endings=[affix for affix in typical if affix.startswith("-")][:SHOWN_AFFIXES],
            beginnings=[affix for affix in typical if affix.endswith("-")][:SHOWN_AFFIXES],
        )

    return [described(label) for label, words in enumerate(members) if words]


def typical_words(members: Sequence[str]) -> list[str]:
    """The commonest, then ever sparser ones: the very commonest of an open class are its least typical."""
    reach = min(len(members), max(len(members) // 8, SHOWN_WORDS))
    ranks = np.geomspace(1, max(reach - SHOWN_WORDS + 1, 1), SHOWN_WORDS).astype(int) - 1 + np.arange(SHOWN_WORDS)
    return [members[rank] for rank in ranks[: len(members)]]


def _affix_counts(words: Sequence[str]) -> Counter[str]:
    spelt = [word for word in words if word[:1].isalpha() and "-" not in word]
    counts: Counter[str] = Counter()
    for size in _AFFIX_SIZES:
        longer = [word for word in spelt if len(word) > size]
        counts.update([f"-{word[-size:]}" for word in longer] + [f"{word[:size]}-" for word in longer])
    return counts


def _typical_affixes(own: Counter[str], size: int, overall: Counter[str], total: int) -> list[str]:
    """Those that are both common among a class's `size` words and much commoner there than among all `total`."""
    lifts = {affix: n / size / (overall[affix] / total) for affix, n in own.items() if n >= max(10, size / 100)}
    strengths = {affix: own[affix] * log(lift) for affix, lift in lifts.items() if lift > _LEAST_LIFT}
    floor = _LEAST_STRENGTH * max(strengths.values(), default=0)
    chosen: list[str] = []
    # Of two that always go together, the longer says more.
    for affix in sorted(strengths, key=lambda affix: (-strengths[affix], -len(affix), affix)):
        if strengths[affix] >= floor and not any(_nested(affix, other) for other in chosen):
            chosen.append(affix)
    return chosen


def _nested(first: str, second: str) -> bool:
    shorter, longer = sorted([first, second], key=len)
    return longer.endswith(shorter[1:]) if shorter.startswith("-") else longer.startswith(shorter[:-1])


def description_table(descriptions: Sequence[ClassDescription]) -> str:
    return tsv(
        {
            "class": [d.id for d in descriptions],
            "words": [d.size for d in descriptions],
            "token_share": [f"{d.token_share:.4f}" for d in descriptions],
            "typical_words": [" ".join(d.words) for d in descriptions],
            "typical_endings": [" ".join(d.endings) for d in descriptions],
            "typical_beginnings": [" ".join(d.beginnings) for d in descriptions],
        }
    )


def description_html(descriptions: Sequence[ClassDescription], caption: str) -> str:
    def row(tag: str, *cells: object) -> str:
        return "<tr>" + "".join(f'<{tag} dir="auto">{escape(str(cell))}</{tag}>' for cell in cells) + "</tr>"

    header = row("th", "class", "words", "tokens", "typical words", "typical affixes")
    rows = (
        row("td", d.id, f"{d.size:,}", f"{d.token_share:.1%}", " ".join(d.words), " ".join(d.beginnings + d.endings))
        for d in descriptions
    )
    return f"<table><caption>{escape(caption)}</caption>{header}{''.join(rows)}</table>"
