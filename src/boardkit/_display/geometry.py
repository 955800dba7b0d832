"""Where a board's places are. Front ends know a board only as its geometry."""

from __future__ import annotations

import copy
import math
import statistics
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import combinations, pairwise
from typing import NamedTuple, TypeVar
from weakref import WeakValueDictionary

from boardkit._components.boards import HexGrid, lines_used
from boardkit._components.graph import Graph, links
from boardkit._components.grid import Grid, column_name, coordinates
from boardkit._components.shape import Shape, grid_around
from boardkit._display.lettering import text_width

# The outline of a set of squares or hexagons.

_Number = TypeVar("_Number", int, float)
Point = tuple[float, float]
Edge = tuple[Point, Point]

_CORNERS = (0, 0), (1, 0), (1, 1), (0, 1)


def number(value: float) -> str:
    """A coordinate, as short as path data needs it."""
    return f"{value:.1f}".removesuffix(".0")


def polygon(corners: Sequence[Point]) -> str:
    """Path data round the point where the pen is, as are a circle's and a bar's."""
    steps = [(x - a, y - b) for (a, b), (x, y) in pairwise([(0, 0), *corners])]
    return f"m{'l'.join(f'{number(x)} {number(y)}' for x, y in steps)}z"


def circle(radius: int) -> str:
    r = radius
    return f"m{-r} 0a{r} {r} 0 1 0 {2 * r} 0a{r} {r} 0 1 0 {-2 * r} 0z"


def bar(span: Point, share: float, width: float) -> str:
    """A rectangle that reaches a share of the span from its centre, both ways."""
    (dx, dy), half = span, width / 2 / math.hypot(*span)
    reaches = (share, half), (-share, half), (-share, -half), (share, -half)
    return polygon([(dx * on - dy * aside, dy * on + dx * aside) for on, aside in reaches])


def move_to(point: Point) -> str:
    return f"M{number(point[0])} {number(point[1])}"


def outline(cells: Iterable[Point], size: float) -> str:
    """Path data that runs just inside the squares' edges, round any holes too."""
    squares = [[((x + dx) * size, (y + dy) * size) for dx, dy in _CORNERS] for x, y in cells]
    return outline_of(squares, size * 0.05, size * 0.15)


def outline_of(polygons: Iterable[Sequence[Point]], inset: float, radius: float) -> str:
    """Path data round polygons that share whole edges. Each one's corners are given clockwise."""
    path = []
    for loop in _loops(polygons):
        for index, ((x, y), (ax, ay), (bx, by)) in enumerate(loop):
            # The polygons are on the right hand, both before the corner and after it.
            inward = inset / (1 + ax * bx + ay * by)
            left, top = x - (ay + by) * inward, y + (ax + bx) * inward
            curve = ax * radius, ay * radius, (ax + bx) * radius, (ay + by) * radius
            path.append(
                f"{'L' if index else 'M'}{number(left - curve[0])} {number(top - curve[1])}"
                f"q{' '.join(map(number, curve))}"
            )
        path.append("z")
    return "".join(path)


def _loops(polygons: Iterable[Sequence[Point]]) -> Iterator[list[tuple[Point, Point, Point]]]:
    """Each closed border, clockwise round the polygons, as (corner, heading in, heading out)."""
    edges = dict.fromkeys(
        edge for each in polygons for edge in zip(each, [*each[1:], each[0]], strict=True)
    )
    border = [(start, end) for start, end in edges if (end, start) not in edges]
    leaving: dict[Point, list[Edge]] = {}
    for edge in border:
        leaving.setdefault(edge[0], []).append(edge)
    walked = set()
    for edge in border:
        corners = []
        while edge not in walked:
            walked.add(edge)
            # The sharpest right turn keeps apart squares that meet only at a corner.
            turn, following = max((_right_turn(edge, each), each) for each in leaving[edge[1]])
            if turn:
                corners.append((edge[1], _heading(edge), _heading(following)))
            edge = following
        if corners:
            yield corners


