"""What a run counts, on games whose figures follow from their rules."""

import csv
import json
import math
import pickle
import random
from collections import Counter

import attrs
import pytest

import boardkit
from boardkit import SetupError
from boardkit.bots import Bot, play_with_bots
from boardkit.simulation import compare, simulate


class First(Bot):
    name = "first"

    def choose(self, view, random):
        return view.legal_moves[0]


@attrs.define
class Relay(boardkit.State):
    gained: tuple[int, ...] = (0, 0, 0)
    step: int = 0


def relay(gains):
    """Three seats take turns to gain these points. Only the first move offers a choice."""
    game = boardkit.GameDefinition("relay", Relay, players=3)

    @game.action(
        boardkit.OneOf("shoe", ["clog", "old boot", "skate"]),
        choices=lambda s, seat: ["clog"] if s.step else ["old boot", "clog"],
    )
    def run(s, seat, shoe):
        s.gained = boardkit.put(s.gained, seat, s.gained[seat] + gains[s.step])
        s.step += 1
        s.turn, s.is_over = s.step % 3, s.step == len(gains)

    @game.action(when=lambda s: False)
    def rest(s, seat):
        pass

    @game.scoring
    def distance(s, seat):
        return s.gained[seat]

    @game.scoring
    def turning_up(s, seat):
        yield boardkit.Points(1, "early")
        yield boardkit.Points(1, "keen")

    return game


def test_every_figure_of_a_scripted_game(load):
    # Seat 0 leads, is caught, leads again, then 1 leads, then 2, who is caught by 0.
    game = load(relay([1, 1, 0, 1, 2, 4, 2]))
    result = simulate(game, [First()] * 3, 4)
    assert [seat.win_rate.value for seat in result.seats] == [0.5, 0, 0.5]
    assert [seat.sole_win_rate.value for seat in result.seats] == [0, 0, 0]
    assert [seat.scores for seat in result.seats] == [{6: 4}, {5: 4}, {6: 4}]
    assert result.seats[1].points == {"distance": 3, "turning-up": 2}
    assert result.points["distance"].value == pytest.approx(11 / 3)
    assert (result.tie_rate.value, result.lengths, result.lead_changes.value) == (1, {7: 4}, 2)
    assert result.real_choices.value == pytest.approx(1 / 7, abs=1e-6)
    assert [(u.action, u.times, u.choosers) for u in result.actions] == [
        ("run", 28, 12),
        ("rest", 0, 0),
    ]
    clog, boot, skate = result.components
    assert (clog.times, clog.choosers, clog.win_rate.value) == (24, 12, pytest.approx(1 / 3))
    assert (boot.component, boot.times, boot.win_rate.value) == ("old boot", 4, 0.5)
    assert skate.times == 0
    assert math.isnan(skate.win_rate.value)


def test_rotation_tells_a_seats_edge_from_a_bots(load):
    game = load(relay([1, 0, 0]))  # seat 0 always wins
    seats = [First(), "random", "random"]
    fixed, rotated = simulate(game, seats, 60), simulate(game, seats, 60, rotate=True)
    assert [(bot.name, bot.win_rate.value) for bot in fixed.bots] == [("first", 1), ("random", 0)]
    assert "kept its seat" in fixed.notes[0]
    assert [bot.win_rate.value for bot in rotated.bots] == pytest.approx([1 / 3, 1 / 3])
    assert rotated.bots[1].scores == {2: 80, 3: 40}
    assert "seat 0 wins more (100.0%)" in rotated.notes[0]
    assert "undecided" in simulate(load(relay([1, 1, 1])), games=9).notes[0]


def test_a_game_that_nobody_wins_is_a_tie(load):
    variant = boardkit.Variant("futile", game="relay")
    variant.winners(lambda s, scores: ())
    result = simulate(load(relay([1]), variants=[variant]), games=3)
    assert [seat.win_rate.value for seat in result.seats] == [0, 0, 0]
    assert result.tie_rate.value == 1


def test_cut_off_games_are_kept_apart(load):
    game = load("tic-tac-toe")
    result = simulate(game, games=100, seed=0, max_moves=5)
    # Only the first player can have a line after five moves.
    assert result.lengths == {5: 100 - result.cut_off}
    assert 70 < result.cut_off < 100
    assert result.seats[0].win_rate.value == 1
    assert f"{result.cut_off} of 100 games" in str(result)

    nothing = simulate(game, games=3, max_moves=4)
    data = json.loads(json.dumps(nothing.to_dict(), allow_nan=False))
    assert (data["games"], data["cut_off"], data["seats"][0]["win_rate"]) == (3, 3, None)
    assert "nothing to compare" in str(compare(game, game, games=3, max_moves=4))


def test_tiles_taken_and_laid_are_counted(load):
    result = simulate(load("zoo", 3), games=3, seed=1)
    expected = Counter()
    for index in range(3):
        for seat, move in result.replay(index).history:
            if move.verb in ("take", "lift"):
                held = move.words[0]
            if seat is not None and move.verb in ("take", "lift", "place"):
                expected[move.verb, held] += 1
    counted = {(u.action, u.component): u.times for u in result.components if u.times}
    assert {k: n for k, n in counted.items() if k[0] in ("take", "lift", "place")} == expected
    assert counted["entrance", "entrance"] == 9


