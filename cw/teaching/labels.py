"""The user's labels. They name words and tokens, never classes, so they outlast any induction."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field

from cw.errors import InputError

MOST_TAGS = 1000

#: A model's way from words as the user writes them to its own.
Spell = Callable[[Iterable[str]], list[str]]
Sentence = tuple[str, ...]


@dataclass(frozen=True)
class Labels:
    #: The tags that each word can have, the usual one first.
    words: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    #: The tag of each token of a sentence, or "" where it has none.
    sentences: Mapping[Sentence, tuple[str, ...]] = field(default_factory=dict)

    def __bool__(self) -> bool:
        return bool(self.words or self.sentences)

    def tokens(self) -> Iterator[tuple[str, str]]:
        """The labelled tokens, with their tags."""
        for sentence, tags in self.sentences.items():
            yield from ((token, tag) for token, tag in zip(sentence, tags, strict=True) if tag)

    def tags(self) -> list[str]:
        """Each tag as often as it is used."""
        return [tag for tags in [*self.words.values(), *self.sentences.values()] for tag in tags if tag]

    def tag_set(self) -> list[str]:
        return sorted(set(self.tags()))

    def by_word(self, spell: Spell) -> dict[str, dict[str, float]]:
        """How much speaks for each tag of each labelled word, in tokens."""
        # A word's label sums up many tokens, so that one corrected token does not outvote it.
        votes = [(word, tag, 3 / place) for word, tags in self.words.items() for place, tag in enumerate(tags, 1)]
        votes += [(token, tag, 1) for token, tag in self.tokens()]
        found: dict[str, dict[str, float]] = defaultdict(lambda: defaultdict(float))
        for word, (_, tag, weight) in zip(spell(written for written, _, _ in votes), votes, strict=True):
            found[word][tag] += weight
        return dict(found)

    def then(self, later: "Labels", spell: Spell) -> "Labels":
        """Both sets of labels, where the later correct the earlier.

        A word's label replaces that word's earlier one, and takes any other tag from its tokens. A token's label
        replaces only that of the same token.
        """
        later = later._in_case_of(self)
        written = list({*self.words, *later.words, *(token for token, _ in self.tokens())})
        word_of = dict(zip(written, spell(written), strict=True))
        allowed: dict[str, set[str]] = defaultdict(set)
        for word, tags in later.words.items():
            allowed[word_of[word]].update(tags)

        def stands(token: str, tag: str) -> bool:
            return bool(tag) and tag in allowed.get(word_of[token], [tag])

        words = {word: tags for word, tags in self.words.items() if word_of[word] not in allowed}
        sentences = {
            sentence: tuple(tag if stands(token, tag) else "" for token, tag in zip(sentence, tags, strict=True))
            for sentence, tags in self.sentences.items()
        }
        for sentence, tags in later.sentences.items():
            earlier = sentences.get(sentence, tags)
            sentences[sentence] = tuple(new or old for new, old in zip(tags, earlier, strict=True))
        both = Labels(words | dict(later.words), {sentence: tags for sentence, tags in sentences.items() if any(tags)})
        if (count := len(both.tag_set())) > MOST_TAGS:
            raise InputError(
                f"the labels have {count:,} tags, and {MOST_TAGS:,} is the most; is that the tags' column?"
            )
        return both

    def _in_case_of(self, earlier: "Labels") -> "Labels":
        """Tags of words are typed, so they take the letter case in which they were first used."""
        of_tokens = [tag for labels in (earlier, self) for _, tag in labels.tokens()]
        first = {tag.lower(): tag for tag in reversed([*of_tokens, *earlier.tags(), *self.tags()])}
        exact = set(of_tokens)
        words = {
            word: tuple(dict.fromkeys(tag if tag in exact else first[tag.lower()] for tag in tags))
            for word, tags in self.words.items()
        }
        return Labels(words, self.sentences)

    def since(self, earlier: "Labels") -> "Labels":
        """The labels that are new or changed."""
        words = {word: tags for word, tags in self.words.items() if tags != earlier.words.get(word)}
        sentences = {}
        for sentence, tags in self.sentences.items():
            before = earlier.sentences.get(sentence, [""] * len(tags))
            if any(changed := tuple("" if new == old else new for new, old in zip(tags, before, strict=True))):
                sentences[sentence] = changed
        return Labels(words, sentences)
