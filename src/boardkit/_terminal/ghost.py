"""A tile that hovers over a board until it is laid."""

from __future__ import annotations

from bisect import bisect_left, bisect_right

from boardkit._presentation.placing import LayStage


class Ghost:
    """It stays on the board, and starts at the first place where it fits."""

    def __init__(self, stage: LayStage) -> None:
        self.stage = stage
        self._places = list(stage.geometry.centres)
        numbers = {place: number for number, place in enumerate(self._places)}
        self._fits = sorted((n, numbers[at]) for n, fits in enumerate(stage.fits) for at in fits)
        self._orientation, self._held_over = self._fits[0][0], self._places[self._fits[0][1]]

    def _covered_from(self, place: str) -> tuple[str, ...]:
        return self.stage.geometry.around(place, self.stage.orientations[self._orientation].offsets)

    @property
    def places(self) -> tuple[str, ...]:
        return self._covered_from(self._held_over)

    def slide(self, across: int, down: int) -> None:
        within = filter(self._covered_from, self._places)
        self._held_over = self.stage.geometry.toward(self._held_over, across, down, within)

    def rotate(self) -> None:
        self._turn_to(self.stage.orientations[self._orientation].rotated)

    def flip(self) -> None:
        self._turn_to(self.stage.orientations[self._orientation].flipped)

    def _turn_to(self, orientation: int) -> None:
        geometry, self._orientation = self.stage.geometry, orientation
        within = filter(self._covered_from, self._places)
        self._held_over = geometry.nearest(geometry.centres[self._held_over], within)

    def jump(self, step: int) -> None:
        """Go to the next place where it fits, or with -1 the one before."""
        here = self._orientation, self._places.index(self._held_over)
        index = bisect_right(self._fits, here) if step > 0 else bisect_left(self._fits, here) - 1
        self._orientation, number = self._fits[index % len(self._fits)]
        self._held_over = self._places[number]
