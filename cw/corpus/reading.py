"""How a corpus is read. Each setting is defined here once, for Python, the command line and experiment files."""
# ruff: noqa: RUF009  (`_setting` makes a field)

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, fields
from typing import TYPE_CHECKING, Any, Literal, Self, TypeVar, get_args

from cw.corpus import spelling
from cw.corpus.formats import FORMATS
from cw.errors import InputError

if TYPE_CHECKING:
    Format = str
else:
    Format = Literal[("auto", *FORMATS)]
Apostrophe = Literal["letter", "quote", "elision", "clitic"]
Value = TypeVar("Value")

CHOICES: dict[str, tuple[Any, ...]] = {
    "format": ("auto", *FORMATS),
    "apostrophe": get_args(Apostrophe),
    "capitals": (True, False),
    "dotless_i": (True, False),
    "rules": (1, 2),
}
WORD_LISTS = "whole_words", "abbreviations"


def _setting(default: Value, meaning: str) -> Value:
    return field(default=default, metadata={"meaning": meaning})


@dataclass(frozen=True, kw_only=True)
class Reading:
    # From files to text.
    format: Format = _setting("auto", "The corpus's format; `auto` tells by each file's name and start.")
    encoding: str = _setting("utf-8", "Of corpus files without a byte-order mark.")
    text_field: str = _setting("text", "The key of the text in JSON Lines.")
    tier: str | None = _setting(None, "The ELAN tier, Toolbox marker or TMX language to read.")
    max_expansion: int = _setting(500, "How many times its size a compressed file may unpack to, beyond 256 MB.")

    # From text to tokens. What is None is learnt from the corpus.
    token_pattern: str = _setting("", "A regular expression for one token of raw text, in place of the usual rules.")
    max_token_length: int = _setting(100_000, "The most bytes without a space.")
    apostrophe: Apostrophe | None = _setting(None, "What an apostrophe next to a letter is. Learnt by default.")
    whole_words: Sequence[str] | None = _setting(None, "Words that keep their apostrophe. Learnt by default.")
    abbreviations: Sequence[str] | None = _setting(None, "Words whose full stop ends no sentence. Learnt by default.")
    capitals: bool | None = _setting(None, "Whether sentences start with a capital. Learnt by default.")
    dotless_i: bool | None = _setting(None, "Whether I is the capital of ı, as in Turkish. Learnt by default.")
    rules: Literal[1, 2] = _setting(2, "Which rules split text. 1 is those of release 0.1, which learn nothing.")

    def __post_init__(self) -> None:
        for name, choices in CHOICES.items():
            if (value := getattr(self, name)) not in (*choices, getattr(Reading, name)):
                raise InputError(f"`{name}` must be one of {', '.join(map(str, choices))}, not {value!r}")
        for name in WORD_LISTS:
            if (words := getattr(self, name)) is not None:
                object.__setattr__(self, name, _word_tuple(words, name))

    @classmethod
    def stored(cls, settings: dict[str, Any]) -> Self:
        """The settings that a model or store recorded. Those of release 0.1 do not name their rules."""
        return cls(**settings) if "rules" in settings else cls(rules=1, **settings)

    def splitting(self) -> Self:
        """What decides how text is split, without what only concerned the corpus's files."""
        return type(self)(**{name: getattr(self, name) for name in SPLITTING})

    def spell(self, tokens: Iterable[str]) -> list[str]:
        """The word of each token."""
        return spelling.spell(tokens, dotless_i=bool(self.dotless_i), joiners=self.rules > 1)

    def spell_listed(self, entries: Iterable[str]) -> list[str]:
        """The words of a list or lexicon, which may write a comma as `,` or as `[comma]`."""
        return spelling.spell_listed(entries, dotless_i=bool(self.dotless_i), joiners=self.rules > 1)


_NAMES = [setting.name for setting in fields(Reading)]
#: The settings for the way from text to tokens.
SPLITTING = _NAMES[_NAMES.index("token_pattern") :]


def _word_tuple(words: Iterable[str], name: str) -> tuple[str, ...]:
    listed = tuple(words.replace(",", " ").split() if isinstance(words, str) else words)
    if not all(isinstance(word, str) and word.split() == [word] for word in listed):
        raise InputError(f"`{name}` must be a list of single words")
    return listed
