"""The base of all validated settings, and their error messages."""

from difflib import get_close_matches
from typing import Annotated, Any, Self, TypeVar

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, ValidationError

from cw.errors import InputError

Item = TypeVar("Item")


def as_list(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [value]


OneOrMore = Annotated[list[Item], BeforeValidator(as_list), Field(min_length=1)]


class Settings(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, use_attribute_docstrings=True, defer_build=True)

    @classmethod
    def of(cls, values: dict[str, Any]) -> Self:
        """Validate, with a line for each mistake."""
        try:
            return cls.model_validate(values)
        except ValidationError as error:
            problems = {mistake["loc"][:1]: cls._explain(mistake) for mistake in error.errors()}
            raise InputError("\n".join(problems.values())) from None

    @classmethod
    def _explain(cls, mistake: Any) -> str:
        key = str(mistake["loc"][0]) if mistake["loc"] else ""
        if mistake["type"] == "extra_forbidden":
            near = get_close_matches(key, cls.model_fields, 1)
            hint = f"did you mean `{near[0]}`?" if near else f"the keys are {', '.join(cls.model_fields)}"
            return f"unknown key `{key}`; {hint}"
        if mistake["type"] == "missing":
            return f"the key `{key}` is missing"
        if mistake["type"] == "value_error":
            return str(mistake["ctx"]["error"])
        return f"`{key}`: {mistake['msg'].lower()}, not {mistake['input']!r}"
