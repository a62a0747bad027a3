"""Graphs from, and results to, a database. The default tables are those of Biemann's Java program.

Statements are built by SQLAlchemy, which quotes names and binds values, so neither can become SQL.
"""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from cw.errors import InputError, require
from cw.files.decoding import decode
from cw.graphs.formats.base import GraphReading
from cw.graphs.java import Node, Row
from cw.numeric.parallel import spans
from cw.whispers.edges import NamedGraph, from_edges

if TYPE_CHECKING:
    import sqlalchemy as sa
else:
    sa = require("sqlalchemy", "database")

RESULT = "clustering"


def database_files(address: str) -> list[Path]:
    """The file that an SQLite URL names."""
    url = _parsed(address)
    return [Path(url.database or "")] if url.get_backend_name() == "sqlite" else []


def _parsed(address: str) -> "sa.URL":
    try:
        url = sa.make_url(address)
    except (sa.exc.ArgumentError, ValueError):
        url = None
    if url is None or "@" in f"{url.host}{url.database if url.host else ''}":
        raise InputError(
            "the database URL should be like postgresql://user:password@host/name, with %40 for an @ in it"
        )
    return url


@contextmanager
def _transaction(address: str, must_exist: bool = False) -> Iterator["sa.Connection"]:
    """No message that leaves here holds the password."""
    url = _parsed(address)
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
    rows = connection.execute(sa.select(*(source.c[name] for name in columns))).all()
    return list(zip(*rows, strict=True)) if rows else [()] * len(columns)


def _as_text(label: object, encoding: str, table: str) -> str:
    """Old corpora keep their words in binary columns."""
    if isinstance(label, bytes | memoryview):
        return "".join(decode([bytes(label)], f"a label in table {table!r}", encoding))
    return "" if label is None else str(label)


def read_database(url: str, nodes: Sequence[str], edges: Sequence[str], reading: GraphReading) -> NamedGraph:
    """`nodes` names a table with its id and label; `edges` one with two ids and perhaps a weight."""
    if len(nodes) != 3 or len(edges) not in (3, 4):
        raise InputError("name the nodes as table,id,label and the edges as table,id,id or table,id,id,weight")
    with _transaction(url, must_exist=True) as connection:
        ids, labels = _select(connection, *nodes)
        first, second, *weight = _select(connection, *edges)
    if None in ids or len(set(ids)) < len(ids):
        raise InputError(f"the ids in table {nodes[0]!r} must be distinct and not NULL")
    if len({isinstance(name, str) for name in ids}) > 1:
        raise InputError(f"the ids in table {nodes[0]!r} must be all numbers or all text")
    ordered = sorted(map(Node, ids, (_as_text(label, reading.encoding, nodes[0]) for label in labels)))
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
    return from_edges(ends[0], ends[1], weights, ordered, place, reading.repeated)


def write_database(url: str, rows: Sequence[Row], table: str = RESULT, replace: bool = False) -> None:
    """Replacing swaps the rows rather than the table: MariaDB cannot undo a DROP, and grants survive."""
    ids = sa.BigInteger if all(isinstance(row.node_id, int) for row in rows) else sa.Text
    types = ids, sa.Text, sa.Integer, sa.Integer, sa.Double, sa.Integer, sa.Double
    columns = (sa.Column(name, kind) for name, kind in zip(Row._fields, types, strict=True))
    result = sa.Table(table, sa.MetaData(), *columns, mysql_charset="utf8mb4", mariadb_charset="utf8mb4")
    with _transaction(url) as connection:
        if is_new := not sa.inspect(connection).has_table(table):
            result.create(connection)
        else:
            _check_replaceable(connection, result, replace)
        try:
            connection.execute(result.delete())
            for block in spans(len(rows), 10_000):
                connection.execute(result.insert(), [row._asdict() for row in rows[block]])
        except BaseException:
            if is_new and connection.dialect.name in ("mysql", "mariadb"):  # they commit CREATE TABLE at once
                with suppress(InputError), _transaction(url) as another:
                    connection.invalidate()
                    result.drop(another)
            raise


def _check_replaceable(connection: "sa.Connection", table: "sa.Table", replace: bool) -> None:
    """An empty table has nothing to lose, and may be what a killed run left."""
    present = {column["name"] for column in sa.inspect(connection).get_columns(table.name)}
    if not present >= set(Row._fields):
        raise InputError(f"the table {table.name!r} does not hold a clustering; name another with `table`")
    if not replace and connection.execute(table.select().limit(1)).first():
        raise InputError(f"the table {table.name!r} exists; say `replace` to replace it, or name another with `table`")
