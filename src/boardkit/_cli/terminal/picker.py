"""A cursor that walks the tree of moves with the arrow keys."""

from __future__ import annotations

import re
from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from typing import cast

from boardkit import IllegalMove, Message, Move, Resources, View
from boardkit._display.contents import items_in
from boardkit._display.geometry import geometry_of, turned
from boardkit._display.looks import display_words
from boardkit._display.stages import (
    BundleStage,
    LayStage,
    Markable,
    NumberStage,
    Orientation,
    Pickable,
    PickStage,
    SeveralStage,
)
from boardkit._display.text.pen import Pointer
from boardkit._display.text.turning import rotation_shown
from boardkit._display.walk import HeldTile, Walk
from boardkit._display.wording import move_as_shown
from boardkit._support.text import fold
from boardkit.scene import Board, Item

# What a person has put in a number's box or a bundle, or has marked, before confirming.

NUMBER = re.compile(r"[-+]?[0-9]+")
_MOST_DIGITS = 20


class NumberBox:
    """It starts at the least number, which the first digit typed replaces."""

    def __init__(self, stage: NumberStage) -> None:
        self.stage = stage
        self.reset()

    def reset(self) -> None:
        self.text = str(self.stage.spans[0].numbers[0])
        self.is_typed = False

    def fill(self, text: str) -> None:
        self.text, self.is_typed = text[:_MOST_DIGITS], True

    def type(self, key: str) -> None:
        self.fill(self.text + key if self.is_typed else key)

    def erase(self) -> None:
        self.fill(self.text[:-1])

    def step(self, by: int) -> None:
        """Go to the next number that is allowed, upwards if ``by`` is 1 and downwards if -1."""
        ranges = [span.numbers for span in self.stage.spans]
        number = int(self.text) if NUMBER.fullmatch(self.text) else ranges[0][0] - 1
        if by > 0:
            above = [r[max(0, (number - r[0]) // r.step + 1)] for r in ranges if r[-1] > number]
            number = min(above, default=max(r[-1] for r in ranges))
        else:
            below = [range(r[0], min(r.stop, number), r.step)[-1] for r in ranges if r[0] < number]
            number = max(below, default=ranges[0][0])
        self.text, self.is_typed = str(number), False

    def give(self, walk: Walk) -> Move | Walk:
        """What follows the number. A wrong one raises a refusal that names the range."""
        if NUMBER.fullmatch(self.text) and (then := walk.give(int(self.text))):
            return then
        self.is_typed = False  # so that typing starts afresh
        raise IllegalMove("notation", self.stage.refusal)


class Steppers:
    """A count for each kind of a bundle, with the cursor on one of them."""

    def __init__(self, stage: BundleStage) -> None:
        self.stage = stage
        self.kinds = list(stage.limits)
        self.index = 0
        self.bundle = Resources()

    def jump(self, step: int) -> None:
        self.index = (self.index + step) % max(1, len(self.kinds))

    def step(self, by: int) -> None:
        """Add one of the kind if ``by`` is 1 and there is room, or with -1 take one away."""
        one = self.kinds[self.index : self.index + 1]
        if by < 0:
            self.bundle = self.bundle.beyond(one)
        elif self.stage.has_room_for(self.bundle + one):
            self.bundle += one

    def give(self, walk: Walk) -> Move | Walk:
        if (then := walk.give_bundle(self.bundle)) is None:
            raise IllegalMove("notation", self.stage.refusal)
        return then


class Selection:
    def __init__(self, stage: SeveralStage) -> None:
        self.stage = stage
        self.indexes: set[int] = set()

    @property
    def things(self) -> list[Markable]:
        return [self.stage.things[index] for index in sorted(self.indexes)]

    def toggle(self, index: int) -> None:
        if index not in self.indexes and len(self.indexes) == self.stage.most:
            too_many = Message("You can mark only {most}. Unmark one first.", most=self.stage.most)
            raise IllegalMove("notation", too_many)
        self.indexes ^= {index}

    def check_count(self) -> None:
        if len(self.indexes) < self.stage.least:
            too_few = Message("Mark {allowed} before you confirm.", allowed=self.stage.allowed)
            raise IllegalMove("notation", too_few)


# A tile that hovers over a board until it is laid.


class Ghost:
    """It stays on the board, and starts at the first place where it fits."""

    def __init__(self, stage: LayStage) -> None:
        self.stage = stage
        self._places = list(stage.geometry.centres)
        numbers = {place: number for number, place in enumerate(self._places)}
        self._fits = sorted((n, numbers[at]) for n, fits in enumerate(stage.fits) for at in fits)
        self._orientation, self._held_over = self._fits[0][0], self._places[self._fits[0][1]]

    @property
    def _turned(self) -> Orientation:
        return self.stage.orientations[self._orientation]

    @property
    def _held(self) -> HeldTile:
        return HeldTile(self.stage, self._orientation, self._held_over)

    @property
    def places(self) -> tuple[str, ...]:
        return self._held.places

    @property
    def move(self) -> str:
        return self._held.move

    def pointer(self, fits: bool) -> Pointer:
        held = self._held
        return Pointer(self.stage.part, None, held.places_by_face, fits=fits, tile=held.printed)

    def slide(self, across: int, down: int) -> None:
        geometry = self.stage.geometry
        self._held_over = geometry.toward(self._held_over, across, down, self._turned.landings)

    def rotate(self) -> None:
        self._turn_to(self._turned.rotated)

    def flip(self) -> None:
        self._turn_to(self._turned.flipped)

    def _turn_to(self, orientation: int) -> None:
        geometry, self._orientation = self.stage.geometry, orientation
        self._held_over = geometry.nearest(geometry.centres[self._held_over], self._turned.landings)

    def jump(self, step: int) -> None:
        """Go to the next place where it fits, or with -1 the one before."""
        here = self._orientation, self._places.index(self._held_over)
        index = bisect_right(self._fits, here) if step > 0 else bisect_left(self._fits, here) - 1
        self._orientation, number = self._fits[index % len(self._fits)]
        self._held_over = self._places[number]


# The cursor


class Picker:
    options: Sequence[Pickable | Markable]  # none for a tile, a number or a bundle
    index: int
    ghost: Ghost | None
    box: NumberBox | None
    steppers: Steppers | None
    marks: Selection | None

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
        self.steppers = Steppers(stage) if isinstance(stage, BundleStage) else None
        self.marks = Selection(stage) if isinstance(stage, SeveralStage) else None
        self.options = self.marks.stage.things if self.marks else ()
        if isinstance(stage, PickStage):
            self.options = self._as_shown(stage.options)

    def _as_shown(self, options: Sequence[Pickable]) -> Sequence[Pickable]:
        """Cards in the order in which they lie, so that an arrow goes to the next one along."""
        shown: list[object] = [
            (id, item.id) for id, part in self._parts.items() for item in items_in(part)
        ]
        if not all((option.part, option.item) in shown for option in options):
            return options
        return sorted(options, key=lambda option: shown.index((option.part, option.item)))

    @property
    def _option(self) -> Pickable | None:
        """What is under the cursor, at a stage that picks one thing."""
        here = self.options[self.index] if self.options else None
        return here if isinstance(here, Pickable) else None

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
        then = self._option and self._walk.pick(self._option)
        return then if isinstance(then, Move) else None

    @property
    def so_far(self) -> str:
        """The move as far as it has been picked."""
        start = self._walk.so_far
        if self.box or self.steppers:
            return start
        return self.move or f"{start} {self.options[self.index].word} ...".lstrip()

    @property
    def chosen(self) -> Message:
        """The words before this stage, as players read them."""
        verb, *words = self._walk.labels or [""]
        return Message.joined([verb, Message.joined(words, ", " if self.steppers else " ")])

    @property
    def in_words(self) -> Message:
        """The move as far as it has been picked, as players read it."""
        if self.ghost:
            return display_words(self.ghost.move)
        if self.marks:
            return Message.joined([self.chosen, *(thing.label for thing in self.marks.things)])
        if not self.options:
            return self.chosen
        if self.move:
            return move_as_shown(self.view.game, self.view.seat, self.move)
        return Message.joined([self.chosen, self.options[self.index].label, "..."])

    def confirm(self) -> str | None:
        """Give the move, or go on to the next stage. A wrong number or count raises a refusal."""
        walk = self._walk
        if self.marks:
            self.marks.check_count()
        if self.box:
            then = self.box.give(walk)
        elif self.steppers:
            then = self.steppers.give(walk)
        elif option := self._option:
            self._picked, then = option, walk.pick(option)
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
        elif self.steppers:
            self.steppers.jump(step)
        elif self.options:
            self.index = (self.index + step) % len(self.options)

    def slide(self, across: int, down: int) -> None:
        """Move the tile a square, or the cursor to the nearest option in that direction."""
        if self.ghost:
            return self.ghost.slide(*self._as_unturned(self.ghost.stage.part, across, down))
        if self.steppers:
            return self.steppers.step(-down) if down else self.jump(across)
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
        direction = self._as_unturned(board.id, across, down)
        there = geometry_of(board.grid).toward(here.places[0], *direction, on_board)
        self.index = on_board[there]

    def _as_unturned(self, part: str, across: int, down: int) -> tuple[int, int]:
        """An arrow's direction on the board itself, which may be shown turned."""
        board = self._parts[part]
        assert isinstance(board, Board)
        return turned((across, down), -rotation_shown(board))

    def pointer(self, fits: bool) -> Pointer:
        if self.ghost:
            return self.ghost.pointer(fits)
        here = self.options[self.index] if self.options else self._picked
        if self._picked and not (self.marks or any(option.part for option in self.options)):
            here = self._picked  # a menu's question is about it, as a promotion is about a square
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
