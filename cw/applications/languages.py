"""Language separation (Biemann and Teresniak 2005, "Disentangling from Babylonian confusion").

Words that share sentences significantly often are joined, and each large cluster is a language.
That is the method `plain`. The default goes on from there with letter sequences; see `letters`.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import starmap
from typing import TYPE_CHECKING, Literal, get_args

import numpy as np
import regex
import scipy.sparse as sp
from scipy.special import softmax

from cw.applications.letters import SMOOTHING, find_languages, letter_sequences
from cw.corpus.passages import Layout, batched
from cw.corpus.reading import Reading
from cw.corpus.sentences import lettered, sentence_blocks
from cw.corpus.shards import store_of
from cw.corpus.splitting import IDEOGRAPHIC
from cw.corpus.store import TokenStore
from cw.corpus.vocabulary import Vocabulary
from cw.errors import InputError
from cw.graphs.cooccurrence import LONGEST_SENTENCE, by_sentence
from cw.numeric.arrays import Floats, Ints, Sparse
from cw.numeric.labels import by_size, indicator
from cw.numeric.parallel import serial_blas, spans
from cw.numeric.products import times_dense
from cw.whispers.clustering import chinese_whispers, generator

if TYPE_CHECKING:
    import pandas as pd

Method = Literal["letters", "plain"]

SAMPLE_TOKENS = {"letters": 400_000, "plain": 4_000_000}  # learnt from; the rest is only classified
LEAST_WORD_SHARE = 0.018
FIRST_GROUPS = 30
LINE_LETTERS = 20_000  # of a longer line, only these are looked at
LEAST_FAMILIAR = 0.3  # the share of a sentence's letter sequences that its language must have shown
DOUBT = 4  # with less, most mistakes get a confidence of 1.000
TYPICAL_WORDS = 20
#: Chinese and Japanese put no spaces between words, and a character recurs about as often as a word does elsewhere.
_IDEOGRAPH = regex.compile(f"[{IDEOGRAPHIC}]")


@dataclass(frozen=True)
class Separation:
    """The result of `separate_languages`.

    Attributes
    ----------
    languages : ndarray of shape (n_lines,)
        Each line's language, numbered from the commonest, or -1 where it cannot be decided.
    confidence : ndarray of shape (n_lines,)
        From 0 to 1. It ranks the lines, and is not a calibrated probability.
    words : list of list of str
        Each language's typical words.

    Examples
    --------
    >>> import cw
    >>> cw.separate_languages(["The cat sleeps."] * 20 + ["42"]).to_frame().tail(2)
        language  confidence
    19         0         1.0
    20        -1         0.0
    """

    languages: Ints
    confidence: Floats
    words: list[list[str]]

    def to_frame(self) -> "pd.DataFrame":
        """A row for each line."""
        import pandas as pd

        return pd.DataFrame({"language": self.languages, "confidence": self.confidence})


@dataclass(frozen=True)
class Identifier:
    #: Words x languages: each word's vote or, with `familiar`, its log-likelihood.
    scores: Floats
    #: Words x (languages + 1): how many of its letter sequences each language has, and how many it has in all.
    familiar: Floats | None = None

    def identify(self, sentences: Sparse) -> tuple[Ints, Floats]:
        scores, rows = times_dense(sentences, self.scores), np.arange(sentences.shape[0])
        best = scores.argmax(axis=1)
        if self.familiar is None:
            decided = (scores == scores[rows, best, None]).sum(axis=1) * (scores[rows, best] > 0) == 1
            confidence = scores[rows, best] / scores.sum(axis=1).clip(1)
        else:
            familiar = times_dense(sentences, self.familiar)
            decided = familiar[rows, best] > LEAST_FAMILIAR * familiar[:, -1]
            # Overlapping sequences repeat their evidence, so the raw odds would be far too sure.
            confidence = softmax(scores / (DOUBT * np.sqrt(familiar[:, -1:].clip(1))), axis=1)[rows, best]
        return np.where(decided, best, -1), np.where(decided, confidence, 0)


def separate_languages(lines: Iterable[str], *, method: Method = "letters", seed: int | None = 0) -> Separation:
    """Sort lines of text into languages that need not be known or counted.

    Parameters
    ----------
    lines : iterable of str
        Each is about a sentence.
    method : {"letters", "plain"}, default="letters"
        `plain` is Biemann and Teresniak's clustering of words. `letters` refines that by spelling.
    seed : int or None, default=0
        The same seed gives the same result. None takes a new one each time.

    Returns
    -------
    Separation

    Examples
    --------
    >>> import cw
    >>> lines = ["The cat sleeps on the mat."] * 30 + ["Кошка спит на ковре."] * 20
    >>> cw.separate_languages(lines).languages[[0, -1]].tolist()
    [0, 1]
    """
    if method not in get_args(Method):
        raise InputError(f"`method` must be letters or plain, not {method!r}")
    if isinstance(lines, str) or not isinstance(lines, Iterable) or hasattr(lines, "columns"):
        raise InputError("give the lines as a list of strings, or as one column of a data frame")
    marked = starmap(_as_sentence, enumerate(lines))
    with serial_blas(), store_of([("the text", batched(marked, Layout.SENTENCES))], Reading()) as store:
        vocabulary = Vocabulary.count(store)
        identifier = learn_languages(store, vocabulary, method, seed)
        found, uses = [], np.zeros((identifier.scores.shape[1], len(vocabulary)))
        for _, _, sentences in sentence_blocks(store, vocabulary, lettered(vocabulary)):
            found.append(identifier.identify(sentences))
            uses += (indicator(found[-1][0], len(uses)).T @ sentences).toarray()
    languages, confidence = map(np.concatenate, zip(*found, strict=True))
    ranked = by_size(languages)
    typical = uses**2 / uses.sum(axis=0).clip(1)  # common here, and mostly here
    words = [
        [vocabulary.words[i] for i in np.argsort(-scores, kind="stable")[:TYPICAL_WORDS] if scores[i]]
        for scores in (typical[languages[np.argmax(ranked == rank)]] for rank in range(ranked.max() + 1))
    ]
    return Separation(ranked, confidence, words)


def _as_sentence(number: int, line: object) -> str:
    """The leading mark makes a sentence even of an empty line, so that the two stay aligned."""
    if not isinstance(line, str):
        raise InputError(f"item {number} of the lines is a {type(line).__name__}, not a string")
    text = " ".join(line[:LINE_LETTERS].splitlines())
    if not text.isascii() and max(text) >= "\u2e80":  # where the ideographs begin; the pattern is far slower
        text = _IDEOGRAPH.sub(r" \g<0> ", text)
    return f"* {text}\n"


def main_language(store: TokenStore, seed: int = 0) -> Iterator[Ints]:
    """The store's tokens without the sentences of other languages. Undecided ones without words stay."""
    vocabulary = Vocabulary.count(store)
    identifier = learn_languages(store, vocabulary, "letters", seed)
    for tokens, starts, sentences in sentence_blocks(store, vocabulary, lettered(vocabulary)):
        kept = (identifier.identify(sentences)[0] == 0) | (np.diff(sentences.indptr) == 0)
        yield tokens[np.repeat(kept, np.diff(starts))]


