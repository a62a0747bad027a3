"""Estimating the tagger from a corpus whose words have classes."""

import numpy as np
import scipy.sparse as sp

from cw.corpus.concordance import LEFT, RIGHT, Concordance
from cw.corpus.counted import Corpus
from cw.corpus.store import TokenStore
from cw.corpus.vocabulary import Vocabulary
from cw.graphs.similarity import unit_rows
from cw.methods.base import Partition
from cw.methods.tree import cut
from cw.morphology.affixes import Guesser, Shape, affix_keys, shapes
from cw.numeric.arrays import Floats, Ints
from cw.numeric.compiled import kernel
from cw.numeric.labels import indicator, relabel
from cw.numeric.parallel import in_parallel, spans
from cw.numeric.products import sum_by_class
from cw.tagging.tagger import LEAST_SHARE, Tagger, following

MOST_STATES = 20  # with more, ambiguous words get states of their own and are no longer decided in context
AMBIGUOUS_WORDS = 30_000  # rarer words have too few contexts to show two uses
GUESSER_WORDS = 100_000
#: A word belongs to a fine class in proportion to exp(this x the cosine of its vector and the class's centre).
NEARNESS = 11
#: The share of a word's first estimate that comes from its spelling.
SPELLING_SHARE = 0.2
#: That estimate counts as much as this many uses.
FIRST_ESTIMATE_USES = 6
STEPS = 2  # more steps of EM start to fit each word's own collocations


def train_tagger(corpus: Corpus, partition: Partition) -> Tagger:
    vocabulary = corpus.vocabulary
    state_of_class = cut(partition.merges, MOST_STATES)
    states, count = relabel(partition.fine, state_of_class), int(state_of_class.max()) + 1
    shape: Ints = np.zeros(len(vocabulary), np.int8)
    if partition.shapes:
        shape = shapes(vocabulary.words, vocabulary.cases)
    top = slice(GUESSER_WORDS)
    endings, beginnings = affix_keys(vocabulary.words[top], shape[top])
    keys = [endings if partition.endings else endings[:, :1]]  # the first key has the shape alone
    keys += [beginnings] if partition.beginnings else []
    guessers = list(in_parallel(lambda side: Guesser.learn(side, states[top], count), keys))
    trigrams = _trigrams(corpus.store, vocabulary, states)
    if partition.shares is not None:
        lexicon = (partition.shares @ indicator(state_of_class)).astype(np.float32)
        return Tagger(trigrams, lexicon, guessers, bool(shape.any()))

    common = slice(min(AMBIGUOUS_WORDS, len(states)))
    own = indicator(states, count).astype(np.float32)
    nearby = _nearby_states(partition, state_of_class, common) if len(partition.vectors) else own[common].toarray()
    spelling = guessers[0].guess(keys[0][common], states[common])
    first_estimate = (1 - SPELLING_SHARE) * nearby + SPELLING_SHARE * spelling
    shares = _fitted_to_neighbours(first_estimate, corpus.concordance, trigrams.sum(axis=0), states)
    is_fixed = (shape[common] >= Shape.NUMBER) | (states[common] < 0)
    shares[is_fixed] = own[common][is_fixed].toarray()
    shares[shares < LEAST_SHARE * shares.max(axis=1, keepdims=True)] = 0
    lexicon = sp.vstack([sp.csr_array(shares), own[common.stop :]], format="csr", dtype=np.float32)
    return Tagger(trigrams, lexicon, guessers, bool(shape.any()))


def _trigrams(store: TokenStore, vocabulary: Vocabulary, states: Ints) -> Floats:
    boundary = int(states.max()) + 1
    classless = boundary + 1  # a state that is dropped at the end
    state_of_word = np.append(np.where(states < 0, classless, states), boundary).astype(np.uint8)
    blocks = vocabulary.stream(store, padding=2)
    counts = np.sum(list(in_parallel(lambda words: _count_trigrams(words, state_of_word, boundary), blocks)), axis=0)
    counts[:, boundary, boundary] = 0  # an effect of the padding
    return np.asarray(counts[:classless, :classless, :classless], np.float32)


@kernel
def _count_trigrams(words: Ints, state_of_word: Ints, boundary: int) -> Ints:
    counts = np.zeros((boundary + 2, boundary + 2, boundary + 2), np.int64)
    first = second = boundary
    for word in words:
        third = int(state_of_word[word])
        counts[first, second, third] += 1
        first, second = second, third
    return counts


def _nearby_states(partition: Partition, state_of_class: Ints, words: slice) -> Floats:
    """Words x states. A word that is used in two ways lies between the fine classes of both."""
    vectors = partition.vectors
    members = indicator(partition.fine[: len(vectors)], len(state_of_class)).astype(np.float32)
    centres, states = unit_rows(members.T @ vectors), indicator(state_of_class).toarray().astype(np.float32)

    def shares(block: slice) -> Floats:
        weights = np.exp(NEARNESS * vectors[block] @ centres.T) @ states
        return np.asarray(weights / weights.sum(axis=1, keepdims=True))

    return np.concatenate(list(in_parallel(shares, spans(words.stop, 2048))))


def _fitted_to_neighbours(first_estimate: Floats, concordance: Concordance, bigrams: Floats, states: Ints) -> Floats:
    """Words x states: the mixture that explains each word's neighbours, by a few steps of EM."""
    boundary = first_estimate.shape[1]
    state_of_word = np.append(states, boundary)
    #: For each side, P(the neighbour's state | the word's state).
    tables = {side: following(counts)[:boundary] for side, counts in ((RIGHT, bigrams), (LEFT, bigrams.T))}

    def fit(words: slice) -> Floats:
        seen = {
            side: sum_by_class(concordance.at(side, words), state_of_word, boundary + 1).toarray() for side in tables
        }
        shares = first_estimate[words]
        for _ in range(STEPS):
            # Each neighbour is a use, which is divided among the states by how well each explains it.
            uses = [shares * ((seen[side] / (shares @ table)) @ table.T) for side, table in tables.items()]
            shares = np.mean(uses, axis=0) + FIRST_ESTIMATE_USES * first_estimate[words]
            shares /= shares.sum(axis=1, keepdims=True)
        return shares

    return np.concatenate(list(in_parallel(fit, spans(len(first_estimate), 4096))))
