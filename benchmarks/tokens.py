"""Token and sentence F1 on the raw text of treebanks, by today's rules and by those of release 0.1.

A treebank's `# text` lines are joined with spaces into one paragraph. Conventions are learnt from that text alone.
A token or sentence is right if it starts and ends where the treebank's does; a range row counts as one token.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import accumulate, pairwise
from pathlib import Path

import numpy as np

from benchmarks.measuring import data, row
from cw.corpus.reading import Reading
from cw.corpus.shards import temporary_store
from cw.corpus.spelling import clean
from cw.corpus.tokens import FORM, SENTENCE_END
from cw.files.decoding import read_lines

UNSPACED = "zh", "th"
Sentences = list[list[str]]


def tokens(folder: Path) -> None:
    row("Treebank", "Tokens, 0.1", "Tokens", "Sentences, 0.1", "Sentences", "Apostrophe")
    row(*["---"] * 6)
    table = []
    for name, files in treebanks("test").items():
        texts, gold = zip(*(sentence for file in files for sentence in sentences_of(file)), strict=True)
        (first, _), (second, learnt) = (split(" ".join(texts), Reading(rules=rules)) for rules in (1, 2))
        table.append([score(found, list(gold)) for score in (token_f1, sentence_f1) for found in (first, second)])
        row(name, *(f"{value:.2f}" for value in table[-1]), learnt.apostrophe)
    row("Mean", *(f"{value:.2f}" for value in np.mean(table, axis=0)), "")


def treebanks(part: str) -> dict[str, list[Path]]:
    found = defaultdict(list)
    for file in sorted([*data("ud").glob(f"*/*-{part}.conllu*"), *data("world").glob(f"*/*-{part}.conllu*")]):
        if file.parent.name not in UNSPACED and next(sentences_of(file), None):
            found[file.name.partition("-")[0]].append(file)
    return found


def sentences_of(file: Path) -> Iterator[tuple[str, list[str]]]:
    """Each sentence's text, and its tokens as they stand there."""
    for block in "\n".join(read_lines(file)).split("\n\n"):
        forms, covered = [], 0
        for first, last, form in re.findall(r"(?m)^(\d+)(?:-(\d+))?\t([^\t]*)", block):
            if int(first) > covered:
                forms.append(form)
                covered = int(last or first)
        text = re.search(r"(?m)^# text = (.*)", block)
        if text and _letters(text[1]) == _letters("".join(forms)):
            yield text[1], forms


def split(text: str, reading: Reading) -> tuple[Sentences, Reading]:
    with temporary_store([text], reading) as store:
        found = store.read(0, store.size)
        parts = np.split(found & FORM, np.flatnonzero(found & SENTENCE_END)[:-1] + 1)
        return [[store.forms[form] for form in part] for part in parts], store.reading


def token_f1(found: Sentences, gold: Sentences) -> float:
    return _f1(*((token for sentence in side for token in sentence) for side in (found, gold)))


def sentence_f1(found: Sentences, gold: Sentences) -> float:
    return _f1(map("".join, found), map("".join, gold))


def _f1(found: Iterable[str], gold: Iterable[str]) -> float:
    ours, theirs = (set(pairwise(accumulate(map(len, map(_letters, side)), initial=0))) for side in (found, gold))
    return 200 * len(ours & theirs) / (len(ours) + len(theirs))


def _letters(text: str) -> str:
    return clean("".join(text.split()), joiners=False)
