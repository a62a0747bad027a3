"""Parts of speech from raw text, and Chinese Whispers for any graph."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from cw.errors import InputError as InputError

if TYPE_CHECKING:
    from cw.applications.languages import separate_languages as separate_languages
    from cw.applications.senses import find_senses as find_senses
    from cw.experiment.evaluate import evaluate as evaluate
    from cw.experiment.results import Results as Results
    from cw.experiment.results import load as load
    from cw.graphs.estimator import ChineseWhispers as ChineseWhispers
    from cw.graphs.files import read_graph as read_graph
    from cw.model.induction import induce as induce
    from cw.model.model import Model as Model
    from cw.whispers.clustering import chinese_whispers as chinese_whispers
    from cw.whispers.hierarchy import hyperclusters as hyperclusters

__version__ = "0.1.0"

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
__all__ = ["InputError", *_HOMES]


def __dir__() -> list[str]:
    return __all__


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'cw' has no attribute {name!r}")
    globals()[name] = found = getattr(import_module(_HOMES[name]), name)
    return found
