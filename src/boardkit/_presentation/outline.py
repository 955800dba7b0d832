"""The outline of a set of squares or hexagons."""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator, Sequence

Point = tuple[float, float]
Edge = tuple[Point, Point]

_CORNERS = (0, 0), (1, 0), (1, 1), (0, 1)


def number(value: float) -> str:
    """A coordinate, as short as path data needs it."""
    return f"{value:.1f}".removesuffix(".0")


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
