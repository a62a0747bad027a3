"""Estimating the tagger from a corpus whose words have classes."""

import numpy as np
import scipy.sparse as sp

from cw.corpus.concordance import LEFT, RIGHT, Concordance
from cw.corpus.counted import Corpus
from cw.corpus.store import TokenStore
from cw.corpus.vocabulary import Vocabulary
from cw.methods.base import Partition
from cw.methods.tree import cut
from cw.morphology.affixes import AFFIX_LETTERS, Guesser, Shape, affix_keys, shapes
from cw.numeric.arrays import Flags, Floats, Ints, Sparse
from cw.numeric.labels import indicator, relabel
from cw.numeric.parallel import in_parallel, spans
from cw.numeric.products import sum_by_class
from cw.tagging.tagger import LEAST_SHARE, Tagger

MOST_STATES = 32  # with more, ambiguous words get states of their own and are no longer decided in context
AMBIGUOUS_WORDS = 30_000  # rarer words have too few contexts to show two uses
GUESSER_WORDS = 100_000
STEPS = 2  # more steps of EM start to fit each word's own collocations


def train_tagger(corpus: Corpus, partition: Partition) -> Tagger:
    vocabulary = corpus.vocabulary
    state_of_class = cut(partition.merges, MOST_STATES)
    states, count = relabel(partition.fine, state_of_class), int(state_of_class.max()) + 1
    shape: Ints = np.zeros(len(vocabulary), np.int8)
    if partition.shapes:
        shape = shapes(vocabulary.words, vocabulary.capitalised, vocabulary.uncapitalised)
    letters, top = AFFIX_LETTERS if partition.endings else 0, slice(GUESSER_WORDS)
    keys = [affix_keys(vocabulary.words[top], shape[top], letters)]
    if partition.beginnings:
        keys.append(affix_keys(vocabulary.words[top], shape[top], letters, prefixes=True))
    guessers = [Guesser.learn(side, states[top], count) for side in keys]
    trigrams = _trigrams(corpus.store, vocabulary, states)
    if partition.shares is None:
        common = min(AMBIGUOUS_WORDS, len(states))
        spelling = guessers[0].guess(keys[0][:common], states[:common])
        mixtures = _mixtures(corpus.concordance, trigrams.sum(axis=0), states, spelling, shape[:common] >= Shape.NUMBER)
        lexicon = sp.vstack([mixtures, indicator(states[common:], count)], format="csr", dtype=np.float32)
    else:
        lexicon = (partition.shares @ indicator(state_of_class)).astype(np.float32)
    return Tagger(trigrams, lexicon, guessers, bool(shape.any()), letters)


def _trigrams(store: TokenStore, vocabulary: Vocabulary, states: Ints) -> Floats:
    boundary = int(states.max()) + 1
    size = boundary + 2  # after the boundary comes a state for words without a class, which is dropped
    state_of = np.append(np.where(states < 0, boundary + 1, states), boundary).astype(np.int32)

    def count(block: Ints) -> Ints:
        sequence = np.concatenate([[np.int32(boundary)] * 2, state_of.take(block)])
        return np.bincount((sequence[:-2] * size + sequence[1:-1]) * size + sequence[2:], minlength=size**3)

    counts = np.reshape(sum(in_parallel(count, vocabulary.stream(store, padding=2))), (size,) * 3)[:-1, :-1, :-1]
    counts[:, boundary, boundary] = 0  # an effect of the padding
    return counts.astype(np.float32)


def _mixtures(concordance: Concordance, bigrams: Floats, states: Ints, spelling: Floats, plain: Flags) -> Sparse:
    """For each common word, the mixture of states that explains its neighbours, by a few steps of EM."""
    count = spelling.shape[1]
    labels = np.append(states, count)
    prior = (bigrams.sum(axis=0) + 1) / (bigrams.sum() + len(bigrams))
    sides = [
        (position, ((table + 20 * prior) / (table.sum(axis=1, keepdims=True) + 20))[:count].astype(np.float32))
        for position, table in ((RIGHT, bigrams), (LEFT, bigrams.T))
    ]

    def fit(words: slice) -> Sparse:
        own = indicator(states[words], count).astype(np.float32).toarray()
        seen = [
            (sum_by_class(concordance.at(position, words), labels, count + 1).toarray(), table)
            for position, table in sides
        ]
        shares = start = (own + spelling[words]) / 2
        for _ in range(STEPS):
            expected = shares * sum((neighbours / (shares @ table)) @ table.T for neighbours, table in seen) / 2
            shares = (expected + 2 * start) / (expected + 2 * start).sum(axis=1, keepdims=True)
        shares = np.where(plain[words, None] | (states[words, None] < 0), own, shares)
        return sp.csr_array(shares * (shares >= LEAST_SHARE * shares.max(axis=1, keepdims=True)))

    return sp.vstack(list(in_parallel(fit, spans(len(spelling), 4096))), format="csr")
