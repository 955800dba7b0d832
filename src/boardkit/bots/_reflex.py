"""The bot for races, alone or as a whole table."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache
from operator import itemgetter
from random import Random
from typing import Any

from boardkit import Game, Move, View
from boardkit._public.bot import REACTION_SIGMA, Bot
from boardkit.bots._asking import Shortcut, is_raced
from boardkit.bots._common import setting, some_moves
from boardkit.bots._greedy import GreedyBot
from boardkit.bots._hints import SimplePhase, lazy_public_state, simple_phases
from boardkit.bots._lookahead import WIN

# The bot for races.


class ReflexBot(GreedyBot):
    """Goes for any raced move that gains, after a reaction time, and sometimes misreads."""

    name = "reflex"

    def __init__(self, reaction: float = 0.7, error: float = 0.02) -> None:
        super().__init__()
        self.reaction = setting("reflex:reaction", reaction, 0.01, 60.0)
        self.error = setting("reflex:error", error, 0.0, 1.0)

    def understands(self, game: Game) -> bool:
        return game.is_race  # in any other game it plays as greedy does

    def _win_value(self, view: View) -> float:
        return 0.0 if view.game.is_race else WIN  # in a race it goes for points alone

    def choose(self, view: View, random: Random) -> Move | None:
        may_race = view.game.is_race and not view.question
        phase = simple_phases(view.game)[view.state.phase] if may_race else None
        if phase and view.legal_moves:  # as in reflex_shortcut, which must draw the same numbers
            if phase.raced_verb is None:
                return view.legal_moves[0]
            if (gains := _ask_hint(phase, view)) is not None:
                misreads = random.random() < self.error
                verb = phase.raced_verb if gains != misreads else phase.turn_verb
                return next((move for move in view.legal_moves if move.verb == verb.name), None)
        move = super().choose(view, random)
        if not view.game.is_race or random.random() >= self.error:
            return move
        # It races when it should hold back, or holds back when it should race.
        races = move is not None and is_raced(view.game, move)
        wrong = [other for other in some_moves(view, random) if is_raced(view.game, other) != races]
        if wrong:
            return random.choice(wrong)
        return move if view.seat == view.turn else None


def _ask_hint(phase: SimplePhase, view: View) -> bool | None:
    try:
        return bool(phase.pays_off(view.state))
    except Exception:  # a variant's rule reads something hidden, so it needs a re-deal
        return None


# A whole table of `reflex` bots, asked at once and without a view for each.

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
