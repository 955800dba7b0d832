"""The outline of a set of squares."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

Cell = tuple[int, int]

_SIDES = (((0, 0), (1, 0)), ((1, 0), (0, 1)), ((1, 1), (-1, 0)), ((0, 1), (0, -1)))


def number(value: float) -> str:
    """A coordinate, as short as path data needs it."""
    return f"{value:.1f}".removesuffix(".0")


def outline(cells: Iterable[Cell], size: float) -> str:
    """Path data that runs just inside the squares' edges, round any holes too."""
    inset, radius = size * 0.05, size * 0.15
    path = []
    for loop in _loops(cells):
        for index, ((x, y), (ax, ay), (bx, by)) in enumerate(loop):
            # The squares are on the right hand, both before the corner and after it.
            left, top = x * size - (ay + by) * inset, y * size + (ax + bx) * inset
            curve = ax * radius, ay * radius, (ax + bx) * radius, (ay + by) * radius
            path.append(
                f"{'L' if index else 'M'}{number(left - curve[0])} {number(top - curve[1])}"
                f"q{' '.join(map(number, curve))}"
            )
        path.append("z")
    return "".join(path)


def _loops(cells: Iterable[Cell]) -> Iterator[list[tuple[Cell, Cell, Cell]]]:
    """Each closed border, clockwise round the squares, as (corner, heading in, heading out)."""
    inside = dict.fromkeys(cells)
    edges = dict.fromkeys(
        ((x + cx, y + cy), (dx, dy))
        for x, y in inside
        for (cx, cy), (dx, dy) in _SIDES
        if (x + dy, y - dx) not in inside
    )
    walked = set()
    for edge in edges:
        corners = []
        while edge not in walked:
            walked.add(edge)
            (x, y), (dx, dy) = edge
            end = x + dx, y + dy
            # Right first, which keeps apart squares that meet only at a corner.
            heading = next(way for way in ((-dy, dx), (dx, dy), (dy, -dx)) if (end, way) in edges)
            if heading != (dx, dy):
                corners.append((end, (dx, dy), heading))
            edge = end, heading
        if corners:
            yield corners
