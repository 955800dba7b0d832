"""A place in the tree of moves, and the ways on from it, for keys and for buttons alike."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from boardkit._components.resources import Resources
from boardkit._components.shape import Tile
from boardkit._components.tiles import has_picture
from boardkit._display.moves import MoveTree
from boardkit._display.shown import ShownView
from boardkit._display.stages import (
    BundleStage,
    LayStage,
    Markable,
    NumberStage,
    Pickable,
    Stage,
    filled,
)
from boardkit._rules.words import Move


class Walk(NamedTuple):
    """A stage, with what was chosen on the way to it. Going on makes a new one."""

    stage: Stage
    given: tuple[str, ...] = ()  # the numbers and bundles, as a move writes them
    labels: tuple[str, ...] = ()  # what players read for each choice so far, the verb's too

    @classmethod
    def start(cls, view: ShownView, moves: Sequence[Move]) -> Walk:
        return cls(MoveTree(view, moves).root)

    @property
    def so_far(self) -> str:
        return filled(self.stage.so_far, self.given)

    @property
    def depth(self) -> int:
        return len(self.labels)

    def pick(self, option: Pickable) -> Move | Walk:
        return self._arrive(option.then, option.label)

    def give(self, number: int) -> Move | Walk | None:
        """Go on from a number's stage. ``None`` if that number is not on offer."""
        assert isinstance(self.stage, NumberStage)
        for numbers, then in self.stage.spans:
            if number in numbers:
                return self._arrive(then, str(number), str(number))
        return None

    def give_bundle(self, bundle: Resources) -> Move | Walk | None:
        """Go on from a bundle's stage. ``None`` if that bundle is not on offer."""
        stage = self.stage
        assert isinstance(stage, BundleStage)
        then = stage.after(bundle)
        return None if then is None else self._arrive(then, stage.label(bundle), stage.word(bundle))

    def mark(self, things: Iterable[Markable]) -> Move:
        """Finish with several things. They may not be in the order of the proper spelling."""
        return Move(" ".join([self.so_far, *(thing.word for thing in things)]))

    def _arrive(self, then: Move | Stage, label: str, *word: str) -> Move | Walk:
        given = self.given + word
        if isinstance(then, Move):
            return Move(filled(then, given))
        return Walk(then, given, (*self.labels, label))


class HeldTile(NamedTuple):
    """A tile that is turned one way and held over a place, whether or not it fits there."""

    stage: LayStage
    orientation: int
    held_over: str

    @property
    def places(self) -> tuple[str, ...]:
        """What it covers, as its move orders them."""
        offsets = self.stage.orientations[self.orientation].offsets
        return self.stage.geometry.around(self.held_over, offsets)

    @property
    def places_by_face(self) -> tuple[str, ...]:
        """The same in reading order, which is the order of its faces."""
        centres = self.stage.geometry.centres
        covered = self.places
        return tuple(place for place in centres if place in covered)

    @property
    def turn(self) -> tuple[str, ...]:
        return self.stage.orientations[self.orientation].turn

    @property
    def printed(self) -> Tile | None:
        """The tile as it is turned, if it has faces or edges."""
        tile = self.stage.orientations[self.orientation].tile
        return tile if has_picture(tile) else None

    @property
    def move(self) -> Move:
        return Move(" ".join([self.stage.so_far, *self.places, *self.turn]))


def ways_to_lay(stage: LayStage) -> Iterator[HeldTile]:
    for orientation, places in enumerate(stage.fits):
        for place in places:
            yield HeldTile(stage, orientation, place)
