"""Draws a board without its pieces: its ground, its art and its names, turned to its viewer."""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from boardkit._components.edges import EdgedGrid
from boardkit._components.graph import Graph
from boardkit._display.edged import EdgedGeometry
from boardkit._display.geometry import (
    PLACE,
    Geometry,
    GraphGeometry,
    HexGeometry,
    Label,
    Point,
    SquareGeometry,
    circle,
    geometry_of,
    move_to,
    name_width,
    place_names,
)
from boardkit._display.marks import Mark, Path, Words, badge, words
from boardkit._display.paths import points_on
from boardkit.scene import Art, Board, Ground

_FLOORS = {
    "plain": ("#f3f5e8", "#a9ae96"),
    "chequered": ("#f0dfbd", "#7a5c3c"),
    "lines": ("#e2b96f", "#9a7434"),
}
_DARK_SQUARE, _MIDDLE_SQUARE = "#b58a62", "#d3b58f"
_LINE = "#4a3618"
_FAINT_NAME = "#7d7566"
_NAME_HEIGHT = 19


class Bounds(NamedTuple):
    left: float
    top: float
    width: float
    height: float

    @classmethod
    def around(cls, points: Iterable[Point]) -> Bounds:
        xs, ys = zip(*points, strict=True)
        left, top = math.floor(min(xs)), math.floor(min(ys))
        return cls(left, top, math.ceil(max(xs)) - left, math.ceil(max(ys)) - top)


class Surface:
    """An empty board. A front end may shade places between its ``floor`` and its ``lines``."""

    geometry: Geometry  # with each place where its viewer sees it
    floor: list[Mark]
    lines: list[Mark]
    labels: list[Label]  # for a front end to write at a size that suits it
    bounds: Bounds  # of all of these

    def __init__(self, upright: Geometry, ground: Ground, art: Sequence[Art], rotation: int):
        self.ground, self.rotation, self._upright = ground, rotation, upright
        self.geometry = upright.turned(rotation)
        self.is_edged = isinstance(upright, EdgedGeometry)
        self.floor = [*map(self._turned, self._ground()), *map(self._art, art)]
        self.lines = [*map(self._turned, self._lines())]
        self.labels = []
        points = [upright.turn(point, rotation) for point in self._extent(art)]
        if isinstance(upright, EdgedGeometry):
            self.lines += [area_name(self.geometry, name, _FAINT_NAME) for name in upright.areas]
        elif isinstance(upright, GraphGeometry) and not upright.axes:
            points += self._name_places(upright, on_badges=bool(art) or ground == "none")
        elif isinstance(upright, HexGeometry):
            self.labels = [Label(text, *upright.turn(at, rotation)) for text, at in _named(upright)]
        else:
            points += self._name_axes(Bounds.around(points))
        self.bounds = Bounds.around(points)

    def place_outline(self, place: str) -> str:
        """For marking a place, from its centre. On a crossing, it is a ring round the stone."""
        is_crossing = self.ground == "lines" and not self.is_edged
        return circle(22) if is_crossing else self.geometry.place_outline(place)

    def outline_at(self, place: str) -> str:
        return move_to(self.geometry.centres[place]) + self.place_outline(place)

    def _ground(self) -> Iterator[Path]:
        upright = self._upright
        if self.ground == "none":
            return
        yield Path(upright.floor, *_FLOORS[self.ground])
        if self.ground == "chequered":
            for colour, places in _chequers(upright).items():
                yield Path("".join(map(upright.outline_at, places)), colour, "none")

    def _lines(self) -> Iterator[Path]:
        upright = self._upright
        if self.ground == "lines":
            is_grid = isinstance(upright, SquareGeometry | HexGeometry)
            yield Path(_through_centres(upright) if is_grid else upright.lines, "none", _LINE)
        elif self.ground == "plain" or (self.ground == "chequered" and not upright.corners):
            yield Path(upright.lines, "none", upright.line_colour)

    def _art(self, art: Art) -> Path:
        (x, y), (across, down) = self._upright.origin, self._upright.unit
        placed = f"translate({x:g} {y:g}) scale({across:g} {down:g})"
        path = Path(art.path, art.fill or "none", art.stroke or "none", art.width, placed)
        return self._turned(path)

    def _turned(self, path: Path) -> Path:
        if not self.rotation:
            return path
        turn = f"rotate({self.rotation} {self._upright.width / 2:g} {self._upright.height / 2:g})"
        return path._replace(transform=f"{turn} {path.transform}" if path.transform else turn)

    def _extent(self, art: Sequence[Art]) -> Iterator[Point]:
        """Points that the bounds must hold, before the board is turned."""
        upright = self._upright
        if self.ground == "none" and isinstance(upright, GraphGeometry):
            for centre in upright.centres.values():
                yield from _box(centre, PLACE + 4, PLACE + 4)
        else:
            left, top = upright.margins if isinstance(upright, HexGeometry) else (0, 0)
            yield from [(-left, -top), (upright.width, upright.height)]
        (origin_x, origin_y), (across, down) = upright.origin, upright.unit
        for each in art:
            stroke = each.width * across if each.stroke else 0
            for x, y in points_on(each.path):
                yield from _box((origin_x + x * across, origin_y + y * down), stroke, stroke)

    def _name_axes(self, bounds: Bounds) -> list[Point]:
        """Names the lines along the top and the left, and gives the corner that they reach to."""
        along_top, along_left = [], []
        for text, at in _named(self._upright):
            is_column = at[1] < 0
            x, y = self._upright.turn(at, self.rotation)
            if is_column == (self.rotation in (0, 180)):
                along_top.append((text, x))
            else:
                along_left.append((text, y))
        left, top = self._upright.margins
        self.labels += [Label(text, x, bounds.top - top / 2) for text, x in along_top]
        self.labels += [Label(text, bounds.left - left / 2, y) for text, y in along_left]
        return [(bounds.left - left, bounds.top - top)]

    def _name_places(self, upright: GraphGeometry, on_badges: bool) -> Iterator[Point]:
        """Names each place of a graph, and gives the corners of the names."""
        centres = self.geometry.centres
        if self.ground == "none":  # no line is in the way, so each name goes on the outer side
            middle = upright.height / 2
            names = [
                (name, x, y + (32 if y >= middle else -32)) for name, (x, y) in centres.items()
            ]
        else:
            names = place_names(upright.graph, list(centres.values()))
        for name, x, y in names:
            width = min(name_width(name) + 8, upright.gap + 4)
            if on_badges:  # since the art may be of any colour
                self.lines += badge(name, (x, y), _NAME_HEIGHT, width)
            else:
                self.labels.append(Label(name, x, y))
            yield from _box((x, y), width, _NAME_HEIGHT + 2)


