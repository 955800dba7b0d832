"""Choosing a move with the arrow keys, one thing at a time: the verb, then each of its picks."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from boardkit import Move, View
from boardkit._components.grid import coordinates
from boardkit._match.picks import holders
from boardkit._terminal.ghost import Ghost
from boardkit._terminal.pen import Pointer
from boardkit.scene import Board, Item, Pick, Row


class _Path(NamedTuple):
    picks: tuple[Pick, ...]  # those still to be made
    move: Move


class Picker:
    options: list[Pick]
    index: int
    ghost: Ghost | None

    def __init__(self, view: View, moves: Sequence[Move]) -> None:
        self._view = view
        self._parts = {part.id: part for part in view.scene}
        self._stages: list[tuple[list[_Path], int]] = []  # the way back
        self._enter([path for move in moves for path in self._paths_of(move)])

    def _paths_of(self, move: Move) -> list[_Path]:
        verb = Pick(None, move.verb)
        if move not in self._view.legal_moves:  # a draw, which has no place in the scene
            return [_Path((verb, Pick(None, " ".join(move.words) or move)), move)]
        picks = self._view.picks(move)
        if picks and picks[0].tile:
            holder = holders(self._view.scene, self._view.seat).get(picks[0].tile.name)
            picks = Pick(holder, picks[0].item), picks[0]
        is_unordered = getattr(self._view.game.rules[move.verb], "unordered", False)
        return [_Path((verb, *each), move) for each in [picks, picks[::-1]][: 1 + is_unordered]]

    def _enter(self, paths: list[_Path], index: int = 0) -> None:
        # What leaves no choice is taken as picked, unless it is the last.
        while len({path.picks[0] for path in paths}) == 1 and len(paths[0].picks) > 1:
            paths = [_Path(path.picks[1:], path.move) for path in paths]
        self._paths, self.index = paths, index
        self.options = list(dict.fromkeys(path.picks[0] for path in paths))
        first, self.ghost = self.options[0], None
        if first.tile and isinstance(board := self._parts.get(first.part or ""), Board):
            self.ghost = Ghost(board.grid, first.tile, [pick.squares for pick in self.options])

    @property
    def _chosen(self) -> list[_Path]:
        return [path for path in self._paths if path.picks[0] == self.options[self.index]]

    @property
    def can_go_back(self) -> bool:
        return bool(self._stages)

    @property
    def verb(self) -> str:
        return self._chosen[0].move.verb

    @property
    def move(self) -> str | None:
        """The move that confirming would play, or ``None`` if there is more to pick."""
        if self.ghost:
            return " ".join([self.verb, *self.ghost.squares])
        path = self._chosen[0]
        return path.move if len(path.picks) == 1 else None

    def confirm(self) -> str | None:
        if (move := self.move) is None:
            self._stages.append((self._paths, self.index))
            self._enter([_Path(path.picks[1:], path.move) for path in self._chosen])
        return move

    def back(self) -> None:
        if self._stages:
            self._enter(*self._stages.pop())

    def jump(self, step: int) -> None:
        if self.ghost:
            self.ghost.jump(step)
        else:
            self.index = (self.index + step) % len(self.options)

    def slide(self, across: int, down: int) -> None:
        """Move the tile a square, or the cursor to the nearest choice in that direction."""
        if self.ghost:
            return self.ghost.slide(across, down)
        places = [coordinates(s[0]) if (s := self._squares(p)) else None for p in self.options]
        here = places[self.index]
        if here is None:
            return self.jump(across + down)
        costs = []
        for index, there in enumerate(places):
            x, y = (there[0] - here[0], there[1] - here[1]) if there else (0, 0)
            if (ahead := x * across + y * down) > 0:
                costs.append((ahead + 3 * abs(x * down + y * across), index))
        self.index = min(costs, default=(0, self.index))[1]

    def _squares(self, pick: Pick) -> tuple[str, ...]:
        board = self._parts.get(pick.part or "")
        if not isinstance(board, Board):
            return ()
        masks = [piece.squares for piece in board.pieces if piece.id == pick.item]
        return pick.squares or tuple(board.grid.squares(masks[0] if masks else 0))

    def pointer(self, fits: bool) -> Pointer:
        pick = self.options[self.index]
        if self.ghost:
            return Pointer(pick.part, None, self.ghost.squares, fits=fits)
        others = [p.squares[0] for p in self.options if len(p.squares) == 1 and p.part == pick.part]
        return Pointer(pick.part, pick.item, self._squares(pick), frozenset(others))

    @property
    def item(self) -> Item | None:
        """The loose thing that the cursor is on."""
        pick = self.options[self.index]
        row = self._parts.get(pick.part or "")
        items = row.items if isinstance(row, Row) else ()
        return next((item for item in items if item.id == pick.item), None)

    @property
    def menu(self) -> list[str]:
        """The choices in words, when the table has nowhere to show them."""
        shown = all(pick.part in self._parts for pick in self.options)
        return [] if shown else list(map(_words, self.options))

    @property
    def so_far(self) -> str:
        """The move as far as it has been picked."""
        return self.move or f"{self.verb} {_words(self.options[self.index])} ..."


def _words(pick: Pick) -> str:
    return " ".join(pick.squares) or pick.item or ""
