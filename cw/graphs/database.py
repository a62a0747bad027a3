"""Graphs from, and results to, a database. The default tables are those of Biemann's Java program.

Statements are built by SQLAlchemy, which quotes names and binds values, so neither can become SQL.
"""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from cw.errors import InputError, require
from cw.graphs.original import Node, Row
from cw.numeric.parallel import spans
from cw.whispers.edges import NamedGraph, Repeated, from_edges

if TYPE_CHECKING:
    import sqlalchemy as sa
else:
    sa = require("sqlalchemy", "database")

#: A table's name, and then its columns'.
NODES = "words", "w_id", "word"
EDGES = "co_s", "w1_id", "w2_id", "sig"
RESULT = "clustering"


@contextmanager
def _transaction(address: str, must_exist: bool = False) -> Iterator["sa.Connection"]:
    """No message that leaves here holds the password."""
    try:
        url = sa.make_url(address)
    except (sa.exc.ArgumentError, ValueError):
        url = None
    if url is None or "@" in f"{url.host}{url.database if url.host else ''}":
        raise InputError(
            "the database URL should be like postgresql://user:password@host/name, with %40 for an @ in it"
        )
    shown = url.set(query={}).render_as_string(hide_password=True)
    sqlite = url.get_backend_name() == "sqlite"
    if sqlite and must_exist and not Path(url.database or "").is_file():
        raise InputError(f"{url.database}: no such file")
    try:
        with sa.create_engine(url, poolclass=sa.NullPool).begin() as connection:
            if sqlite:
                connection.exec_driver_sql("BEGIN")  # Python's driver would leave CREATE TABLE outside
            yield connection
    except (sa.exc.SQLAlchemyError, ImportError) as error:
        cause = str(getattr(error, "orig", error)).strip().partition("\n")[0]
        for secret in filter(None, [url.password, *url.normalized_query.get("password", ())]):
            cause = cause.replace(secret, "***")
        raise InputError(f"{shown}: {cause}") from None


def _select(connection: "sa.Connection", table: str, *columns: str) -> list[tuple[object, ...]]:
    """The columns' values."""
    if not sa.inspect(connection).has_table(table):
        raise InputError(f"the database has no table {table!r}")
    source = sa.table(table, *map(sa.column, columns))
    return list(zip(*connection.execute(sa.select(*(source.c[name] for name in columns))), strict=True)) or [()] * len(
        columns
    )


def read_database(
    url: str, nodes: Sequence[str] = NODES, edges: Sequence[str] = EDGES, repeated: Repeated = "error"
) -> NamedGraph:
    """`nodes` names a table with its id and label; `edges` one with two ids and perhaps a weight."""
    if len(nodes) != 3 or len(edges) not in (3, 4):
        raise InputError("name the nodes as table,id,label and the edges as table,id,id or table,id,id,weight")
    with _transaction(url, must_exist=True) as connection:
        ids, labels = _select(connection, *nodes)
        first, second, *weight = _select(connection, *edges)
    if None in ids or len(set(ids)) < len(ids):
        raise InputError(f"the ids in table {nodes[0]!r} must be distinct and not NULL")
    ordered = sorted(map(Node, ids, map(str, labels)))
    number = {node.id: i for i, node in enumerate(ordered)}

    def place(row: int) -> str:
        return f"table {edges[0]!r}, edge ({first[row]}, {second[row]})"

    ends = np.array([[number.get(name, -1) for name in column] for column in (first, second)], np.int32)
    if (faulty := np.flatnonzero((ends < 0).any(axis=0))).size:
        raise InputError(f"{place(int(faulty[0]))}: one of these ids is not in table {nodes[0]!r}")
    try:
        weights = np.array(weight[0], float) if weight else np.ones(len(first))
    except ValueError as error:
        raise InputError(f"table {edges[0]!r}: {error}") from None
    return from_edges(ends[0], ends[1], weights, ordered, place, repeated)


def write_database(url: str, rows: Sequence[Row], table: str = RESULT, replace: bool = False) -> None:
    """Replacing swaps the rows rather than the table: MariaDB cannot undo a DROP, and grants survive."""
    ids = sa.BigInteger if all(isinstance(row.node_id, int) for row in rows) else sa.Text
    types = ids, sa.Text, sa.Integer, sa.Integer, sa.Double, sa.Integer, sa.Double
    result = sa.Table(
        table, sa.MetaData(), *(sa.Column(name, kind) for name, kind in zip(Row._fields, types, strict=True))
    )
    with _transaction(url) as connection:
        if not sa.inspect(connection).has_table(table):
            result.create(connection)
        elif not replace:
            raise InputError(f"the table {table!r} exists; say --replace to replace it, or name another with --table")
        elif not {column["name"] for column in sa.inspect(connection).get_columns(table)} >= set(Row._fields):
            raise InputError(f"the table {table!r} does not hold a clustering; name another with --table")
        connection.execute(result.delete())
        for block in spans(len(rows), 10_000):
            connection.execute(result.insert(), [row._asdict() for row in rows[block]])
