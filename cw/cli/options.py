"""Options that several commands share."""

from collections.abc import Callable, Sequence
from dataclasses import Field, fields
from functools import reduce
from pathlib import Path
from typing import Any, TypeVar

import click

from cw.corpus.reading import CHOICES, SPLITTING, WORD_LISTS, Reading

Command = TypeVar("Command", bound=Callable[..., Any])

PATH = click.Path(path_type=Path, allow_dash=True)
FILE = click.Path(path_type=Path, dir_okay=False)
POSITIVE = click.IntRange(min=1)

seed = click.option("--seed", type=click.IntRange(min=0), default=0, help="The same seed gives the same result.")
encoding = click.option("--encoding", default=Reading.encoding, help="Of files without a byte-order mark.")
run_id = click.option("--run", metavar="ID", help="A run id from scores.tsv; by default the chosen one.")
more_gold = click.argument("more_gold", metavar="", nargs=-1)  # lets a shell's glob follow --gold


def together(*options: Callable[[Any], Any]) -> Callable[[Command], Command]:
    return lambda command: reduce(lambda decorated, option: option(decorated), reversed(options), command)


def _reading_option(setting: Field[Any]) -> Callable[[Any], Any]:
    """An option for a field of `Reading`. One that is left out reaches the command as None."""
    flag, meaning = setting.name.replace("_", "-"), setting.metadata["meaning"]
    if setting.type == bool | None:
        return click.option(f"--{flag}/--no-{flag}", default=None, help=meaning)
    kind: Any = (
        click.Choice(CHOICES[setting.name]) if setting.name in CHOICES else POSITIVE if setting.type is int else str
    )
    default = f"  [default: {setting.default}]" if setting.default else ""
    return click.option(
        f"--{flag}", type=kind, metavar="WORD,..." if setting.name in WORD_LISTS else None, help=meaning + default
    )


formats = together(*(_reading_option(setting) for setting in fields(Reading) if setting.name not in SPLITTING))
reading = together(*map(_reading_option, fields(Reading)))


def given(settings: dict[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in settings.items() if value is not None}


def parsed(assignments: Sequence[str]) -> dict[str, Any]:
    """KEY=VALUE pairs, with values as an experiment file writes them."""
    import yaml

    try:
        return {key: yaml.safe_load(value) for key, value in (text.split("=", 1) for text in assignments)}
    except (ValueError, yaml.YAMLError) as error:
        raise click.BadParameter("write it as KEY=VALUE", param_hint="--set") from error
