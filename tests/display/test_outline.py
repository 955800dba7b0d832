import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from boardkit import Shape
from boardkit._display.geometry import outline


def polygons(path):
    """The loops of a path, taking each rounded corner as its three control points."""
    for loop in path.split("z")[:-1]:
        points = []
        for corner in re.split("[ML]", loop)[1:]:
            x, y, *curve = map(float, corner.replace("q", " ").split())
            points += [(x, y), (x + curve[0], y + curve[1]), (x + curve[2], y + curve[3])]
        yield points


def is_filled(path, x, y):
    """The even-odd rule."""
    crossings = sum(
        (ay > y) != (by > y) and x < ax + (y - ay) * (bx - ax) / (by - ay)
        for points in polygons(path)
        for (ax, ay), (bx, by) in zip(points, points[1:] + points[:1], strict=True)
    )
    return crossings % 2 == 1


@given(st.sets(st.tuples(st.integers(0, 4), st.integers(0, 4))))
def test_an_outline_fills_its_squares_and_no_others(cells):
    path = outline(cells, 30)
    squares = [(x, y) for x in range(-1, 6) for y in range(-1, 6)]
    assert {(x, y) for x, y in squares if is_filled(path, 30 * x + 15, 30 * y + 15)} == cells


@pytest.mark.parametrize(
    ("drawing", "corners"),
    [("####", [4]), ("###/.#.", [8]), ("###/#.#/###", [4, 4]), ("###/#.#/##.", [10])],
)
def test_an_outline_has_a_loop_for_each_border(drawing, corners):
    path = outline(Shape.from_text(drawing).cells, 30)
    assert [len(points) // 3 for points in polygons(path)] == corners


def test_neighbouring_tiles_have_a_gap_between_them():
    assert not is_filled(outline([(0, 0)], 30), 29.5, 15)
    assert is_filled(outline([(0, 0), (1, 0)], 30), 29.5, 15)
