"""Hexagons, graphs and bottom-up grids, with tiles on them, in every front end."""

import itertools
import math
import re
from xml.etree import ElementTree

import attrs
import pytest

import boardkit
from boardkit import Graph, Grid, HexGrid, HexShape, Layout, Shape, Tile, validators
from boardkit._display.geometry import geometry_of
from boardkit._display.moves import MoveTree
from boardkit.adapters import pettingzoo
from boardkit.scene import Board, Item, Piece, Row
from boardkit.testing import check_game

MAP = Graph(
    ["inn mill ford", "mill <keep>", "ford <keep> tower ford"],
    {"inn": (0, 0), "mill": (95, 4), "ford": (210, -3), "<keep>": (110, 90), "tower": (220, 120)},
)
TABLES = {
    "hexagons": (HexGrid.hexagon(3, blocked="c3"), HexShape.from_text("# # #/ #")),
    "bottom-up": (Grid(4, 4, bottom_up=True), Shape.from_text("###/#..")),
    "graph": (MAP, Shape.from_text("#")),
}


def tile_game(grid, shape):
    """Two tiles, of which the second must touch the first."""
    tiles = Tile("A", shape, face="wood"), Tile("B", shape, face="sea")

    @attrs.define
    class Laying(boardkit.State):
        board: Layout = attrs.Factory(lambda: Layout(grid))

    game = boardkit.GameDefinition("laying", Laying, players=1)
    game.add(validators.inside_board(), validators.no_overlap(), validators.no_obstacle())
    game.add(validators.touching())

    @game.layout
    def board(s, seat):
        return s.board

    def in_hand(s, seat):
        return tiles[len(s.board.placed) :][:1]

    @game.placement(tiles, choices=in_hand)
    def lay(s, seat, tile, squares):
        s.board = s.board.place(tile, squares)

    @game.end
    def stuck(s):
        return not any(s.game.placements(s, 0, tile) for tile in in_hand(s, 0))

    @game.scene
    def table(s, seat):
        yield Board("board", grid, [Piece.of(*each) for each in s.board.placed])
        yield Row("hand", map(Item.of, in_hand(s, 0)))

    return game


@pytest.mark.parametrize("name", TABLES)
def test_tiles_are_laid_and_pointed_at_on_any_board(name):
    grid, shape = TABLES[name]
    match = boardkit.load(tile_game(grid, shape)).new_match()
    match.play(0, match.legal_moves(0)[0])
    covered = match.state.board.covered
    fits = [m for m in shape.placements(grid) if m & grid.neighbours(covered) and not m & covered]
    expected = sorted(f"lay {grid.squares(mask)}" for mask in fits)
    assert expected
    assert sorted(match.legal_moves(0)) == expected
    stage = MoveTree(match.view(0), match.legal_moves(0)).root.options[0].then.options[0].then
    pointed = [
        " ".join(["lay", *stage.geometry.around(place, turned.offsets)])
        for turned, places in zip(stage.orientations, stage.fits, strict=True)
        for place in places
    ]
    assert sorted(pointed) == expected


@pytest.mark.slow
@pytest.mark.parametrize("name", TABLES)
def test_the_kit_passes_tiles_on_any_board(name, monkeypatch):
    for limit, value in {"_MOVES": 10, "_INSPECTED": 4, "_EVERY_MOVE": 4}.items():
        monkeypatch.setattr(f"boardkit.testing._search.{limit}", value)
    monkeypatch.setattr("boardkit.testing._hash_order._PROCESSES", 1)
    assert check_game(tile_game(*TABLES[name])).notes == ()


def test_a_place_that_is_not_there_is_explained():
    match = boardkit.load(tile_game(*TABLES["graph"])).new_match()
    assert "Did you mean mill?" in str(match.why_not(0, "lay mil"))
    match = boardkit.load(tile_game(*TABLES["hexagons"])).new_match()
    assert "a1 is off the board" in str(match.why_not(0, "lay a1"))


@pytest.mark.parametrize("grid", [HexGrid(4, 3), HexGrid.hexagon(3)])
def test_neighbouring_hexagons_are_drawn_side_by_side(grid):
    centres = geometry_of(grid).centres
    for one, other in itertools.combinations(centres, 2):
        is_near = math.dist(centres[one], centres[other]) < 41
        assert is_near == (other in grid.squares(one).neighbours())


