"""Options that several commands share."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, TypeVar, get_args

import click

from cw.corpus.reading import Format, Reading

Command = TypeVar("Command", bound=Callable[..., Any])

PATH = click.Path(path_type=Path, allow_dash=True)
POSITIVE = click.IntRange(min=1)

seed = click.option("--seed", type=click.IntRange(min=0), default=0, help="The same seed gives the same result.")
encoding = click.option("--encoding", default=Reading.encoding, help="Of files without a byte-order mark.")
run_id = click.option("--run", metavar="ID", help="A run id from scores.tsv; by default the chosen one.")


def reading(command: Command) -> Command:
    """The fields of `Reading`. Those left out reach the command as None."""
    for option in (
        click.option(
            "--max-expansion", type=POSITIVE, help=f"Limit on unpacking, as a ratio ({Reading.max_expansion})."
        ),
        click.option("--max-token-length", type=POSITIVE, help=f"Limit in bytes ({Reading.max_token_length})."),
        click.option("--text-field", help=f"The key of the text in JSON Lines ({Reading.text_field})."),
        click.option("--token-pattern", help="A regular expression for one token."),
        click.option("--format", type=click.Choice(get_args(Format)), default=Reading.format),
        encoding,
    ):
        command = option(command)
    return command


def given(settings: dict[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in settings.items() if value is not None}


def parsed(assignments: Sequence[str]) -> dict[str, Any]:
    """KEY=VALUE pairs, with values as an experiment file writes them."""
    import yaml

    try:
        return {key: yaml.safe_load(value) for key, value in (text.split("=", 1) for text in assignments)}
    except (ValueError, yaml.YAMLError) as error:
        raise click.BadParameter("write it as KEY=VALUE", param_hint="--set") from error
