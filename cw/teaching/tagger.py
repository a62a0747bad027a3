"""The taught tagger, which weighs what is known of a word against the tags beside it.

It learns from the unlabelled text. Tagged by the learner, the corpus's words show which affixes go with which tag,
and the sample's sentences which tags follow each other.

A form's scores are the sum of two rows of one table: its word and its capital or, if the word is unknown, its
beginning and its ending.
"""

from collections.abc import Iterable, Sequence
from itertools import islice

import numpy as np
import scipy.sparse as sp
from scipy.special import softmax

from cw.corpus.tokens import SENTENCE_END, sentence_openers
from cw.numeric.arrays import Floats, Ints
from cw.numeric.parallel import serial_blas
from cw.tagging.decoder import Decoder, batches, case_of, flattened, numbered_tokens
from cw.tagging.tagger import following, prior
from cw.teaching.affixes import Affixes
from cw.teaching.learner import Learner

#: Rarer words are tagged by their spelling and context, as unknown ones are.
LEXICON_WORDS = 50_000
# Weights beside the learner's log chances, chosen on development files.
AFFIX_WEIGHT = 0.7
CAPITAL_WEIGHT = 1.0
CONTEXT_WEIGHT = 1.0
CONFIDENCE_SHARPNESS = 0.8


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
            self._pairs = self._learn_pairs(chances)

        word_scores = np.log(chances.clip(1e-12))
        for word, shares in learner.known.items():
            word_scores[self._numbers[word]] = np.where(shares > 0, np.log(shares.clip(1e-12)), -np.inf)
        capital_scores = CAPITAL_WEIGHT * self._affixes.evidence[self._affixes.capital]
        # An unknown word takes two of these rows, so each has half of the prior.
        affix_scores = AFFIX_WEIGHT * self._affixes.evidence + np.log(self._affixes.prior) / 2
        no_scores = np.zeros_like(capital_scores)
        self._table = np.vstack([word_scores, no_scores, capital_scores, affix_scores], dtype=np.float32)
        self._plain_row, self._capital_row, self._first_affix_row = range(len(words), len(words) + 3)
        # The decoder takes trigrams, but real ones gain nothing here.
        self._decoder = Decoder(self._scores, np.broadcast_to(self._pairs, (len(self._pairs),) * 3), words)

    def tag(self, sentences: Iterable[Sequence[str]]) -> list[list[str]]:
        found, labelled = [], self.learner.labels.sentences
        for batch in batches(sentences):
            names = map(self.learner.tags.__getitem__, self._decoder.of_sentences(batch).states.tolist())
            for sentence in batch:
                tags = list(islice(names, len(sentence)))
                if labelled and (own := labelled.get(tuple(sentence))):
                    tags = [given or tag for given, tag in zip(own, tags, strict=True)]
                found.append(tags)
        return found

    def confidence(self, sentences: Iterable[Sequence[str]]) -> list[list[float]]:
        """The chance of each token's tag if its neighbours' tags are right, less what no label can show."""
        found, labelled = [], self.learner.labels.sentences
        for batch in batches(sentences):
            chances = iter((self.learner.reliability * self._chances(batch)).tolist())
            for sentence in batch:
                own = labelled.get(tuple(sentence), [""] * len(sentence))
                found.append([1.0 if given else chance for given, chance in zip(own, chances, strict=False)])
        return found

    def _chances(self, sentences: Sequence[Sequence[str]]) -> Floats:
        forms, lengths = flattened(sentences)
        tokens, tags = numbered_tokens(lengths), self._decoder.of_sentences(sentences).states
        openers = sentence_openers(tokens, np.array([form[:1].isalnum() for form in forms], bool))
        scores = self._scores(forms, np.where(openers, 0, [*map(case_of, forms)]).tolist())[0]

        boundary, is_last = len(self.learner.tags), tokens >= SENTENCE_END
        before, after = np.roll(np.where(is_last, boundary, tags), 1), np.where(is_last, boundary, np.roll(tags, -1))
        scores += self._pairs[before, :boundary] + self._pairs.T[after, :boundary]
        return np.asarray(softmax(CONFIDENCE_SHARPNESS * scores, axis=1)[np.arange(len(tags)), tags])

    def _learn_pairs(self, chances: Floats) -> Floats:
        """ln P(b | a) / P(b) for two tags in a row, with the sentence boundary last."""
        sample, size = self.learner.model.sample, len(chances)
        # After the lexicon's words come the boundary, and then all other words, which count for no tag.
        words = np.where(sample.words < LEXICON_WORDS, sample.words, size + 1)
        words = np.insert(words, sample.starts, size)
        word_pairs = sp.csr_array((np.ones(len(words) - 1, np.float32), (words[:-1], words[1:])), (size + 2,) * 2)
        states = np.pad(chances, [(0, 2), (0, 1)])
        states[size, -1] = 1
        pairs = states.T @ (word_pairs @ states)
        return np.asarray(CONTEXT_WEIGHT * np.log(following(pairs) / prior(pairs)), np.float32)

    def _scores(self, forms: list[str], cases: list[int]) -> tuple[Floats, Ints]:
        words = self.learner.model.spell(forms)
        first, second = np.empty((2, len(words)), np.int32)
        for place, word in enumerate(words):
            first[place], second[place] = self._rows(word, capitalised=cases[place] > 0)
        return self._table.take(first, axis=0) + self._table.take(second, axis=0), first

    def _rows(self, word: str, capitalised: bool) -> tuple[int, int]:
        if (number := self._numbers.get(word)) is None:
            beginning, ending = self._affixes.longest(word, capitalised)
            return self._first_affix_row + beginning, self._first_affix_row + ending
        is_unusual = capitalised and not self._is_name_like[number]
        return number, self._capital_row if is_unusual else self._plain_row
