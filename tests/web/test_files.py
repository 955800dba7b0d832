"""Games and variants that the operator offers from files."""

import contextlib
import sqlite3

import pytest

import boardkit
from boardkit.web import Limits, create_app

pytestmark = pytest.mark.slow

GAME = """
import attrs, boardkit

@attrs.define
class Race(boardkit.State):
    total: int = 0

game = boardkit.GameDefinition("to-three", Race, players=2, help="Count to three.")

@game.action()
def count(s, seat):
    s.total += 1
    s.turn = 1 - seat

@game.end
def reached(s):
    return s.total == 3
"""
BONUS = """
import boardkit

bonus = boardkit.Variant("bonus", game="to-three", help="The second seat starts ahead.")

@bonus.scoring
def head_start(s, seat):
    return 5 * seat
"""


@pytest.fixture
def serve_files(run, database, tmp_path, registry):
    texts = {"mine.py": GAME, "bonus.py": BONUS, "solo.toml": 'game = "zoo"\nplayers = [1, 2]\n'}
    for name, text in texts.items():
        (tmp_path / name).write_text(text)

    def serve_files(*variants):
        files = {"games": [tmp_path / "mine.py"], "variants": [tmp_path / v for v in variants]}
        return run(create_app(database, registry=registry, limits=Limits(bot_pause=0.001), **files))

    return serve_files


def test_a_files_game_has_bots_restarts_and_rematches(serve_files, until, caplog, registry):
    server = serve_files("bonus.py")
    table = server.table("to-three", [None, "greedy"], variants=["bonus"])
    table.play("count")
    until(lambda: table.view()["revision"] == 2)
    server.stop()
    table.server = serve_files("bonus.py")
    table.play("count")
    assert table.view()["scores"] == [0, 5]
    assert table.post("/rematch", 0).json()["game"]["variants"] == ["bonus"]
    assert caplog.text == ""  # so the bot thought in another process, and didn't fail
    assert "to-three" not in registry.games()
    table.server.stop()
    table.server = serve_files()
    assert table.request("/view").json()["rule"] == "cannot-open"


def test_a_data_file_is_chosen_by_name_and_its_tables_outlive_it(serve_files, tmp_path):
    server = serve_files("solo.toml")
    (zoo,) = [g for g in server.http.get("api/games").json()["games"] if g["name"] == "zoo"]
    assert [v["players"] for v in zoo["variants"] if v["name"] == "solo"] == [[1, 2]]
    for path in (tmp_path / "solo.toml", tmp_path / "bonus.py"):
        assert server.ask_for_table("zoo", variants=[str(path)]).status_code == 422
    assert server.ask_for_table(str(tmp_path / "mine.py")).status_code == 422
    table = server.table("zoo", [None], variants=["solo"])
    table.play("entrance a1 b1 a2 b2")
    table.post("/resign", 0).raise_for_status()
    server.stop()
    table.server = serve_files()
    assert table.view()["players"] == 1
    refused = table.post("/rematch", 0).json()
    assert (refused["rule"], "no longer offers" in refused["message"]) == ("setup", True)
    assert "'solo'" in refused["message"]


@pytest.mark.parametrize("is_from_version_2", [False, True])
def test_a_rematch_has_the_files_as_they_are_now(
    serve_files, tmp_path, database, is_from_version_2
):
    house = tmp_path / "house.toml"
    house.write_text('game = "farm"\n[options]\nfinal_collections = 3\n')
    server = serve_files("house.toml")
    table = server.table("farm", variants=["house"], options={"short": True})
    table.post("/resign", 0).raise_for_status()
    server.stop()
    if is_from_version_2:
        with contextlib.closing(sqlite3.connect(database)) as db, db:
            db.execute("UPDATE tables SET settings = json_remove(settings, '$.options')")
    house.write_text('game = "farm"\n[options]\nfinal_collections = 4\n')
    table.server = serve_files("house.toml")

    def options(answer):
        return {each["name"]: each["value"] for each in answer.json()["game"]["options"]}

    assert options(table.request("")) == {"short": True, "final_collections": 3}
    assert options(table.post("/rematch", 0)) == {"short": True, "final_collections": 4}


def test_a_bad_file_is_named_before_a_database_is_made(serve_files, database):
    with pytest.raises(boardkit.SetupError, match=r"missing\.toml"):
        serve_files("missing.toml")
    assert not database.exists()


def test_a_spreadsheet_is_offered_for_the_game_that_it_fits(serve_files, tmp_path):
    rows = ["cow+duck+goat;12", "lamb+rooster;8"]
    (tmp_path / "small.csv").write_text("\n".join(["cards;count", *rows]))
    server = serve_files("small.csv")
    games = server.http.get("api/games").json()["games"]
    assert [g["name"] for g in games if "small" in [v["name"] for v in g["variants"]]] == ["farm"]
    assert server.table("farm", variants=["small"]).view()["scores"] == [10, 10]


def test_edits_reach_new_tables_and_a_mistake_stops_nothing(run, database, tmp_path, registry):
    (folder := tmp_path / "bonus").mkdir()
    rules = BONUS.replace("to-three", "tic-tac-toe")
    (folder / "rules.py").write_text(rules)
    server = run(create_app(database, registry=registry, variants=[folder], reload=True))

    def after(edit):
        (folder / "rules.py").write_text(edit)
        problem = server.http.get("api/games").json()["problem"]
        return server.table(variants=["bonus"]).view()["scores"][1], problem

    first = server.table(variants=["bonus"])
    assert after(rules.replace("5 *", "70 *")) == (70, "")
    score, problem = after("oops(")
    assert (score, "rules.py" in problem) == (70, True)
    assert after(rules.replace("5 *", "800 *")) == (800, "")
    first.play("place a1")
    assert first.view()["scores"] == [0, 5]