def _heading(edge: Edge) -> Point:
    (x, y), (end_x, end_y), length = *edge, math.dist(*edge)
    return (end_x - x) / length, (end_y - y) / length


def _right_turn(before: Edge, after: Edge) -> float:
    (ax, ay), (bx, by) = _heading(before), _heading(after)
    return ax * by - ay * bx


# Where the names of a graph's places are written.

_SIZE = 15  # about the largest that a front end writes a label
_SIDES = 90, 270, 0, 180, 45, 135, 315, 225  # in degrees, clockwise from the right. Below is best.


def name_width(name: str) -> float:
    return text_width(name, _SIZE, False)


def axes(graph: Graph) -> tuple[list[str], list[str]] | None:
    """The names of the columns and rows, if every place is named after its own, as ``d7`` is."""
    columns: dict[int, str] = {}
    rows: dict[int, str] = {}
    for name, (x, y) in zip(graph.positions, graph.cells(graph.all), strict=True):
        letters = name.rstrip("0123456789")
        own = letters, name[len(letters) :]
        if (
            not coordinates(name)
            or (columns.setdefault(x, own[0]), rows.setdefault(y, own[1])) != own
        ):
            return None
    return [columns[x] for x in range(graph.width)], [rows[y] for y in range(graph.height)]


def place_names(graph: Graph, points: Sequence[Point]) -> list[tuple[str, float, float]]:
    """Each place's name and the point that it is centred on, where its lines leave room."""
    centres = dict(zip(graph.positions, points, strict=True))
    headings: dict[str, list[float]] = {name: [] for name in centres}
    for pair in links(graph):
        for start, end in (pair, pair[::-1]):
            (x, y), (end_x, end_y) = centres[start], centres[end]
            headings[start].append(math.degrees(math.atan2(end_y - y, end_x - x)))
    labels = []
    for name, (x, y) in centres.items():
        angle = math.radians(max(_SIDES, key=lambda side: _room(side, headings[name])))
        across = 24 * math.cos(angle) + name_width(name) / 2 * round(math.cos(angle))
        labels.append((name, x + round(across), y + round(29 * math.sin(angle))))
    return labels


def _room(side: float, headings: list[float]) -> float:
    """The angle from one side of a place to its nearest line. More than 60 degrees is no better."""
    return min([60, *(abs((heading - side + 180) % 360 - 180) for heading in headings)])


# Geometries

PLACE = 40
"""The width of a place. Every picture is drawn to this scale, with y running down."""


class Label(NamedTuple):
    """The name of a column, a row or a place, and the point that it is centred on."""

    text: str
    x: float
    y: float


