"""A cursor that walks the tree of moves with the arrow keys."""

from __future__ import annotations

from collections.abc import Sequence

from boardkit import Move, View
from boardkit._presentation.contents import items_in
from boardkit._presentation.geometry import geometry_of
from boardkit._presentation.moves import MoveTree, Option, PickStage, Stage
from boardkit._terminal.ghost import Ghost
from boardkit._terminal.pen import Pointer
from boardkit.scene import Board, Item


class Picker:
    options: Sequence[Option]  # empty while a tile is being laid
    index: int
    ghost: Ghost | None

    def __init__(self, view: View, moves: Sequence[Move]) -> None:
        self._parts = {part.id: part for part in view.scene}
        self._way_back: list[tuple[Stage, int]] = []
        self._enter(MoveTree(view, moves).root)

    def _enter(self, stage: Stage, index: int = 0) -> None:
        while isinstance(stage, PickStage) and stage.forced:
            stage = stage.forced
        self._stage, self.index = stage, index
        self.options = stage.options if isinstance(stage, PickStage) else ()
        self.ghost = None if isinstance(stage, PickStage) else Ghost(stage)

    @property
    def can_go_back(self) -> bool:
        return bool(self._way_back)

    @property
    def verb(self) -> str:
        return self.so_far.partition(" ")[0]

    @property
    def move(self) -> str | None:
        """The move that confirming would play, or ``None`` if there is more to pick."""
        if self.ghost:
            return " ".join([self._stage.so_far, *self.ghost.places])
        then = self.options[self.index].then
        return then if isinstance(then, Move) else None

    @property
    def so_far(self) -> str:
        """The move as far as it has been picked."""
        return self.move or f"{self._stage.so_far} {self.options[self.index].word} ...".lstrip()

    def confirm(self) -> str | None:
        if self.ghost or isinstance(then := self.options[self.index].then, Move):
            return self.move
        self._way_back.append((self._stage, self.index))
        self._enter(then)
        return None

    def back(self) -> None:
        if self._way_back:
            self._enter(*self._way_back.pop())

    def jump(self, step: int) -> None:
        if self.ghost:
            self.ghost.jump(step)
        else:
            self.index = (self.index + step) % len(self.options)

    def slide(self, across: int, down: int) -> None:
        """Move the tile a square, or the cursor to the nearest option in that direction."""
        if self.ghost:
            return self.ghost.slide(across, down)
        here = self.options[self.index]
        if not (here.places and isinstance(board := self._parts[here.part or ""], Board)):
            return self.jump(across + down)
        on_board = {
            option.places[0]: index
            for index, option in enumerate(self.options)
            if option.places and option.part == here.part
        }
        there = geometry_of(board.grid).toward(here.places[0], across, down, on_board)
        self.index = on_board[there]

    def pointer(self, fits: bool) -> Pointer:
        if self.ghost:
            return Pointer(self.ghost.stage.part, None, self.ghost.places, fits=fits)
        here = self.options[self.index]
        places = [o.places for o in self.options if o.part == here.part and o.item is None]
        others = frozenset(each[0] for each in places if len(each) == 1)
        return Pointer(here.part, here.item, here.places, others)

    @property
    def item(self) -> Item | None:
        """The card, token or tile off the board that the cursor is on."""
        here = self.pointer(True)
        items = () if here.part is None else items_in(self._parts[here.part])
        return next((item for item in items if item.id == here.item), None)

    @property
    def menu(self) -> list[str]:
        """The options in words, when the table has nowhere to show them."""
        is_shown = all(option.part is not None for option in self.options)
        return [] if is_shown else [option.word for option in self.options]
