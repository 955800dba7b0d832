"""A Python file that makes a game goes wherever a game's name does."""

import json
import pickle
import subprocess
import sys
from pathlib import Path

import cloudpickle
import pytest

import boardkit
from boardkit import Match, RecordError, Registry, SetupError
from boardkit._public.load import with_files

# The first seat to bring the total to the target wins. Its state holds a class of the file's own.
GAME = '''
from __future__ import annotations
from typing import NamedTuple
import attrs
import boardkit

class Step(NamedTuple):
    seat: int
    size: int

@attrs.define
class Climb(boardkit.State):
    steps: tuple[Step, ...] = ()

game = boardkit.GameDefinition("climb", Climb, players=2)
game.option("target", 5)
print("loading")

@game.action(boardkit.OneOf("size", [1, 2]))
def step(s, seat, size):
    """Climb one or two."""
    s.steps += (Step(seat, size),)
    s.turn = 1 - seat

@game.end
def at_the_top(s):
    return sum(each.size for each in s.steps) >= s.game.options.target

@game.scoring
def last(s, seat):
    return int(bool(s.steps) and s.steps[-1].seat == seat)

tall = boardkit.Variant("tall", game="climb")
tall.set_option("target", 9)
'''
HOUSE = 'import boardkit\nv = boardkit.Variant("house", game="climb")\nv.set_option("target", 2)'
FILE = Path("climb.py")


@pytest.fixture(autouse=True)
def _files(_in_an_empty_folder):
    FILE.write_text(GAME)
    Path("house.py").write_text(HOUSE)
    Path("low.toml").write_text('game = "climb"\noptions.target = 1')


def test_load_runs_a_path_and_offers_the_files_variants(registry):
    assert boardkit.load(FILE, variants=["tall"], registry=registry).options.target == 9
    assert "climb" not in registry.games()


@pytest.mark.parametrize(
    ("game", "files", "words"),
    [
        ("climb.py", True, "pass a pathlib.Path"),
        ("climb.py", False, "no game"),
        (FILE, False, "not allowed"),
    ],
)
def test_text_and_strangers_never_run_a_file(game, files, words, registry, capsys):
    with pytest.raises(SetupError, match=words):
        boardkit.load(game, files=files, registry=registry)
    assert not capsys.readouterr().out


def test_commands_take_the_file_and_keep_their_json_clean(run):
    assert run("games climb.py --variant tall --json").json["options"][0]["value"] == 9
    assert run("play ./climb.py --seats random,random --variant low.toml --json").json["moves"] == 1
    assert run("compare climb.py --variant tall --games 4 --json").json
    assert "Climb one or two" in run("rules climb.py").words


@pytest.mark.slow
def test_workers_play_the_same_games(run):
    command = [sys.executable, "-m", "boardkit", "simulate", "climb.py", "--games", "20"]
    done = subprocess.run([*command, "--seed", "1", "--jobs", "2", "--csv", "two.csv"], check=False)
    assert (done.returncode, run("simulate climb.py --games 20 --seed 1 --csv one.csv").code) == (
        0,
        0,
    )
    assert Path("one.csv").read_text() == Path("two.csv").read_text()


def test_a_match_pickles_without_the_file(registry):
    match = boardkit.load(FILE, registry=registry).new_match()
    match.play(0, "step 2")
    FILE.unlink()
    assert pickle.loads(pickle.dumps(match)).state.steps == ((0, 2),)
    assert pickle.loads(cloudpickle.dumps(match.state)).steps == ((0, 2),)


@pytest.mark.slow
def test_the_kit_runs_the_file_again_in_its_other_processes(run, monkeypatch):
    monkeypatch.setattr("boardkit.testing._search._GAMES", 6)
    monkeypatch.setattr("boardkit.testing._hash_order._PROCESSES", 1)
    assert "hash-order" in run("check climb.py --variant tall --json").json["checks"]
    FILE.write_text(GAME.replace("s.game.options.target", "TOP") + "TOP = hash('top') % 10**4")
    FILE.write_text(
        FILE.read_text().replace("int(bool(s.steps) and s.steps[-1].seat == seat)", "TOP")
    )
    assert run("check climb.py --max-moves 5 --json").json["check"] == "hash-order"


