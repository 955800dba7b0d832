"""Bots in games whose endings name the winner, that share a score, or that trade bundles."""

from random import Random

import attrs
import pytest

import boardkit
from boardkit import Bundle, Resources, Subsets
from boardkit.bots import make_bot, play_with_bots
from boardkit.bots._lookahead import lead


@pytest.mark.parametrize("bot", ["greedy", "mcts:iterations=40:rollout=2"])
def test_a_mate_in_one_is_taken(bot, registry):
    game = boardkit.load("chess", start="7k/8/6K1/8/8/8/8/R7 w - - 0 1", registry=registry)
    assert make_bot(bot).choose(game.new_match(1).view(0), Random(1)) == "move a1 a8"


def test_a_shared_score_is_the_lead_once(registry):
    variant = boardkit.Variant("flat", game="fireworks")
    variant.wrap("show")(lambda show, s: 7)
    game = boardkit.load("fireworks", 4, variants=[variant], registry=registry)
    assert lead(game, game.first_state, 0) == 7


@attrs.define
class Stall(boardkit.State):
    turns: int = 0


def test_greedy_does_not_haggle_for_ever():
    game = boardkit.GameDefinition("stall", Stall, players=2)
    stock = Resources(wood=30, ore=30, wool=30)

    @game.action(Bundle("wish", stock, 90), choices=lambda s, seat: Subsets(stock, 1, 90))
    def wish(s, seat, things):
        boardkit.ask(s, 1 - seat, shrug)

    @game.question()
    def shrug(s, seat):
        pass

    @game.action()
    def done(s, seat):
        s.turns, s.turn = s.turns + 1, 1 - seat

    @game.end
    def four_turns(s):
        return s.turns == 4

    match = boardkit.load(game).new_match(1)
    play_with_bots(match, [make_bot("greedy")] * 2, max_moves=60)
    assert match.is_over
