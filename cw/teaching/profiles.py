"""What a model knows of each word, in the aspects by which teaching compares words."""

import unicodedata
import zlib
from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import Any, Protocol, TypeAlias

import numpy as np
from numpy.typing import NDArray

from cw.corpus.tokens import FORM, SENTENCE_END
from cw.graphs.similarity import unit_rows
from cw.methods.tree import cut
from cw.morphology.affixes import Shape, shapes
from cw.numeric.arrays import Floats, Ints
from cw.numeric.labels import indicator, relabel
from cw.tagging.tagger import Tagger
from cw.teaching.sample import Sample

#: By aspect, an array with a row for each word. Floats are coordinates, and integers stand for categories.
Profiles: TypeAlias = dict[str, NDArray[Any]]

#: A word with this share of the tokens is as likely a function word as not.
FUNCTION_WORD_SHARE = 1e-3
#: A name or a topic's noun tends to return within this many tokens, and a verb or adverb does not.
NEARBY = 200


class Induction(Protocol):
    """What teaching reads of a model. Nothing flows the other way."""

    @property
    def words(self) -> list[str]: ...
    @property
    def numbers(self) -> dict[str, int]: ...
    @property
    def counts(self) -> Ints: ...
    @property
    def fine(self) -> Ints: ...
    @property
    def merges(self) -> Ints: ...
    @property
    def vectors(self) -> Floats: ...
    @property
    def tagger(self) -> Tagger: ...
    @property
    def sample(self) -> Sample: ...
    def spell(self, words: Iterable[str]) -> list[str]: ...


class Profiler:
    """Gives the profile of any word. What the model lacks for a word is made up from the word's class or spelling."""

    def __init__(self, model: Induction) -> None:
        self.model = model

    def of(self, words: Sequence[str]) -> Profiles:
        numbers = np.array([self.model.numbers.get(word, -1) for word in words], np.int32)
        letters = [unicodedata.normalize("NFD", word) for word in words]  # Hangul writes several in one character
        shape = shapes(words, [0] * len(words))
        lengths = np.where(shape < Shape.NUMBER, [max(len(word), 1) for word in letters], 1)
        shares = self.model.tagger.shares(words, [0] * len(words), numbers, self.model.counts)
        return {name: values[numbers] for name, values in self.usage.items()} | {
            "vector": self._vectors(numbers, shares),
            "states": np.sqrt(shares),
            "shape": shape[:, None],
            "length": np.log(lengths, dtype=np.float32)[:, None],
            "start": _categories(letters, slice(1), slice(2)),
            "end": _categories(letters, slice(-1, None), slice(-2, None)),
            "affixes": _categories(letters, slice(3), slice(4), slice(-3, None), slice(-4, None)),
        }

    def _vectors(self, numbers: Ints, shares: Floats) -> Floats:
        """A word without its own takes those of its likely states."""
        model, vectors = self.model, unit_rows(shares @ self._state_vectors)
        has_own = (numbers >= 0) & (numbers < len(model.vectors))
        if has_own.any():
            vectors[has_own] = model.vectors[numbers[has_own]]
        return vectors

    @cached_property
    def _state_vectors(self) -> Floats:
        """For each state of the tagger, its words' mean vector or, without vectors, the states that stand beside it."""
        model, count = self.model, self.model.tagger.lexicon.shape[1]
        if len(model.vectors):
            states = relabel(model.fine[: len(model.vectors)], cut(model.merges, count))
            return unit_rows(indicator(states, count).T @ model.vectors.astype(np.float32))
        bigrams = model.tagger.trigrams.sum(axis=0)
        contexts = np.hstack([unit_rows(np.sqrt(side[:count])) for side in (bigrams, bigrams.T)])
        return unit_rows(contexts - contexts.mean(axis=0))

    @cached_property
    def usage(self) -> Profiles:
        """How each word is used in the sample. A last row stands for the words that the corpus lacks."""
        model, sample = self.model, self.model.sample
        size = len(model.words) + 1
        uses = np.bincount(sample.words, minlength=size)

        def total(values: NDArray[Any]) -> Floats:
            return np.bincount(sample.words, values, size).astype(float)

        def excess(values: Floats) -> Floats:
            """Each word's mean, less that of all words. Few uses give little."""
            return total(values - values.sum() / max(len(values), 1)) / (uses + 3)

        initials = np.array([(form[:1].isupper(), form[:1].islower()) for form in sample.forms], bool).reshape(-1, 2)
        capitals, smalls = (total(case[sample.tokens & FORM] & ~sample.openers) for case in initials.T)

        rarity = 1 / (1 + np.append(model.counts, 0) / model.counts.sum() / FUNCTION_WORD_SHARE)
        is_word = np.array([form[:1].isalnum() for form in sample.forms], bool)[sample.tokens & FORM]
        content, is_last = rarity[sample.words] * is_word, sample.tokens >= SENTENCE_END
        before, after = np.roll(content * ~is_last, 1), np.roll(content, -1) * ~is_last

        aspects = {
            "capitals": [(capitals + 0.05) / (capitals + smalls + 0.5)],
            "rarity": [rarity],
            "neighbours": [excess(before), excess(after)],
            "bursts": [_burstiness(sample.words, uses)],
        }
        return {name: np.column_stack(columns).astype(np.float32) for name, columns in aspects.items()}


def rows_of(profiles: Profiles, rows: Ints | slice) -> Profiles:
    return {aspect: values[rows] for aspect, values in profiles.items()}


def _categories(words: Sequence[str], *parts: slice) -> Ints:
    """Words x parts: a number that is the same for the same letters."""
    hashes = [zlib.crc32(word[part].encode(errors="replace")) for word in words for part in parts]
    return np.array(hashes, np.uint32).reshape(len(words), len(parts))


def _burstiness(tokens: Ints, uses: Ints) -> Floats:
    """For each word, the root of the share of its uses that come soon after another, beyond those that chance gives."""
    order = np.argsort(tokens, kind="stable")
    words = tokens[order]
    is_soon = (words[1:] == words[:-1]) & (np.diff(order) < NEARBY)
    returns = (uses - 1).clip(0)
    by_chance = uses * (1 - np.exp(-NEARBY * returns / max(len(tokens), 1)))
    beyond_chance = np.bincount(words[1:][is_soon], minlength=len(uses)) - by_chance
    return np.asarray(np.sqrt(beyond_chance.clip(0) / ((returns - by_chance).clip(0) + 5)))
