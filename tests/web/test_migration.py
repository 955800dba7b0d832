"""Opening databases: new ones, those of older releases, and those that are not ours."""

import contextlib
import json
import os
import shutil
import sqlite3
import subprocess
import sys
import traceback
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
import sqlalchemy as sa

from boardkit import SetupError
from boardkit.web._storage import queries, schema
from boardkit.web._storage import schema as upgrading
from boardkit.web._storage.opening import open_database

FROZEN = Path(__file__).with_name("frozen")


def sql(file, statement):
    with contextlib.closing(sqlite3.connect(file, timeout=60)) as db, db:
        return db.execute(statement).fetchall()


@contextlib.contextmanager
def opened(database):
    with contextlib.closing(open_database(database)) as found:
        yield found


@pytest.fixture
def released(tmp_path):
    file = Path(shutil.copy(FROZEN / "version-1.db", tmp_path / "tables.db"))
    sql(file, "PRAGMA journal_mode = WAL")  # as a server leaves it
    return file


@pytest.mark.parametrize("sample", ["version-1.db", "version-1-undone-ring.db"])
def test_a_released_file_migrates_whole_and_runs_no_rules(tmp_path, sample, monkeypatch):
    file = shutil.copy(FROZEN / sample, tmp_path)
    tables = sql(file, "SELECT id, opening, pace, created, closed FROM tables")
    seats, moves = sql(file, "SELECT * FROM seats"), sql(file, "SELECT * FROM moves")
    monkeypatch.setattr("boardkit._match.log.Log.__init__", None)
    with opened(file) as database:
        for id, opening, pace, created, closed in tables:
            stored = database.read(queries.table, database, id, 0)
            own = [row for row in moves if row[0] == id]
            undos = sum(row[3] is None for row in own)
            assert (stored.opening, stored.pace, stored.created) == (opening, pace, created)
            assert stored.seats == [(*row[2:], None, None) for row in seats if row[0] == id]
            assert stored.old_moves == [row[1:4] for row in own]
            assert stored.game == json.loads(opening)["game"]
            assert stored.used == (own[-1][4] if own else created)
            assert (stored.status.closed, stored.status.moves) == (closed, len(own) - 2 * undos)
            assert stored.status.busy == (not closed and any(seat.bot for seat in stored.seats))
    assert sql(file, "SELECT * FROM old_moves") == moves
    assert sql(file, "PRAGMA foreign_key_check") == []
    # Version 1's code refuses a higher number as newer, before it touches anything.
    assert sql(file, "PRAGMA user_version") == [(4,)]
    assert sql(file, "PRAGMA application_id") == [(int.from_bytes(b"bkit"),)]


def test_a_migrated_file_has_the_schema_of_a_new_one(released, tmp_path):
    def describe(file):
        open_database(file).close()
        each_table = "FROM sqlite_master AS t, pragma_{}(t.name) AS p WHERE t.type = 'table'"
        return [
            sorted(sql(file, f"SELECT t.name, {what} {each_table.format(pragma)}"))
            for pragma, what in [
                ("table_info", 'p.cid, p.name, p.type, p."notnull", p.pk'),
                ("foreign_key_list", 'p."from", p."table", p.on_delete'),
                ("index_list", "p.name"),
            ]
        ] + sql(file, "SELECT * FROM boardkit_version")

    assert describe(released) == describe(tmp_path / "new.db")


def test_a_damaged_table_does_not_stop_the_migration(released):
    sql(released, "UPDATE tables SET opening = '[oops' WHERE closed")
    with opened(released) as database:
        games = [summary.game for summary in database.read(queries.all_summaries)]
    assert sorted(games) == ["?", "farm", "zoo", "zoo"]


@pytest.mark.slow
def test_a_migration_that_fails_at_any_statement_leaves_the_file_as_it_was(released):
    before, failures = released.read_bytes(), 0

    def fail_in_turn(cursor, statement, *more):
        nonlocal left
        if statement.split()[0] not in ("SELECT", "PRAGMA"):
            left -= 1
            if left < 0:
                raise sqlite3.OperationalError("database or disk is full")

    sa.event.listen(sa.Engine, "do_execute", fail_in_turn)
    try:
        while True:
            left = failures
            try:
                open_database(released).close()
            except SetupError as error:
                assert "disk is full. It is left as it was" in str(error)  # noqa: PT017
            else:
                break
            failures += 1
            assert released.read_bytes() == before
            assert os.listdir(released.parent) == [released.name]
    finally:
        sa.event.remove(sa.Engine, "do_execute", fail_in_turn)
    assert failures > 15
    assert sql(released, "PRAGMA user_version") == [(4,)]


