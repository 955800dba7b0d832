"""Lists, checks and applies moves."""

from __future__ import annotations

import hashlib
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from boardkit._engine.verbs import Chance, Verb
from boardkit._errors import BoardkitError, IllegalMove, RuleError, SetupError
from boardkit._notation.notation import Notation, OffBoard
from boardkit._rules.options import whole
from boardkit._rules.state import State
from boardkit._rules.words import Move
from boardkit._text import listing, printable, quote

if TYPE_CHECKING:
    from boardkit._match.game import Game


class Phase:
    """What can be played while ``state.phase`` has one value."""

    __slots__ = ("chance", "fallbacks", "races", "verbs")

    def __init__(self, name: str, verbs: Mapping[str, Verb]) -> None:
        chances = [v for v in verbs.values() if isinstance(v, Chance) and name in v.rule.phase]
        if len(chances) > 1:
            names = listing((chance.name for chance in chances), "and")
            raise SetupError(f"{names} are both chance in the phase {name}. Give each its own.")
        self.chance = chances[0] if chances else None
        own = [v for v in verbs.values() if not chances and name in (v.rule.phase or (name,))]
        self.verbs = tuple(verb for verb in own if not verb.rule.fallback)
        self.fallbacks = tuple(verb for verb in own if verb.rule.fallback)
        self.races = tuple(verb for verb in self.verbs if verb.anyone)


class _Phases(dict[str, Phase]):
    def __init__(self, verbs: Mapping[str, Verb]) -> None:
        self._verbs = verbs

    def __missing__(self, name: str) -> Phase:
        phase = self[name] = Phase(name, self._verbs)
        return phase


def blame(error: Exception, doing: str) -> BoardkitError:
    """The error to raise when a game's own code has raised. The original stays as its cause."""
    if isinstance(error, BoardkitError):
        return error
    trace = error.__traceback__
    while trace and trace.tb_next:
        trace = trace.tb_next
    where = f" ({trace.tb_frame.f_code.co_filename}, line {trace.tb_lineno})" if trace else ""
    problem = f"{type(error).__name__}: {error}{where}"
    if isinstance(error, RecursionError):
        problem = "its procedures call each other for ever (end conditions wait for the step's end)"
    failure = RuleError(printable(f"A rule failed while {doing}: {problem}."))
    failure.__cause__ = error
    return failure


def stuck(state: State) -> RuleError:
    return RuleError(
        f"The game is stuck: it is not over, but nothing can be played in the phase "
        f"{quote(state.phase)}. It needs a move or an end condition for this position."
    )


def weighted(weights: Mapping[Any, int], number: int) -> Any:
    """The outcome that a number falls on when the weights are laid end to end."""
    number %= sum(weights.values())
    for value, weight in weights.items():
        number -= weight
        if number < 0:
            return value
    raise AssertionError  # the remainder is below the total