def _named(geometry: Geometry) -> list[tuple[str, Point]]:
    return [(text, (x, y)) for text, x, y in geometry.labels]


def _box(centre: Point, width: float, height: float) -> list[Point]:
    x, y = centre
    return [(x - width / 2, y - height / 2), (x + width / 2, y + height / 2)]


def _chequers(geometry: Geometry) -> dict[str, list[str]]:
    """The places of each darker shade. The bottom left is dark, and hexagons need three shades."""
    cells = geometry.areas if isinstance(geometry, EdgedGeometry) else geometry.cells
    if not geometry.corners:
        return {}
    shades = (
        [_DARK_SQUARE, ""] if len(geometry.corners) == 4 else [_DARK_SQUARE, "", _MIDDLE_SQUARE]
    )
    bottom = max(y for _, y in cells.values())
    places: dict[str, list[str]] = {shade: [] for shade in shades}
    for place, (x, y) in cells.items():
        places[shades[(x + bottom - y) % len(shades)]].append(place)
    del places[""]
    return places


def _through_centres(geometry: Geometry) -> str:
    """A line from each place to its neighbours at the right and below."""
    is_square = isinstance(geometry, SquareGeometry)
    steps = [(1, 0), (0, 1)] if is_square else [(1, 0), (0, 1), (-1, 1)]
    centres = {cell: geometry.centres[place] for place, cell in geometry.cells.items()}
    return "".join(
        f"M{start[0]} {start[1]}L{end[0]} {end[1]}"
        for (x, y), start in centres.items()
        for across, down in steps
        if (end := centres.get((x + across, y + down)))
    )


def area_name(geometry: Geometry, area: str, colour: str) -> Words:
    """Small, near the top of an area, since its edges and corners are named after it."""
    (x, y), size = geometry.centres[area], geometry.size_at(area)
    return words(area, (x, y - size / 2 + 12), 11, colour, size / 2)._replace(is_bold=False)


def surface_of(board: Board) -> Surface:
    grid = board.grid
    if isinstance(grid, EdgedGrid) or (isinstance(grid, Graph) and board.ground == "none"):
        return _surface(_own_geometry(grid), board.ground, board.art, board.rotation)
    return _surface(geometry_of(grid), board.ground, board.art, board.rotation)


_surface = lru_cache(256)(Surface)


@lru_cache(64)
def _own_geometry(graph: Graph) -> Geometry:
    """For a graph that is not drawn as dots and lines."""
    return EdgedGeometry(graph) if isinstance(graph, EdgedGrid) else GraphGeometry(graph, True)