class Geometry:
    """A board as named places, each with a centre and an outline."""

    width: int
    height: int
    margins: tuple[int, int]  # the room that labels need at the left and the top
    labels: list[Label]
    floor: str  # path data for the empty board,
    lines: str  # and for the lines on it
    origin: Point  # where 0, 0 of the board's art lies,
    unit: Point  # and how far 1 reaches across and down
    line_colour = "#d5d8c5"
    corners: tuple[Point, ...] = ()  # of a place, from its centre. Side 0 starts at the first.
    sizes: Mapping[str, int] = {}  # the widths of places that are not the usual one
    spans: Mapping[str, Point] = {}  # for a place that is an edge, from its centre to one end
    lanes: Mapping[str, Point] = {}  # for a place whose stacks are laid out, how far they may reach

    def __init__(self, grid: Grid, centres: Iterable[Point]) -> None:
        names = list(grid.squares(grid.all))
        self.cells = dict(zip(names, grid.cells(grid.all), strict=True))
        self.centres = dict(zip(names, centres, strict=True))
        self._places = {centre: place for place, centre in self.centres.items()}

    def column_of(self, place: str) -> str:
        return column_name(self.cells[place][0])

    def outline(self, places: Iterable[str]) -> str:
        """Path data for one tile that covers these places."""
        raise NotImplementedError

    def place_outline(self, place: str) -> str:
        """Path data for the whole of one place, starting from its centre."""
        return polygon(self.corners)

    def outline_at(self, place: str) -> str:
        return move_to(self.centres[place]) + self.place_outline(place)

    def _polygons(self, places: Iterable[str]) -> list[list[Point]]:
        centres = map(self.centres.__getitem__, places)
        return [[(x + dx, y + dy) for dx, dy in self.corners] for x, y in centres]

    def size_at(self, place: str) -> int:
        return self.sizes.get(place, PLACE)

    def turn(self, point: Point, degrees: int) -> Point:
        """Where a point goes when the board is turned clockwise about its middle."""
        if not degrees:
            return point
        x, y = turned((point[0] - self.width / 2, point[1] - self.height / 2), degrees)
        return x + self.width / 2, y + self.height / 2

    def turned(self, degrees: int) -> Geometry:
        """A copy whose places are turned. Its floor, lines and labels are not."""
        if not degrees:
            return self
        other = copy.copy(self)
        other.centres = {place: self.turn(at, degrees) for place, at in self.centres.items()}
        other._places = {centre: place for place, centre in other.centres.items()}  # noqa: SLF001
        other.corners = tuple(turned(corner, degrees) for corner in self.corners)
        other.spans = {place: turned(span, degrees) for place, span in self.spans.items()}
        other.lanes = {place: turned(lane, degrees) for place, lane in self.lanes.items()}
        return other

    def around(self, place: str, offsets: Iterable[Point]) -> tuple[str, ...]:
        """The places at these offsets from one, or none at all if any is off the board."""
        x, y = self.centres[place]
        found = tuple(self._places.get((x + dx, y + dy), "") for dx, dy in offsets)
        return found if all(found) else ()

    def nearest(self, point: Point, among: Iterable[str]) -> str:
        return min(among, key=lambda place: math.dist(self.centres[place], point))

    def toward(self, place: str, across: int, down: int, among: Iterable[str]) -> str:
        """Where an arrow key leads: the nearest place that way, preferring one straight ahead."""
        left, top = self.centres[place]
        costs = {}
        for other in among:
            x, y = self.centres[other][0] - left, self.centres[other][1] - top
            if (ahead := x * across + y * down) > 0:
                costs[other] = ahead + 3 * abs(x * down + y * across)
        return min(costs, key=costs.__getitem__, default=place)


