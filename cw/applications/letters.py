"""Languages as mixtures of letter sequences: refining a rough grouping of sentences.

Groups are split, every sentence moves to the group whose other sentences predict it best, and groups
that turn out to be one language are merged again. Likelihood alone would go on to separate genres,
so merging asks instead whether each group both lacks the other's common words and finds its spelling
foreign, or is written in another script.
"""

import unicodedata
from collections.abc import Sequence

import numpy as np
import scipy.sparse as sp

from cw.numeric.arrays import Floats, Ints, Sparse
from cw.numeric.labels import by_size, indicator
from cw.numeric.products import times_dense
from cw.whispers.adjacency import row_of_entries

BUCKET_BITS = 19
SMOOTHING = 0.03
MISFITS = 0.04
FEWEST_SENTENCES = 10
COMMON_WORDS = 60
#: Of lacking words times foreign spelling. Czech and Slovak, or Croatian and Slovene, reach 0.21 to 0.25;
#: the genres of one language stay below 0.18.
DISTINCT = 0.19
#: Groups that share less of their scripts are distinct whatever their words. Japanese shares a third with Chinese.
LEAST_SHARED_SCRIPT = 0.5
RARER_BY = 8
ROUNDS = 3


def letter_sequences(words: Sequence[str], shortest: int = 1, longest: int = 4) -> Sparse:
    """Words x hashed sequences of letters, with a word's edges as letters."""
    points = np.frombuffer(("\n" + "".join(f"{word[:40]}\n" for word in words)).encode("utf-32-le"), np.uint32)
    edge = points == ord("\n")
    word, keys = np.cumsum(edge) - 1, np.zeros(len(points), np.uint64)
    rows, columns = [], []
    for size in range(1, longest + 1):
        keys = (keys[: len(points) - size + 1] + points[size - 1 :]) * np.uint64(0x9E3779B97F4A7C15)
        inside = ~edge if size == 1 else word[: len(keys)] == word[size - 2 : -1]
        rows.append(word[: len(keys)][inside])
        columns.append(keys[inside] >> np.uint64(64 - BUCKET_BITS))
    places = (
        np.concatenate(rows[shortest - 1 :]).astype(np.int32),
        np.concatenate(columns[shortest - 1 :]).astype(np.int32),
    )
    return sp.csr_array((np.ones(len(places[0]), np.float32), places), shape=(len(words), 1 << BUCKET_BITS))


class _Words:
    """What merging knows about the sentences' words."""

    def __init__(self, sentences: Sparse, spellings: Sequence[str]) -> None:
        self.sentences = sentences
        trigrams = letter_sequences(spellings, shortest=3, longest=3)
        self.trigrams: Sparse = trigrams[:, np.unique(trigrams.indices)]
        scripts = [unicodedata.name(word[0], "?").split()[0] for word in spellings]  # such as LATIN or HIRAGANA
        self.scripts = indicator(np.unique(scripts, return_inverse=True)[1])


def find_languages(
    sentences: Sparse, spellings: Sequence[str], letters: Sparse, groups: Ints, rng: np.random.Generator
) -> Ints:
    """Each sentence's language, given its words, its letter sequences and a first grouping (-1 for none)."""
    words = _Words(sentences, spellings)

    def tidied(groups: Ints) -> Ints:
        return _merge(words, _settle(letters, groups))

    # Sentences in a rarer script get a group for it, or they might be too few to win one.
    script = by_size((sentences @ words.scripts).toarray().argmax(axis=1))
    is_rare = (script > 0) & (groups < 0)
    groups = tidied(np.where(is_rare, groups.max() + script, groups))
    for _ in range(ROUNDS):
        before = groups.max()
        groups = tidied(_halve(letters, _halve(letters, groups, rng), rng))
        groups = tidied(_peel(letters, groups))
        if groups.max() == before:
            break
    return tidied(groups)


def _settle(letters: Sparse, groups: Ints, steps: int = 8) -> Ints:
    """Move each sentence to its likeliest group."""
    for _ in range(steps):
        large = np.bincount(groups + 1)[groups + 1] >= FEWEST_SENTENCES
        groups = by_size(np.where(large, groups, -1))
        if groups.max() < 1:
            return np.zeros(len(groups), np.int32)
        moved, groups = groups, _fit(letters, groups).argmax(axis=1)
        if np.mean(moved != groups) < 0.002:
            break
    return by_size(groups)


