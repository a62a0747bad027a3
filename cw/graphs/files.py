"""Reading a graph from a file of any of the formats."""

from pathlib import Path

from cw.files.columns import Choice
from cw.graphs.formats.base import GraphReading
from cw.graphs.formats.registry import format_of
from cw.graphs.vectors import Metric
from cw.whispers.edges import NamedGraph, Repeated


def read_graph(
    path: Path | str,
    *,
    format: str = "auto",
    encoding: str = "utf-8",
    header: bool | None = None,
    columns: Choice = None,
    delimiter: str | None = None,
    repeated: Repeated = "error",
    metric: Metric = "cosine",
) -> NamedGraph:
    r"""Read a graph from a file, which may be compressed.

    Parameters
    ----------
    path : path
        An edge list, a matrix, GraphML, GML, Pajek or vectors. `-` is standard input.
    format : str, default="auto"
        A name from the table of formats in docs/graphs.md. By default the file's name and start decide.
    encoding : str, default="utf-8"
        Of a file without a byte-order mark.
    header : bool, optional
        Whether the first row of a table names its columns.
    columns : str or list, optional
        The columns of the two nodes and perhaps the weight, by heading or by number from 1.
    delimiter : str, optional
        The character between a table's cells.
    repeated : {"error", "sum", "max"}, default="error"
        What to do with an edge that is listed with different weights.
    metric : {"cosine", "euclidean"}, default="cosine"
        By which vectors are joined to their nearest, as `ChineseWhispers` does by default.

    Returns
    -------
    NamedGraph
        The symmetric sparse matrix `graph`, and the name of each row in `nodes`.

    Examples
    --------
    >>> import cw, pathlib, tempfile
    >>> with tempfile.TemporaryDirectory() as folder:
    ...     file = pathlib.Path(folder, "friends.csv")
    ...     _ = file.write_text("id,person,friend\n1,Ann,Bob\n2,Bob,Cyd\n")
    ...     cw.read_graph(file).nodes
    ['Ann', 'Bob', 'Cyd']
    """
    reading = GraphReading(
        format=format,
        encoding=encoding,
        header=header,
        columns=columns,
        delimiter=delimiter,
        repeated=repeated,
        metric=metric,
    )
    return format_of(Path(path), reading).read(Path(path), reading)
