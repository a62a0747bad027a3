import os
import socket
import sqlite3
from contextlib import closing

import pytest
import sqlalchemy as sa

import cw
from cw.graphs.database import write_database
from cw.graphs.java import Row

HOSTILE = "x\"; DROP TABLE words; --'"


@pytest.fixture(params=["sqlite", "CW_TEST_POSTGRESQL", "CW_TEST_MARIADB"])
def url(request, tmp_path):
    """A database with the original's two tables. Each variable holds the URL of a server's scratch database."""
    address = f"sqlite:///{tmp_path}/graph.db" if request.param == "sqlite" else os.environ.get(request.param)
    if not address:
        pytest.skip(f"needs {request.param}")
    tables = sa.MetaData()
    words = sa.Table("words", tables, sa.Column("w_id", sa.Integer), sa.Column("word", sa.Text))
    edges = sa.Table("co_s", tables, *(sa.Column(name, sa.Integer) for name in ("w1_id", "w2_id", "sig")))
    engine = sa.create_engine(address, poolclass=sa.NullPool)
    with engine.begin() as connection:
        tables.create_all(connection)
        connection.execute(words.insert().values([(10, "żółw"), (20, HOSTILE), (30, "alone")]))
        connection.execute(edges.insert().values([(10, 20, 4), (20, 10, 4)]))
    yield address
    for name in "words", "co_s", "clustering", HOSTILE:
        sa.Table(name, sa.MetaData()).drop(engine, checkfirst=True)


def rows(url, table):
    with sa.create_engine(url, poolclass=sa.NullPool).connect() as connection:
        return sorted(map(tuple, connection.execute(sa.Table(table, sa.MetaData(), autoload_with=connection).select())))


@pytest.mark.parametrize("table", ["clustering", HOSTILE])
def test_names_and_labels_stay_data(command, url, table):
    command("cluster", url, "-o", url, "--table", table)
    assert rows(url, table) == [(10, "żółw", 1, 1, 100, 0, 0), (20, HOSTILE, 1, 1, 100, 0, 0)]
    assert len(rows(url, "words")) == 3


def test_a_table_is_replaced_only_on_request_and_in_one_transaction(command, url):
    command("cluster", url, "-o", url)
    before = rows(url, "clustering")
    assert "--replace" in command("cluster", url, "-o", url, fails=True)
    with pytest.raises(cw.InputError):
        write_database(url, [Row(1, "a", 1, 1, 1, 0, 0)] * 10_000 + [Row(2, "b", object(), 1, 1, 0, 0)], replace=True)
    assert rows(url, "clustering") == before
    assert "does not hold" in command("cluster", url, "-o", url, "--table", "words", "--replace", fails=True)
    command("cluster", "-", "-o", url, "--replace", stdin="p q\n")
    assert [row[1] for row in rows(url, "clustering")] == ["p", "q"]


def test_missing_tables_and_columns_are_named(command, url):
    assert "no table 'links'" in command("cluster", url, "--edges-table", "links,a,b", fails=True)
    assert "nothing" in command("cluster", url, "--edges-table", "co_s,w1_id,w2_id,nothing", fails=True)


@pytest.mark.parametrize(
    "address",
    [
        "postgresql+psycopg://me:s3cret@{}/db",
        "postgresql+psycopg://{}/db?password=s3cret",
        "postgresql://me:a@s3cret@{}/db",
        "nothing://me:s3cret@{}",
    ],
)
def test_a_password_is_never_shown(command, address):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        message = command("cluster", address.format(f"127.0.0.1:{closed.getsockname()[1]}"), fails=True)
    assert "error" in message
    assert "s3cret" not in message


def test_a_failed_first_write_leaves_nothing_in_the_way(command, url):
    with pytest.raises(cw.InputError):
        write_database(url, [Row(1, "a", 1, 1, 1, 0, 0)] * 10_000 + [Row(2, "b", 1, 1, 1, 0, object())])
    assert not sa.inspect(sa.create_engine(url, poolclass=sa.NullPool)).has_table("clustering")
    write_database(url, [])  # as a killed run leaves it
    command("cluster", url, "-o", url)
    assert len(rows(url, "clustering")) == 2


def test_binary_labels_are_text_and_the_database_is_no_output(command, tmp_path):
    with closing(sqlite3.connect(tmp_path / "g.db")) as database:
        database.executescript(
            "create table words(w_id, word); create table co_s(w1_id, w2_id, sig); insert into co_s values (1, 2, 1);"
            "insert into words values (1, cast('jeż' as blob)), (2, 'lis');"
        )
    assert "is an input" in command("cluster", f"sqlite:///{tmp_path}/g.db", "-o", tmp_path / "g.db", fails=True)
    assert command("cluster", f"sqlite:///{tmp_path}/g.db") == "node\tclass\njeż\t0\nlis\t0\n"
