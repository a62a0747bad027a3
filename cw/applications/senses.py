"""Word senses (Biemann 2006, after Bordag): the clusters among a word's strongest co-occurrents.

The method `plain` joins two of these words if they co-occur significantly themselves. In a corpus of
some million words that graph is one lump. The default instead describes each by its *profile*, its
co-occurrence with all the others both in the corpus and in the word's own sentences, and joins those
whose profiles are alike. A word with one meaning has topics too, so clusters stay apart only if the
profiles clearly divide and the clusters keep to sentences of their own.
"""

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Literal, NamedTuple, Unpack, get_args

import numpy as np
import scipy.sparse as sp

from cw.corpus.reading import Reading
from cw.corpus.sentences import lettered, sentence_blocks
from cw.corpus.shards import temporary_store
from cw.corpus.sources import Source
from cw.corpus.store import TokenStore
from cw.corpus.vocabulary import Vocabulary
from cw.errors import InputError
from cw.files.progress import progress
from cw.graphs.cooccurrence import LONGEST_SENTENCE, by_sentence
from cw.graphs.similarity import nearest, neighbour_graph, unit_rows
from cw.keywords import ReadingKeywords
from cw.numeric.arrays import Floats, Graph, Ints, Sparse
from cw.numeric.labels import by_size, indicator
from cw.numeric.memory import check_fits
from cw.numeric.parallel import serial_blas
from cw.signatures import listing_keywords
from cw.whispers.clustering import chinese_whispers

if TYPE_CHECKING:
    import pandas as pd

RELATED = 200
LEAST_LIFT = 3  # function words are significant near most words, and would make a sense of their own
LEAST_SHARE = 0.1  # of the related words, for a cluster to be a sense
AXES = 2  # of the profiles; with more, the topics within a sense come apart too
NEIGHBOUR_SHARE = 1 / 3
FEWEST_NEIGHBOURS = 20
#: The profiles divide if their main axes have this many times the variance of the next few.
LEAST_CONTRAST = 1.5
#: Clusters are one sense if their words meet each other at least this much as often as they meet their own.
MOST_OVERLAP = 0.68
EXAMPLES = 3

Method = Literal["profiles", "plain"]


class Sense(NamedTuple):
    #: Strongest first.
    words: list[str]
    examples: list[str]


class Senses(NamedTuple):
    """What `find_senses` finds for one word.

    Attributes
    ----------
    word : str
    senses : list of Sense
        Each has its related `words`, strongest first, and some `examples`.
    occurrences : list of (str, int)
        Each sentence that has the word, with its sense there, or -1 where nothing in it tells.

    Examples
    --------
    >>> import cw
    >>> cw.find_senses(["The bank is closed."], "bank")[0].to_frame()
       word  sense             sentence
    0  bank     -1  The bank is closed.
    """

    word: str
    senses: list[Sense]
    occurrences: list[tuple[str, int]]

    def to_frame(self) -> "pd.DataFrame":
        """A row for each occurrence, as `cw senses -o` writes it."""
        import pandas as pd

        return pd.DataFrame(occurrence_table([self]))


def occurrence_table(results: Sequence[Senses]) -> dict[str, list[object]]:
    return {
        "word": [result.word for result in results for _ in result.occurrences],
        "sense": [sense for result in results for _, sense in result.occurrences],
        "sentence": [text for result in results for text, _ in result.occurrences],
    }


class Sentences:
    """Which words each sentence of a corpus has."""

    def __init__(self, store: TokenStore, vocabulary: Vocabulary) -> None:
        check_fits(20.0 * store.size, "the corpus's co-occurrences", "use a part of the corpus")
        wanted = lettered(vocabulary)
        blocks = [
            (np.diff(starts), block)
            for _, starts, block in sentence_blocks(store, vocabulary, wanted, LONGEST_SENTENCE)
        ]
        self.words: Sparse = sp.vstack([block for _, block in blocks], format="csr")
        self.of_word: Sparse = self.words.T.tocsr()
        self.starts = np.cumsum(np.concatenate([[0], *(lengths for lengths, _ in blocks)]))

    def having(self, words: Sequence[int]) -> Ints:
        return np.unique(self.of_word[list(words)].indices)

    def related(self, words: Ints, method: Method) -> list[Ints]:
        """Each word's strongest co-occurrents, strongest first."""
        lift = LEAST_LIFT if method == "profiles" else 0
        scores = by_sentence(self.words, words, most=RELATED, occurrences=self.of_word, least_lift=lift)
        rows = (slice(*scores.indptr[row : row + 2]) for row in range(len(words)))
        return [scores.indices[row][np.argsort(-scores.data[row], kind="stable")] for row in rows]

    def cluster(self, words: Sequence[int], related: Ints, method: Method, seed: int | None) -> Ints:
        """The sense of each related word, or -1. Several `words` are taken as one."""
        occurrences = self.of_word[related]
        graph = by_sentence(occurrences.T.tocsr(), occurrences=occurrences)
        if method == "profiles" and len(related) > AXES:
            labels = _by_profiles(graph, self.words[self.having(words)][:, related], seed)
        else:
            labels = chinese_whispers(graph, seed=seed, check=False).labels
        return np.where(np.bincount(labels + 1)[labels + 1] >= LEAST_SHARE * len(related), labels, -1)


