"""The methods by name. The command line, the workflow and the reference all follow this list."""

from typing import Any

from cw.errors import InputError
from cw.methods.base import Method
from cw.methods.paper import Paper
from cw.methods.paradigm.method import Paradigm
from cw.methods.shared_neighbours import SharedNeighbours
from cw.methods.unsupos import Unsupos

METHODS: dict[str, type[Method]] = {method.name: method for method in (Paradigm, Paper, Unsupos, SharedNeighbours)}


def method_named(name: str, settings: dict[str, Any]) -> Method:
    if name not in list(METHODS):
        raise InputError(f"`method` must be one of {', '.join(METHODS)}, not {name!r}")
    return METHODS[name].of(settings)
