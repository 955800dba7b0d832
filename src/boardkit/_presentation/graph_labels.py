"""Where the names of a graph's places are written."""

from __future__ import annotations

import math
from collections.abc import Sequence

from boardkit._components.graph import Graph, links
from boardkit._components.grid import coordinates
from boardkit._presentation.lettering import text_width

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


def place_names(graph: Graph, points: Sequence[tuple[int, int]]) -> list[tuple[str, int, int]]:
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