def test_a_graph_is_drawn_with_its_names_and_lines(view_of, in_terminal):
    view = view_of(Board("map", MAP, [Piece(MAP.mask("mill"), "seat-0", token=True)]))
    texts = {each.text for each in ElementTree.fromstring(view.to_svg()).iter()}
    assert texts >= MAP.positions.keys()
    assert geometry_of(MAP).lines.count("L") == 6
    drawn = "\n".join(line.plain for line in in_terminal(view))
    assert re.search("• inn ─+ X mill ─+ • ford", drawn)
    assert ["mill", "<keep>"] in view.to_dict()["scene"][0]["links"]


def test_hexagons_in_the_terminal(view_of, in_terminal):
    grid = HexGrid(2, 2)
    view = view_of(Board("board", grid, [Piece(grid.mask("b1"), "seat-0", token=True)]))
    picture = r"""
  a   b
   / \ / \
1 │   │ X │
   \ / \ / \
  2 │   │   │
     \ / \ /"""
    lines = [line.plain for line in in_terminal(view)]
    top = next(number for number, line in enumerate(lines) if "a   b" in line)
    left = lines[top].index("a") - 2
    assert [
        line[left : left + 13].rstrip() for line in lines[top : top + 6]
    ] == picture.splitlines()[1:]


def test_rows_are_labelled_from_the_bottom(view_of):
    grid = Grid(2, 3, bottom_up=True)
    assert [label.text for label in geometry_of(grid).row_labels] == ["3", "2", "1"]
    assert view_of(Board("board", grid)).to_dict()["scene"][0]["places"]["a1"] == [0, 2]


@pytest.mark.parametrize("name", TABLES)
def test_an_observation_names_the_places_that_a_tile_covers(name):
    game = boardkit.load(tile_game(*TABLES[name]))
    env = pettingzoo.env(game).unwrapped
    env.reset(seed=0)
    env.step(env.observe(env.agent_selection)["action_mask"].argmax())
    numbers = env.observe(env.agent_selection)["observation"]
    names = [name for name, value in zip(env.feature_names, numbers, strict=True) if value]
    covered = {name.split()[-1] for name in names if "tile=wood" in name}
    assert covered == set(TABLES[name][0].squares(env.match.state.board.covered))


def test_a_column_of_a_graph_is_refused_at_load():
    game = tile_game(*TABLES["graph"])

    @game.action(boardkit.Column(MAP))
    def drop(s, seat, column):
        pass

    with pytest.raises(boardkit.SetupError, match=r"drop.*Use Square"):
        boardkit.load(game)


def pawns_at_the_mill(count):
    mill = MAP.mask("mill")
    return Board("map", MAP, [Piece(mill, f"seat-{i}", token=True) for i in range(count)])


@pytest.mark.parametrize("count", [2, 3, 4, 6])
def test_tokens_that_share_a_place_do_not_cover_each_other(view_of, count):
    def discs(board):
        """Each token's face. It is drawn round its place's centre, over a shadow with no edge."""
        svg = ElementTree.fromstring(view_of(board).to_svg())
        circles = [each for each in svg.iter() if each.tag.endswith("circle")]
        faces = [each for each in circles if each.get("stroke") != "none"]
        return [[float(each.get(name)) for name in ("cx", "cy", "r")] for each in faces]

    # The tokens beside the seats' names are larger, and not centred on the origin.
    on_board = [disc for disc in discs(pawns_at_the_mill(count)) if disc[2] <= 16]
    assert len(on_board) == count
    for one, other in itertools.combinations(on_board, 2):
        assert math.dist(one[:2], other[:2]) >= one[2] + other[2] - 0.2


@pytest.mark.parametrize(("count", "words"), [(2, "XO"), (4, "XOAS")])
def test_tokens_that_share_a_place_in_the_terminal(view_of, in_terminal, count, words):
    drawn = "\n".join(line.plain for line in in_terminal(view_of(pawns_at_the_mill(count))))
    assert re.search(f"─ *{words} +mill", drawn)
