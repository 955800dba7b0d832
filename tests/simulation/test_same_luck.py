"""Giving different rules the same luck."""

import csv
import json
from collections import Counter

import attrs
import pytest
from scipy.stats import chisquare

import boardkit
from boardkit import Bag, Match, OneOf, RecordError, RuleError
from boardkit.simulation import SimulationError, compare, simulate


def draws(match, verb):
    return [move for seat, move in match.history if seat is None and move.verb == verb]


@attrs.define
class Urn(boardkit.State):
    bag: Bag
    drawn: tuple = ()


def urn(balls, count, puts_back=False):
    """Some draws from a bag. The score's digits say what came out."""
    game = boardkit.GameDefinition("urn", Urn, players=1)

    @game.setup
    def fill(s):
        s.bag, s.phase = Bag(balls), "draw"

    @game.chance(OneOf("ball", sorted(set(balls))), choices=lambda s: s.bag)
    def draw(s, ball):
        s.drawn += (ball,)
        s.bag = s.bag if puts_back else s.bag.without(ball)

    @game.end
    def enough(s):
        return len(s.drawn) == count

    @game.scoring
    def digits(s, seat):
        return int("0" + "".join(map(str, s.drawn)))

    return game


@pytest.mark.slow
@pytest.mark.parametrize("puts_back", [False, True])
def test_every_series_of_draws_is_as_likely_as_it_should_be(load, puts_back):
    balls, games = [1, 1, 1, 2, 2, 3], 5000
    odds = {(): 1.0}
    for _ in range(3):
        longer = Counter()
        for drawn, chance in odds.items():
            left = Counter(balls) - Counter(() if puts_back else drawn)
            for ball, copies in left.items():
                longer[(*drawn, ball)] = chance * copies / left.total()
        odds = longer
    result = simulate(load(urn(balls, 3, puts_back)), games=games, seed=1, same_luck=True)
    seen = [result.seats[0].scores.get(100 * a + 10 * b + c, 0) for a, b, c in odds]
    assert chisquare(seen, [games * chance for chance in odds.values()]).pvalue > 0.001


def test_leaving_a_thing_out_of_a_bag_keeps_the_order_of_the_rest(load):
    whole, short = urn(range(1, 10), 9), urn([1, 2, 3, 5, 6, 7, 8, 9], 8)
    result = compare(load(whole), load(short), games=5, seed=1, same_luck=True)
    orders = {result.base.replay(index).state.drawn for index in range(5)}
    assert len(orders) == 5
    assert {tuple(ball for ball in order if ball != 4) for order in orders} == {
        result.variant.replay(index).state.drawn for index in range(5)
    }


@pytest.mark.parametrize("same_luck", [True, False])
def test_zoos_tiles_come_in_one_order_whatever_is_drawn_between(load, same_luck):
    games = load("zoo"), load("zoo", options={"refill": "top-up"})
    result = compare(*games, games=3, seed=1, same_luck=same_luck)
    pairs = [
        [draws(side.replay(i), "draw") for side in (result.base, result.variant)] for i in range(3)
    ]
    assert all(a[:20] == b[:20] for a, b in pairs) == same_luck


@pytest.mark.slow
@pytest.mark.parametrize("side", ["base", "variant"])
def test_either_sides_game_replays_as_it_was_counted(cli, tmp_path, side):
    both, option = "zoo --seed 4 --same-luck --seats random,random", "--option refill=top-up"
    code, out, _ = cli(f"compare {both} {option} --games 4 --jobs 2 --csv games.csv --json")
    assert (code, json.loads(out)["same_luck"]) == (0, True)
    rows = csv.DictReader((tmp_path / "games.csv").read_text().splitlines())
    (row,) = [row for row in rows if (row["game"], row["rules"]) == ("3", side)]
    assert cli(f"simulate {both} {option * (side == 'variant')} --replay 3 --save 3.json")[0] == 0
    match = Match.load(tmp_path / "3.json")
    assert (int(row["score_0"]), int(row["score_1"])) == match.scores
    assert int(row["moves"]) == sum(step.seat is not None for step in match.history)
    assert (int(row["seed"]), row["luck"], match.is_over) == (match.seed, "same", True)
    assert match.to_json() == (tmp_path / "3.json").read_text()
    record = json.loads(match.to_json())
    assert (record["chance"], record["luck"]) == ("manual", "same")


@pytest.mark.parametrize("change", [{"luck": "good"}, {"chance": "auto"}, {"boardkit_record": 1}])
def test_a_record_that_misnames_its_luck_is_refused(load, change):
    record = json.loads(simulate(load("pig"), games=1, same_luck=True).replay(0).to_json())
    with pytest.raises(RecordError, match=r"damaged.*luck"):
        Match.from_json(json.dumps(record | change))


def test_a_game_without_chance_is_the_match_of_its_seed(load):
    one, other = (simulate(load("nim"), games=1, seed=1, same_luck=s) for s in (True, False))
    assert one.replay(0).to_json() == other.replay(0).to_json()


def test_a_draw_that_raises_is_the_step_to_play(load):
    variant = boardkit.Variant("loaded", game="pig")
    variant.replace("die")(lambda s, number: 1 / 0)
    with pytest.raises(SimulationError, match="ZeroDivisionError") as caught:
        simulate(load("pig", variants=[variant]), seed=1, same_luck=True)
    assert caught.value.step.seat is None
    with pytest.raises(RuleError, match="ZeroDivisionError"):
        Match.from_json(caught.value.record, variants=[variant]).play_chance(caught.value.step.move)