KILLED = """
import os, sys, sqlalchemy as sa
from boardkit.web._storage import Store

@sa.event.listens_for(sa.Engine, "before_cursor_execute")
def die_at_the_end(connection, cursor, statement, *more):
    if statement == "BEGIN IMMEDIATE":
        cursor.execute("PRAGMA cache_size = 1")  # so that half-done work reaches the disk
    if statement == "COMMIT":
        os._exit(9)

Store(sys.argv[1])
"""


@pytest.mark.slow
def test_a_migration_that_is_killed_leaves_the_file_as_it_was(released):
    before = released.read_bytes()
    assert subprocess.run([sys.executable, "-c", KILLED, released]).returncode == 9
    assert Path(f"{released}-wal").stat().st_size > 0
    assert sql(released, "PRAGMA user_version") == [(1,)]
    assert released.read_bytes() == before


@pytest.mark.slow
@pytest.mark.parametrize("kind", ["released file", "new file", "new PostgreSQL"])
def test_of_several_that_start_at_once_one_sets_the_database_up(
    kind, tmp_path, request, monkeypatch
):
    target = {"released file": "released", "new PostgreSQL": "postgres_url"}.get(kind)
    target = request.getfixturevalue(target) if target else tmp_path / "new.db"
    work = []
    for owner, name in [(upgrading, "_migrate"), (schema.metadata, "create_all")]:
        do = getattr(owner, name)
        monkeypatch.setattr(owner, name, lambda *a, do=do, **k: work.append(do(*a, **k)))
    with ThreadPoolExecutor(6) as threads:
        databases = list(threads.map(open_database, [target] * 6))
    assert len(work) == 1
    for database in databases:
        assert len(database.read(queries.all_summaries)) == (4 if kind == "released file" else 0)
        database.close()


@pytest.mark.parametrize(
    ("statement", "cause"),
    [
        ("CREATE TABLE recipes (name)", "belongs to another program"),
        ("PRAGMA application_id = 7", "belongs to another program"),
        ("PRAGMA user_version = 5", "version 5, newer than this boardkit's 4"),
        ("DROP TABLE moves", "no such table: moves"),
        (None, "not a database"),
    ],
)
def test_another_file_is_refused_and_left_as_it_was(released, statement, cause):
    if statement is None:
        released.write_text("A letter, and not a database at all.\n" * 9)
    else:
        if "program" in cause:
            released.unlink()
        sql(released, statement)
    before = released.read_bytes()
    with pytest.raises(SetupError, match=cause):
        open_database(released)
    assert released.read_bytes() == before
    assert os.listdir(released.parent) == [released.name]


@pytest.mark.parametrize(
    ("statement", "cause"),
    [
        ("CREATE TABLE recipes (name text)", "belongs to another program"),
        ("UPDATE boardkit_version SET version_num = '5'", "version 5, newer than this boardkit's"),
        ("DROP TABLE steps", '"steps" does not exist'),
    ],
)
def test_another_postgresql_database_is_refused_as_it_is(postgres, postgres_url, statement, cause):
    if "program" not in cause:
        open_database(postgres_url).close()
    with postgres.connect(postgres_url.rpartition("/")[2]) as connection:
        connection.execute(statement)
        contents = "SELECT database_to_xml_and_xmlschema(true, false, '')::text"
        before = connection.execute(contents).fetchone()
        with pytest.raises(SetupError, match=cause):
            open_database(postgres_url)
        assert connection.execute(contents).fetchone() == before


