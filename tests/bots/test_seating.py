import runpy
from pathlib import Path
from random import Random
from typing import Optional

import pytest

import boardkit
from boardkit import RuleError, SetupError
from boardkit.bots import Bot, decide, make_bot, play_with_bots


class Fussy(Bot):
    name = "fussy"

    def __init__(
        self,
        move="roll",
        loud=False,
        wait=0.0,
        depth: int | None = None,
        odds: "float | None" = None,
        motto: Optional[str] = None,  # noqa: UP045
        table=None,
    ):
        if move == "sulk":
            raise KeyError("no")
        self.settings = move, loud, wait, depth, odds, motto

    def choose(self, view, random):
        move = self.settings[0]
        return 1 / 0 if move == "crash" else move or None

    def delay(self, view, move, random):
        return self.settings[2]


class Plugin:
    @boardkit.hookimpl
    def boardkit_bots(self):
        return [Fussy]


@pytest.fixture(scope="module")
def plugins():
    return boardkit.Registry(Plugin())


def test_the_bundled_bots_and_a_hooks_are_registered(plugins, registry):
    assert {"random", "greedy", "mcts", "reflex", "fussy"} <= set(plugins.bots())
    assert "fussy" not in registry.bots()


def test_settings_are_read_by_their_types(plugins):
    bot = make_bot("Fussy:move=stop:LOUD=True:wait=2:depth=3:odds=0.5:motto=7", plugins)
    assert repr(bot.settings) == repr(("stop", True, 2.0, 3, 0.5, "7"))


@pytest.mark.parametrize(
    ("seat", "message"),
    [
        ("gredy", "greedy"),
        (7, "not a bot's name"),
        ("mcts:iteration=5", "iterations"),
        ("mcts:iterations", "must be a whole number"),
        ("mcts:iterations=1.5", "must be a whole number"),
        ("mcts:iterations=0", "mcts:iterations must be a whole number from 1 to 1,000,000, not 0"),
        ("mcts:iterations=5:iterations=6", "set twice"),
        ("mcts:seconds=0", "from 0.001 to 3,600"),
        ("mcts:seconds=nan", "must be a number"),
        ("mcts:explore=-1", "from 0 to 100"),
        ("mcts:rollout=0", "from 1 to"),
        ("greedy:steps=1", "from 20 to"),
        ("reflex:error=5", "reflex:error must be a number from 0 to 1, not 5"),
        ("reflex:reaction=-1", "from 0.01 to 60"),
        ("random:luck=1", "has no settings"),
        ("fussy:loud=1", "true or false"),
        ("fussy:table=1", "table"),
        ("fussy:move=sulk", "can't be made"),
    ],
)
def test_a_bad_seat_is_refused(plugins, seat, message):
    with pytest.raises(SetupError, match=message):
        make_bot(seat, plugins)


@pytest.mark.parametrize("value", ["5", 5.0, True])
def test_settings_given_from_python_are_checked_too(registry, value):
    with pytest.raises(SetupError, match="whole number"):
        registry.bots()["mcts"](iterations=value)


@pytest.mark.parametrize(
    ("seat", "message"),
    [
        ("fussy:move=fly", "must choose one of view.legal_moves"),
        ("fussy:move=", "must choose one of view.legal_moves"),
        ("fussy:move=crash", "fussy in seat 0 failed: ZeroDivisionError"),
        ("fussy:wait=-1", "gave the delay"),
    ],
)
def test_a_faulty_bot_is_named_and_changes_nothing(load, plugins, seat, message):
    match = load("pig").new_match()
    with pytest.raises(RuleError, match=message):
        play_with_bots(match, [make_bot(seat, plugins), "random"])
    assert match.revision == 0


def test_a_decision_has_the_seat_the_move_and_the_delay(load):
    match = load("pig").new_match()
    assert decide(Fussy(wait=2.0), match.view(0), Random(0)) == (0, "roll", 2.0)
    assert decide(Fussy(), match.view(1), Random(0)) is None
    assert decide(Fussy(), match.view(None), Random(0)) is None


@pytest.mark.parametrize(
    ("bots", "keywords", "message"),
    [
        (["random"], {}, "one bot for each of the 2 seats"),
        ([Fussy, "random"], {}, "is no bot"),
        ([None, "random"], {}, "is no bot"),
        (["random"] * 2, {"max_moves": -1}, "max_moves"),
    ],
)
def test_a_bad_table_is_refused(load, bots, keywords, message):
    with pytest.raises(SetupError, match=message):
        play_with_bots(load("pig").new_match(), bots, **keywords)


def test_bots_stop_at_the_move_limit_and_leave_manual_chance_alone(load):
    match = load("connect-four").new_match()
    play_with_bots(match, ["random"] * 2, max_moves=3)
    assert len(match.history) == 3
    with pytest.raises(SetupError, match="don't play chance"):
        play_with_bots(load("kuhn-poker").new_match(chance="manual"), ["random"] * 2)


@pytest.mark.slow
def test_the_example_bot_beats_random(capsys):
    runpy.run_path(str(Path(__file__).parents[2] / "examples/custom_bot.py"), run_name="__main__")
    assert int(capsys.readouterr().out.split()[2]) >= 16
