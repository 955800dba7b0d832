"""What a host will do unless a person is quicker, and when."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from boardkit._engine.engine import engine_of
from boardkit._engine.lazy_moves import sole_move
from boardkit._public.game import Game
from boardkit._public.match import Match
from boardkit._rules.words import Move
from boardkit.bots._asking import (
    Decision,
    is_raced,
    own_moves,
    raced_moves,
    seats_to_ask_at_once,
)
from boardkit.hosting._clocks import awaited_seats
from boardkit.hosting._jobs import Reason
from boardkit.hosting._settings import DEFAULT_BOT
from boardkit.hosting._state import HostState


class DueMove(NamedTuple):
    """A seat that the host moves for."""

    at: float  # when to play the move, or to ask the bot
    seat: int
    reason: Reason
    move: str | None = None  # None until it has been decided
    bot: str = ""  # who decides


def schedule(match: Match, state: HostState) -> list[DueMove]:
    """At most one for each seat."""
    if match.turn is None:
        return []
    plans = {(plan.seat, plan.reason): plan for plan in state.plans}
    pacing, due_moves = Pacing(state.pace, state.bot_pause), []
    for due in _undecided(match, state):
        plan = plans.get((due.seat, due.reason))
        if plan is None:
            due_moves.append(due)
        elif plan.move is not None and plan.reason == "bot":
            delay = pacing.bot_delay(match.game, Decision(plan.seat, Move(plan.move), plan.delay))
            due_moves.append(due._replace(at=state.changed_at + delay, move=plan.move))
        elif plan.move is not None:
            due_moves.append(due._replace(move=plan.move))
    return due_moves


def _undecided(match: Match, state: HostState) -> Iterator[DueMove]:
    is_race, awaited, resigned = match.game.is_race, awaited_seats(match), match.resigned
    turn_goes_on = state.changed_at + (state.pace if is_race else 0.0)
    after_pause = max(turn_goes_on, state.changed_at + state.bot_pause)
    default_bot = state.clock.bot if state.clock else DEFAULT_BOT
    for seat in seats_to_ask_at_once(match):
        bot, deadline = state.bot_in(seat), state.timers[seat].deadline
        if seat in resigned:
            if seat in awaited:
                yield DueMove(after_pause, seat, "resigned", bot=default_bot)
        elif bot is not None:
            if seat in awaited or match.legal_moves(seat):
                yield DueMove(state.changed_at, seat, "bot", bot=bot)
        elif seat in awaited:
            if state.play_forced and (move := forced_move(match, seat)):
                yield DueMove(turn_goes_on, seat, "forced", move)
            elif deadline is not None:
                # The pause is for the later moves of a turn whose time is up.
                soonest = after_pause if state.timers[seat].has_timed_out else turn_goes_on
                yield DueMove(max(deadline, soonest), seat, "timeout", bot=default_bot)


def forced_move(match: Match, seat: int) -> Move | None:
    """A seat's only move, unless playing it at once would show that it had no other answer."""
    move, engine = sole_move(own_moves(match, seat)), engine_of(match.game)
    verbs = engine.stepper.phase(match.state).verbs
    if move and verbs and verbs[0].rule.is_question:
        return move if engine.questions.are_choices_public(match.state, verbs[0], seat) else None
    return move


def with_plain_default(match: Match, state: HostState, due: DueMove) -> DueMove:
    """The same with its move, if that is a default one which needs no bot."""
    if due.move is not None or due.reason == "bot":
        return due
    for move in state.clock.moves if state.clock else ():
        if match.why_not(due.seat, move) is None:
            return due._replace(move=move)
    return due._replace(move=sole_move(own_moves(match, due.seat)))


class Pacing(NamedTuple):
    """How fast a table plays. All times are in seconds since the last step."""

    pace: float  # in a race, how long everyone gets to look before the turn goes on
    bot_pause: float  # the least time before a bot's move that is not raced

    def wait(self, match: Match, elapsed: float) -> float:
        """How much longer the turn must wait. It waits only while some seat has a raced move."""
        if elapsed >= self.pace or not match.game.is_race:
            return 0.0
        is_open = any(raced_moves(match, seat) for seat in range(match.game.players))
        return self.pace - elapsed if is_open else 0.0

    def bot_delay(self, game: Game, decision: Decision) -> float:
        """When a bot's move is due. In a race, only a raced move is timed by the bot itself."""
        if is_raced(game, decision.move):
            return decision.delay
        return max(self.pace if game.is_race else decision.delay, self.bot_pause)
