"""A whole table of ``reflex`` bots, asked at once and without a view for each."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache
from operator import itemgetter
from random import Random
from typing import Any

from boardkit import Game
from boardkit._hosting.bells import lazy_public_state, simple_phases
from boardkit._hosting.bot_turns import Shortcut
from boardkit._plugins.bot import REACTION_SIGMA, Bot
from boardkit.bots._reflex import ReflexBot

_delay = itemgetter(0)


def reflex_shortcut(game: Game, bots: Sequence[Bot | None]) -> Shortcut | None:
    """A quick stand-in for ``quickest``, if this is a race among unmodified ``reflex`` bots.

    It picks the same (seat, verb, value) with the same random draws. Where it can't tell, it
    draws nothing and gives ``None``. The game's hint sees only what a spectator does.
    """
    table = [bot for bot in bots if type(bot) is ReflexBot and _is_unmodified(bot)]
    if not game.is_race or len(table) != game.players:
        return None
    phases, public_state = simple_phases(game), lazy_public_state(game)

    @cache
    def racers(seats: tuple[int, ...]) -> list[tuple[int, float]]:
        return [(seat, table[seat].error) for seat in sorted(seats)]

    def choose(state: Any, random: Random) -> tuple[int, Any, Any] | None:
        phase, turn, seats = phases[state.phase], state.turn, state.order.seats
        if phase is None or turn not in seats:
            return None
        turn_verb, raced_verb, pays_off = phase
        if raced_verb is None:
            return turn, turn_verb, ()
        try:
            gains = not not pays_off(public_state(state))  # noqa: SIM208
        except Exception:  # it reads something hidden, so each bot must try the move
            return None
        draw, moves = random.random, []
        for seat, error in racers(seats):
            if gains is not (draw() < error):
                delay = table[seat].reaction * random.lognormvariate(0, REACTION_SIGMA)
                moves.append((delay, (seat, raced_verb, ())))
            elif seat == turn:
                moves.append((table[seat].pace, (seat, turn_verb, ())))
        if len(moves) == 1:
            return moves[0][1]
        random.shuffle(moves)
        return min(moves, key=_delay)[1]

    return choose


def _is_unmodified(bot: Bot) -> bool:
    return vars(bot).keys() <= {"steps", "reaction", "error", "pace"}
