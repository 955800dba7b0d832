"""A whole table of ``reflex`` bots, asked at once and without a view for each."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache
from operator import itemgetter
from random import Random
from typing import Any

from boardkit import Game
from boardkit._hosting.bells import bells
from boardkit._hosting.bot_turns import Shortcut
from boardkit._plugins.bot import REACTION_SIGMA, Bot
from boardkit.bots._reflex import ReflexBot

_delay = itemgetter(0)


def shortcut(game: Game, bots: Sequence[Bot | None]) -> Shortcut | None:
    """A quick stand-in for ``quickest``, if this is a race among plain ``reflex`` bots.

    Given the true state, it picks the same (seat, verb, value) with the same random draws. Where
    it can't tell, it draws nothing and gives ``None``.
    """
    table = [bot for bot in bots if type(bot) is ReflexBot and _is_plain(bot)]
    if not game.is_race or len(table) != game.players:
        return None
    bell_of, known = bells(game), game.search.known

    @cache
    def racers(seats: tuple[int, ...]) -> list[tuple[int, float]]:
        return [(seat, table[seat].error) for seat in sorted(seats)]

    def choose(state: Any, random: Random) -> tuple[int, Any, Any] | None:
        bell, turn, seats = bell_of[state.phase], state.turn, state.order.seats
        if bell is None or turn not in seats:
            return None
        own, raced, pays_off, needs_a_view = bell
        if raced is None:
            return turn, own, ()
        try:
            gains = not not pays_off(known(state, None) if needs_a_view else state)  # noqa: SIM208
        except Exception:
            return None
        draw, moves = random.random, []
        for seat, error in racers(seats):
            if gains is not (draw() < error):
                delay = table[seat].reaction * random.lognormvariate(0, REACTION_SIGMA)
                moves.append((delay, (seat, raced, ())))
            elif seat == turn:
                moves.append((table[seat].pace, (seat, own, ())))
        if len(moves) == 1:
            return moves[0][1]
        random.shuffle(moves)
        return min(moves, key=_delay)[1]

    return choose


def _is_plain(bot: Bot) -> bool:
    return vars(bot).keys() <= {"steps", "reaction", "error", "pace"}
