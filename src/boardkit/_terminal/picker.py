"""A cursor that walks the tree of moves with the arrow keys."""

from __future__ import annotations

from collections.abc import Sequence
from typing import cast

from boardkit import Message, Move, View
from boardkit._presentation.contents import items_in
from boardkit._presentation.geometry import geometry_of
from boardkit._presentation.placing import LayStage
from boardkit._presentation.stages import (
    Markable,
    NumberStage,
    Pickable,
    PickStage,
    SeveralStage,
)
from boardkit._presentation.walk import Walk
from boardkit._terminal.boxes import NUMBER, Marks, NumberBox
from boardkit._terminal.ghost import Ghost
from boardkit._text import fold
from boardkit._textart.pen import Pointer
from boardkit.scene import Board, Item


class Picker:
    options: Sequence[Pickable | Markable]  # empty while laying a tile or giving a number
    index: int
    ghost: Ghost | None
    box: NumberBox | None
    marks: Marks | None

    def __init__(self, view: View, moves: Sequence[Move]) -> None:
        self.view = view
        self._parts = {part.id: part for part in view.scene}
        self._way_back: list[tuple[Walk, int]] = []
        self._picked: Pickable | None = None  # the last pick, which a number may count some of
        self._enter(Walk.start(view, moves))

    def _enter(self, walk: Walk, index: int = 0) -> None:
        while isinstance(stage := walk.stage, PickStage) and stage.forced:
            self._picked = stage.options[0]
            walk = cast(Walk, walk.pick(self._picked))
        self._walk, self.index = walk, index
        self.ghost = Ghost(stage) if isinstance(stage, LayStage) else None
        self.box = NumberBox(stage) if isinstance(stage, NumberStage) else None
        self.marks = Marks(stage) if isinstance(stage, SeveralStage) else None
        self.options = self.marks.stage.things if self.marks else ()
        if isinstance(stage, PickStage):
            self.options = stage.options

    @property
    def can_go_back(self) -> bool:
        return bool(self._way_back)

    @property
    def verb(self) -> str:
        return self.so_far.partition(" ")[0]

    @property
    def move(self) -> str | None:
        """The move under the cursor, or ``None`` if there is more to pick or a number to give."""
        if self.ghost:
            return self.ghost.move
        if self.marks:
            return self._walk.mark(self.marks.things)
        stage = self._walk.stage
        then = self._walk.pick(stage.options[self.index]) if isinstance(stage, PickStage) else None
        return then if isinstance(then, Move) else None

    @property
    def so_far(self) -> str:
        """The move as far as it has been picked."""
        start = self._walk.so_far
        if self.box:
            return start
        return self.move or f"{start} {self.options[self.index].word} ...".lstrip()

    def confirm(self) -> str | None:
        """Give the move, or go on to the next stage. A wrong number or count raises a refusal."""
        walk = self._walk
        if self.marks:
            self.marks.check_count()
        if self.box:
            then = self.box.give(walk)
        elif isinstance(walk.stage, PickStage):
            self._picked = walk.stage.options[self.index]
            then = walk.pick(self._picked)
        else:
            return self.move
        if isinstance(then, Move):
            return then
        self._way_back.append((walk, self.index))
        self._enter(then)
        return None

    def take_word(self, word: str) -> bool:
        """Put a typed number in the box, or the cursor on a typed word that leads to a box."""
        if self.box and NUMBER.fullmatch(word):
            self.box.fill(word)
            return True
        for index, option in enumerate(self.options):
            leads_to_box = isinstance(option, Pickable) and isinstance(option.then, NumberStage)
            if leads_to_box and fold(option.word) == fold(word):
                self.index = index
                return True
        return False

    def mark(self) -> None:
        """Mark or unmark the thing under the cursor."""
        if self.marks and self.options:
            self.marks.toggle(self.index)

    def back(self) -> None:
        if self._way_back:
            self._picked = None
            self._enter(*self._way_back.pop())

    def jump(self, step: int) -> None:
        if self.ghost:
            self.ghost.jump(step)
        elif self.box:
            self.box.step(step)
        elif self.options:
            self.index = (self.index + step) % len(self.options)

    def slide(self, across: int, down: int) -> None:
        """Move the tile a square, or the cursor to the nearest option in that direction."""
        if self.ghost:
            return self.ghost.slide(across, down)
        if not self.options:
            return self.jump(across - down)  # up makes a number larger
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
            return self.ghost.pointer(fits)
        here = self.options[self.index] if self.options else self._picked
        if here is None:
            return Pointer()
        places = [o.places for o in self.options if o.part == here.part and o.item is None]
        others = frozenset(each[0] for each in places if len(each) == 1)
        pointer = Pointer(here.part, here.item, here.places, others)
        if self.marks and isinstance(here, Markable):
            return pointer._replace(position=here.position, marked=tuple(self.marks.things))
        return pointer

    @property
    def item(self) -> Item | None:
        """The card, token or tile off the board that the cursor is on."""
        here = self.pointer(True)
        items = () if here.part is None else items_in(self._parts[here.part])
        return next((item for item in items if item.id == here.item), None)

    @property
    def menu(self) -> list[str]:
        """The options in words, when the table has nowhere to show them."""
        if all(option.part is not None for option in self.options):
            return []
        marked = self.marks.indexes if self.marks else ()
        return [
            Message.joined(["+" * (n in marked), option.label], "")
            for n, option in enumerate(self.options)
        ]
