"""Options that several commands share."""

from collections.abc import Callable, Sequence
from functools import reduce
from pathlib import Path
from typing import Any, TypeVar, get_args

import click

from cw.corpus.reading import Format, Reading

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


# The fields of `Reading`. Those left out reach the command as None.
formats = together(
    encoding,
    click.option("--format", type=click.Choice(get_args(Format)), default=Reading.format),
    click.option("--text-field", help=f"The key of the text in JSON Lines ({Reading.text_field})."),
    click.option("--max-expansion", type=POSITIVE, help=f"Limit on unpacking, as a ratio ({Reading.max_expansion})."),
)
reading = together(
    formats,
    click.option("--token-pattern", help="A regular expression for one token."),
    click.option("--max-token-length", type=POSITIVE, help=f"Limit in bytes ({Reading.max_token_length})."),
)


def given(settings: dict[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in settings.items() if value is not None}


def parsed(assignments: Sequence[str]) -> dict[str, Any]:
    """KEY=VALUE pairs, with values as an experiment file writes them."""
    import yaml

    try:
        return {key: yaml.safe_load(value) for key, value in (text.split("=", 1) for text in assignments)}
    except (ValueError, yaml.YAMLError) as error:
        raise click.BadParameter("write it as KEY=VALUE", param_hint="--set") from error
