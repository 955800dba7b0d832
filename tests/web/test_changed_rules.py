"""A table keeps its result as played, though a rule is edited afterwards."""

import contextlib
import json
import sqlite3
import subprocess
import sys

import pytest

import boardkit

pytestmark = pytest.mark.slow

HANDICAP = """
import boardkit

handicap = boardkit.Variant("handicap", game="pig")

@handicap.scoring
def head_start(s, seat):
    return {} * seat
"""


@pytest.fixture
def file(tmp_path):
    return tmp_path / "handicap.py"


@pytest.fixture
def serve_with(serve, file):
    def serve_with(head_start):
        file.write_text(HANDICAP.format(head_start))
        return serve(boardkit.Registry(file))

    return serve_with


@pytest.fixture
def table(serve_with):
    """A finished game with an undo, which seat 1 won by its head start. Its server has stopped."""
    table = serve_with(1000).table("pig", variants=["handicap"], options={"target": 10})
    table.play("stop")
    table.post("/undo", 0, at=1).raise_for_status()
    table.play_on()
    assert table.view()["winners"] == [1]
    table.record = table.request("/record").json()
    table.server.stop()
    return table


def export(table, database, *flags):
    words = [sys.executable, "-m", "boardkit", "tables", "export", table.id, "--db", database]
    return subprocess.run([*words, *flags], capture_output=True, text=True)


def store_as_version_2_did(database):
    with contextlib.closing(sqlite3.connect(database)) as db, db:
        without_result = "json_remove(state, '$.result', '$.old_steps')"
        db.execute(f"UPDATE progress SET state = json_set({without_result}, '$.boardkit_host', 1)")


def test_another_result_is_refused_and_the_table_is_still_exported(
    table, serve_with, database, file, caplog
):
    table.server = serve_with(-1000)
    assert table.request("/view").json()["rule"] == "cannot-open"
    exported = export(table, database, "--variant", file)
    for told in caplog.text, exported.stderr:
        assert "stored as a win for seat 1" in told
        assert "now give a win for seat 0" in told
    assert (exported.returncode, json.loads(exported.stdout)) == (0, table.record)
    table.server.stop()
    table.server = serve_with(1000)
    assert table.view()["winners"] == [1]


def test_a_version_2_table_is_checked_by_its_winners(table, serve_with, database, file, caplog):
    store_as_version_2_did(database)
    table.server = serve_with(-1000)
    assert table.request("/view").json()["rule"] == "cannot-open"
    exported = export(table, database, "--variant", file)
    both = "stored as a win for seat 1, but its steps now give a win for seat 0"
    assert (both in caplog.text, both in exported.stderr) == (True, True)
    assert (exported.returncode, exported.stdout) == (2, "")


def test_once_opened_a_version_2_table_keeps_its_scores_too(table, serve_with, database):
    store_as_version_2_did(database)
    table.server = serve_with(1000)
    record = table.request("/record").json()
    assert record == table.record | {"old_steps": table.record["length"]}
    table.server.stop()
    table.server = serve_with(50_000)
    assert table.request("/view").json()["rule"] == "cannot-open"
    assert json.loads(export(table, database).stdout) == record  # with no rules at all
