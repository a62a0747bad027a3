"""The decorator for hot loops.

numba's cache notices edits to a kernel's own file only, so a kernel calls no kernel of another module.
"""

import logging
from collections.abc import Callable
from contextlib import suppress
from typing import Any, TypeVar, cast

import numba
from numba.core import event

Function = TypeVar("Function", bound=Callable[..., Any])


def kernel(function: Function) -> Function:
    """Compile on first use and keep the result on disk. Kernels release the GIL, so threads share work."""
    compiled = numba.njit(nogil=True, error_model="numpy")(function)
    with suppress(RuntimeError):  # no folder is writable, as in some containers; then every process compiles
        compiled.enable_caching()
    return cast(Function, compiled)


class _FirstRunNotice(event.Listener):
    told = False

    def on_start(self, started: event.Event) -> None:
        if not self.told and str(started.data["dispatcher"].py_func.__module__).startswith("cw."):
            self.told = True
            logging.getLogger(__name__).info("Compiling for this machine; later runs start faster.")

    def on_end(self, ended: event.Event) -> None:
        pass


event.register("numba:compile", _FirstRunNotice())
