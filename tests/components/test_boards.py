"""Hexagonal boards, graphs, and rows that are numbered from the bottom."""

import itertools
import pickle
from functools import cache, reduce
from random import Random

import pytest

from boardkit import Graph, Grid, HexGrid, HexShape, Layout, RuleError, SetupError, Shape, Tile

AROUND = [(1, 0), (-1, 0), (0, 1), (0, -1), (1, -1), (-1, 1)]
ISLAND = HexGrid.from_text("""
      . . .
     . # . .
    . .   . .
     . . . .
""")
TOWNS = Graph(
    ["Inn mill ford", "mill keep", "ford keep tower ford"],
    {"Inn": (0, 0), "mill": (95, 4), "ford": (210, -3), "keep": (110, 90), "tower": (220, 120)},
)
BOARDS = [Grid(4, 3, "b2", bottom_up=True), HexGrid(4, 3), HexGrid.hexagon(3, "c3"), ISLAND, TOWNS]


def names(grid, mask):
    return str(grid.squares(mask))


def test_row_1_can_be_at_the_bottom():
    chess = Grid(8, 8, bottom_up=True)
    assert (chess.name(chess.at(0, 0)), chess.name(chess.at(7, 7))) == ("a8", "h1")
    assert names(chess, chess.rays(chess.mask("e2"), "n")[0][0]) == "e3"
    assert chess != Grid(8, 8)
    assert Grid.from_text("#./..", bottom_up=True) == Grid(2, 2, "a2", bottom_up=True)
    with pytest.raises(SetupError, match="a1 to h8"):
        chess.mask("a9")


@pytest.mark.parametrize("grid", BOARDS)
def test_a_board_survives_its_repr_and_a_pickle(grid):
    for copy in eval(repr(grid)), pickle.loads(pickle.dumps(grid)):
        assert (copy, hash(copy), copy.rim) == (grid, hash(grid), grid.rim)
    assert BOARDS.count(grid) == 1
    assert [grid.find(grid.name(each).upper()) for each in grid.each(grid.all)] == [
        *grid.split(grid.all)
    ]


@pytest.mark.parametrize("grid", [HexGrid(5, 4), HexGrid(1, 3), HexGrid.hexagon(3), ISLAND])
def test_hexagons_have_six_neighbours_unless_they_are_on_the_rim(grid):
    cells = set(grid.cells(grid.all))
    for x, y in cells:
        around = {(x + dx, y + dy) for dx, dy in AROUND} & cells
        assert set(grid.cells(grid.neighbours(grid.at(x, y)))) == around
        assert bool(grid.rim & grid.at(x, y)) == (len(around) < 6)


def test_a_hexagon_has_a_centred_hexagonal_number_of_places():
    assert [HexGrid.hexagon(side).all.bit_count() for side in range(1, 6)] == [1, 7, 19, 37, 61]
    assert HexGrid.hexagon(2) == HexGrid.from_text(" . ./. . ./ . .")


def test_distances_follow_the_usual_formulas():
    squares, hexagons = Grid(5, 5), HexGrid(5, 5)
    for (x, y), (u, v) in itertools.product(squares.cells(squares.all), repeat=2):
        ends, dx, dy = (squares.at(x, y), squares.at(u, v)), u - x, v - y
        assert squares.distance(*ends) == abs(dx) + abs(dy)
        assert hexagons.distance(*ends) == max(abs(dx), abs(dy), abs(dx + dy))


def test_walks_go_round_what_is_blocked():
    grid = Grid(3, 3, "b1 b2")
    a1, c1 = grid.split(grid.mask("a1 c1"))
    assert (grid.distance(a1, c1), grid.distance(a1, c1, through=grid.all)) == (6, 2)
    assert grid.distance(a1, c1, through=grid.columns[0]) is None
    assert names(grid, grid.reach(a1, steps=3)) == "a1 a2 a3 b3"


def test_lines_and_groups_of_hexagons():
    grid = HexGrid(3, 3)
    chain, apart = grid.mask("c1 b2 a3"), grid.mask("a1 b2 c3")
    assert (grid.has_line(chain, 3), len(grid.groups(chain))) == (True, 1)
    assert (grid.has_line(apart, 2), len(grid.groups(apart))) == (False, 3)
    assert names(grid, grid.diagonals(grid.mask("b2"))) == "a1 c3"


def test_a_graph_follows_its_lines():
    at = TOWNS.mask
    assert names(TOWNS, TOWNS.neighbours(at("ford"))) == "mill keep tower"
    assert TOWNS.distance(at("inn"), at("tower")) == 3
    assert [names(TOWNS, each) for each in TOWNS.groups(at("inn ford tower"))] == [
        "Inn",
        "ford tower",
    ]
    assert TOWNS.has_line(at("inn mill ford"), 3)
    assert not TOWNS.has_line(at("inn mill keep"), 3)
    assert TOWNS.between(at("inn"), at("ford")) == at("mill")
    assert TOWNS.rays(at("mill"), "s") == [(at("keep"),)]
    assert TOWNS.rays(at("tower"), "n") == [(at("ford"), at("keep"))]  # round the ring


