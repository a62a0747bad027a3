"""One target under libFuzzer: `python -m fuzz.running TARGET FOLDER [libFuzzer's options]`."""

import gc
import logging
import sys
from contextlib import suppress
from pathlib import Path
from types import FunctionType

import atheris
from numba.core.dispatcher import Dispatcher

from cw.errors import InputError
from fuzz.targets import TARGETS


def instrument() -> None:
    """Let coverage of the package guide the search. numba could not compile an instrumented kernel."""
    found = gc.get_objects()
    kernels = {item.py_func for item in found if issubclass(type(item), Dispatcher)}
    for item in found:
        if type(item) is FunctionType and (item.__module__ or "").startswith("cw.") and item not in kernels:
            atheris.instrument_func(item)


def main() -> None:
    name, folder, *options = sys.argv[1:]
    target, inputs, scratch = TARGETS[name], Path(folder, "inputs"), Path(folder, "scratch")
    inputs.mkdir()
    scratch.mkdir()
    logging.disable()

    def attempt(data: bytes) -> None:
        with suppress(InputError):
            target.read(data, scratch)

    for number, seed in enumerate(target.seeds):
        attempt(seed)  # which also loads the modules that the target needs
        (inputs / str(number)).write_bytes(seed)
    instrument()
    atheris.Setup([name, str(inputs), *options], attempt)
    atheris.Fuzz()


main()
