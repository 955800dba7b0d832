"""Draws tiles that have a face on each square or edge."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from itertools import combinations
from typing import NamedTuple

from boardkit._components.face import Face
from boardkit._components.shape import Tile
from boardkit._components.sides import outer_sides
from boardkit._presentation.geometry import Geometry, Point
from boardkit._presentation.looks import WHITE, Looks, edge_of, motif_on, on_paper
from boardkit._presentation.marks import Disc, Mark, Path, Stamp
from boardkit._presentation.outline import number, outline_of

_BARE = "#ddd0b0"  # the ground of a tile that has no face of its own
_LINE_WIDTH = 6


class _Edge(NamedTuple):
    face: Face
    centre: Point  # of its square
    start: Point  # its corners, clockwise
    end: Point

    @property
    def middle(self) -> Point:
        return _between(self.start, self.end, 0.5)


def printed_marks(
    looks: Looks, tile: Tile, geometry: Geometry, places: Sequence[str]
) -> list[Mark]:
    """A tile that lies on these places, in reading order. The first mark is its outline."""
    centres = [geometry.centres[place] for place in places]
    if tile.edges:
        marks = list(_with_edges(looks, tile, geometry, centres))
    else:
        rim = edge_of(looks[tile.faces[0].name].colour)
        marks = [Path(geometry.outline(places), rim, rim)]
        for place, face in zip(places, tile.faces, strict=True):
            colour = looks[face.name].colour
            marks.append(Path(geometry.outline([place]), colour, edge_of(colour)))
    for (x, y), face in zip(centres, tile.faces, strict=False):
        look, is_crowded = looks[face.name], bool(face.icons or tile.edges)
        size = 14 if is_crowded else 26 if look.art else 20
        marks.append(Stamp(look, [(x, y + 9 * bool(face.icons))], size, motif_on(look.colour)))
        marks += _icons(looks, face.icons, (x, y - 7), 18, 34)
    x, y = centres[0]
    return marks + _icons(looks, [tile.icon] if tile.icon else [], (x - 11, y + 11), 14, 14)


def _with_edges(
    looks: Looks, tile: Tile, geometry: Geometry, centres: Sequence[Point]
) -> Iterator[Mark]:
    """It fills its places to the brim, so that roads run on from one tile to the next."""
    polygons = [[(x + dx, y + dy) for dx, dy in geometry.corners] for x, y in centres]
    outline = outline_of(polygons, 0, 0)
    ground = looks[tile.face].colour if tile.face else _BARE
    yield Path(outline, ground, "none")
    for polygon, face in zip(polygons, tile.faces, strict=False):
        yield Path(outline_of([polygon], 0, 0), looks[face.name].colour, "none")
    edges = []
    for face, (square, side) in zip(tile.edges, outer_sides(tile.shape), strict=True):
        corners = polygons[square]
        edges.append(
            _Edge(face, centres[square], corners[side], corners[(side + 1) % len(corners)])
        )
    groups = [[edges[index] for index in group] for group in tile.joins]
    groups = [group for group in groups if group[0].face.name != tile.face or tile.faces]
    for group in sorted(groups, key=lambda group: group[0].face.line):  # lines run over areas
        colour = looks[group[0].face.name].colour
        yield from (_lines if group[0].face.line else _areas)(group, colour)
    for edge in (edge for group in groups for edge in group):
        look, near = looks[edge.face.name], _between(edge.middle, edge.centre, 0.3)
        if edge.face.icons:
            yield from _icons(looks, edge.face.icons, near, 11, 26)
        elif not edge.face.line:
            yield Stamp(look, [near], 9, motif_on(look.colour))
    yield Path(outline, "none", edge_of(ground))


def _areas(group: list[_Edge], colour: str) -> Iterator[Mark]:
    """Joined edges as one patch on each square, which curves from each edge to the next."""
    centres = list(dict.fromkeys(edge.centre for edge in group))
    for centre in centres:
        edges = [edge for edge in group if edge.centre == centre]
        data = f"M{_xy(edges[0].start)}"
        for edge, following in zip(edges, [*edges[1:], edges[0]], strict=True):
            data += f"L{_xy(edge.end)}"
            if edge.end != following.start:
                pull = 0.85 if len(edges) == 1 else 0.75
                near = [_between(corner, centre, pull) for corner in (edge.end, following.start)]
                data += f"C{_xy(near[0])} {_xy(near[1])} {_xy(following.start)}"
        yield Path(f"{data}z", colour, edge_of(colour))
    if len(centres) > 1:
        yield from _lines(group, colour)


def _lines(group: list[_Edge], colour: str) -> Iterator[Mark]:
    """Two joined edges as a curve. One, or more than two, run to a disc in the middle."""
    first, *others = group
    if len(others) == 1 and others[0].centre == first.centre:
        yield _strip(first.middle, first.centre, others[0].middle, colour)
        return
    centres = list(dict.fromkeys(edge.centre for edge in group))
    ends = [(edge.middle, edge.centre) for edge in group] + [*combinations(centres, 2)]
    for start, end in ends:
        yield _strip(start, _between(start, end, 0.5), end, colour)
    for x, y in centres:
        yield Disc(x, y, _LINE_WIDTH * 0.85, colour, edge_of(colour))


def _strip(start: Point, towards: Point, end: Point, colour: str) -> Path:
    """The outline of a thick curve, since a mark's stroke is always thin."""
    left, right = [], []
    for step in range(9):
        before, after = _between(start, towards, step / 8), _between(towards, end, step / 8)
        x, y = _between(before, after, step / 8)
        heading = math.atan2(after[1] - before[1], after[0] - before[0])
        dx, dy = -math.sin(heading) * _LINE_WIDTH / 2, math.cos(heading) * _LINE_WIDTH / 2
        left.append((x + dx, y + dy))
        right.append((x - dx, y - dy))
    return Path(f"M{'L'.join(map(_xy, left + right[::-1]))}z", colour, edge_of(colour))


def _icons(looks: Looks, names: Sequence[str], centre: Point, size: int, room: int) -> list[Mark]:
    """Icons side by side, made smaller if they would need more than the room."""
    marks: list[Mark] = []
    for index, name in enumerate(names):
        each = min(size, room / len(names))
        x, y = round(centre[0] + (index - (len(names) - 1) / 2) * each, 1), centre[1]
        stamp = Stamp(looks[name], [(x, y)], math.ceil(each * 0.7), on_paper(looks[name].colour))
        marks += [Disc(x, y, round(each / 2, 1), WHITE), stamp]
    return marks


def _between(start: Point, end: Point, share: float) -> Point:
    x, y = (round(a + (b - a) * share, 2) for a, b in zip(start, end, strict=True))
    return x, y


def _xy(point: Point) -> str:
    return f"{number(point[0])} {number(point[1])}"
