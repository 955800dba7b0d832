"""Asking bots for their moves, and who was first in a race."""

import math
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cached_property
from random import Random
from typing import Any, NamedTuple, TypeAlias

from boardkit._engine.engine import engine_of
from boardkit._engine.failures import stuck as stuck  # for a bot or host that finds no move
from boardkit._engine.laying import Laying
from boardkit._engine.lazy_moves import has_several, of_verbs
from boardkit._engine.verbs import Verb
from boardkit._public.bot import Bot
from boardkit._public.game import Game
from boardkit._public.match import Match, log_of
from boardkit._public.view import View
from boardkit._rules.agenda import agenda_of
from boardkit._rules.state import State
from boardkit._rules.words import Move
from boardkit._support.errors import BoardkitError, RuleError
from boardkit._support.text import printable, quote

# Asking bots for their moves.

ChosenMove: TypeAlias = tuple[int, Verb, Any, bool]
"""A legal move's seat, verb and value, and whether that seat could have done anything else."""

Chooser: TypeAlias = Callable[[Any, int], ChosenMove]
"""Gives the next move, from the true state and its revision. It only reads, so a draft will do."""

Shortcut: TypeAlias = Callable[[Any, Random], tuple[int, Verb, Any] | None]
"""Picks as the bots would, without asking each. Where it can't, it gives ``None``."""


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
    asked = ((bot, match.view(seat)) for seat in seats_to_ask(match) if (bot := bots[seat]))
    return _decisions(asked, random)


def _decisions(asked: Iterable[tuple[Bot, View]], random: Random) -> list[Decision]:
    decisions = [decision for bot, view in asked if (decision := decide(bot, view, random))]
    if len(decisions) > 1:
        random.shuffle(decisions)
    return decisions


def earliest(decisions: Iterable[Decision]) -> Decision | None:
    return min(decisions, key=lambda decision: decision.delay, default=None)


def quickest(match: Match, bots: Sequence[Bot | None], random: Random) -> Decision | None:
    """The first move that any of the bots would play, going by their own delays."""
    return earliest(ask_bots(match, bots, random))


class Asker:
    """Asks a bot in every seat for one game's moves, as :func:`quickest` does, with no match."""

    def __init__(
        self, game: Game, bots: Sequence[Bot], seed: int, shortcut: Shortcut | None = None
    ) -> None:
        self._game = game
        self._engine = engine_of(game)
        self._bots = bots
        self._seed = seed
        self._shortcut = shortcut

    @cached_property
    def _random(self) -> Random:
        return Random(f"bots:{self._seed}")  # slow to make, and a table may never be asked

    def choose(self, state: Any, revision: int) -> ChosenMove:
        game, engine = self._game, self._engine
        stepper = engine.stepper
        shortcut = None if agenda_of(state) else self._shortcut  # it knows only the phase's moves
        if shortcut and (found := shortcut(state, self._random)):
            seat, verb, value = found
            # A shortcut is only for phases in which every verb is one move, and always legal.
            has_choice = seat != state.turn or len(stepper.phases[state.phase].verbs) > 1
            return seat, verb, value, has_choice
        if type(state) is not engine.states.frozen:  # a bot may keep its view
            state = engine.states.freeze(engine.states.copy(state))
        turn = stepper.turn(state)
        if turn is None or turn not in range(game.players):
            raise stuck(state)
        seats = range(game.players) if game.is_race else (turn,)
        views = {seat: View(game, state, seat, revision) for seat in seats}
        asked = [(self._bots[seat], view) for seat, view in views.items()]
        decision = earliest(_decisions(asked, self._random))
        if decision is None:
            raise stuck(state)
        seat = decision.seat
        verb, value, _ = stepper.notation[seat].read(decision.move)
        # It is known to be legal. Squares on a grid that hasn't changed need no more reading.
        is_plain = type(verb) is Laying and type(value) is int
        first = getattr(verb.spelling(seat), "grid", None) if is_plain else None
        if not (is_plain and engine.placer.layout(state, seat).grid is first):
            _, verb, value, _ = stepper.accept(state, seat, decision.move)
        return seat, verb, value, seat != turn or has_several(views[turn].legal_moves)


# Which moves seats race for, and who was first where there is no clock.


def raced_verbs(game: Game) -> tuple[str, ...]:
    """The verbs that any seat may play, whoever has the turn."""
    return engine_of(game).raced


def is_raced(game: Game, move: str) -> bool:
    """Whether seats race for a move, given in its proper spelling."""
    return Move(move).verb in raced_verbs(game)


def raced_moves(match: Match, seat: int | None) -> Sequence[Move]:
    raced = raced_verbs(match.game)
    return of_verbs(match.legal_moves(seat), lambda verb: verb in raced)


def own_moves(match: Match, seat: int | None) -> Sequence[Move]:
    """The legal moves that are a seat's alone, because it has the turn."""
    raced = raced_verbs(match.game)
    return of_verbs(match.legal_moves(seat), lambda verb: verb not in raced)


def contenders(game: Game, moves: Mapping[int, str]) -> dict[int, str]:
    """Of moves chosen at the same time, those to draw lots among. Raced moves beat the turn's."""
    return {seat: move for seat, move in moves.items() if len(moves) == 1 or is_raced(game, move)}


def seeded_lot(match: Match, seats: Sequence[int]) -> int:
    """One of the seats, by a lot that the match's seed decides. Seeded episodes depend on it."""
    if len(seats) == 1:
        return seats[0]
    return seats[int(Random(f"lot:{match.seed}:{match.revision}").random() * len(seats))]


def first_by_lot(game: Game, state: State, random: Random) -> int:
    """For a search: the seat that gets to choose first, of those that can move."""
    return random.choice(game.to_move(state) or (state.turn,))
