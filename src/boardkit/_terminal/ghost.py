"""A tile that hovers over a board until it is laid."""

from __future__ import annotations

from bisect import bisect_left, bisect_right

from boardkit._presentation.placing import LayStage, Orientation
from boardkit._presentation.walk import HeldTile
from boardkit._textart.pen import Pointer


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
