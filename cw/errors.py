"""Mistakes that the user can mend, and how they reach a terminal."""

import logging
import re
import sys
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from importlib import import_module
from types import ModuleType


class InputError(ValueError):
    """Bad input. The message names the file, line or key, and the remedy."""


class NothingClustered(InputError):
    """A method found no classes. In a grid that is a result, not a failure."""


def require(module: str, extra: str) -> ModuleType:
    """Import an optional dependency, or say which extra brings it."""
    try:
        return import_module(module)
    except ImportError as error:
        raise InputError(
            f"this needs the package {module}: install cw-pos with its `{extra}` extra, "
            f"such as pip install '.[{extra}]' in a checkout"
        ) from error


class _Wording(logging.Formatter):
    def __init__(self, spellings: Mapping[str, str]) -> None:
        super().__init__()
        self.spellings = spellings

    def respell(self, message: str) -> str:
        return re.sub(r"`(\w+)`", lambda name: self.spellings.get(name[1], name[0]), message)

    def format(self, record: logging.LogRecord) -> str:
        return self.respell(super().format(record))


@contextmanager
def explained(spellings: Mapping[str, str] | None = None) -> Iterator[None]:
    """Log to standard error, and end the process with a short message on a user's mistake.

    Messages name a setting in backticks, as Python and experiment files spell it. `spellings` has the
    present interface's own names, such as --text-field for `text_field`.
    """
    wording = _Wording(spellings or {})
    log, handler = logging.getLogger("cw"), logging.StreamHandler()
    handler.setFormatter(wording)
    log.setLevel(logging.INFO)
    log.addHandler(handler)
    try:
        yield
    except BrokenPipeError:
        raise  # click ends these quietly
    except KeyboardInterrupt:
        sys.exit(130)  # as a shell reports Ctrl-C
    except InputError as error:
        sys.exit(f"error: {wording.respell(str(error))}")
    except OSError as error:
        sys.exit(f"error: {error.filename}: {error.strerror}" if error.filename else f"error: {error}")
    except MemoryError:
        sys.exit("error: out of memory; use a smaller input, or settings that make a smaller graph")
    finally:
        log.removeHandler(handler)
