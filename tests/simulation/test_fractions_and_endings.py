"""Studies of games with fractional or shared scores, stated endings, bundles and starts."""

import csv
import json
import statistics

import attrs
import pytest

import boardkit
from boardkit import OneOf
from boardkit.simulation import compare, simulate

# Black's only move takes the queen, which leaves two bare kings.
BARE_KINGS = "7k/6Q1/8/8/8/8/8/K7 b - - 0 1"
# Any move is the hundredth quiet one, but the rook mates on a8.
MATE_OR_DRAW = "7k/8/6K1/8/8/8/8/R7 w - - 99 80"


@attrs.define
class Picked(boardkit.State):
    number: int = 0


def picking(unit):
    """One player picks 1, 2 or 3, and scores so many units, and a bonus of two more."""
    game = boardkit.GameDefinition("picking", Picked, players=1)
    game.option("bonus", 2)

    @game.action(OneOf("number", [1, 2, 3]))
    def pick(s, seat, number):
        s.number = number

    @game.end
    def picked(s):
        return s.number > 0

    @game.scoring
    def number(s, seat):
        return s.number * unit

    @game.scoring
    def bonus(s, seat):
        return s.game.options.bonus * unit

    return game


@pytest.mark.parametrize(("unit", "scores"), [(0.1, [0.3, 0.4, 0.5]), (7.5, [22.5, 30, 37.5])])
def test_fractional_scores_are_counted_as_they_are(unit, scores, tmp_path):
    result = simulate(boardkit.load(picking(unit)), games=60, seed=1, csv=tmp_path / "games.csv")
    with (tmp_path / "games.csv").open() as file:
        written = [row["score_0"] for row in csv.DictReader(file)]
    assert set(written) == set(map(str, scores))
    (seat,) = json.loads(json.dumps(result.to_dict()))["seats"]
    assert seat["scores"] == [[score, written.count(str(score))] for score in scores]
    assert seat["mean_score"] == pytest.approx(statistics.mean(map(float, written)))
    assert seat["points"]["bonus"] == 2 * unit
    whole = simulate(boardkit.load(picking(1)), games=60, seed=1).seats[0].mean_score
    assert seat["mean_score_interval"] == pytest.approx([whole.low * unit, whole.high * unit])


def test_a_change_of_a_tenth_is_tested_exactly():
    game = picking(0.1)
    result = compare(boardkit.load(game), boardkit.load(game, options={"bonus": 3}), games=10)
    (score,) = (each for each in result.differences if each.name == "score of seat 0")
    assert (score.change.value, score.real) == (0.1, True)
    assert "Final scores" in result.to_html()


def test_a_shared_score_is_counted_once(registry):
    variant = boardkit.Variant("flat", game="fireworks")
    variant.wrap("show")(lambda show, s: 7)
    game = boardkit.load("fireworks", 3, variants=[variant], registry=registry)
    result = simulate(game, games=3, seed=1)
    assert [dict(each.scores) for each in (*result.teams, *result.seats)] == [{7: 3}] * 4
    assert result.teams[0].points == {"show": 7}


def test_endings_are_counted_and_name_their_own_winners(registry):
    game = boardkit.load("chess", start=MATE_OR_DRAW, registry=registry)
    result = simulate(game, games=100, seed=1)
    mates = sum(result.replay(index).history[0].move == "move a1 a8" for index in range(100))
    assert 0 < mates == result.ended_by["checkmate"] == 100 - result.ended_by["fifty-moves"]
    assert result.seats[0].sole_win_rate.value == mates / 100
    assert "Ended by" in str(result)


def test_a_bundle_is_counted_by_its_kinds_and_a_player_is_no_component(registry):
    result = simulate(boardkit.load("isle", registry=registry), games=1, seed=1, max_moves=30)
    named = {(each.action, each.component) for each in result.components}
    kinds = {"wood", "brick", "wool", "grain", "ore"}
    assert {kind for action, kind in named if action == "offer"} == kinds
    assert not {"rob", "pick"} & {action for action, _ in named}


def test_every_study_begins_at_the_start(cli, tmp_path):
    (tmp_path / "two.toml").write_text('game = "chess"\nrules.remove = ["repetition"]')
    (tmp_path / "extra.py").write_text(
        'import boardkit\nvariant = boardkit.Variant("extra", game="chess")\n'
        'variant.option("komi", 0.5)\n'
    )
    flags = "chess --games 2 --json"
    start = "--start", BARE_KINGS
    alone = json.loads(cli(f"simulate {flags}", *start)[1])
    both = json.loads(cli(f"compare {flags} --variant {tmp_path / 'two.toml'}", *start)[1])
    vary = f"--variant {tmp_path / 'extra.py'} --vary komi=0.1..0.3:0.1,7.5"
    points = json.loads(cli(f"sweep {flags} {vary}", *start)[1])["points"]
    assert [point["setting"]["komi"] for point in points] == [0.1, 0.2, 0.3, 7.5]
    for run in alone, both["base"], both["variant"], *points:
        assert (run["start"], run["ended_by"]["no-material"]) == (BARE_KINGS, 2)


def test_play_saves_its_start_and_says_what_ended_the_game(cli, tmp_path):
    record = tmp_path / "game.json"
    played = cli(f"play chess --seats random,random --json --save {record} --start", BARE_KINGS)
    for _, out, _ in played, cli(f"replay {record} --json"):
        assert json.loads(out)["ended_by"] == "no-material"
    code, _, err = cli(f"play --resume {record} --start", MATE_OR_DRAW)
    assert code == 2
    assert "was not begun with --start" in err
    code, _, err = cli("simulate chess --start nonsense")
    assert code == 2
    assert "is no position of chess" in err
