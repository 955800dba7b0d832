"""Numbers a game's moves, and plays a match one action id at a time."""

from __future__ import annotations

from collections.abc import Iterable
from functools import lru_cache
from typing import Any

import attrs

from boardkit._engine.engine import engine_of
from boardkit._engine.failures import stuck
from boardkit._public.game import Game
from boardkit._rules.state import State
from boardkit._rules.vocabulary import OffBoard
from boardkit._support.arguments import as_int
from boardkit._support.errors import IllegalMove, RuleError
from boardkit._support.text import fold, quote
from boardkit.bots._asking import contenders, seeded_lot

# Numbers a game's moves.


class ActionIds:
    """A move's id is its index in ``game.all_moves(seat)``. What races need comes after those."""

    def __init__(self, game: Game) -> None:
        self.game = game
        moves = {seat: game.all_moves(seat) for seat in (*range(game.players), None)}
        self._moves: dict[int | None, dict[int, str]] = {
            seat: dict(enumerate(each)) for seat, each in moves.items()
        }
        # The same for every seat, even on different boards, so that seats can share a network.
        self.wait = max(len(moves[seat]) for seat in range(game.players))
        self.count = self.wait + game.is_race
        self.first_lot = len(moves[None])
        for seat in range(game.players) if game.is_race else ():
            self._moves[seat][self.wait] = self._unused("wait")
            self._moves[None][self.first_lot + seat] = f"{self._unused('lot')} {seat}"
        self.outcomes = len(self._moves[None])
        self._ids = {
            seat: {move: action for action, move in each.items()}
            for seat, each in self._moves.items()
        }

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

    def find(self, seat: int | None, move: str) -> int | None:
        """The id of a move in its proper spelling, if it has one."""
        return self._ids[seat].get(move)

    def id(self, seat: int | None, text: object) -> int:
        """The id of a move, in any letter case and spacing."""
        ids = self._ids[seat]
        if isinstance(text, str) and (plain := " ".join(fold(text).split())) in ids:
            return ids[plain]
        _, value, move = engine_of(self.game).notation[seat].read(text)
        if isinstance(value, OffBoard):
            raise IllegalMove("inside-board", value.message)
        if move not in ids:
            raise IllegalMove("notation", f"{_who(seat)} can never play `{move}`, so it has no id.")
        return ids[move]

    def notation(self, seat: int | None, action: object) -> str:
        moves = self._moves[seat]
        number = as_int(action)
        if number is None or number not in moves:
            raise IllegalMove(
                "notation",
                f"{_who(seat)} has no action {quote(action)}. Give the id of a legal action.",
            )
        return moves[number]


def _who(seat: int | None) -> str:
    return "Chance" if seat is None else f"Seat {seat}"


@lru_cache(maxsize=16)
def actions_of(game: Game) -> ActionIds:
    return ActionIds(game)


# Turns a position in which several seats can move into decisions made one at a time.


@attrs.frozen
class Poll:
    """Asks each seat that can move, in secret, and then says whose moves go into the lot.

    Everyone is asked whatever the others answered, and nothing is played until all have, so the
    order of asking gives nothing away and favours nobody.
    """

    actions: ActionIds
    state: State
    options: tuple[tuple[int, tuple[int, ...]], ...]  # each seat asked, with its ids ascending
    answers: tuple[int, ...] = ()

    @classmethod
    def open(cls, actions: ActionIds, state: State) -> Poll:
        game = actions.game
        options, turn = {}, game.turn(state)
        assert turn is not None
        # Answers and sealed choices are all played, one by one, so there is nothing to race for.
        is_race = game.is_race and not game.search.question(state)
        for seat in range(game.players) if is_race else (turn,):
            if moves := game.legal_moves(state, seat):
                options[seat] = tuple(sorted({*actions.ids(seat, moves)}))
        if not options:
            raise stuck(state)
        if turn in options:  # otherwise all could wait, and the game would not move on
            for seat in options.keys() - {turn}:
                options[seat] += (actions.wait,)
        return cls(actions, state, tuple(options.items()))

    def __deepcopy__(self, memo: object) -> Poll:
        return self

    @property
    def is_done(self) -> bool:
        return len(self.answers) == len(self.options)

    @property
    def seat(self) -> int:
        return self.options[len(self.answers)][0]

    @property
    def legal(self) -> tuple[int, ...]:
        return self.options[len(self.answers)][1]

    def answer(self, action: object) -> Poll:
        number = as_int(action)
        if number is None or number not in self.legal:
            move = self.actions.notation(self.seat, action)
            if number == self.actions.wait:
                raise IllegalMove("not-now", "You must move now, so you can't wait.")
            self.actions.game.apply(self.state, self.seat, move)  # raises the rule that refuses
            raise IllegalMove("not-now", f"`{move}` is not one of the legal moves.")
        return Poll(self.actions, self.state, self.options, (*self.answers, number))

    def contenders(self) -> dict[int, str]:
        """The moves to draw lots among: those open to anyone, or else the one made in turn."""
        actions = self.actions
        moves = {
            seat: actions.notation(seat, action)
            for (seat, _), action in zip(self.options, self.answers, strict=True)
            if action != actions.wait
        }
        return contenders(actions.game, moves)


# A match that is played one action id at a time, for both kinds of environment.


class Episode:
    def __init__(self, actions: ActionIds, max_moves: int, seed: int) -> None:
        self._actions, self._max_moves = actions, max_moves
        self.match = actions.game.new_match(seed)
        self.poll = self._next_poll(0)  # None once the game is over or cut off
        self._moves = 0

    def answer(self, action: object) -> bool:
        """Take the action of the seat that is being asked. Says whether a move was then played."""
        assert self.poll is not None
        poll = self.poll.answer(action)
        if not poll.is_done:
            self.poll = poll
            return False
        moves = poll.contenders()
        seat = seeded_lot(self.match, list(moves))
        self.match.play(seat, moves[seat])
        try:
            self.poll = self._next_poll(self._moves + 1)
        except RuleError:  # go back, so that the match and the last poll still agree
            self.match.undo()
            raise
        self._moves += 1
        return True

    def _next_poll(self, moves: int) -> Poll | None:
        ended = self.match.is_over or moves >= self._max_moves
        return None if ended else Poll.open(self._actions, self.match.state)
