"""The taught tagger, which weighs what is known of a word against the tags beside it.

It learns from the unlabelled text. Tagged by the learner, the corpus's words show which affixes go with which tag,
and the sample's sentences which tags follow each other.

A token's scores are the sum of two rows of one table: its word and its capital or, if the word is unknown, its
beginning and its ending. So a form needs only a *code*, the two row numbers in one, and short input is quick.
"""

from collections.abc import Callable, Sequence
from itertools import islice

import numpy as np
import scipy.sparse as sp
from scipy.special import softmax

from cw.errors import InputError
from cw.numeric.arrays import Flags, Floats, Ints
from cw.numeric.compiled import kernel
from cw.numeric.parallel import serial_blas
from cw.tagging.viterbi import viterbi
from cw.teaching.affixes import Affixes
from cw.teaching.learner import Learner
from cw.teaching.questions import USUAL_SHARE

#: Rarer words are tagged by their spelling and context, as unknown ones are.
LEXICON_WORDS = 50_000
MOST_CACHED_FORMS = 500_000
CANDIDATES = 4
# Weights beside the learner's log chances, chosen on development files.
AFFIX_WEIGHT = 0.7
CAPITAL_WEIGHT = 1.0
CONTEXT_WEIGHT = 1.0
CONFIDENCE_SHARPNESS = 0.8

_IMPOSSIBLE = -1e4
_ROW_BITS = 32
_END = -1  # follows each sentence's codes


class _Codes(dict[str, int]):
    """A cache in which a form that is present costs one lookup, and no call."""

    def __init__(self, code_of: Callable[[str], int]) -> None:
        self.code_of = code_of

    def __missing__(self, form: str) -> int:
        if len(self) >= MOST_CACHED_FORMS:
            self.clear()
        code = self[form] = self.code_of(form)
        return code


