"""`boardkit tables`."""

import contextlib
import io
import json
import os
import re
import shutil
import sqlite3
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

import pytest

import boardkit
from boardkit._cli import main
from boardkit.web._storage import queries, schema
from boardkit.web._storage.opening import open_database

FROZEN = Path(__file__).with_name("frozen")
RELEASED = json.loads((FROZEN / "version-1.json").read_text("utf-8"))
IDS = [table["id"] for table in RELEASED]


class Result(NamedTuple):
    code: int
    out: str
    err: str


@pytest.fixture
def tables(capsys, monkeypatch, tmp_path):
    """Runs the command in a folder whose boardkit.db is from version 1."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("BOARDKIT_DB", raising=False)
    shutil.copy(FROZEN / "version-1.db", "boardkit.db")

    def tables(*words):
        monkeypatch.setattr(sys, "argv", ["boardkit", "tables", *map(str, words)])
        monkeypatch.setattr(sys, "stdin", io.StringIO())
        with pytest.raises(SystemExit) as exit:
            main()
        return Result(exit.value.code or 0, *capsys.readouterr())

    return tables


def listed(tables, database="boardkit.db"):
    found = json.loads(tables("list", "--db", database, "--json").out)["tables"]
    return {table["id"]: table for table in found}


def sql(*statements):
    with contextlib.closing(sqlite3.connect("boardkit.db")) as db, db:
        for statement in statements:
            db.execute(statement)


def is_untouched():
    return Path("boardkit.db").read_bytes() == (FROZEN / "version-1.db").read_bytes()


@pytest.mark.slow
def test_listing_and_exporting_leave_a_released_file_as_it_is(tables):
    found = listed(tables)
    assert list(found) == IDS[::-1]
    assert json.loads(tables("--json").out)["tables"] == list(found.values())
    lines = tables().out.splitlines()
    assert tables("export", "--to", "out/new") == (0, "Exported 4 tables to out/new.\n", "")
    for stored, line in zip(RELEASED, lines[:0:-1], strict=True):
        id, view = stored["id"], stored["view"]
        assert [seat["name"] for seat in found[id]["seats"]] == stored["names"]
        assert found[id]["state"] == ("finished" if view["is_over"] else "playing")
        assert line.startswith(id)
        assert all(name in line for name in stored["names"])
        match = boardkit.Match.load(Path(f"out/new/boardkit-{id}.json"))
        assert match.view(0).to_dict()["scores"] == view["scores"]
        assert tables("export", id).out == match.to_json()
        assert found[id]["moves"] == sum(step.seat is not None for step in match.history)
    assert is_untouched()


@pytest.fixture
def usual_umask():
    if os.name != "posix":
        pytest.skip("Windows has no such modes")
    before = os.umask(0o022)
    yield
    os.umask(before)


def test_exports_are_private_even_in_a_public_folder(tables, usual_umask):
    Path("public").mkdir()
    tables("export", "--to", "public")
    assert [file.stat().st_mode & 0o777 for file in Path("public").iterdir()] == [0o600] * 4


@pytest.mark.slow
@pytest.mark.parametrize("program", ["sqlite3", "pg_dump"])
def test_the_manuals_backup_is_private(tmp_path, program, usual_umask, request):
    manual = (Path(__file__).parents[2] / "docs/howto/run-a-server.md").read_text("utf-8")
    (line,) = re.findall(rf"\| `([^`]*{program} [^`]*)` \|", manual)
    path = os.environ["PATH"]
    if program == "pg_dump":
        url = request.getfixturevalue("postgres_url")
        line = re.sub(r" club(?!\.)", f" {url}", line)
        path = f"{request.getfixturevalue('postgres').programs}:{path}"
    if not shutil.which(program, path=path):
        pytest.skip(f"{program} is not installed")
    open_database(tmp_path / "club.db").close()
    subprocess.run(line, shell=True, check=True, cwd=tmp_path, env={"PATH": path})
    assert [file.stat().st_mode & 0o777 for file in tmp_path.iterdir()] == [0o600] * 2


def test_a_name_cannot_command_the_terminal(tables):
    sql("UPDATE seats SET name = '[red]' || char(27) || '[2J' || char(10)")
    out = tables().out
    assert "\x1b" not in out
    assert (out.count("\n"), "[red]" in out) == (5, True)


def test_a_table_that_cannot_be_opened_does_not_stop_an_export(tables):
    sql(f"UPDATE tables SET opening = replace(opening, 'zoo', 'gone') WHERE id = '{IDS[0]}'")
    code, _, err = tables("export", "--to", "out")
    assert (code, len(list(Path("out").iterdir()))) == (2, 3)
    assert err.startswith(f"{IDS[0]}: ")
    assert err.endswith("1 table could not be exported.\n")


def test_deleting_is_all_or_nothing(tables):
    code, _, err = tables("delete", IDS[0], "mistyped")
    assert (code, "There is no table" in err, is_untouched()) == (2, True, True)
    assert tables("delete", IDS[0], IDS[1], IDS[0]) == (0, "Deleted 2 tables.\n", "")
    assert tables("delete", IDS[2], IDS[0]).code == 2
    assert set(listed(tables)) == set(IDS[2:])


@pytest.mark.slow
@pytest.mark.parametrize("id", ["-hx-Ab_9", "--db-Ab_9"])
def test_an_id_may_start_with_a_hyphen(tables, id):
    columns = [("tables", "id"), ("seats", "table_id"), ("moves", "table_id")]
    sql(*(f"UPDATE {table} SET {key} = '{id}' WHERE {key} = '{IDS[0]}'" for table, key in columns))
    assert json.loads(tables("export", id).out)["game"] == "zoo"
    assert "Usage" in tables("delete", id, "-h").out
    assert tables("delete", id).out == "Deleted 1 table.\n"


def test_the_database_that_is_named_wins_over_the_environment(tables, monkeypatch):
    for name in ("named.db", "usual.db"):
        shutil.copy("boardkit.db", name)
    monkeypatch.setenv("BOARDKIT_DB", "usual.db")
    tables("--db", "named.db", "delete", IDS[0])
    tables("delete", IDS[1], "--db", "named.db")
    tables("delete", IDS[2])
    assert [len(listed(tables, name)) for name in ("named.db", "usual.db")] == [2, 3]
    assert is_untouched()


def test_a_file_is_not_migrated_under_an_older_server(tables):
    with contextlib.closing(sqlite3.connect("boardkit.db")) as older:
        older.execute("PRAGMA journal_mode = WAL")
        older.execute("SELECT * FROM moves").fetchall()
        assert len(listed(tables)) == 4
        assert "Stop that server first" in tables("delete", IDS[0]).err
        assert older.execute("PRAGMA user_version").fetchone() == (1,)


def test_a_failed_table_is_shown_and_can_be_retried(tables):
    with contextlib.closing(open_database("boardkit.db")) as database:
        database.write(queries.set_failed, database, IDS[:1], "The rule place loops.")
    assert listed(tables)[IDS[0]]["state"] == "failed"
    assert tables().out.endswith(f"{IDS[0]} failed: The rule place loops.\n")
    assert "has not failed" in tables("retry", *IDS[:2]).err
    assert tables("retry", IDS[0]).out == "1 table can go on.\n"
    assert listed(tables)[IDS[0]]["state"] == "playing"


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("--db missing.db", "there is no such file"),
        ("delete x --db missing.db", "there is no such file"),
        ("--db .", "there is no such file"),
        ("--db notes.txt", "not a database"),
        ("delete x --db empty.db", "no boardkit server made it"),
        ("export", "give a folder with --to"),
        ("export --to notes.txt", "Can't make the folder"),
        ("export --to out --game missing.py", "missing.py"),
        ("--json delete x", "Put --json last"),
        ("copy boardkit.db other.db", "starts with postgresql://"),
        ("delete postgresql://me:sesame@127.0.0.1/club", "There is no such table"),
    ],
)
def test_a_mistake_is_explained_and_changes_nothing(tables, words, cause):
    Path("notes.txt").write_text("A letter, and not a database at all.\n" * 9)
    Path("empty.db").touch()
    code, out, err = tables(*words.split())
    assert (code, out, cause in err, "sesame" in err) == (2, "", True, False)
    sizes = {file.name: file.stat().st_size for file in Path().iterdir()}
    assert (len(sizes), sizes["empty.db"], is_untouched()) == (3, 0, True)


def everything_in(database):
    with contextlib.closing(open_database(database)) as opened:
        return [
            opened.read(lambda db, table=table: sorted(db.execute(table.select()), key=repr))
            for table in schema.LASTING
        ]


def test_a_file_is_copied_to_postgresql_whole_and_once(tables, postgres, postgres_url):
    assert "no boardkit server has used it" in tables("--db", postgres_url).err
    sql("UPDATE moves SET move = 'a' || char(0, 9, 10) || '\\N' WHERE at = 1")
    before = Path("boardkit.db").read_bytes()
    code, out, _ = tables("copy", "boardkit.db", postgres_url)
    assert (code, out) == (
        0,
        f"Copied 4 tables to {postgres_url.replace(':' + postgres.password, '')}.\n",
    )
    assert Path("boardkit.db").read_bytes() == before
    assert "already holds 4 of the tables" in tables("copy", "boardkit.db", postgres_url).err
    assert everything_in(postgres_url) == everything_in("boardkit.db")

    assert listed(tables, postgres_url) == listed(tables)
    assert tables("export", IDS[3], "--db", postgres_url) == tables("export", IDS[3])
    assert tables("delete", IDS[0], "--db", postgres_url).code == 0
    assert set(listed(tables, postgres_url)) == set(IDS[1:])


def test_a_file_is_not_copied_while_a_server_may_add_to_it(tables, serve, postgres_url):
    server = serve(database=Path("boardkit.db").absolute())
    server.table().play("place a1")
    assert "Stop that server first" in tables("copy", "boardkit.db", postgres_url).err
    server.stop()
    assert tables("copy", "boardkit.db", postgres_url).out.startswith("Copied 5 tables")


def test_a_copy_that_fails_at_the_end_copies_nothing(tables, postgres, postgres_url):
    sql(f"INSERT INTO moves VALUES ('{IDS[0]}', 1 << 40, 0, 'too late for PostgreSQL', 0)")
    code, _, err = tables("copy", "boardkit.db", postgres_url)
    assert (code, "no table was copied" in err, postgres.password in err) == (2, True, False)
    assert everything_in(postgres_url) == [[]] * len(schema.LASTING)
