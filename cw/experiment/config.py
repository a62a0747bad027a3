"""The experiment file. Every default is here, and config/README.md is generated from it."""

import unicodedata
from collections.abc import Iterator
from itertools import product
from typing import Annotated, Any, Literal, Self

from pydantic import (
    Field,
    NonNegativeFloat,
    NonNegativeInt,
    PositiveFloat,
    PositiveInt,
    field_validator,
    model_validator,
)

from cw.corpus.reading import Reading
from cw.corpus.reading_settings import ReadingSettings
from cw.errors import InputError
from cw.evaluation.tagsets import Scoring
from cw.settings import OneOrMore, Settings, as_list

MAX_POINTS = 100_000
TARGETS = 25_000
#: The keys that make the corpora of one experiment comparable, so that none can have its own.
_COMMON_KEYS = "name", "corpora", "task", "seeds", "experiments", "rank_by"
Measure = Literal[
    "f_beta", "f2", "purity", "many_to_one", "one_to_one", "v_measure", "agreement", "likelihood", "spelling", "merit"
]


class Point(Settings):
    """The keys that every grid of word classes has, beside its method's."""

    share: Annotated[float, Field(gt=0, le=1)] = 1.0
    """How much of the corpus is used, from its start."""


class TreePoint(Point):
    """The keys of every method but `paper`."""

    classes: PositiveInt | None = None
    """Where the tree of classes is cut. By default the method chooses."""
    targets: PositiveInt = TARGETS
    """How many of the commonest words are scored."""


class TablePoint(Point):
    """The keys of a grid that scores another tool's classes."""

    table: str
    """A table of words and classes, or Brown clustering's `paths`. `{corpus}` stands for each name of `corpora`."""
    columns: str | None = None
    """Its columns of words and classes, by name or number, such as `2,1`. By default they are recognised."""
    delimiter: str | None = None
    """Between its cells. By default it is found."""
    method: str | None = None
    """What the results call the tool; by default the file's name."""
    targets: PositiveInt = TARGETS
    """How many of the corpus's commonest words are scored."""


class LanguagePoint(Settings):
    """The keys of `task: languages`, whose corpus has a file for each language and a sentence a line."""

    method: Literal["letters", "plain"] = "letters"
    """`plain` is the slides' method."""
    sentences: PositiveInt = 1000
    """How many sentences are drawn from each file."""


class SensePoint(Settings):
    """The keys of `task: senses`, which scores with pseudo-words. With `gold`, each part of speech is scored apart."""

    method: Literal["profiles", "plain"] = "profiles"
    """`plain` is Biemann's method."""
    band: PositiveInt = 1000
    """Words are drawn from those with at least this count, and less than three times it."""
    pairs: PositiveInt = 20
    """How many pseudo-words are made for each part of speech and seed."""


class Experiment(ReadingSettings):
    name: str
    """Results go to `results/<name>/`."""
    corpus: OneOrMore[str] | None = None
    """Files, folders, globs or a [known data set](../docs/experiments.md#known-data-sets). Give this or `corpora`."""
    corpora: dict[str, dict[str, Any]] = {}
    """Several corpora by name, each with its `corpus`, its `gold`, and any other key that differs for it."""
    gold: OneOrMore[str] | None = None
    """`morfeusz`, `lemminflect`, or lexicon and CoNLL-U files. Only scoring reads it."""
    labels: OneOrMore[str] | None = None
    """Files of [labels](../docs/teaching.md) that teach named tags to the winner. No run's classes depend on them."""
    task: Literal["classes", "languages", "senses"] = "classes"
    """What the experiment finds: word classes, the languages of a mixture, or word senses."""
    seeds: OneOrMore[NonNegativeInt] = [0]
    """Every configuration runs once with each."""
    experiments: OneOrMore[dict[str, Any]] = [{}]
    """A list of grids. In a grid, a list is an axis."""

    table_encoding: str = Reading.encoding
    """Of gold files and word lists without a byte-order mark."""
    gold_columns: str | None = None
    """A lexicon's columns of words and tags, by name or number, such as `form,pos`. By default they are recognised."""
    gold_delimiter: str | None = None
    """Between a lexicon's cells. By default it is found."""
    shards: PositiveInt = 1
    """How many jobs share the reading of the corpus. Results do not depend on it."""
    main_language: bool = False
    """Keep only the sentences of the corpus's main language."""

    beta: PositiveFloat = Scoring.beta
    """Of `f_beta`. Below 1 it favours precision."""
    tag_mapping: str | dict[str, OneOrMore[str]] = "ud"
    """`ud`, `nkjp` (gerunds and participles are verbs), or the tags of each part of speech."""
    weights: dict[str, NonNegativeFloat] = {}
    """The weight of each part of speech; by default the paper's. A sum above 1 is scaled down to 1."""
    rank_by: Measure | None = None
    """By default `v_measure` with a treebank, `f_beta` with other gold, and `merit` with none."""
    min_coverage: Annotated[float, Field(ge=0, le=1)] = 0.5
    """The share of its targets that the chosen clustering must cover."""

    @field_validator("name", mode="before")
    @classmethod
    def _check_name(cls, value: Any) -> str:
        return _folder_name("name", value)

    @field_validator("corpora", mode="before")
    @classmethod
    def _check_corpora(cls, corpora: Any) -> dict[str, dict[str, Any]]:
        if not isinstance(corpora, dict):
            raise InputError("`corpora` maps names to their keys, as in `polish: {corpus: texts/, gold: morfeusz}`")
        checked = {}
        for name, keys in corpora.items():
            if isinstance(name, bool):
                raise InputError(
                    "YAML reads no, yes, on and off as true or false; put that name of `corpora` in quotes"
                )
            own = keys if isinstance(keys, dict) else {"corpus": keys}
            if common := [key for key in _COMMON_KEYS if key in own]:
                raise InputError(f"`{common[0]}` is the same for all corpora; move it from {name} to the top level")
            checked[_folder_name("corpora", name)] = own
        return checked

    @model_validator(mode="after")
    def _has_text(self) -> Self:
        if self.corpus and self.corpora:
            raise InputError("give either `corpus` or `corpora`, not both")
        if not self.corpus and not self.corpora:
            raise InputError("the key `corpus` is missing")
        if self.corpora and self.task != "classes":
            raise InputError(f"`corpora` compares word classes; for `task: {self.task}` give one `corpus`")
        return self

    def on(self, name: str) -> Self:
        """The same experiment on one of its `corpora`."""
        return self.of(self.model_dump(exclude={"corpora"}) | self.corpora[name])

    @property
    def scoring(self) -> Scoring:
        return Scoring(self.beta, self.tag_mapping, self.weights)

    def grid_points(self) -> Iterator[dict[str, Any]]:
        """Every combination of every grid. Strategy sequences stay together, since they share work."""
        for grid in self.experiments:
            axes = {key: [value] if key == "strategies" else as_list(value) for key, value in grid.items()}
            if empty := [key for key, values in axes.items() if not values]:
                raise InputError(f"`{empty[0]}` is an empty list")
            for count, values in enumerate(product(*axes.values())):
                if count == MAX_POINTS:
                    raise InputError(f"a grid has more than {MAX_POINTS:,} points; shorten its lists")
                yield dict(zip(axes, values, strict=True))


def _folder_name(key: str, value: Any) -> str:
    name = unicodedata.normalize("NFC", str(value))
    if not name.strip(". ") or not all(unicodedata.category(sign)[0] in "LMN" or sign in " ._-+" for sign in name):
        raise InputError(f"`{key}` names a folder, so use letters, digits and hyphens, not {name!r}")
    return name