@pytest.mark.slow
@pytest.mark.parametrize("name", ["zoo", "farm", "kuhn-poker"])
def test_a_row_and_a_replay_are_the_same_game(load, tmp_path, name):
    game = load(name)
    result = simulate(game, ["greedy", "random"], 2, seed=5, rotate=True, csv=tmp_path / "g.csv")
    rows = list(csv.DictReader((tmp_path / "g.csv").read_text().splitlines()))
    assert [(row["game"], row["bot_0"]) for row in rows] == [("0", "greedy"), ("1", "random")]
    row, match = rows[1], game.new_match(int(rows[1]["seed"]))
    play_with_bots(match, [row["bot_0"], row["bot_1"]])
    assert type(result.replay(1)) is boardkit.Match
    assert result.replay(1).to_json() == match.to_json()
    assert (int(row["score_0"]), int(row["score_1"])) == match.scores
    assert int(row["moves"]) == sum(step.seat is not None for step in match.history)
    assert float(row["win_0"]) == (0 in match.winners) / len(match.winners)
    with pytest.raises(SetupError, match="from 0 to 1"):
        result.replay(2)


def test_a_game_depends_only_on_the_seed_and_its_index(load):
    game, before = load("connect-four"), random.getstate()
    short, long = simulate(game, games=3, seed=0), simulate(game, games=9, seed=0)
    assert short.replay(2).history == long.replay(2).history
    other = simulate(game, games=9, seed=1)
    assert len({run.replay(i).history for run in (long, other) for i in range(9)}) == 18
    assert random.getstate() == before


def test_an_unseeded_run_gives_its_seed(load):
    game = load("connect-four")
    one, other = simulate(game, games=5), simulate(game, games=5)
    assert one.seed != other.seed
    assert simulate(game, games=5, seed=one.seed).to_dict() == one.to_dict()
    assert str(one.seed) in str(one)
    assert pickle.loads(pickle.dumps(one)).replay(4).history == one.replay(4).history


def test_a_bot_remembers_nothing_of_other_games(load):
    class Counting(First):
        def __init__(self):
            self.seen = []

        def choose(self, view, random):
            self.seen.append(view.revision)
            return view.legal_moves[len(self.seen) % len(view.legal_moves)]

    bot = Counting()
    result = simulate(load("connect-four"), [bot, Counting()], 9)
    assert (len(result.lengths), bot.seen) == (1, [])
    assert [bot.name for bot in result.bots] == ["first", "first #2"]


def test_a_time_budget_is_said_to_be_unrepeatable(load):
    class Timed(First):
        repeatable = False

    game = load("tic-tac-toe")
    result = simulate(game, [Timed(), "random"], 1)
    assert (result.repeatable, simulate(game, games=1).repeatable) == (False, True)
    assert "can't be repeated" in str(result)
    assert "can't be repeated" in str(compare(game, game, [Timed(), "random"], 1))


def test_a_comparison_says_what_changed(load):
    result = compare(load(relay([1, 0, 0])), load(relay([1, 3, 0])), games=30)
    real = {d.name: (d.base, d.variant) for d in result.differences if d.real}
    assert real == {
        "win rate of seat 0": (1, 0),
        "win rate of seat 1": (0, 1),
        "mean score": pytest.approx((7 / 3, 10 / 3)),
        "score of seat 1": (2, 5),
        "score from distance": pytest.approx((1 / 3, 4 / 3)),
        "number of lead changes": (0, 1),
    }
    assert "Win rate of seat 0 falls from 100.0% to 0.0%." in str(result)


def test_a_comparison_plays_the_games_that_simulate_would(load, house_rules):
    base, variant = load("pig", variants=house_rules[:1]), load("pig", variants=house_rules)
    result = compare(base, variant, games=20, seed=4)
    assert result.base.to_dict() == simulate(base, games=20, seed=4).to_dict()
    assert result.variant.to_dict() == simulate(variant, games=20, seed=4).to_dict()
    assert result.variant.replay(3).game is variant
    assert "changed no figure" in compare(base, base, games=20).notes[0]


def test_a_variant_that_never_ends_is_a_real_difference(load):
    result = compare(load(relay([1])), load(relay([1] * 9)), games=20, max_moves=5)
    assert [d.name for d in result.differences if d.real] == ["share of games cut off"]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"game": "zoo"}, "boardkit.load"),
        ({"games": 0}, "games must be"),
        ({"games": 2.5}, "games must be"),
        ({"jobs": -1}, "jobs must be"),
        ({"max_moves": 0}, "max_moves must be"),
        ({"seed": "x"}, "A seed is"),
        ({"seats": "ab"}, "one bot for each of the 2 seats"),
        ({"seats": ["random"]}, "one bot for each of the 2 seats"),
        ({"seats": ["random", "randon"]}, "Did you mean random"),
        ({"seats": ["random", First]}, "not a bot"),
        ({"jobs": 2, "scheduler": "tcp://127.0.0.1:1"}, "not both"),
        ({"csv": 3}, "not a file's path"),
        ({"progress": "yes"}, "progress must be"),
        ({"registry": "mine"}, "registry must be"),
    ],
)
def test_bad_arguments(load, arguments, message):
    with pytest.raises(SetupError, match=message):
        simulate(**{"game": load("tic-tac-toe"), **arguments})


def test_games_for_different_numbers_are_not_compared(load):
    with pytest.raises(SetupError, match="same number"):
        compare(load("farm", 2), load("farm", 3))
