"""Finding a card that is too cheap, in a game so small that its right prices are plain."""

import json

import attrs
import pytest

import boardkit
from boardkit import SetupError
from boardkit.simulation import prices

# A point costs a coin, but for the Ruby, and for the Pebble, which is worth less than nothing.
FAIR = {"Bead": {"cost": 3, "points": 3}, "Ruby": {"cost": 8, "points": 4}}
FAIR |= {"Pebble": {"cost": 1, "points": -5}}


@attrs.define
class Stall(boardkit.State):
    points: tuple[int, ...] = (0, 0)
    turns: int = 0


def stall(**changes):
    game = boardkit.GameDefinition("stall", Stall, players=2)
    game.deck("wares", FAIR | changes)
    ware = boardkit.OneOf("ware", lambda game: game.components.wares)

    def affordable(s, seat):
        return [card for card in s.game.components.wares if card.cost <= 8]

    @game.action(ware, choices=affordable)
    def buy(s, seat, card):
        gain(s, seat, 8 - card.cost + card.points)  # each coin left over is worth a point

    @game.action()
    def save(s, seat):
        gain(s, seat, 8)

    def gain(s, seat, points):
        s.points = boardkit.put(s.points, seat, s.points[seat] + points)
        s.turn, s.turns = 1 - seat, s.turns + 1

    game.end(closing_time)
    game.scoring(wealth)
    return boardkit.load(game)


def closing_time(s):
    return s.turns == 12


def wealth(s, seat):
    return s.points[seat]


def verdicts(result):
    return {
        card["name"]: card["verdict"] for card in json.loads(json.dumps(result.to_dict()))["cards"]
    }


def test_a_card_that_is_worth_more_than_the_rise_is_found_and_no_other():
    result = prices(stall(Ruby={"cost": 2, "points": 9}), seed=1)
    assert result.cheap == ("Ruby",)
    assert verdicts(result)["Pebble"] == "untested"
    assert "Too cheap: Ruby" in str(result)
    assert "<svg" in result.to_html()


def test_a_fair_card_is_given_up_and_processes_change_nothing():
    result = prices(stall(), seed=1)
    assert verdicts(result) == {"Bead": "fair", "Ruby": "untested", "Pebble": "untested"}
    assert prices(stall(), seed=1, jobs=2) == result


def test_what_cannot_be_tested_is_refused(load):
    for game, settings, advice in [
        (stall(), {"cost": "cots"}, "no column of numbers 'cots'"),
        (stall(), {"rise": 0.5}, "whole number above 0"),
        (load("pig"), {}, "Declare its cards"),
        (load("farm"), {}, "seats race"),
    ]:
        with pytest.raises(SetupError, match=advice):
            prices(game, **settings)
