"""Printed tiles, layouts that hold them, and their regions."""

import copy
import pickle
from itertools import product

import pytest

from boardkit import (
    Face,
    Grid,
    GrowingGrid,
    GrowingHexGrid,
    HexShape,
    Layout,
    Placement,
    PrintedTile,
    SetupError,
    Shape,
    Tile,
)
from boardkit._components.tiles import ways_round

DOMINO, HEXAGON = Shape.from_text("##"), HexShape.from_text("#")
GRID = Grid(4, 4)
WHEAT_SEA = PrintedTile("ws", DOMINO, faces=["wheat", Face("sea", ["crown", "crown"])], data=7)


def names(faces):
    return " ".join(map(str, faces))


def laid(grid, *placements):
    layout = Layout(grid)
    for tile, squares, *turn in placements:
        layout = layout.add(Placement(tile, grid.mask(squares), *turn))
    return layout


def test_a_printed_tile_unpacks_as_a_tile_and_keeps_its_print():
    assert tuple(WHEAT_SEA) == ("ws", DOMINO, "tile", "", "", False)
    for same in pickle.loads(pickle.dumps(WHEAT_SEA)), copy.deepcopy(WHEAT_SEA):
        assert (same, hash(same), same.data) == (WHEAT_SEA, hash(WHEAT_SEA), 7)
    assert WHEAT_SEA._replace(name="other").faces == WHEAT_SEA.faces
    assert WHEAT_SEA._replace(data=8) != WHEAT_SEA
    assert Tile(*WHEAT_SEA) != WHEAT_SEA
    with pytest.raises(AttributeError):
        WHEAT_SEA.data = 8


@pytest.mark.slow
@pytest.mark.parametrize(
    ("shape", "sides", "flip", "different"),
    [
        (Shape.from_text("#"), 4, False, 24),
        (Shape.from_text("#"), 4, True, 21),
        (HEXAGON, 6, False, 130),
        (HEXAGON, 6, True, 92),
    ],
)
def test_three_colours_make_as_many_tiles_as_necklaces(shape, sides, flip, different):
    """OEIS A001867 counts them under rotation, and A027671 with reflection too."""
    tiles = [PrintedTile("t", shape, edges=e, flip=flip) for e in product("abc", repeat=sides)]
    assert len({frozenset(way.tile for way in ways_round(tile)) for tile in tiles}) == different


def test_faces_edges_and_joins_turn_clockwise_together():
    tile = PrintedTile("t", DOMINO, faces="p q", edges="a b c a e f", joins=[(0, 3)], flip=True)
    # The left square has a on top, b below and c at its left. The right has a, e and f clockwise.
    turned = Placement(tile, 0, turns=1).turned
    assert (str(turned.shape), names(turned.faces)) == ("#\n#", "p q")
    assert (names(turned.edges), turned.joins[1]) == ("c a b a e f", (1, 3))
    mirrored = Placement(tile, 0, flipped=True).turned
    assert (names(mirrored.faces), names(mirrored.edges)) == ("q p", "a f e a c b")


def test_joins_tell_ways_round_apart():
    assert len(ways_round(PrintedTile("cross", edges="r r r r", joins=[(0, 2), (1, 3)]))) == 1
    assert len(ways_round(PrintedTile("bends", edges="r r r r", joins=[(0, 1), (2, 3)]))) == 2


@pytest.mark.parametrize(
    ("given", "words"),
    [
        ({"shape": "##"}, "Shape.from_text"),
        ({"shape": DOMINO, "faces": "wheat"}, "needs 2 faces"),
        ({"edges": "cfrr"}, "needs 4 edges"),
        ({"edges": [1, 2, 3, 4]}, "Give a name or a Face"),
        ({"edges": "a a b b", "joins": [(0, 2)]}, "same name"),
        ({"edges": "a a a a", "joins": [(0, 4)]}, "counted from 0"),
        ({"edges": "a a a a", "joins": [(0, 1), (1, 2)]}, "one group"),
        ({"edges": "a a a a", "joins": [0, 1]}, "as groups"),
        ({"data": {"cost": 3}}, "could change"),
    ],
)
def test_a_bad_tile_is_refused_by_name(given, words):
    with pytest.raises(SetupError, match=rf"tile T9.*{words}"):
        PrintedTile("T9", **given)


@pytest.mark.parametrize("tile", [WHEAT_SEA, Tile("plain", DOMINO)])
def test_a_layout_holds_equal_tiles(tile):
    layout = laid(GRID, (tile, "a1 b1"), (tile, "d1 d2", 1))
    assert layout.covered == layout.where(tile) == GRID.mask("a1 b1 d1 d2")
    assert layout.clear(GRID.mask("d2")) == laid(GRID, (tile, "a1 b1"))
    assert layout.without(tile) == Layout(GRID)
    assert pickle.loads(pickle.dumps(layout)).of("tile") == layout.covered


def test_a_layout_knows_which_way_round_a_tile_lies():
    one, other = (laid(GRID, (WHEAT_SEA, "a1 b1", turns)) for turns in (0, 2))
    assert one != other
    assert (one.of("sea"), other.of("sea")) == (GRID.mask("b1"), GRID.mask("a1"))
    with pytest.raises(SetupError, match=r"layout\.add"):
        Layout(GRID).place(WHEAT_SEA, GRID.mask("a1 a2"))


def test_an_area_closes_when_no_empty_square_touches_it():
    layout = laid(GRID, (WHEAT_SEA, "a1 b1"), (WHEAT_SEA, "a2 b2", 2))
    wheat, sea = layout.regions("wheat", "sea", at=GRID.mask("a1 b1"))
    assert (wheat.squares, wheat.is_closed, wheat.icons) == (GRID.mask("a1"), True, ())
    assert (sea.squares, sea.is_closed, sea.icons) == (GRID.mask("b1"), False, ("crown", "crown"))
    assert len(layout.regions()) == 4


def test_edges_that_a_tile_keeps_apart_are_in_different_regions():
    towns = PrintedTile("towns", edges="field city field city", joins=[(0, 2)])
    cap = PrintedTile("cap", edges=["field", "field", "field", Face("city", "flag")])
    east, west = laid(GRID, (towns, "b2"), (cap, "c2")).regions("city")
    assert (east.tiles, east.icons, east.is_closed) == ((towns, cap), ("flag",), True)
    assert east.sides == (0, GRID.mask("b2"), 0, GRID.mask("c2"))
    assert (west.tiles, west.is_closed) == ((towns,), False)


def test_a_rim_closes_a_road_but_a_growing_tables_limit_does_not():
    end = PrintedTile("end", edges="road field field field")
    assert laid(Grid(3, 3), (end, "b1")).regions("road")[0].is_closed
    assert not laid(GrowingGrid(1), (end, "b1")).regions("road")[0].is_closed


@pytest.mark.parametrize(("kind", "squares"), [(GrowingGrid, 49), (GrowingHexGrid, 37)])
def test_a_growing_table_is_a_value(kind, squares):
    table = kind(3, margin=2)
    assert (table.all.bit_count(), table.name(table.middle)) == (squares, "d4")
    assert pickle.loads(pickle.dumps(table)) == table != kind(3)
    with pytest.raises(SetupError, match="limit can't be 0"):
        kind(0)
