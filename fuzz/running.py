"""One target under libFuzzer: `python -m fuzz.running TARGET FOLDER [libFuzzer's options]`."""

import gc
import logging
import sys
from contextlib import suppress
from pathlib import Path
from types import FunctionType

import atheris
from numba.core.dispatcher import Dispatcher

import cw
from cw.errors import InputError
from fuzz.targets import TARGETS


def instrument(files: set[str]) -> None:
    """Let coverage of these files guide the search. numba could not compile an instrumented kernel."""
    found = gc.get_objects()
    kernels = {item.py_func for item in found if issubclass(type(item), Dispatcher)}
    for item in found:
        if type(item) is FunctionType and item.__code__.co_filename in files and item not in kernels:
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

    used: set[str] = set()  # instrumenting is slow, so it is only for the files that the seeds reach
    for number, seed in enumerate(target.seeds):
        attempt(seed)  # loads modules, and compiles kernels
        sys.setprofile(lambda frame, *_: used.add(frame.f_code.co_filename))
        attempt(seed)
        sys.setprofile(None)
        (inputs / str(number)).write_bytes(seed)
    instrument({file for file in used if Path(file).is_relative_to(Path(cw.__file__).parent)})
    atheris.Setup([name, str(inputs), *options], attempt)
    atheris.Fuzz()


main()
