"""What a graph format is."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from cw.errors import InputError
from cw.files.columns import Choice
from cw.graphs.vectors import Metric
from cw.whispers.edges import NamedGraph, Repeated


@dataclass(frozen=True, kw_only=True)
class GraphReading:
    """What the user says about a file; see `cw.read_graph`."""

    format: str = "auto"
    encoding: str = "utf-8"
    header: bool | None = None
    columns: Choice = None
    delimiter: str | None = None
    repeated: Repeated = "error"
    metric: Metric = "cosine"


@dataclass(frozen=True, kw_only=True)
class GraphFormat:
    name: str
    #: For the table of formats in docs/graphs.md.
    description: str
    #: Whether a file that starts with this text is one. Bytes that are no text come as U+FFFD.
    recognises: Callable[[str], bool]
    #: A file with one of these is read in this format, whatever it starts with.
    suffixes: tuple[str, ...] = ()
    read: Callable[[Path, GraphReading], NamedGraph]


@contextmanager
def naming_file(path: Path, *faults: type[Exception]) -> Iterator[None]:
    """Put the file's name before our own errors, and before the `faults` by which a library refuses it."""
    caught: tuple[type[Exception], ...] = (InputError, *faults)
    try:
        yield
    except caught as error:
        raise InputError(f"{path}: {error}") from error