def _fit(letters: Sparse, groups: Ints) -> Floats:
    """Sentences x groups: mean log-likelihood. A sentence is left out of its own group, or it would never leave."""
    counts = (indicator(groups).T.tocsr().astype(np.float32) @ letters).toarray().T + SMOOTHING
    totals, lengths, rows = counts.sum(axis=0), letters.sum(axis=1), row_of_entries(letters)
    scores: Floats = times_dense(letters, np.log(counts / totals)) / lengths[:, None]
    others = (counts[letters.indices, groups[rows]] - letters.data).clip(SMOOTHING)
    own = np.add.reduceat(letters.data * np.log(others), letters.indptr[:-1]) / lengths
    placed = np.flatnonzero(groups >= 0)
    scores[placed, groups[placed]] = own[placed] - np.log(totals[groups[placed]] - lengths[placed])
    return scores


def _peel(letters: Sparse, groups: Ints) -> Ints:
    """Give each group's worst-fitting sentences a group of their own: a small minority hides among them."""
    fit, peeled = _fit(letters, groups)[np.arange(len(groups)), groups], 2 * groups
    for group in range(groups.max() + 1):
        members = np.flatnonzero(groups == group)
        # Weighed by the root of its length, so that the misfits are not simply the shortest sentences.
        misfit = (fit[members].mean() - fit[members]) * np.sqrt(np.diff(letters.indptr)[members])
        peeled[members[np.argsort(-misfit, kind="stable")[: max(int(MISFITS * len(members)), FEWEST_SENTENCES)]]] += 1
    return by_size(peeled)


def _halve(letters: Sparse, groups: Ints, rng: np.random.Generator) -> Ints:
    """Split each group along the direction in which its sentences differ most."""
    halves = 2 * groups
    for group in range(groups.max() + 1):
        members = np.flatnonzero(groups == group)
        if len(members) < 2 * FEWEST_SENTENCES:
            continue
        rows = letters[members]
        rows.data = 1 / np.sqrt(np.bincount(rows.indices)[rows.indices] + 3, dtype=np.float32)
        rows = sp.diags_array(1 / np.sqrt((rows * rows).sum(axis=1))) @ rows
        trivial, side = np.ones(len(members), np.float32), rng.standard_normal(len(members), np.float32)
        for _ in range(12):  # power iteration for the first two singular vectors
            trivial, side = rows @ (rows.T @ trivial), rows @ (rows.T @ side)
            trivial /= np.linalg.norm(trivial)
            side -= trivial * (trivial @ side)
            side /= np.linalg.norm(side) + 1e-30
        halves[members] += side > 0
    return by_size(halves)


def _lacking_words(counts: Floats) -> Floats:
    """At [a, b], the share of the uses of a's common words that are of words far rarer in b."""
    sizes = counts.sum(axis=1, keepdims=True)
    lacking = np.empty((len(counts), len(counts)))
    for group, rates in enumerate(counts / sizes):
        common = np.argsort(-rates, kind="stable")[:COMMON_WORDS]
        rarer = (counts[:, common] + 0.25) / sizes * RARER_BY < rates[common]
        lacking[group] = rarer @ rates[common] / rates[common].sum()
    return lacking


def _foreign_spelling(trigrams: Floats) -> Floats:
    """At [a, b], how much more a trigram of a's vocabulary surprises b than one of b's own does, in nats."""
    shares = trigrams / trigrams.sum(axis=1, keepdims=True)
    own = (shares * np.log((trigrams - 1).clip(0) + 0.02)).sum(axis=1)
    return np.asarray(own - shares @ np.log(trigrams + 0.02).T)


def _shared_script(scripts: Floats) -> Floats:
    """At [a, b], the share of their words that can be paired off by script."""
    shares = scripts / scripts.sum(axis=1, keepdims=True)
    return np.asarray(np.minimum(shares[:, None], shares).sum(axis=2))


def _merge(words: _Words, groups: Ints) -> Ints:
    """Merge the likest two groups that are not distinct, for as long as there are any."""
    while groups.max() > 0:
        counts = indicator(groups).T.tocsr() @ words.sentences
        lacking = _lacking_words(counts.toarray())
        foreign = _foreign_spelling(((counts > 0) @ words.trigrams).toarray())
        # A narrow genre lacks much of its language, but not the other way round: the lesser direction counts.
        distinct = np.minimum(lacking, lacking.T) * np.minimum(foreign, foreign.T) >= DISTINCT
        distinct |= _shared_script((counts @ words.scripts).toarray()) < LEAST_SHARED_SCRIPT
        np.fill_diagonal(distinct, True)
        if distinct.all():
            break
        roots = (counts / counts.sum(axis=1)[:, None]).sqrt()
        likeness = np.where(distinct, -1, (roots @ roots.T).toarray())
        a, b = np.unravel_index(likeness.argmax(), likeness.shape)
        groups = by_size(np.where(groups == a, b, groups))
    return groups
