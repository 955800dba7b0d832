"""The bot that teaches itself: what it learns, its file, and what it refuses."""

import json
from pathlib import Path
from random import Random

import pytest

from boardkit import SetupError
from boardkit.bots import Bot, Weights, make_bot, play_with_bots, train
from boardkit.simulation import simulate

FROZEN = Path(__file__).parents[1] / "formats" / "learner-1.json"


class Money(Bot):
    name = "money"

    def choose(self, view, random):
        wishes = "shop", "buy Shire", "buy Crown", "buy Shilling", "done"
        return next((move for move in wishes if move in view.legal_moves), view.legal_moves[0])


def seat_for(weights, folder):
    weights.save(folder / "weights.json")
    return f"learner:weights={folder / 'weights.json'}"


@pytest.mark.slow
def test_it_beats_buying_money_at_shires(load, tmp_path):
    game = load("shires")
    seats = [seat_for(train(game, 600, seed=1), tmp_path), Money()]
    assert simulate(game, seats, 40, seed=1, rotate=True).bots[0].win_rate.low > 0.5


def test_it_learns_to_bid_high_for_a_high_prize(load):
    game = load("goofspiel", cards=5)
    result = simulate(game, ["learner:games=800", "random"], 200, seed=1, rotate=True)
    assert result.bots[0].win_rate.low > 0.5


def test_the_same_seed_writes_the_same_file(load, tmp_path):
    def written(seed):
        train(load("yacht"), 9, seed=seed).save(file := tmp_path / "weights.json")
        return file.read_bytes()

    assert written(1) == written(1) != written(2)


def test_a_file_plays_as_the_weights_that_it_was_made_from(load, tmp_path):
    game = load("pig")
    saved = seat_for(train(game, 20, seed=3), tmp_path)
    matches = game.new_match(1), game.new_match(1)
    for match, seat in zip(matches, [saved, "learner:games=20:seed=3"], strict=True):
        play_with_bots(match, [seat, seat])
    assert matches[0].history == matches[1].history


@pytest.mark.parametrize(
    ("name", "players"),
    [
        ("hearts", 4),
        ("fireworks", 3),
        ("kuhn-poker", 2),
        ("goofspiel", 3),
        ("nim", 2),
        ("yacht", 1),
    ],
)
def test_it_plays_any_table_to_the_end(load, name, players):
    match = load(name, players).new_match(1)
    play_with_bots(match, ["learner:games=2"] * players)
    assert match.is_over


def test_it_cannot_see_the_other_card(load):
    game, bot = load("kuhn-poker"), make_bot("learner:games=200")

    def answers(other):
        match = game.new_match(chance="manual")
        for card in other, "Q":
            match.play_chance(f"deal {card}")
        match.play(0, "bet")
        return [bot.choose(match.view(1), Random(seed)) for seed in range(30)]

    assert answers("J") == answers("K")


def test_a_race_is_refused_before_any_game(load):
    with pytest.raises(SetupError, match=r"seats race there\. Seat reflex or mcts"):
        simulate(load("farm"), ["learner", "random"], 1)


def test_the_first_format_still_plays_its_own_game_and_no_other(load):
    seat = f"learner:weights={FROZEN}"
    assert (
        simulate(load("pig"), [seat, "random"], 200, seed=1, rotate=True).bots[0].win_rate.low > 0.5
    )
    with pytest.raises(SetupError, match="trained on pig, not on yacht"):
        simulate(load("yacht", 1), [seat], 1)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_that_an_editor_has_saved_is_the_same(tmp_path, encoding):
    (file := tmp_path / "saved.json").write_text(FROZEN.read_text(), encoding, newline="\r\n")
    assert Weights.load(file) == Weights.load(FROZEN)


@pytest.mark.parametrize(
    ("change", "advice"),
    [
        ({"boardkit_learner": 2}, "format 2.*Upgrade"),
        ({"weights": {"": {"roll": float("nan")}}}, "damaged"),
        ({"weights": {"": {"roll": "much"}}}, "damaged"),
        ({"weights": []}, "damaged"),
        ({"unit": 0}, "damaged"),
    ],
)
def test_a_bad_file_is_refused(tmp_path, change, advice):
    (file := tmp_path / "bad.json").write_text(json.dumps(json.loads(FROZEN.read_text()) | change))
    with pytest.raises(SetupError, match=advice):
        make_bot(f"learner:weights={file}")
