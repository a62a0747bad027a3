"""Parts of speech from raw text, and Chinese Whispers for any graph."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from cw.errors import InputError

if TYPE_CHECKING:
    from cw.whispers.clustering import chinese_whispers as chinese_whispers

__version__ = "0.1.0"

# Imported on first use, so that `cw --help` does not wait for numba.
_HOMES = {
    "chinese_whispers": "cw.whispers.clustering",
}
__all__ = ["InputError", *_HOMES]  # noqa: PLE0604


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'cw' has no attribute {name!r}")
    return getattr(import_module(_HOMES[name]), name)
