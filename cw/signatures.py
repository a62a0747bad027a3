"""Signatures that list every option, for `help` and notebooks."""

from collections.abc import Callable
from inspect import Parameter, signature
from typing import Any, TypeVar, get_args

Function = TypeVar("Function", bound=Callable[..., Any])


def listing_keywords(function: Function) -> Function:
    """Show a function's `**options: Unpack[SomeKeywords]` as the keywords of `cw.keywords` that it stands for."""
    written = signature(function)
    *named, rest = written.parameters.values()
    (keywords,) = get_args(rest.annotation)
    for name, annotated in keywords.__annotations__.items():
        kind, default = get_args(annotated)
        named.append(Parameter(name, Parameter.KEYWORD_ONLY, default=default, annotation=kind))
    function.__signature__ = written.replace(parameters=named)  # type: ignore[attr-defined]
    return function
