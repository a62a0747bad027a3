"""The sentences that a model keeps of its corpus, so that teaching and asking need no corpus.

The sample is random passages, or all of a small corpus, plus examples of the common words that those miss.
"""

from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple, Self

import numpy as np

from cw.corpus.counted import Corpus
from cw.corpus.sentences import sentence_starts
from cw.corpus.store import TokenStore
from cw.corpus.tokens import FORM, NO_SPACE_AFTER, SENTENCE_END, sentence_openers
from cw.numeric.arrays import Flags, Ints
from cw.numeric.parallel import spans

PASSAGE_TOKENS = 2000
KEPT_PASSAGES = 150
#: Examples are sought in this many more, so the cost does not grow with the corpus.
SEARCHED_PASSAGES = 1000
COVERED_WORDS = 10_000
EXAMPLES = 3
MOST_EXAMPLE_TOKENS = 100_000
#: Text without final punctuation is cut into sentences of this many tokens.
LONGEST_SENTENCE = 200
#: An example shows at most this many on each side of its word.
CONTEXT_TOKENS = 8


class Use(NamedTuple):
    before: str
    form: str
    after: str


@dataclass(frozen=True, eq=False)
class Sample:
    #: The distinct tokens, as written.
    forms: list[str] = field(default_factory=list)
    #: Each form's number among the model's words.
    word_of_form: Ints = field(default_factory=lambda: np.empty(0, np.int32))
    #: Numbers of forms, with the flags of `cw.corpus.tokens`.
    tokens: Ints = field(default_factory=lambda: np.empty(0, np.uint32))

    @classmethod
    def draw(cls, corpus: Corpus, seed: int) -> Self:
        store, vocabulary = corpus.store, corpus.vocabulary
        passages = spans(store.size, PASSAGE_TOKENS)
        shuffled = np.random.default_rng(seed).permutation(len(passages))
        kept, searched = (
            _read(store, [passages[number] for number in np.sort(numbers)])
            for numbers in np.split(shuffled[: KEPT_PASSAGES + SEARCHED_PASSAGES], [KEPT_PASSAGES])
        )
        seen = np.bincount(vocabulary.word_of_form[kept & FORM], minlength=len(vocabulary.word_of_form))
        lacking = np.where(np.arange(len(seen)) < COVERED_WORDS, EXAMPLES - seen, 0)
        tokens = np.concatenate([kept, _examples(searched, vocabulary.word_of_form, lacking)])
        used, renumbered = np.unique(tokens & FORM, return_inverse=True)
        flags = tokens & np.uint32(SENTENCE_END | NO_SPACE_AFTER)
        forms = [store.forms[number] for number in used.tolist()]
        return cls(forms, vocabulary.word_of_form[used], renumbered.astype(np.uint32) | flags)

    def __len__(self) -> int:
        """The number of sentences."""
        return len(self.starts) - 1

    @cached_property
    def starts(self) -> Ints:
        """Where each sentence starts, and where the last one ends."""
        return sentence_starts(self.tokens) if len(self.tokens) else np.zeros(1, np.int64)

    @cached_property
    def words(self) -> Ints:
        """Each token's number among the model's words."""
        return self.word_of_form.take(self.tokens & FORM)

    @cached_property
    def openers(self) -> Flags:
        """The tokens whose capital says nothing, since they start a sentence."""
        return sentence_openers(self.tokens, np.array([form[:1].isalnum() for form in self.forms], bool))

    def sentence(self, number: int) -> list[str]:
        tokens = self.tokens[self.starts[number] : self.starts[number + 1]]
        return [self.forms[form] for form in (tokens & FORM).tolist()]

    def uses(self, word: int, count: int) -> list[Use]:
        """A few of a word's tokens, spread over the sample."""
        found = np.flatnonzero(self.words == word)
        spread = np.linspace(0, len(found) - 1, min(count, len(found))).astype(int)
        return [self._use(position) for position in found[spread].tolist()]

    def _use(self, position: int) -> Use:
        following = int(np.searchsorted(self.starts, position, "right"))
        start = max(self.starts[following - 1], position - CONTEXT_TOKENS)
        stop = min(self.starts[following], position + 1 + CONTEXT_TOKENS)
        pieces = []
        for token in self.tokens[start:stop].tolist():
            pieces += [self.forms[token & FORM], "" if token & NO_SPACE_AFTER else " "]
        place = 2 * (position - start)
        return Use("".join(pieces[:place]), pieces[place], "".join(pieces[place + 1 : -1]))


def _read(store: TokenStore, passages: list[slice]) -> Ints:
    """The sentences that start in these passages."""
    parts: list[Ints] = [np.empty(0, np.uint32)]
    for passage in passages:
        start, stop = (_next_sentence(store, position) for position in (passage.start, passage.stop))
        parts.append(store.read(start, stop))
        parts[-1][-1:] |= np.uint32(SENTENCE_END)
    tokens = np.concatenate(parts)
    starts = sentence_starts(tokens)
    for overlong in np.flatnonzero(np.diff(starts) > LONGEST_SENTENCE):
        sentence = tokens[starts[overlong] : starts[overlong + 1]]
        sentence[LONGEST_SENTENCE - 1 :: LONGEST_SENTENCE] |= np.uint32(SENTENCE_END)
    return tokens


def _next_sentence(store: TokenStore, position: int) -> int:
    """Where the first sentence from this position on starts; the position itself if none does soon."""
    if position == 0:
        return 0
    ends = store.read(position - 1, position + LONGEST_SENTENCE) >= SENTENCE_END
    return position + int(ends.argmax())


def _examples(tokens: Ints, word_of_form: Ints, lacking: Ints) -> Ints:
    """Sentences with up to `lacking[word]` tokens of each word. If there are too many, the rarest words go without."""
    words, starts = word_of_form[tokens & FORM], sentence_starts(tokens)
    found = np.flatnonzero(lacking[words] > 0)
    found = found[np.argsort(words[found], kind="stable")]
    earlier_uses = np.arange(len(found)) - np.searchsorted(words[found], words[found])
    wanted = found[earlier_uses < lacking[words[found]]]
    sentences, lengths = np.searchsorted(starts, wanted, "right") - 1, np.diff(starts)
    is_chosen = np.zeros(len(lengths), bool)
    is_chosen[sentences[np.cumsum(lengths[sentences]) <= MOST_EXAMPLE_TOKENS]] = True
    return np.compress(np.repeat(is_chosen, lengths), tokens)
