"""The settings of the default method."""

from typing import Annotated

from pydantic import Field, NonNegativeInt, PositiveInt

from cw.methods.base import Method


class ParadigmSettings(Method):
    name = "paradigm"

    word_forms: bool = True
    """Whether spelling counts at all. `false` leaves only contexts, as in the paper."""
    endings: bool = True
    """Whether a word's last letters count."""
    beginnings: bool = True
    """Whether its first letters count."""
    stems: bool = True
    """Whether words that share a stem count as evidence for each other."""
    shapes: bool = True
    """Whether capitals, digits and punctuation count."""
    nodes: Annotated[int, Field(ge=100)] = 6000
    """The most words in the graph that Chinese Whispers clusters. The others join its classes."""
    neighbours: PositiveInt = 4
    """The edges from each word of that graph."""
    singletons: NonNegativeInt = 60
    """How many of the commonest words have fine classes of their own."""
    rounds: PositiveInt = 3
    """How often the graph is built. Each round describes contexts by the classes of the one before."""
    refinements: NonNegativeInt = 1
    """How often in a round every word moves to the class whose centre is nearest."""

    def uses(self, aspect: str) -> bool:
        """Whether an aspect of spelling, such as `endings`, counts."""
        return bool(self.word_forms and getattr(self, aspect))
