"""Mistakes that the user can mend, and how they reach a terminal."""

import logging
import sys
from collections.abc import Iterator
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


@contextmanager
def explained() -> Iterator[None]:
    """Log to standard error, and end the process with a short message on a user's mistake."""
    log, handler = logging.getLogger("cw"), logging.StreamHandler()
    log.setLevel(logging.INFO)
    log.addHandler(handler)
    try:
        yield
    except BrokenPipeError:
        raise  # click ends these quietly
    except KeyboardInterrupt:
        sys.exit(130)  # as a shell reports Ctrl-C
    except InputError as error:
        sys.exit(f"error: {error}")
    except OSError as error:
        sys.exit(f"error: {error.filename}: {error.strerror}" if error.filename else f"error: {error}")
    except MemoryError:
        sys.exit("error: out of memory; use fewer targets, a higher threshold or a smaller input")
    finally:
        log.removeHandler(handler)