class TaughtTagger:
    def __init__(self, learner: Learner) -> None:
        self.learner, model = learner, learner.model
        words = list(dict.fromkeys([*model.words[:LEXICON_WORDS], *learner.known]))
        self._numbers = {word: number for number, word in enumerate(words)}
        capitals = learner.profiler.usage["capitals"][[model.numbers.get(word, -1) for word in words], 0]
        self._is_name_like = (capitals > 0.5).tolist()
        with serial_blas():
            chances = learner.chances(words)
            self._affixes = Affixes(words, capitals > 0.5, chances)
            self._transitions = self._learn_transitions(chances)

        word_scores = np.log(chances.clip(1e-12))
        for word, shares in learner.known.items():
            word_scores[self._numbers[word]] = np.where(shares > 0, np.log(shares.clip(1e-12)), _IMPOSSIBLE)
        capital_scores = CAPITAL_WEIGHT * self._affixes.evidence[self._affixes.capital]
        affix_scores = AFFIX_WEIGHT * self._affixes.evidence + np.log(self._affixes.prior) / 2
        self._table = np.vstack([word_scores, 0 * capital_scores, capital_scores, affix_scores], dtype=np.float32)
        self._plain_row, self._capital_row, self._first_affix_row = range(len(words), len(words) + 3)

        self._inner_codes, self._opening_codes = _Codes(self._inner_code), _Codes(self._opening_code)
        self._inner_codes.update((word, _packed(number, self._plain_row)) for word, number in self._numbers.items())

    def tag(self, sentences: Sequence[Sequence[str]]) -> list[list[str]]:
        names = map(self.learner.tags.__getitem__, self._decode(self._codes(sentences)).tolist())
        found = [list(islice(names, len(sentence))) for sentence in sentences]
        if labelled := self.learner.labels.sentences:
            for sentence, tags in zip(sentences, found, strict=True):
                if own := labelled.get(tuple(sentence)):
                    tags[:] = [given or tag for given, tag in zip(own, tags, strict=True)]
        return found

    def confidence(self, sentences: Sequence[Sequence[str]]) -> list[list[float]]:
        """The chance of each token's tag if its neighbours' tags are right, less the share of a word's unusual uses."""
        codes = self._codes(sentences)
        is_token, boundary = codes != _END, len(self.learner.tags)
        tags = np.full(len(codes), boundary)
        tags[is_token] = self._decode(codes)
        before, after = np.roll(tags, 1)[is_token], np.roll(tags, -1)[is_token]
        pairs, codes = self._transitions[0], codes[is_token]
        scores = self._table[codes >> _ROW_BITS] + self._table[codes % (1 << _ROW_BITS)]
        scores += pairs[before, :boundary] + pairs.T[after, :boundary]
        chances = softmax(CONFIDENCE_SHARPNESS * scores, axis=1)[np.arange(len(codes)), tags[is_token]]
        found = iter((USUAL_SHARE * chances).tolist())
        given = (self.learner.labels.sentences.get(tuple(sentence), [""] * len(sentence)) for sentence in sentences)
        return [[1.0 if tag else chance for tag, chance in zip(own, found, strict=False)] for own in given]

    def _learn_transitions(self, chances: Floats) -> Floats:
        """ln P(b | a) / P(b), with the boundary last, as the trigram table of `viterbi`. Real trigrams gain nothing."""
        sample, size = self.learner.model.sample, len(chances)
        # After the lexicon's words come the boundary, and then all other words, which count for no tag.
        words = np.where(sample.words < LEXICON_WORDS, sample.words, size + 1)
        words = np.insert(words, sample.starts, size)
        word_pairs = sp.csr_array((np.ones(len(words) - 1, np.float32), (words[:-1], words[1:])), (size + 2,) * 2)
        states = np.pad(chances, [(0, 2), (0, 1)])
        states[size, -1] = 1
        pairs = states.T @ (word_pairs @ states)
        prior = (pairs.sum(axis=0) + 1) / (pairs.sum() + len(pairs))
        following = (pairs + 20 * prior) / (pairs.sum(axis=1, keepdims=True) + 20)
        return np.broadcast_to((CONTEXT_WEIGHT * np.log(following / prior)).astype(np.float32), (len(pairs),) * 3)

    def _codes(self, sentences: Sequence[Sequence[str]]) -> Ints:
        codes: list[int] = []
        for sentence in sentences:
            if isinstance(sentence, str):
                raise InputError("upos takes lists of tokens; `tokenise` makes them from raw text")
            start = len(codes)
            codes += map(self._inner_codes.__getitem__, sentence)
            for place, form in enumerate(sentence):
                if form[:1].isalnum():
                    codes[start + place] = self._opening_codes[form]
                    break
            codes.append(_END)
        return np.array(codes, np.int64)

    def _decode(self, codes: Ints) -> Ints:
        return viterbi(*_candidates(codes, self._table), self._transitions)

    def _inner_code(self, form: str) -> int:
        return self._code(form, form[:1].isupper())

    def _opening_code(self, form: str) -> int:
        """A capital says nothing at the start of a sentence."""
        return self._code(form, False)

    def _code(self, form: str, capitalised: bool) -> int:
        (word,) = self.learner.model.spell([form])
        if (number := self._numbers.get(word)) is None:
            beginning, ending = self._affixes.longest(word, capitalised)
            return _packed(self._first_affix_row + beginning, self._first_affix_row + ending)
        is_unusual = capitalised and not self._is_name_like[number]
        return _packed(number, self._capital_row if is_unusual else self._plain_row)


def _packed(first_row: int, second_row: int) -> int:
    return first_row << _ROW_BITS | second_row


@kernel
def _candidates(codes: Ints, table: Floats) -> tuple[Ints, Flags, Ints, Floats]:
    """The arguments of `viterbi`: each token's entry, whether it ends a sentence, and its best tags and scores."""
    size = np.count_nonzero(codes != _END)
    ends = np.zeros(size, np.bool_)
    tags = np.full((size, CANDIDATES), -1, np.int32)
    scores = np.full((size, CANDIDATES), _IMPOSSIBLE / 2, np.float32)
    token = 0
    for at, code in enumerate(codes):
        if code == _END:
            continue
        first, second = table[code >> _ROW_BITS], table[code % (1 << _ROW_BITS)]
        for tag in range(len(first)):
            score, place = first[tag] + second[tag], CANDIDATES - 1
            if score > scores[token, place]:
                while place and score > scores[token, place - 1]:
                    tags[token, place], scores[token, place] = tags[token, place - 1], scores[token, place - 1]
                    place -= 1
                tags[token, place], scores[token, place] = tag, score
        ends[token] = codes[at + 1] == _END
        token += 1
    return np.arange(size), ends, tags, scores