def test_scattered_places_each_get_a_square_of_their_own():
    for dice in map(Random, range(30)):
        positions = {f"p{n}": (dice.random(), dice.random()) for n in range(25)}
        graph = Graph([list(positions)], positions)
        assert graph.all.bit_count() == 25
        assert graph.distance(graph.mask("p0"), graph.mask("p24")) == 24


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: Graph(["inn mil"], {"inn": (0, 0), "mill": (1, 0)}), "Did you mean mill"),
        (lambda: Graph(["a b a"], {"a": (0, 0), "b": (1, 0)}), "name each once"),
        (lambda: Graph([], {"a": (0, 0), "b": (0, 0)}), "both at"),
        (lambda: Graph([], {"a": (0, 0), "A": (1, 0)}), "read the same"),
        (lambda: Graph([], {"old mill": (0, 0)}), "one word"),
        (lambda: Graph([], {"a": 3}), "two numbers"),
        (lambda: Graph("a1 b1", Grid(2, 2)), "list of lines"),
        (lambda: Graph(["a1 c1"], Grid(2, 2)), "no square 'c1'"),
        (lambda: HexGrid.from_text("../.."), "Row 1 is not drawn as hexagons"),
        (lambda: HexGrid.from_text(". ./. ."), "Row 2 is not drawn as hexagons"),
        (lambda: HexGrid.hexagon(0), "1 or more"),
        (lambda: HexShape.from_text("# . #"), "2 pieces"),
        (lambda: Shape.from_text("##").placements(HexGrid(3, 3)), "Make it a HexShape"),
        (lambda: HexShape.from_text("# #").on(Grid(3, 3)), "Make it a Shape"),
        (lambda: Shape.from_text("##").placements(TOWNS), "just one place"),
        (lambda: Grid(2, 2).name(3), "exactly one square"),
        (lambda: HexGrid(2, 2).rays(1, "n"), "no direction 'n'. Use ne, e"),
    ],
)
def test_mistakes_are_explained(make, message):
    with pytest.raises(SetupError, match=message):
        make()


def test_each_is_split_without_the_listing():
    grid = Grid(19, 19)
    mask = Random(0).getrandbits(400) & grid.all
    lazy, listed = grid.each(mask), grid.split(mask)
    assert [lazy[index] for index in range(-1, len(lazy))] == [listed[-1], *listed]
    assert [square for square in grid.split(grid.all) if square in lazy] == [*listed]
    assert listed[0] | listed[1] not in lazy


@cache
def polyhexes(size):
    if size == 1:
        return [HexShape.from_text("#")]
    grown = {
        HexShape([*shape.cells, (x + dx, y + dy)])
        for shape in polyhexes(size - 1)
        for x, y in shape.cells
        for dx, dy in AROUND
    }
    return sorted({min(shape.orientations()) for shape in grown if len(shape) == size})


def test_polyhexes_have_their_published_counts():
    """OEIS A000228, A006535 and A001207."""
    free = [polyhexes(size) for size in range(1, 7)]
    fixed = [[way for shape in shapes for way in shape.orientations()] for shapes in free]
    one_sided = [{min(way.orientations(flip=False)) for way in ways} for ways in fixed]
    assert [*map(len, free)] == [1, 1, 3, 7, 22, 82]
    assert [*map(len, one_sided)] == [1, 1, 3, 10, 33, 147]
    assert [*map(len, fixed)] == [1, 3, 11, 44, 186, 814]
    assert all(eval(repr(way)) == way for way in fixed[4])


@pytest.mark.parametrize("grid", [HexGrid(4, 3), HexGrid.hexagon(3), ISLAND])
def test_the_placements_of_polyhexes_are_the_connected_sets(grid):
    sets = map(sum, itertools.combinations(grid.split(grid.all & ~grid.blocked), 4))
    connected = [mask for mask in sets if len(grid.groups(mask)) == 1]
    placed = [(shape, mask) for shape in polyhexes(4) for mask in shape.placements(grid)]
    assert sorted(mask for _, mask in placed) == sorted(connected)
    assert all(Tile("t", shape).can_cover(grid, mask) for shape, mask in placed)


@pytest.mark.parametrize("grid", [HexGrid(11, 11), HexGrid(1, 5), HexGrid.hexagon(4), ISLAND])
def test_reach_on_hexagons_agrees_with_a_walk_from_cell_to_cell(grid):
    random = Random(0)
    for _ in range(50):
        through = random.getrandbits(140) & grid.all
        start = random.choice(grid.split(grid.all)) | random.choice(grid.split(grid.all)[:2])
        for first in start, start & -start:
            cells = grid.cells(first)
            for x, y in cells:  # it grows as more are found
                for dx, dy in AROUND:
                    if grid.at(x + dx, y + dy) & through and (x + dx, y + dy) not in cells:
                        cells.append((x + dx, y + dy))
            assert grid.reach(first, through=through) == sum(grid.at(*cell) for cell in cells)


@pytest.mark.parametrize("grid", BOARDS)
def test_reach_does_not_take_a_count_for_a_mask(grid):
    with pytest.raises(RuleError, match=r"reach\(start, steps=2\)"):
        grid.reach(grid.all & -grid.all, 2)


@pytest.mark.parametrize("count", [3, 30])
def test_layouts_are_equal_in_whatever_order_their_tiles_were_laid(count):
    grid, dot = Grid(6, 6), Shape.from_text("#")
    tiles = [(Tile(f"t{n}", dot), square) for n, square in enumerate(grid.split(grid.all)[:count])]

    def laid(entries):
        return reduce(lambda layout, entry: layout.place(*entry), entries, Layout(grid))

    assert len({laid(tiles), laid(tiles[::-1])}) == 1
    assert not laid(tiles) != laid(tiles[::-1])  # noqa: SIM202 - tuples have a != of their own
    (one, here), (other, there), *rest = tiles
    assert laid(tiles) != laid([(one, there), (other, here), *rest])
    assert laid([(one, here), (other, here)]) != laid([(other, here), (one, here)])  # one is on top
