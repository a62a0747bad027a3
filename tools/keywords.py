"""Writes cw/keywords.py from the classes that define the options: `python -m tools.keywords`."""

import re
import subprocess
import sys
from collections.abc import Iterator
from dataclasses import MISSING, fields
from pathlib import Path
from typing import Annotated, Any, get_args, get_origin, get_type_hints

from pydantic import BaseModel

from cw.corpus.reading import Reading
from cw.evaluation.tagsets import Scoring
from cw.methods.registry import METHODS
from cw.whispers.options import Options

TARGET = Path(__file__).parents[1] / "cw/keywords.py"
GROUPS = {
    "WhispersKeywords": [Options],
    "ReadingKeywords": [Reading],
    "ScoringKeywords": [Scoring],
    "InductionKeywords": [Reading, *METHODS.values(), Options],
}
#: `strategy` is a named parameter wherever it applies, and `whispers` only gathers other keys.
LEFT_OUT = {"strategy", "whispers"}
#: Where a validator takes shorter forms than the field's type.
WIDER = {"strategies": "str | Sequence[str] | Sequence[Sequence[str]]"}
_OPENING = """\
\"\"\"The options of the public functions, for type checkers, editors and `help`. `make docs` generates this file.

Each has its type and its default. `...` stands for a default that is long or depends on the method.
\"\"\"

from collections.abc import *
from typing import *
"""


def _options(definition: Any) -> Iterator[tuple[str, Any, Any]]:
    """The name, type and default of each field."""
    if issubclass(definition, BaseModel):
        yield from ((name, field.annotation, field.default) for name, field in definition.model_fields.items())
    else:
        types = get_type_hints(definition)
        yield from ((field.name, types[field.name], field.default) for field in fields(definition))


def _written(kind: Any) -> str:
    if get_origin(kind) is Annotated:
        return _written(get_args(kind)[0])
    return kind.__name__ if isinstance(kind, type) else re.sub(r"\b(typing|collections\.abc)\.", "", str(kind))


def _typed_dict(name: str, definitions: list[Any]) -> str:
    types, defaults = {}, {}
    for definition in definitions:
        for key, kind, default in _options(definition):
            shown = "..." if default is MISSING or len(repr(default)) > 30 else repr(default)
            types[key] = WIDER.get(key, _written(kind))
            defaults[key] = shown if defaults.get(key, shown) == shown else "..."
    lines = [f"    {key}: Annotated[{types[key]}, {defaults[key]}]\n" for key in types if key not in LEFT_OUT]
    return f"class {name}(TypedDict, total=False):\n{''.join(lines)}"


def keywords() -> str:
    classes = "\n".join(_typed_dict(name, definitions) for name, definitions in GROUPS.items())
    opening = _OPENING
    for offered in ["Mapping", "Sequence"], ["Annotated", "Any", "Literal", "Optional", "TypedDict", "Union"]:
        opening = opening.replace("*", ", ".join(name for name in offered if re.search(rf"\b{name}\b", classes)), 1)
    text = opening + classes
    for step in ["check", "--fix-only"], ["format"]:
        command = [sys.executable, "-m", "ruff", *step, "--quiet", "--stdin-filename", str(TARGET)]
        text = subprocess.check_output(command, input=text, encoding="utf-8")
    return text


if __name__ == "__main__":
    TARGET.write_text(keywords(), encoding="utf-8")
