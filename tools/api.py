"""Writes docs/api.md from the docstrings of the public names: `python -m tools.api`."""

import inspect
import re
import textwrap
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import cw

TARGET = Path(__file__).parents[1] / "docs/api.md"
_OPENING = """\
# Python reference

`make docs` generates this page from the docstrings, and the tests run its examples. In them, `model` has four classes,
and was induced from sentences such as "The dog sees the cat."
"""


def reference() -> str:
    names = sorted(cw.__all__, key=str.lower)
    index = ", ".join(f"[`{name}`](#cw{name.lower()})" for name in names)
    sections = (section for name in names for section in _sections(f"cw.{name}", getattr(cw, name)))
    return "\n".join([_OPENING, index + "\n", *sections])


def _sections(name: str, thing: Any) -> Iterator[str]:
    is_made_for_you = thing in (cw.Model, cw.InputError)
    yield _section(f"## {name}", "" if is_made_for_you else _call(name, thing), inspect.getdoc(thing) or "")
    for method, function in inspect.getmembers(thing, inspect.isfunction) if inspect.isclass(thing) else ():
        text = inspect.getdoc(function) or ""
        if function.__module__.startswith("cw.") and ">>>" in text:  # those without an example are internal
            yield _section(f"### {thing.__name__}.{method}", _call(method, function), text)


def _call(name: str, function: Any) -> str:
    """Without the types, which the docstring gives in words."""
    signature = inspect.signature(function)
    untyped = [p.replace(annotation=p.empty) for p in signature.parameters.values() if p.name != "self"]
    call = name + str(signature.replace(parameters=untyped, return_annotation=signature.empty))
    lines = textwrap.fill(call.replace("Ellipsis", "..."), 116, subsequent_indent="    ")
    return f"```text\n{lines}\n```\n\n"


def _section(heading: str, call: str, docstring: str) -> str:
    summary, *rest = re.split(r"\n\n(\w+)\n-+\n", docstring)
    parts = [summary]
    for title, body in zip(rest[::2], rest[1::2], strict=True):
        parts.append(f"```pycon\n{body}\n```" if title == "Examples" else f"**{title}**\n\n{_items(body)}")
    return f"{heading}\n\n{call}" + "\n\n".join(parts) + "\n"


def _items(body: str) -> str:
    """numpydoc's `name : type` lines, each with its indented description, as a list."""
    items = []
    for item in re.split(r"\n(?=\S)", body):
        first, _, description = item.partition("\n")
        name, _, kind = first.partition(" : ")
        label = f"`{name}`" + (f" ({kind})" if kind else "")
        items.append(f"- {label}: {' '.join(description.split())}".removesuffix(": "))
    return "\n".join(items)


if __name__ == "__main__":
    TARGET.write_text(reference(), encoding="utf-8")
