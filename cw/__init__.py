"""Parts of speech from raw text, and Chinese Whispers for any graph."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from cw.errors import InputError

if TYPE_CHECKING:
    from cw.applications.languages import separate_languages
    from cw.applications.senses import find_senses
    from cw.experiment.evaluate import evaluate
    from cw.experiment.results import Results, load
    from cw.graphs.estimator import ChineseWhispers
    from cw.graphs.files import read_graph
    from cw.model.induction import induce
    from cw.model.model import Model
    from cw.whispers.clustering import chinese_whispers
    from cw.whispers.hierarchy import hyperclusters

__version__ = "0.2.0"

# Imported on first use, so that `cw --help` does not wait for numba.
_HOMES = {
    "separate_languages": "cw.applications.languages",
    "find_senses": "cw.applications.senses",
    "evaluate": "cw.experiment.evaluate",
    "read_graph": "cw.graphs.files",
    "induce": "cw.model.induction",
    "Model": "cw.model.model",
    "load": "cw.experiment.results",
    "Results": "cw.experiment.results",
    "chinese_whispers": "cw.whispers.clustering",
    "ChineseWhispers": "cw.graphs.estimator",
    "hyperclusters": "cw.whispers.hierarchy",
}
__all__ = [
    "ChineseWhispers",
    "InputError",
    "Model",
    "Results",
    "chinese_whispers",
    "evaluate",
    "find_senses",
    "hyperclusters",
    "induce",
    "load",
    "read_graph",
    "separate_languages",
]


def __dir__() -> list[str]:
    return __all__


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'cw' has no attribute {name!r}")
    globals()[name] = found = getattr(import_module(_HOMES[name]), name)
    return found
