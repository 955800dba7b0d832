"""Asking bots for their moves."""

import math
from collections.abc import Iterable, Sequence
from random import Random
from typing import NamedTuple

from boardkit._engine.engine import engine_of
from boardkit._engine.failures import stuck as stuck  # for a bot or host that finds no move
from boardkit._errors import BoardkitError, RuleError
from boardkit._match.match import Match, log_of
from boardkit._match.view import View
from boardkit._plugins.bot import Bot
from boardkit._rules.words import Move
from boardkit._text import printable, quote


class Decision(NamedTuple):
    """A move that a bot wants to play."""

    seat: int
    """The bot's seat."""
    move: Move
    """The move."""
    delay: float
    """The seconds that it would take, counted from the last step."""


def decide(bot: Bot, view: View, random: Random) -> Decision | None:
    """Ask a bot for its move and its delay. ``None`` means that it waits.

    A bot that raises, picks an illegal move or waits on its own turn causes a :class:`RuleError`.
    """
    if view.seat is None or not view.legal_moves:
        return None
    who = f"The bot {getattr(bot, 'name', type(bot).__name__)} in seat {view.seat}"
    try:
        move = bot.choose(view, random)
        if move is None and view.seat != view.turn:
            return None
        if move not in view.legal_moves:
            raise RuleError(f"{who} chose {quote(move)}. It must choose one of view.legal_moves.")
        move = Move(move)
        delay = bot.delay(view, move, random)
        if not isinstance(delay, int | float) or not 0 <= delay < math.inf:
            raise RuleError(f"{who} gave the delay {quote(delay)}. It must be seconds, from 0.")
        return Decision(view.seat, move, delay)
    except RuleError as error:
        doubt = engine_of(view.game).visibility.doubt_about_redeal(view.state, view.seat)
        if not doubt or "redeal" in str(error):
            raise
        raise RuleError(f"{error} {doubt}") from error.__cause__ or error
    except BoardkitError:
        raise
    except Exception as error:
        raise RuleError(printable(f"{who} failed: {type(error).__name__}: {error}")) from error


def seats_to_ask(match: Match) -> Sequence[int]:
    """In a race every seat, since any may have a move. Otherwise the seat whose turn it is."""
    if match.game.is_race:
        return range(match.game.players)
    turn = match.turn
    if turn is not None and turn not in range(match.game.players):
        raise stuck(match.state)
    return () if turn is None else (turn,)


def seats_to_ask_at_once(match: Match) -> Sequence[int]:
    """Where bots think side by side: the same, but none waits in line to make a sealed move."""
    return log_of(match).stepper.waiting(match.state) or seats_to_ask(match)


def ask_bots(match: Match, bots: Sequence[Bot | None], random: Random) -> list[Decision]:
    """The moves that the bots want to play, shuffled so that a tie is settled by lot."""
    decisions = [
        decision
        for seat in seats_to_ask(match)
        if (bot := bots[seat]) and (decision := decide(bot, match.view(seat), random))
    ]
    if len(decisions) > 1:
        random.shuffle(decisions)
    return decisions


def earliest(decisions: Iterable[Decision]) -> Decision | None:
    return min(decisions, key=lambda decision: decision.delay, default=None)


def quickest(match: Match, bots: Sequence[Bot | None], random: Random) -> Decision | None:
    """The first move that any of the bots would play, going by their own delays."""
    return earliest(ask_bots(match, bots, random))