def turned(point: tuple[_Number, _Number], degrees: int) -> tuple[_Number, _Number]:
    """A point turned clockwise about the origin, with y running down."""
    x, y = point
    for _ in range(degrees // 90 % 4):
        x, y = -y, x
    return x, y


class SquareGeometry(Geometry):
    unit = PLACE, PLACE
    corners = (-20, -20), (20, -20), (20, 20), (-20, 20)

    def __init__(self, grid: Grid) -> None:
        # A growing table shows only some of its columns and rows.
        xs, ys = lines_used(grid.columns, grid.all), lines_used(grid.rows, grid.all)
        cells = [(x - xs.start, y - ys.start) for x, y in grid.cells(grid.all)]
        super().__init__(grid, [(_middle(x), _middle(y)) for x, y in cells])
        self.cells = dict(zip(self.cells, cells, strict=True))
        self.origin = _middle(-xs.start), _middle(-ys.start)
        columns, rows = len(xs), len(ys)
        self.width, self.height = columns * PLACE, rows * PLACE
        self.margins = left, top = 9 + 9 * len(str(ys.stop)), 18
        self.column_labels = [Label(column_name(x), _middle(n), -top / 2) for n, x in enumerate(xs)]
        self.row_labels = [
            Label(_row_name(grid, y), -left / 2, _middle(n)) for n, y in enumerate(ys)
        ]
        self.labels = self.column_labels + self.row_labels
        self.floor = rounded_box(self.width, self.height, 4)
        self.lines = "".join(f"M{x * PLACE} 0v{self.height}" for x in range(1, columns))
        self.lines += "".join(f"M0 {y * PLACE}h{self.width}" for y in range(1, rows))

    def column_of(self, place: str) -> str:
        return self.column_labels[self.cells[place][0]].text

    def outline(self, places: Iterable[str]) -> str:
        return outline_of(self._polygons(places), 2, 6)


def _middle(index: int) -> int:
    return index * PLACE + PLACE // 2


def _row_name(grid: Grid, row: int) -> str:
    return str(grid.height - row if grid.bottom_up else row + 1)


class HexGeometry(Geometry):
    """Its numbers are whole, so that neighbours share their corners exactly."""

    _ROW = 35  # from one row's centres to the next's
    corners = (0, -23), (20, -12), (20, 12), (0, 23), (-20, 12), (-20, -12)
    unit = PLACE, _ROW / (math.sqrt(3) / 2)
    line_colour = "#a9ae96"

    def __init__(self, grid: Grid) -> None:
        cells = grid.cells(grid.all)
        self._left = min(2 * x + y for x, y in cells)
        self._top = cells[0][1]
        super().__init__(grid, map(self._centre, cells))
        self.origin = self._centre((0, 0))
        # Each label stands in the cell that would come before its column or row.
        tops = [grid.cells(column)[0] for column in grid.columns if column]
        self.label_cells = {(x, y - 1): column_name(x) for x, y in tops}
        self.labels = [self._label(column_name(x), (x, y), -0.42, -0.85) for x, y in tops]
        rows = [grid.cells(row) for row in grid.rows if row]
        # Where a board widens, the columns' names take the cells at the left.
        is_taken = any((row[0][0] - 1, row[0][1]) in self.label_cells for row in rows)
        side = 1 if is_taken else -1
        for x, y in (row[-1] if is_taken else row[0] for row in rows):
            name = _row_name(grid, y)
            self.labels.append(self._label(name, (x, y), side * (0.66 + 0.12 * len(name)), 0))
            x += side
            while (x, y) in self.label_cells:
                x += side
            self.label_cells[x, y] = name
        right = max(x for x, _ in self.centres.values()) + PLACE // 2
        self.width, self.height = int(right) + 28 * is_taken, (len(rows) - 1) * self._ROW + 46
        self.margins = 6 if is_taken else 24, 16
        self.floor = outline_of(self._polygons(self.centres), 0, 0)
        self.lines = "".join(map(self.outline_at, self.centres))

    def _centre(self, cell: tuple[int, int]) -> Point:
        x, y = cell
        return (2 * x + y - self._left + 1) * PLACE // 2, (y - self._top) * self._ROW + 23

    def _label(self, text: str, cell: tuple[int, int], across: float, down: float) -> Label:
        x, y = self._centre(cell)
        return Label(text, x + round(across * PLACE), y + round(down * self._ROW))

    def outline(self, places: Iterable[str]) -> str:
        return outline_of(self._polygons(places), 1, 3)


class GraphGeometry(Geometry):
    _DOT = 6  # the radius of an empty place
    line_colour = "#6f7460"

    def __init__(self, graph: Graph, is_close: bool = False) -> None:
        """:param is_close: whether to leave no room for lines, and only enough for most names."""
        self.graph, self.links = graph, list(links(graph))
        self.axes = axes(graph)
        """The name of each column and each row, or ``None`` if every place needs its own label."""
        points = list(graph.positions.values())
        widths = [name_width(name) for name in graph.positions]
        gap, room = (48, 28) if self.axes else (max(84, max(widths) + 24), 44)
        self.gap = max(PLACE, statistics.median(widths) + 12) if is_close else gap
        """The distance between the two nearest places."""
        scale = self.gap / min((math.dist(*pair) for pair in combinations(points, 2)), default=1)
        left, top = (min(axis) for axis in zip(*points, strict=True))
        centres = [(round((x - left) * scale), round((y - top) * scale)) for x, y in points]
        names = [] if self.axes else place_names(graph, centres)
        # Everything moves right until the leftmost label is inside the board.
        spans = [(x, name_width(text) / 2 + 8) for text, x, _ in names]
        spans += [(x, room) for x, _ in centres]
        indent = math.ceil(max(half - x for x, half in spans))
        super().__init__(graph, [(x + indent, y + room) for x, y in centres])
        self.origin, self.unit = (indent - left * scale, room - top * scale), (scale, scale)
        self.width = indent + math.ceil(max(x + half for x, half in spans))
        self.height = max(y for _, y in centres) + 2 * room
        self.lanes = dict(self._lanes()) if is_close else {}
        self.margins = (24, 18) if self.axes else (0, 0)
        self.labels = [Label(text, x + indent, y + room) for text, x, y in names]
        if self.axes:
            xs = {self.cells[place][0]: x for place, (x, _) in self.centres.items()}
            ys = {self.cells[place][1]: y for place, (_, y) in self.centres.items()}
            self.labels += [Label(text, xs[n], -9) for n, text in enumerate(self.axes[0])]
            self.labels += [Label(text, -12, ys[n]) for n, text in enumerate(self.axes[1])]
        self.floor = rounded_box(self.width, self.height, 8)
        self.lines = "".join(self._link(*pair) for pair in self.links)
        self.lines += "".join(move_to(at) + circle(self._DOT) for at in self.centres.values())

    def _lanes(self) -> Iterator[tuple[str, Point]]:
        """Places along the top and the bottom that have a long clear way to the middle."""
        middle, heights = self.height / 2, [y for _, y in self.centres.values()]
        rims = min(heights), max(heights)
        for place, (x, y) in self.centres.items():
            reach = abs(middle - y) - PLACE / 2
            ahead = [b for a, b in self.centres.values() if abs(a - x) < PLACE * 0.9]
            if y in rims and reach >= 2 * PLACE and sorted(ahead) in ([y], list(rims)):
                yield place, (0, math.copysign(reach, middle - y))

    def _link(self, start: str, end: str) -> str:
        """A line from the edge of one dot to the edge of the other."""
        (x, y), (end_x, end_y) = self.centres[start], self.centres[end]
        share = self._DOT / math.hypot(end_x - x, end_y - y)
        dx, dy = round((end_x - x) * share), round((end_y - y) * share)
        return f"M{x + dx} {y + dy}L{end_x - dx} {end_y - dy}"

    def column_of(self, place: str) -> str:
        return place

    def place_outline(self, place: str) -> str:
        return circle(21)

    def outline(self, places: Iterable[str]) -> str:
        """A square on each place, as the tile looks off the board."""
        centres = map(self.centres.__getitem__, places)
        return outline([(x / PLACE - 0.5, y / PLACE - 0.5) for x, y in centres], PLACE)


_shared: WeakValueDictionary[object, Geometry] = WeakValueDictionary()


@lru_cache(256)
def geometry_of(grid: Grid) -> Geometry:
    """Boards that differ only in what is blocked share one geometry."""
    if isinstance(grid, Graph):
        return GraphGeometry(grid)
    kind = HexGeometry if isinstance(grid, HexGrid) else SquareGeometry
    key = kind, grid.width, grid.all, grid.bottom_up
    return _shared.get(key) or _shared.setdefault(key, kind(grid))


def geometry_of_shape(shape: Shape) -> tuple[Geometry, tuple[str, ...]]:
    """A tile off the board, as places on a board that just holds it."""
    grid = grid_around(shape)
    if isinstance(grid, HexGrid):  # a whole rhombus would leave room beside it
        grid = HexGrid.from_text(str(shape))
    return geometry_of(grid), tuple(grid.squares(shape.on(grid)))


def rounded_box(width: int, height: int, radius: int) -> str:
    """Path data for a rectangle with round corners."""
    r, across, down = radius, width - 2 * radius, height - 2 * radius
    return (
        f"M{r} 0h{across}q{r} 0 {r} {r}v{down}q0 {r} {-r} {r}"
        f"h{-across}q{-r} 0 {-r} {-r}v{-down}q0 {-r} {r} {-r}z"
    )
