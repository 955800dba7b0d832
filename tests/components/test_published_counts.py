"""Polyominoes, their placements and their tilings, against published figures."""

from collections import Counter, defaultdict
from functools import cache, reduce
from operator import or_

import pytest

from boardkit import Grid, Shape

# Tall rather than wide, so that filling in reading order meets dead ends early.
PENTOMINO_BOARDS = {
    "6 by 10": (Grid(6, 10), 2056, 9356),
    "5 by 12": (Grid(5, 12), 1936, 4040),
    "4 by 15": (Grid(4, 15), 1696, 1472),
    "3 by 20": (Grid(3, 20), 1236, 8),
    "8 by 8 with a hole": (Grid(8, 8, blocked="d4 e4 d5 e5"), 1568, 520),
}


@cache
def free(size):
    """One of each polyomino, grown a square at a time."""
    if size == 1:
        return [Shape.from_text("#")]
    grown = {
        Shape([*shape.cells, (x + right, y + down)])
        for shape in free(size - 1)
        for x, y in shape.cells
        for right, down in [(1, 0), (-1, 0), (0, 1), (0, -1)]
    }
    return sorted({min(shape.orientations()) for shape in grown if len(shape) == size})


def fixed(size):
    return [way for shape in free(size) for way in shape.orientations()]


def placements(grid, *sizes):
    return [mask for size in sizes for shape in free(size) for mask in shape.placements(grid)]


def tilings(grid, pieces, covered=0):
    """Count the ways to fill a grid, always at its first empty square.

    A piece is a mask. Any bits beyond the grid stand for things that can be used only once.
    Partial tilings that have used the same squares and things are counted together.
    """
    squares = grid.all

    @cache
    def fitting(square, filled):
        return [piece for piece in starting[square] if not piece & filled]

    starting, partial = defaultdict(list), defaultdict(dict)  # both by first square
    for piece in pieces:
        starting[piece & -piece].append(piece)
    used = covered | grid.blocked
    empty = squares & ~used
    partial[empty & -empty][used] = 1
    for square in grid.split(squares):
        reach = squares & reduce(or_, starting[square], 0)
        for used, ways in partial.pop(square, {}).items():
            for piece in fitting(square, used & reach):
                if not piece & used:
                    empty = squares & ~(used | piece)
                    alike = partial[empty & -empty]
                    alike[used | piece] = alike.get(used | piece, 0) + ways
    return sum(partial[0].values())


def test_free_polyominoes_a000105():
    assert [len(free(size)) for size in range(1, 9)] == [1, 1, 2, 5, 12, 35, 108, 369]


def test_one_sided_polyominoes_a000988():
    counts = [len({min(way.orientations(False)) for way in fixed(size)}) for size in range(1, 9)]
    assert counts == [1, 1, 2, 7, 18, 60, 196, 704]


def test_fixed_polyominoes_a001168():
    assert [len(fixed(size)) for size in range(1, 9)] == [1, 2, 6, 19, 63, 216, 760, 2725]


@pytest.mark.parametrize("board", PENTOMINO_BOARDS)
def test_pentomino_placements(board):
    grid, count, _ = PENTOMINO_BOARDS[board]
    assert len(placements(grid, 5)) == count


@pytest.mark.slow
@pytest.mark.parametrize("board", PENTOMINO_BOARDS)
def test_pentomino_tilings(board):
    grid, _, count = PENTOMINO_BOARDS[board]
    cross = Shape.from_text(".#./###/.#.")
    others = [
        mask | 1 << grid.all.bit_length() + number
        for number, shape in enumerate(free(5))
        if shape != cross
        for mask in shape.placements(grid)
    ]

    def first_of_its_mirror_images(mask):
        width, height = grid.width - 1, grid.height - 1
        images = [grid.cells(mask)]
        images += [[(width - x, y) for x, y in cells] for cells in images]
        images += [[(x, height - y) for x, y in cells] for cells in images]
        images += [[(y, x) for x, y in cells] for cells in images if width == height]
        return min(sum(grid.at(*cell) for cell in cells) for cells in images)

    # The cross goes first. Mirror images of its place have equally many tilings.
    places = Counter(map(first_of_its_mirror_images, cross.placements(grid)))
    assert sum(n * tilings(grid, others, covered=place) for place, n in places.items()) == count


@pytest.mark.parametrize(
    ("size", "width", "height", "count"),
    [(2, 2, 2, 2), (2, 4, 4, 36), (2, 6, 6, 6728), (4, 4, 4, 117), (4, 4, 5, 454)],
)
def test_domino_and_tetromino_tilings(size, width, height, count):
    grid = Grid(width, height)
    assert tilings(grid, placements(grid, size)) == count


def test_the_21_polyominoes_of_up_to_five_squares():
    sizes = range(1, 6)
    assert sum(len(fixed(size)) for size in sizes) == 91
    assert len(placements(Grid(20, 20), *sizes)) == 30433
    grid = Grid(14, 14)
    every = placements(grid, *sizes)
    assert len(every) == 13729
    covering = [
        sum(bool(mask & square) for mask in every) for square in map(grid.mask, ["a1", "e5"])
    ]
    assert covering == [58, 414]
