"""Numbers a game's moves."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import Any

from boardkit._engine.engine import engine_of
from boardkit._engine.lazy_moves import LazyMoves, of_verbs
from boardkit._engine.verbs import Chance, Verb
from boardkit._public.game import Game
from boardkit._rules.state import State
from boardkit._rules.vocabulary import OffBoard
from boardkit._support.arguments import as_int
from boardkit._support.errors import IllegalMove, RuleError
from boardkit._support.text import fold, quote
from boardkit.adapters._steps import (
    HalfMadeMove,
    MoveStep,
    every_step,
    is_made_in_steps,
    most_steps,
    steps_of,
)


class ActionIds:
    """A move's id is its index in ``game.all_moves(seat)``.

    After those come the steps of any verb that is made in steps, and then what races need.
    """

    def __init__(self, game: Game) -> None:
        self.game = game
        seats = range(game.players)
        verbs = [verb for verb in engine_of(game).verbs.values() if not isinstance(verb, Chance)]
        self._in_steps = [v for v in verbs if any(is_made_in_steps(v, seat) for seat in seats)]
        self._moves: dict[int | None, dict[int, str]] = {
            seat: dict(enumerate(self._listed(verbs, seat))) for seat in seats
        }
        self._moves[None] = dict(enumerate(game.all_moves(None)))
        # The same for every seat, even on different boards, so that seats can share a network.
        self.first_step = max(len(self._moves[seat]) for seat in seats)
        self._steps = [self._number_steps(seat) for seat in seats]
        self._step_ids = [{step: action for action, step in own.items()} for own in self._steps]
        self.wait = self.first_step + max(map(len, self._steps))
        self.count = self.wait + game.is_race
        self.longest = max((most_steps(v, s) for v in self._in_steps for s in seats), default=1)
        self.first_lot = len(self._moves[None])
        for seat in range(game.players) if game.is_race else ():
            self._moves[seat][self.wait] = self._unused("wait")
            self._moves[None][self.first_lot + seat] = f"{self._unused('lot')} {seat}"
        self.outcomes = len(self._moves[None])
        self._ids = {
            seat: {move: action for action, move in each.items()}
            for seat, each in self._moves.items()
        }

    def _listed(self, verbs: Sequence[Verb], seat: int) -> list[str]:
        moves = engine_of(self.game).notation[seat].moves
        listed = [verb for verb in verbs if verb not in self._in_steps]
        return [moves[verb][value] for verb in listed for value in verb.every_value(seat)]

    def _number_steps(self, seat: int) -> dict[int, MoveStep]:
        steps = {}
        every = (pair for verb in self._in_steps for pair in every_step(verb, seat))
        for action, (step, text) in enumerate(every, self.first_step):
            steps[action], self._moves[seat][action] = step, text
        return steps

    def step_names(self) -> list[str]:
        """The notation of each step, for the seat that has the most."""
        seat = max(range(self.game.players), key=lambda seat: len(self._steps[seat]))
        return [self._moves[seat][action] for action in self._steps[seat]]

    def __deepcopy__(self, memo: object) -> ActionIds:
        return self

    def __reduce__(self) -> tuple[Any, ...]:
        return actions_of, (self.game,)

    def _unused(self, verb: str) -> str:
        return f"({verb})" if verb in engine_of(self.game).verbs else verb

    def ids(self, seat: int | None, moves: Iterable[str]) -> list[int]:
        """The ids of moves that the rules have listed."""
        try:
            return list(map(self._ids[seat].__getitem__, moves))
        except KeyError as error:
            raise RuleError(
                f"`{error.args[0]}` is legal, but is not in game.all_moves, so it has no id. "
                "Give @game.placement every tile that it can ever lay."
            ) from None

    def legal(self, state: State, seat: int, begun: Sequence[int] = ()) -> tuple[int, ...]:
        """A seat's legal ids, ascending, after the steps with which it has begun a move."""
        moves = self.game.legal_moves(state, seat)
        if not (self._in_steps and isinstance(moves, LazyMoves)):
            return tuple(sorted({*self.ids(seat, moves)}))
        if begun:
            found, starts = [], [self._half_made(seat, begun)]
        else:
            starts = [HalfMadeMove(verb, seat) for verb in self._in_steps]
            in_steps = {verb.name for verb in self._in_steps}
            found = self.ids(seat, of_verbs(moves, lambda verb: verb not in in_steps))
        for start in starts:
            branches = [form.branch for form in moves.forms if form.verb is start.verb]
            found += self._ids_of_steps(seat, start.legal_steps(state, branches))
        return tuple(sorted({*found}))

    def _ids_of_steps(self, seat: int, steps: Iterable[MoveStep]) -> list[int]:
        try:
            return [self._step_ids[seat][step] for step in steps]
        except KeyError as error:
            verb, _, value = error.args[0]
            raise RuleError(
                f"The choices of {verb.name} hold {quote(value)}, which its word can't name. "
                "Narrow the choices, or widen the word."
            ) from None

    def _half_made(self, seat: int, actions: Sequence[int]) -> HalfMadeMove:
        return HalfMadeMove.of(seat, [self._steps[seat][action] for action in actions])

    def is_step(self, seat: int | None, action: int | None) -> bool:
        return seat is not None and action in self._steps[seat]

    def move_made(self, seat: int, actions: Sequence[int]) -> str | None:
        """The move that some legal ids make, or ``None`` if it needs more steps."""
        if not self.is_step(seat, actions[0]):
            return self._moves[seat][actions[0]]
        move = self._half_made(seat, actions)
        return move.written() if move.is_finished else None

    def find(self, seat: int | None, move: str) -> int | None:
        """The id of a move in its proper spelling, if it has one."""
        return self._ids[seat].get(move)

    def id(self, seat: int | None, text: object) -> int:
        """The id of a move or a step, in any letter case and spacing."""
        action, *more = self.path(seat, text)
        if more:
            raise IllegalMove(
                "notation", f"{quote(text)} is made in steps. Get their ids from action_ids."
            )
        return action

    def path(self, seat: int | None, text: object) -> list[int]:
        """The ids that make a move: one, unless it is made in steps."""
        ids, plain = self._ids[seat], _plain(text)
        if plain in ids:
            return [ids[plain]]
        for action in () if seat is None else self._steps[seat]:
            if plain == _plain(self._moves[seat][action]):
                return [action]
        verb, value, move = engine_of(self.game).notation[seat].read(text)
        if isinstance(value, OffBoard):
            raise IllegalMove("inside-board", value.message)
        if seat is not None and verb in self._in_steps:
            return self._ids_of_steps(seat, steps_of(verb, seat, value))
        if move not in ids:
            raise IllegalMove("notation", f"{_who(seat)} can never play `{move}`, so it has no id.")
        return [ids[move]]

    def notation(self, seat: int | None, action: object) -> str:
        moves = self._moves[seat]
        number = as_int(action)
        if number is None or number not in moves:
            raise IllegalMove(
                "notation",
                f"{_who(seat)} has no action {quote(action)}. Give the id of a legal action.",
            )
        return moves[number]


def _plain(text: object) -> str:
    return " ".join(fold(text).split()) if isinstance(text, str) else ""


def _who(seat: int | None) -> str:
    return "Chance" if seat is None else f"Seat {seat}"


@lru_cache(maxsize=16)
def actions_of(game: Game) -> ActionIds:
    return ActionIds(game)
