"""The induction methods and their settings."""

from dataclasses import fields
from itertools import product
from typing import Annotated, Any, ClassVar

from pydantic import Field, NonNegativeInt, PositiveInt, TypeAdapter, field_validator, model_validator

from cw.errors import InputError
from cw.settings import Settings
from cw.whispers.options import Options, Strategy

_WHISPERS_OPTIONS = {option.name: option.type for option in fields(Options) if option.name != "strategy"}


class Method(Settings):
    name: ClassVar[str]

    whispers: dict[str, Any] = {}
    """Options of Chinese Whispers. They are written beside the other keys, as in `update: stepwise`."""

    @model_validator(mode="before")
    @classmethod
    def _gather_options(cls, values: dict[str, Any]) -> dict[str, Any]:
        if not isinstance(values.get("whispers", {}), dict):
            return values
        options = values.get("whispers", {}) | {key: values[key] for key in _WHISPERS_OPTIONS if key in values}
        checked = TypeAdapter(Options).validate_python(options) if options else None
        rest = {key: value for key, value in values.items() if key not in options}
        return rest | {"whispers": {key: getattr(checked, key) for key in sorted(options)}}

    def flat(self) -> dict[str, Any]:
        return {"method": self.name} | self.model_dump(mode="json", exclude={"whispers"}) | self.whispers


class Paper(Method):
    name = "paper"

    features: PositiveInt = 200
    """f: how many of the commonest tokens describe a context."""
    targets: PositiveInt = 10_000
    """t: how many of the commonest tokens are clustered."""
    window: Annotated[int, Field(ge=1, le=10)] = 2
    """w: the positions on each side of a target."""
    threshold: Annotated[int | float, Field(ge=100)] = 500
    """s: an edge needs 100 / (1 - cosine) above this. 500, 1000 and 2000 mean cosines of 0.8, 0.9 and 0.95."""
    function_words: str | None = None
    """A word list. Only its words and punctuation can be features."""
    strategies: Annotated[list[Annotated[list[Strategy], Field(min_length=1)]], Field(min_length=1)] = [
        ["top", "top", "top"]
    ]
    """Sequences with a strategy for each level, or `all` for the 27 of `top`, `dist_log` and `dist_nolog`."""
    max_edges: PositiveInt = 100_000_000
    """A larger graph is refused. Clustering takes about 30 bytes an edge."""

    @field_validator("strategies", mode="before")
    @classmethod
    def _spell_out(cls, value: Any) -> Any:
        if value == "all":
            return list(product(["top", "dist_log", "dist_nolog"], repeat=3))
        return [value] if isinstance(value, list) and value and isinstance(value[0], str) else value


class Paradigm(Method):
    name = "paradigm"

    word_forms: bool = True
    """Whether spelling counts at all. `false` is the paper's purely distributional setting."""
    endings: bool = True
    """Whether a word's last letters help to choose its fine class."""
    stems: bool = True
    """Whether classes that share stems attract each other."""
    shapes: bool = True
    """Whether capitals, digits and punctuation count."""
    nodes: Annotated[int, Field(ge=100)] = 15_000
    """The most words in the graph that Chinese Whispers clusters. The others join its classes."""
    neighbours: PositiveInt = 8
    """The edges from each word of that graph."""
    singletons: NonNegativeInt = 150
    """How many of the commonest words start in fine classes of their own."""
    rounds: PositiveInt = 2
    """How often the graph is built. Each round describes contexts by the classes of the one before."""
    refinements: NonNegativeInt = 3
    """How often every word chooses its fine class again."""


class SharedNeighbours(Method):
    name = "shared_neighbours"

    skip: NonNegativeInt = 2000
    """The commonest words, which are left out of the graph of shared neighbours."""
    shared: PositiveInt = 4
    """How many significant neighbours two words must share on each side."""
    profile: PositiveInt = 200
    """The most neighbours in a word's profile, on each side."""


class Unsupos(SharedNeighbours):
    name = "unsupos"

    features: PositiveInt = 200
    """How many of the commonest words describe a context."""
    nodes: PositiveInt = 10_000
    """How many of the commonest words are compared by context vectors."""
    window: Annotated[int, Field(ge=1, le=10)] = 2
    """The positions on each side of a word."""


METHODS: dict[str, type[Method]] = {method.name: method for method in (Paradigm, Paper, Unsupos, SharedNeighbours)}


def method_named(name: str, settings: dict[str, Any]) -> Method:
    if name not in list(METHODS):
        raise InputError(f"`method` must be one of {', '.join(METHODS)}, not {name!r}")
    return METHODS[name].of(settings)
