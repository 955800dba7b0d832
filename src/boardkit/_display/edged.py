"""The geometry in which a board with edges and corners is drawn."""

from __future__ import annotations

import math
from collections.abc import Iterable

from boardkit._components.boards import HexGrid
from boardkit._components.edges import EdgedGrid
from boardkit._display.geometry import Geometry, Point, bar, circle, outline_of, polygon

_COAST = 20  # the room for pieces on the outer corners


class EdgedGeometry(Geometry):
    """Its areas are large, to leave room for the pieces between them. Its numbers are whole."""

    line_colour = "#a9ae96"

    def __init__(self, grid: EdgedGrid) -> None:
        if isinstance(grid.base, HexGrid):
            area, self.corner_size = 88, 34
            self.unit = area, 78 / (math.sqrt(3) / 2)
            self.corners = (0, -52), (44, -26), (44, 26), (0, 52), (-44, 26), (-44, -26)
        else:
            area, self.corner_size = 60, 24
            self.unit = area, area
            self.corners = (-30, -30), (30, -30), (30, 30), (-30, 30)
        across, down = self.unit
        points = [(round(x * across), round(y * down)) for x, y in grid.positions.values()]
        xs, ys = zip(*points, strict=True)
        self.origin = left, top = _COAST - min(xs), _COAST - min(ys)
        super().__init__(grid, [(x + left, y + top) for x, y in points])
        self.width, self.height = max(xs) + left + _COAST, max(ys) + top + _COAST
        self.margins, self.labels = (0, 0), []
        self.areas = dict(
            zip(grid.squares(grid.areas), grid.base.cells(grid.base.all), strict=True)
        )
        """Each area's column and row."""
        self.sizes = {name: area if name in self.areas else self.corner_size for name in self.cells}
        self.spans = {name: self._span(grid, name) for name in grid.squares(grid.edges)}
        self.floor = outline_of(self._polygons(self.areas), 0, 0)
        self.lines = "".join(map(self.outline_at, self.areas))

    def _span(self, grid: EdgedGrid, edge: str) -> Point:
        corner, _ = grid.squares(grid.touching(grid.find(edge)) & grid.corners)
        (x, y), (end_x, end_y) = self.centres[edge], self.centres[corner]
        return end_x - x, end_y - y

    def column_of(self, place: str) -> str:
        return place

    def outline(self, places: Iterable[str]) -> str:
        return outline_of(self._polygons(places), 1.5, 3)

    def place_outline(self, place: str) -> str:
        if place in self.areas:
            return polygon(self.corners)
        if place in self.spans:
            return bar(self.spans[place], 0.85, 17)
        return circle(self.corner_size // 2 + 2)
