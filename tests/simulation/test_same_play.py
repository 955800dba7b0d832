"""Bots play every side of a study in the same way, or the study is refused."""

import csv
import json
from pathlib import Path
from random import Random

import pytest

import boardkit
from boardkit import SetupError, Variant
from boardkit.bots import Bot, make_bot
from boardkit.bots._survey import survey
from boardkit.simulation import compare, simulate, sweep


def zero(s, seat):
    return 0


def same(rule, *arguments):
    return rule(*arguments)


def unused_secret(variant):
    variant.zone("spare", ["card"], seen_by="nobody")


def edited(load, name, edit, **settings):
    variant = Variant("house", game=name)
    edit(variant)
    return load(name, variants=[variant], **settings)


def assert_same_games(result):
    for index in range(result.base.games):
        assert result.base.replay(index).history == result.variant.replay(index).history


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "bot", "edit"),
    [
        ("zoo", "greedy", lambda v: v.scoring(zero)),
        ("zoo", "greedy", lambda v: v.wrap("visitors")(same)),
        ("zoo", "mcts:iterations=2", lambda v: v.wrap("visitors")(same)),
        ("zoo", "greedy", lambda v: v.estimate("visitors")(zero)),
        ("zoo", "zookeeper", lambda v: v.option("unused", 1)),
        ("farm", "reflex", lambda v: v.scoring(zero)),
        ("farm", "reflex", lambda v: v.pays_off("ring")(lambda s: True)),
        ("pig", "greedy", unused_secret),
        ("tic-tac-toe", "mcts:iterations=9", unused_secret),
    ],
)
def test_a_variant_that_changes_no_play_gets_the_very_same_games(load, name, bot, edit):
    games = load(name), edited(load, name, edit)
    assert_same_games(compare(*games, [bot] * 2, games=1, seed=1, max_moves=20))


@pytest.mark.slow
def test_scaling_a_score_changes_no_move(load):
    def tenfold(points, s, seat):
        return 10 * sum(line.points for line in points(s, seat))

    games = load("zoo"), edited(load, "zoo", lambda v: v.wrap("visitors")(tenfold))
    result = compare(*games, ["greedy"] * 2, games=1, seed=1)
    assert_same_games(result)
    assert "no side was played with them" in result.notes[-1]


@pytest.mark.slow
def test_hints_that_hold_on_both_sides_are_kept(load):
    games = load("zoo"), edited(load, "zoo", lambda v: v.scoring(zero))
    settings = {"seats": ["greedy"] * 2, "games": 1, "seed": 1, "max_moves": 20}
    together, alone = compare(*games, **settings).base, simulate(games[0], **settings)
    assert together.replay(0).history == alone.replay(0).history


def test_hints_are_the_same_only_if_they_are_the_same_functions(load):
    def hinted(weight):
        def estimate(s, seat):
            return s.banked[seat] + weight * s.at_risk

        return edited(load, "pig", lambda v: v.estimate("banked")(estimate))

    def notes(*games):
        return " ".join(compare(*games, ["greedy"] * 2, games=1, seed=1, max_moves=2).notes)

    bold = hinted(1)
    assert "no side was played with them" in notes(bold, hinted(-1))
    assert "hints" not in notes(bold, bold)


def test_a_check_that_refuses_nothing_does_not_hide_a_winning_move(load):
    def add_check(variant):
        @variant.check("take")
        def anything_goes(s, seat, *words):
            return True

    game = edited(load, "nim", add_check, options={"heaps": [50_000]})
    move = make_bot("greedy").choose(game.new_match().view(0), Random(0))
    assert game.apply(game.first_state, 0, move).is_over


@pytest.mark.parametrize(("name", "rule"), [("tic-tac-toe", "empty-square"), ("zoo", "on-offer")])
def test_the_survey_does_not_depend_on_the_order_of_the_choices(load, name, rule):
    def turned(choices, *arguments):
        listed = list(choices(*arguments))
        return listed[1::2] + listed[::2]

    assert survey(edited(load, name, lambda v: v.wrap(rule)(turned))) == survey(load(name))


