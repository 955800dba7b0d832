"""Where on the drawn table a word of a move can be pointed at."""

from __future__ import annotations

from collections.abc import Iterator
from functools import reduce
from operator import or_

from boardkit._presentation.contents import drawn_parts, items_in
from boardkit._presentation.geometry import geometry_of
from boardkit._presentation.shown import ShownView
from boardkit._presentation.stages import Markable
from boardkit.scene import Board, Pick


class Pointing:
    def __init__(self, view: ShownView) -> None:
        self._parts = {part.id: part for part in drawn_parts(view)}

    def where(self, pick: Pick) -> tuple[str | None, str | None, tuple[str, ...]]:
        """The part, the item and the places. There is no part if the scene doesn't show it."""
        board = self._parts.get(pick.part or "")
        if not isinstance(board, Board):
            is_shown = board is not None and pick.item is not None
            return pick.part if is_shown else None, pick.item, ()
        if pick.item is None:
            is_shown = geometry_of(board.grid).centres.keys() >= {*pick.squares}
            return (pick.part, None, pick.squares) if is_shown else (None, None, ())
        squares = reduce(or_, [each.squares for each in board.pieces if each.id == pick.item])
        return pick.part, pick.item, tuple(board.grid.squares(squares & board.grid.all))

    def copies(self, word: str, pick: Pick) -> Iterator[Markable]:
        """Each thing of this name that lies in front of the same seat as the pick's own."""
        if pick.item is None:
            yield Markable(word, *self.where(pick))
        if pick.item is None or pick.part not in self._parts:
            return
        holder = self._parts[pick.part]
        others = [p for p in self._parts.values() if p.seat == holder.seat and p is not holder]
        for part in [holder, *others]:
            for position, item in enumerate(items_in(part)):
                if item.id == pick.item:
                    yield Markable(word, part.id, item.id, (), position)
            if isinstance(part, Board):
                for piece in part.pieces:
                    places = tuple(part.grid.squares(piece.squares & part.grid.all))
                    if piece.id == pick.item and places:
                        # One token stands on each of a piece's squares, but a tile is one thing.
                        for some in [(place,) for place in places] if piece.token else [places]:
                            yield Markable(word, part.id, piece.id, some)

    def order(self, thing: Markable) -> tuple[int, int]:
        """Sorts things as the scene shows them. Those that it doesn't show go last."""
        return [*self._parts, None].index(thing.part), thing.position