def learn_languages(store: TokenStore, vocabulary: Vocabulary, method: Method, seed: int | None) -> Identifier:
    """Language 0 has the most sentences."""
    rng, share = generator(seed), SAMPLE_TOKENS[method] / store.size
    blocks = (block for _, _, block in sentence_blocks(store, vocabulary, lettered(vocabulary), LONGEST_SENTENCE))
    sample = sp.vstack([block[(rng.random(block.shape[0]) < share) & (np.diff(block.indptr) > 0)] for block in blocks])
    if not sample.nnz:
        raise InputError("the text has no words")
    seen = np.unique(sample.indices)
    sample = sample[:, seen]
    clusters = chinese_whispers(by_sentence(sample), seed=seed, check=False, mutation="dec", mutation_rate=2).labels
    sizes = np.bincount(clusters + 1)[1:]
    kept = (
        np.count_nonzero(sizes >= LEAST_WORD_SHARE * sizes.sum())
        if method == "plain"
        else min(len(sizes), FIRST_GROUPS)
    )
    votes = np.zeros((len(vocabulary), max(kept, 1)), np.float32)
    votes[seen] = indicator(np.where(clusters < kept, clusters, -1), votes.shape[1]).toarray()
    if method == "plain":
        return Identifier(votes)

    spellings = [vocabulary.words[i] for i in seen]
    letters = sample @ letter_sequences(spellings)
    used = np.unique(letters.indices)
    letters = letters[:, used]
    languages = find_languages(sample, spellings, letters, Identifier(votes[seen]).identify(sample)[0], rng)
    counts = (indicator(languages).T.tocsr() @ letters).toarray().T
    chances = counts + SMOOTHING
    # A sequence seen once may be the very sentence that is being judged.
    tables = np.column_stack([np.log(chances / chances.sum(axis=0)), counts > 1])
    parts = (letter_sequences(vocabulary.words[block]) for block in spans(len(vocabulary), 1 << 16))
    totals = np.vstack([np.column_stack([times_dense(part[:, used], tables), part.sum(axis=1)]) for part in parts])
    return Identifier(totals[:, : counts.shape[1]], totals[:, counts.shape[1] :])
