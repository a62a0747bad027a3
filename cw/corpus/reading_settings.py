"""The settings of reading as keys of an experiment file. It is apart from `Reading` since pydantic is slow to load."""

from dataclasses import fields
from typing import TYPE_CHECKING, Any, get_type_hints

from pydantic import Field, PositiveInt, create_model

from cw.corpus.reading import Reading
from cw.settings import Settings


def _keys() -> dict[str, Any]:
    types = get_type_hints(Reading) | dict.fromkeys(["max_expansion", "max_token_length"], PositiveInt)
    return {
        setting.name: (types[setting.name], Field(setting.default, description=setting.metadata["meaning"]))
        for setting in fields(Reading)
    }


if TYPE_CHECKING:
    _Keys = Settings
else:
    _Keys = create_model("_Keys", __base__=Settings, **_keys())


class ReadingSettings(_Keys):
    @property
    def reading(self) -> Reading:
        return Reading(**{setting.name: getattr(self, setting.name) for setting in fields(Reading)})
