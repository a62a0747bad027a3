"""The `cw` command. Each subcommand imports what it needs when it runs, which keeps `--help` quick."""

import atexit
import gc
import sys
from importlib import import_module
from io import TextIOWrapper
from pkgutil import iter_modules

import click

from cw import __version__
from cw.errors import explained


@click.group(context_settings={"help_option_names": ["-h", "--help"], "show_default": True})
@click.version_option(__version__, prog_name="cw-pos")
@click.pass_context
def main(context: click.Context) -> None:
    """Find parts of speech in raw text, and cluster graphs with Chinese Whispers."""
    if isinstance(sys.stdout, TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", newline="\n")
    atexit.register(gc.freeze)  # a last collection of numba's objects would take a quarter of a short run
    context.with_resource(explained(_option_names(main.commands[str(context.invoked_subcommand)])))


def _option_names(command: click.Command) -> dict[str, str]:
    """The command's option for each setting, such as --text-field for `text_field`."""
    options = [parameter for parameter in command.params if isinstance(parameter, click.Option)]
    return {str(option.name): "/".join([max(option.opts, key=len), *option.secondary_opts]) for option in options}


for found in iter_modules(__path__):
    for command in vars(import_module(f"{__name__}.{found.name}")).values():
        if isinstance(command, click.Command):
            main.add_command(command)