class Referee:
    def __init__(self, game: Game, verbs: Mapping[str, Verb]) -> None:
        self.verbs = verbs
        self.phases = _Phases(verbs)
        self.ends = tuple(rule.function for rule in game.rules.values() if rule.kind == "end")
        self.notation = {seat: Notation(game, verbs, seat) for seat in (*range(game.players), None)}
        self._players = game.players
        self._copy = game._states.copy
        self._frozen = game._states.frozen

    def seat(self, given: object) -> int | None:
        """A player's seat as a plain int, or ``None`` if there is no such seat."""
        seat = whole(given)
        return seat if seat is not None and 0 <= seat < self._players else None

    def turn(self, state: State) -> int | None:
        return None if state.is_over or self.phases[state.phase].chance else state.turn

    def chance_due(self, state: State) -> Chance | None:
        return None if state.is_over else self.phases[state.phase].chance

    def legal_moves(self, state: State, seat: Any) -> tuple[Move, ...]:
        if seat.__class__ is not int:
            seat = self.seat(seat)
        if state.is_over:
            return ()
        phase = self.phases[state.phase]
        if seat == state.turn:
            moves = self._listed(state, seat, phase.verbs)
            return moves or self._listed(state, seat, phase.fallbacks)
        return self._listed(state, seat, phase.races) if seat in state.order.seats else ()

    def _listed(self, state: State, seat: int, verbs: tuple[Verb, ...]) -> tuple[Move, ...]:
        moves: list[Move] = []
        try:
            for verb in verbs:
                if verb.when is None or verb.when(state):
                    values = verb.choices(state, seat)
                    if verb.is_checked:
                        values = _allowed(verb, state, seat, values)
                    moves += map(self.notation[seat].moves[verb].__getitem__, values)
        except Exception as error:
            raise blame(error, "listing the moves")  # noqa: B904 - blame sets the cause
        return tuple(moves)

    def to_move(self, state: State) -> tuple[int, ...]:
        seats = range(self._players) if self.phases[state.phase].races else (state.turn,)
        return tuple(seat for seat in seats if self.legal_moves(state, seat))

    def accept(self, state: State, seat: Any, text: object) -> tuple[int, Verb, Any, Move]:
        """Read a seat's move, or raise the first rule that refuses it."""
        given = seat
        if seat.__class__ is not int or not 0 <= seat < self._players:
            seat = self.seat(seat)
        verb, value, move = self.notation[seat or 0].read(text)
        if state.is_over:
            raise IllegalMove("game-over", "The game is over.")
        phase = self.phases[state.phase]
        if seat != state.turn or phase.chance:
            self._check_out_of_turn(state, seat, given, verb)
        try:
            if (verb not in phase.verbs and not self._falls_back(state, seat, verb)) or (
                verb.when and not verb.when(state)
            ):
                raise self._not_now(state, seat, verb)
            if value.__class__ is OffBoard:
                raise IllegalMove("inside-board", value.message)
            return seat, verb, verb.accept(state, seat, value), move
        except Exception as error:
            raise blame(error, f"checking `{move}`")  # noqa: B904

    def _check_out_of_turn(self, state: State, seat: int | None, given: object, verb: Verb) -> None:
        if seat is None:
            who = "A spectator can't move" if given is None else f"There is no seat {quote(given)}"
            raise IllegalMove("not-your-turn", f"{who}. The seats are 0 to {self._players - 1}.")
        if self.phases[state.phase].chance:
            raise IllegalMove("not-now", "Chance is due, so no seat can move yet.")
        if seat not in state.order.seats:
            raise IllegalMove("not-your-turn", "You are out of the game.")
        if not verb.anyone:
            raise IllegalMove("not-your-turn", f"It is seat {state.turn}'s turn.")

    def _falls_back(self, state: State, seat: int, verb: Verb) -> bool:
        phase = self.phases[state.phase]
        return (
            verb in phase.fallbacks
            and seat == state.turn
            and not self._listed(state, seat, phase.verbs)
        )

    def _not_now(self, state: State, seat: int, verb: Verb) -> IllegalMove:
        verbs = dict.fromkeys(move.verb for move in self.legal_moves(state, seat))
        instead = f" You can {listing(verbs)}." if verbs else ""
        return IllegalMove("not-now", f"You can't {verb.name} now.{instead}")

    def chance_outcomes(self, state: State) -> tuple[tuple[Move, int], ...]:
        chance = self.chance_due(state)
        if chance is None:
            return ()
        moves = self.notation[None].moves[chance]
        return tuple((moves[value], n) for value, n in self._weights(state, chance).items())

    def _weights(self, state: State, chance: Chance) -> dict[Any, int]:
        try:
            weights = chance.weights(state)
        except Exception as error:
            raise blame(error, f"listing the outcomes of {chance.name}")  # noqa: B904
        if not weights:
            raise stuck(state)
        return weights

    def accept_chance(self, state: State, text: object) -> tuple[None, Verb, Any, Move]:
        verb, value, move = self.notation[None].read(text)
        if state.is_over:
            raise IllegalMove("game-over", "The game is over.")
        chance = self.chance_due(state)
        if chance is None:
            raise IllegalMove("not-now", f"Chance is not due: it is seat {state.turn}'s turn.")
        if verb is not chance:
            raise IllegalMove("not-now", f"Chance must play {chance.name} now, not {verb.name}.")
        if isinstance(value, OffBoard):
            raise IllegalMove("inside-board", value.message)
        if value not in self._weights(state, chance):
            raise chance._not_a_choice()
        return None, verb, value, move

    def draw(self, state: State, chance: Chance, seed: int, number: int) -> tuple[Any, Move]:
        """A match's draw of that number, counted from 0. Records depend on this never changing."""
        digest = hashlib.sha256(f"{seed}:{number}".encode()).digest()
        value = weighted(self._weights(state, chance), int.from_bytes(digest))
        return value, self.notation[None].moves[chance][value]

    def advance(self, state: State, seat: int | None, verb: Verb, value: Any) -> State:
        """The state after a move that has been accepted."""
        draft = self._copy(state)
        try:
            verb.run(draft, seat, value)
            for is_met in self.ends:
                if is_met(draft):
                    draft.is_over = True
                    break
        except Exception as error:
            raise blame(error, f"playing {verb.name}")  # noqa: B904
        draft.__class__ = self._frozen
        return draft  # type: ignore[no-any-return]


def _allowed(verb: Verb, state: State, seat: int, values: Any) -> list[Any]:
    return [value for value in values if verb.allows(state, seat, value)]
