"""Where on the drawn table the words of a move can be pointed at."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from boardkit._components.masks import union
from boardkit._display.contents import drawn_parts, items_in
from boardkit._display.geometry import geometry_of
from boardkit._display.shown import ShownView
from boardkit._display.stages import Markable
from boardkit.scene import Board, Pick


class Where(NamedTuple):
    part: str | None  # None if the scene doesn't show it
    item: str | None
    places: tuple[str, ...] = ()


class Pointing:
    def __init__(self, view: ShownView) -> None:
        self._parts = {part.id: part for part in drawn_parts(view)}

    def where(self, pick: Pick) -> Where:
        board = self._parts.get(pick.part or "")
        if not isinstance(board, Board):
            is_shown = board is not None and pick.item is not None
            return Where(pick.part if is_shown else None, pick.item)
        if pick.item is None:
            is_shown = geometry_of(board.grid).centres.keys() >= {*pick.squares}
            return Where(pick.part, None, pick.squares) if is_shown else Where(None, None)
        squares = union(each.squares for each in board.pieces if each.id == pick.item)
        return Where(pick.part, pick.item, tuple(board.grid.squares(squares & board.grid.all)))

    def copies(self, word: str, pick: Pick, most: int) -> Iterator[Markable]:
        """Each thing of this name that lies in front of the same seat as the pick's own.

        A pile or a stack gives one for each thing in it, up to the most that can be marked.
        """
        if pick.item is None:
            yield from [Markable(word, *self.where(pick))] * most
        if pick.item is None or pick.part not in self._parts:
            return
        holder = self._parts[pick.part]
        others = [p for p in self._parts.values() if p.seat == holder.seat and p is not holder]
        for part in [holder, *others]:
            for position, item in enumerate(items_in(part)):
                if item.id == pick.item:
                    count = 1 if item.count is None else min(item.count, most)
                    yield from [Markable(word, part.id, item.id, (), position)] * count
            if isinstance(part, Board):
                yield from _copies_on(part, word, pick.item, most)

    def order(self, thing: Markable) -> tuple[int, int]:
        """Sorts things as the scene shows them. Those that it doesn't show go last."""
        return [*self._parts, None].index(thing.part), thing.position


def _copies_on(board: Board, word: str, id: str, most: int) -> Iterator[Markable]:
    for piece in board.pieces:
        places = tuple(board.grid.squares(piece.squares & board.grid.all))
        if piece.id == id and places:
            # One token stands on each of a piece's squares, but a tile is one thing.
            for some in [(place,) for place in places] if piece.token else [places]:
                yield from [Markable(word, board.id, id, some)] * min(piece.count, most)