@pytest.mark.parametrize("option", ["-csearch_path%3D", "-c%20search_path%3D", "--search_path%3D"])
def test_a_schema_is_chosen_without_the_parameter_that_poolers_refuse(
    postgres, postgres_url, option, monkeypatch
):
    import psycopg

    def connect_like_pgbouncer(connect=psycopg.connect, **parameters):
        if "options" in parameters:
            raise psycopg.OperationalError("FATAL:  unsupported startup parameter: options")
        return connect(**parameters)

    with postgres.connect(postgres_url.rpartition("/")[2]) as connection:
        connection.execute("CREATE TABLE recipes (name text); CREATE SCHEMA games")
        monkeypatch.setattr(psycopg, "connect", connect_like_pgbouncer)
        open_database(f"{postgres_url}?options={option}games").close()
        assert connection.execute("SELECT count(*) FROM games.tables").fetchone() == (0,)
    with pytest.raises(SetupError, match="no schema in its search_path exists"):
        open_database(f"{postgres_url}?options={option}gmaes")
    with pytest.raises(SetupError, match="A pooler refuses it"):
        open_database(f"{postgres_url}?options={option}games%20-cjit%3Doff")


def test_a_database_that_cannot_hold_every_name_is_refused(postgres):
    with postgres.connect() as connection:
        connection.execute("CREATE DATABASE western ENCODING LATIN1 TEMPLATE template0")
    with pytest.raises(SetupError, match="encoding is LATIN1"):
        open_database(postgres.url("western"))


@pytest.mark.skipif(os.name != "posix", reason="Windows has no such modes")
@pytest.mark.parametrize("is_touched", [False, True])
def test_a_new_file_and_its_log_are_private(tmp_path, is_touched):
    if is_touched:
        (tmp_path / "tables.db").touch(0o644)
    with opened(tmp_path / "tables.db") as database:
        database.read(queries.check)
        assert [file.stat().st_mode & 0o777 for file in tmp_path.iterdir()] == [0o600] * 3


@pytest.mark.parametrize(
    ("url", "cause"),
    [
        ("postgresql://boardkit:sesame@{}/postgres", "password authentication failed"),
        ("postgres://boardkit@{}/postgres?password=sesame", "password authentication failed"),
        (" POSTGRESQL+psycopg://boardkit:sesame@{}/x", "password authentication failed"),
        ("postgresql://boardkit:sesame%zz@{}/x", "can't be read"),
        ("postgresql://boardkit:sesame%ff@{}/x", "can't be read"),
        ("postgresql://boardkit:open@sesame@{}/x", "can't be read"),
        ("postgresql://boardkit:12/sesame@{}/x", "can't be read"),
        ("postgresql://boardkit:sesame\0@{}/x", "can't be read"),
        ("postgresql://boardkit:sesame\ud800@{}/x", "can't be read"),
        ("postgresql://127.0.0.1:sesame/x", "can't be read"),
        ("postgresql://boardkit:sesame@{}/x?colour=red", "no PostgreSQL parameter 'colour'"),
        ("postgresql://boardkit:sesame@{}/x?port=1&ssl_mode=require", "Did you mean sslmode"),
        ("postgresql://boardkit@{}/x?password=open&sesame=1", "after the password is unknown"),
        ("postgresql://boardkit:sesame@{}/x?options=-csearch_path=club", "= as %3D"),
        ("postgresql://boardkit:sesame@{}/x?connect_timeout=soon", "connect_timeout"),
        ("mysql://boardkit:sesame@{}/x", "starts with postgresql://"),
        ("postgresql:/boardkit:sesame@{}/x", "starts with postgresql://"),
        ("host=127.0.0.1 password=sesame", "starts with postgresql://"),
    ],
)
def test_no_error_shows_a_password(postgres, url, cause, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    if "authentication" not in cause and "timeout" not in cause:
        monkeypatch.setattr("psycopg.connect", None)  # a misread URL must reach no host
    url = url.format(f"127.0.0.1:{postgres.port}")
    for given, expected in [(url, cause), (Path(url), "starts with postgresql://")]:
        with pytest.raises(SetupError, match=expected) as refused:
            open_database(given)
        assert "sesame" not in "".join(traceback.format_exception(refused.value))
    assert os.listdir() == []


def test_without_its_extra_postgresql_is_refused_with_advice(postgres_url, monkeypatch):
    monkeypatch.setitem(sys.modules, "psycopg", None)
    monkeypatch.delitem(sys.modules, "boardkit.web._storage.postgres", raising=False)
    with pytest.raises(SetupError, match=r"boardkit\[postgres\]"):
        open_database(postgres_url)