def test_a_record_opens_when_the_file_is_handed_in_again(registry):
    match = boardkit.load(FILE, variants=["tall"], registry=registry).new_match()
    match.play(0, "step 2")
    assert Match.from_json(match.to_json(), registry=Registry(FILE)).history == match.history
    with pytest.raises(RecordError, match=r"no game 'climb'.*--game FILE"):
        Match.from_json(match.to_json(), registry=registry)
    FILE.write_text(GAME.replace("players=2", "players=2, version=2"))
    with pytest.raises(RecordError, match="version 1 of climb, but the file makes version 2"):
        Match.from_json(match.to_json(), registry=Registry(FILE))


def test_files_are_offered_by_name_in_a_new_registry(registry):
    offered = with_files(registry, ["climb.py"], ["house.py", "low.toml"])
    assert (list(offered.variants("climb")), registry.variants("climb")) == (
        ["house", "low", "tall"],
        {},
    )
    game = boardkit.load("climb", variants=["house", "low"], registry=offered, files=False)
    record = game.new_match().to_json()
    assert [each["source"] for each in json.loads(record)["variants"]] == ["python", "toml"]
    assert Match.from_json(record, registry=offered).game.options.target == 1
    with pytest.raises(RecordError, match="Python variant house"):
        Match.from_json(record, registry=Registry(FILE))


def test_a_files_game_takes_the_place_of_an_installed_one(registry):
    FILE.write_text(GAME.replace('"climb"', '"farm"'))
    assert list(boardkit.load(FILE, registry=registry).options) == ["target"]
    assert "short" in boardkit.load("farm", registry=registry).options


def test_an_offered_variant_may_build_on_another(registry):
    Path("house.py").write_text(HOUSE + '\nv.option("bonus", 1)')
    Path("more.toml").write_text('game = "climb"\noptions.bonus = 2')
    assert "more" in with_files(registry, [FILE], ["house.py", "more.toml"]).variants("climb")
    with pytest.raises(SetupError, match=r"more\.toml: options\.bonus"):
        with_files(registry, [FILE], ["more.toml"])


@pytest.mark.parametrize(
    ("games", "variants", "words"),
    [
        ([], ["low.toml"], r"low\.toml: There is no game 'climb'"),
        ([FILE, "copy.py"], [], r"copy\.py: There is already a game called climb"),
        ([FILE], ["tall.toml"], r"tall\.toml: There is already a variant called tall"),
        (["low.toml"], [], r"must end in \.py"),
    ],
)
def test_what_cannot_be_offered_is_refused(registry, games, variants, words):
    Path("copy.py").write_text(GAME)
    Path("tall.toml").write_text('game = "climb"\noptions.target = 8')
    with pytest.raises(SetupError, match=words):
        with_files(registry, games, variants)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (None, "Can't read the file"),
        ("x = 1", "It makes 0 games"),
        ("\nx = 1 / 0", "Line 2: ZeroDivisionError"),
        ("def (", "SyntaxError"),
        ("import house", "PYTHONPATH"),
        (HOUSE, "a variant of climb, not a game"),
    ],
)
def test_a_faulty_file_is_explained(run, text, words):
    if text is not None:
        Path("bad.py").write_text(text)
    result = run("check bad.py")
    assert (result.code, result.out) == (2, "")
    assert "In bad.py: " in result.err
    assert words in result.err


def test_a_variant_file_is_no_game(run):
    assert "Name its game, then add --variant" in run("simulate low.toml").err


def test_a_python_variant_that_new_play_refuses_can_be_offered_for_stored_games(registry):
    Path("empty.py").write_text('import boardkit\nv = boardkit.Variant("empty", game="pig")')
    offered = with_files(registry, [], ["empty.py"])
    with pytest.raises(SetupError, match="It changes nothing"):
        boardkit.load("pig", variants=["empty"], registry=offered)