@pytest.mark.parametrize("swapped", [False, True])
def test_zookeeper_is_refused_where_it_would_hand_over_on_one_side(load, swapped):
    games = [load("zoo"), edited(load, "zoo", lambda v: v.scoring(zero))]
    with pytest.raises(SetupError, match=r"zookeeper doesn't understand zoo \+ house.*greedy"):
        compare(*games[:: -1 if swapped else 1], ["random", "zookeeper"])


def test_a_study_says_when_a_bot_has_handed_over(load):
    game = edited(load, "zoo", lambda v: v.scoring(zero))
    assert "zookeeper isn't made for" in simulate(game, ["zookeeper"] * 2, 1, max_moves=2).notes[-1]


class Holder(Bot):
    name = "holder"

    def choose(self, view, random):
        return "roll" if view.state.at_risk < 20 and "roll" in view.legal_moves else "stop"


class Wary(Holder):
    def choose(self, view, random):
        if view.state.at_risk and view.game.changed_rules:
            return make_bot("greedy").choose(view, random)
        return super().choose(view, random)


@pytest.mark.slow
def test_a_bot_that_goes_by_the_changed_rules_must_say_what_it_understands(load):
    class Sure(Wary):
        def understands(self, game):
            return True

    games = load("pig"), edited(load, "pig", lambda v: v.scoring(zero))
    with pytest.raises(SetupError, match=r"holder reads game\.changed_rules.*understands"):
        compare(*games, ["random", Wary()])
    for bot in Holder(), Sure():
        assert compare(*games, ["random", bot], games=1).base.games == 1
    shorter = load("pig", options={"target": 9})
    assert compare(games[0], shorter, ["random", Wary()], games=1).base.games == 1


def test_a_faulty_understands_is_found_before_any_game(load):
    class Faulty(Holder):
        def understands(self, game):
            return game.rules["dice"]

    with pytest.raises(SetupError, match=r"Faulty\.understands\(game\) failed: KeyError"):
        simulate(load("pig"), [Faulty(), "random"])


def test_a_sweep_is_refused_likewise(load):
    class Sprinter(Holder):
        def understands(self, game):
            return game.options.target < 30

    with pytest.raises(SetupError, match=r"understand pig \(target=30\)"):
        sweep(load("pig"), {"target": [10, 20, 30]}, [Sprinter(), "random"])


WRAP = """
import boardkit
variant = boardkit.Variant("same", game="pig")
variant.wrap("banked")(lambda banked, s, seat: banked(s, seat))
"""
TIMID = """
import boardkit
variant = boardkit.Variant("timid", game="pig")
variant.estimate("banked")(lambda s, seat: s.banked[seat] - 9 * s.at_risk)
"""


@pytest.mark.slow
def test_workers_and_replays_play_as_the_comparison_did(cli):
    Path("same.py").write_text(WRAP)
    Path("timid.py").write_text(TIMID)
    both = "compare pig --base-variant timid.py --seats greedy,greedy --games 2 --seed 1"
    assert "hints" not in cli(f"{both} --option target=9")[1]  # both sides share the file's hint
    line = f"{both} --variant same.py --option target=20"
    assert "hints" in cli(f"{line} --jobs 2 --csv g.csv")[1]
    *_, base, variant = csv.DictReader(Path("g.csv").read_text().splitlines())
    assert {**base, "rules": "variant"} == variant
    for flag, files in ("--of-base", ["timid.py"]), ("", ["timid.py", "same.py"]):
        record = cli(f"{line} --replay 1 {flag}")[1]
        match = boardkit.Match.from_json(record, variants=[Path(file) for file in files])
        assert len(json.loads(record)["variants"]) == len(files)
        assert sum(step.seat is not None for step in match.history) == int(base["moves"])
