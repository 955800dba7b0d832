"""Numbers a game's moves."""

from __future__ import annotations

from collections.abc import Iterable
from functools import lru_cache
from typing import Any

from boardkit._arguments import as_int
from boardkit._engine.engine import engine_of
from boardkit._errors import IllegalMove, RuleError
from boardkit._match.game import Game
from boardkit._notation.vocabulary import OffBoard
from boardkit._text import fold, quote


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