def _by_profiles(in_corpus: Graph, own_sentences: Sparse, seed: int | None) -> Ints:
    """`in_corpus` joins the related words, and `own_sentences` is the word's sentences x the related words."""
    parts = in_corpus, by_sentence(own_sentences, least_count=1)
    profiles = unit_rows(np.hstack([unit_rows(np.log1p(part.toarray())) for part in parts]))
    profiles -= profiles.mean(axis=0)
    variances, axes = np.linalg.eigh(profiles @ profiles.T)
    main, next_few = variances[-AXES:], variances[-3 * AXES : -AXES]
    if main.mean() < LEAST_CONTRAST * next_few.mean():
        return np.zeros(len(profiles), np.int32)
    vectors = unit_rows(axes[:, -AXES:] * np.sqrt(main.clip(0)))
    graph = neighbour_graph(*nearest(vectors, max(int(NEIGHBOUR_SHARE * len(vectors)), FEWEST_NEIGHBOURS)))
    return _joined_if_overlapping(chinese_whispers(graph, seed=seed, check=False).labels, own_sentences)


def _joined_if_overlapping(labels: Ints, own_sentences: Sparse) -> Ints:
    meetings = _normalised((own_sentences.T.astype(float) @ own_sentences).toarray())
    while labels.max() > 0:
        members = indicator(labels)
        overlaps = _normalised(members.T @ meetings @ members)
        if overlaps.max() < MOST_OVERLAP:
            break
        first, second = np.unravel_index(overlaps.argmax(), overlaps.shape)
        labels = by_size(np.where(labels == first, second, labels))
    return labels


def _normalised(products: Floats) -> Floats:
    """The cosines that a matrix of dot products implies, with zeros on the diagonal."""
    lengths = np.sqrt(np.diag(products)).clip(1e-9)
    return np.asarray(products / np.outer(lengths, lengths) * (1 - np.eye(len(lengths))))


@listing_keywords
def find_senses(
    corpus: Source,
    words: str | Iterable[str],
    *,
    method: Method = "profiles",
    seed: int | None = 0,
    **reading: Unpack[ReadingKeywords],
) -> list[Senses]:
    """Find the senses of words, as clusters of the words that share their sentences.

    Parameters
    ----------
    corpus : corpus
        As for `induce`.
    words : str or iterable of str
        A word that the corpus lacks, or that starts with no letter, has no senses and no occurrences.
    method : {"profiles", "plain"}, default="profiles"
        `plain` is Biemann's, and needs a corpus of many topics.
    seed : int or None, default=0
        The same seed gives the same result. None takes a new one each time.
    **reading
        As for `induce`.

    Returns
    -------
    list of Senses
        One for each distinct word.

    Examples
    --------
    >>> import cw
    >>> text = ["Fish swim by a muddy bank.", "My bank lends me money."] * 20 + ["It rains."] * 200
    >>> [sorted(sense.words) for sense in cw.find_senses(text, "bank")[0].senses]
    [['a', 'by', 'fish', 'muddy', 'swim'], ['lends', 'me', 'money', 'my']]
    """
    if method not in get_args(Method):
        raise InputError(f"`method` must be profiles or plain, not {method!r}")
    listed = [words] if isinstance(words, str) else list(words)
    with serial_blas(), temporary_store(corpus, Reading(**reading)) as store:
        vocabulary = Vocabulary.count(store)
        sentences = Sentences(store, vocabulary)
        wanted = list(dict.fromkeys(store.reading.spell(listed)))
        return [_senses(word, store, vocabulary, sentences, method, seed) for word in progress(wanted, "Words")]


def _senses(
    word: str, store: TokenStore, vocabulary: Vocabulary, sentences: Sentences, method: Method, seed: int | None
) -> Senses:
    if (number := vocabulary.number.get(word)) is None:
        return Senses(word, [], [])
    related, rows = sentences.related(np.array([number]), method)[0], sentences.having([number])
    labels = sentences.cluster([number], related, method, seed)
    # Rare words say more about a sentence's topic than common ones.
    weights = np.log(sentences.words.shape[0] / np.diff(sentences.of_word.indptr)[related])
    votes = ((sentences.words[rows][:, related] * weights) @ indicator(labels + 1)).toarray()
    votes = np.column_stack([np.zeros(len(rows)), votes[:, 1:]])
    chosen = votes.argmax(axis=1) - 1
    texts = [store.text(store.read(*sentences.starts[row : row + 2])) for row in rows]
    clarity = (2 * votes.max(axis=1) - votes.sum(axis=1)) / np.sqrt(np.diff(sentences.starts)[rows] + 20)
    clearest = np.argsort(-clarity, kind="stable")
    senses = [
        Sense(
            [vocabulary.words[i] for i in related[labels == sense]],
            [texts[i] for i in clearest[chosen[clearest] == sense][:EXAMPLES]],
        )
        for sense in range(labels.max(initial=-1) + 1)
    ]
    return Senses(word, senses, list(zip(texts, chosen.tolist(), strict=True)))
