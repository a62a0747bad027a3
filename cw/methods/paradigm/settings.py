"""The settings of the default method."""

from typing import Annotated

from pydantic import Field, NonNegativeInt, PositiveInt

from cw.methods.base import Method


class ParadigmSettings(Method):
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
