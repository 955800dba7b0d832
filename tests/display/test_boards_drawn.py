"""A board's ground, art and rotation, and the pieces on it, as the marks that all painters get."""

import math
import re

import pytest

import boardkit
from boardkit import EdgedGrid, Graph, Grid, HexGrid, Shape
from boardkit._display.contents import last_places
from boardkit._display.looks import Looks
from boardkit._display.marks import Disc, Path, Stamp, Words
from boardkit._display.paths import points_on
from boardkit._display.pictures import item_picture
from boardkit._display.pieces import drawn_pieces, last_move_outline, piece_marks
from boardkit._display.surfaces import surface_of
from boardkit.scene import Art, Board, Item, Look, Piece

KING = Look("king", art="M2 2h20v20z")
WHITE, BLACK = Look("seat-0", "#ffffff"), Look("seat-1", "#000000")
LOOKS = Looks({look.name: look for look in (KING, WHITE, BLACK)})
GRIDS = [
    Grid(4, 3),
    HexGrid.hexagon(2),
    EdgedGrid(Grid(3, 2)),
    EdgedGrid(HexGrid(2, 2)),
    Graph(["home mid far"], {"home": (0, 0), "mid": (1, 0), "far": (1, 2)}),
]


def box(points):
    xs, ys = zip(*points, strict=True)
    return pytest.approx((min(xs), min(ys), max(xs), max(ys)), abs=0.06)


def on_the_page(path):
    """A path's points, after its transform."""
    points = points_on(path.data)
    for name, numbers in reversed(re.findall(r"(\w+)\(([^)]*)\)", path.transform or "")):
        a, b, *c = map(float, numbers.split())
        if name == "rotate":
            turn, centre = 1j ** round(a / 90), complex(b, *c)
            turned = [(complex(*point) - centre) * turn + centre for point in points]
            points = [(each.real, each.imag) for each in turned]
        else:
            points = [(x * a, y * b) if name == "scale" else (x + a, y + b) for x, y in points]
    return points


def marks_on(board):
    geometry = surface_of(board).geometry
    return [piece_marks(LOOKS, geometry, shown) for shown in drawn_pieces(board)]


def token(grid, at, look="king", **more):
    return Piece(grid.mask(at), look, token=True, **more)


def lightness(colour):
    return sum(bytes.fromhex(colour[1:])) / 3


@pytest.mark.parametrize(
    ("path", "expected"),
    [
        ("M1 2h3v4z", (1, 2, 4, 6)),
        ("m1 1 2-3-.5.5zl-2 0", (-1, -2, 3, 1)),
        ("M0 0Q1 2 2 0T4 0", (0, -1, 4, 1)),
        ("M0 0C0 4 2 4 2 0S4-4 4 0", (0, -3, 4, 3)),
        ("M0 0a1 1 0 0 1 2 0", (0, -1, 2, 0)),
        ("M0 0a1 1 0 002 0", (0, 0, 2, 1)),
        ("M0 0A5 5 0 1 1 6 0", (-2, -9, 8, 0)),
        ("M0 0a2 1 90 0 1 0 4", (0, 0, 1, 4)),
        ("M0 0h1e1L", (0, 0, 10, 0)),
    ],
)
def test_a_path_is_measured(path, expected):
    assert box(points_on(path)) == expected


@pytest.mark.parametrize("path", ["", "z", "h", "a0 0 0 0 0 0 0", "M1e999 0a1 1 0 0 0 1 1"])
def test_a_board_is_drawn_whatever_its_art(view_of, path):
    assert "<svg" in view_of(Board("b", Grid(2, 2), art=[Art(path, "#123456")])).to_svg()


@pytest.mark.parametrize("height", [7, 8])
def test_the_bottom_left_square_is_dark(height):
    surface = surface_of(Board("b", Grid(8, height, bottom_up=True), ground="chequered"))
    light, dark = surface.floor
    assert lightness(dark.fill) < lightness(light.fill)
    shaded = {place for place in surface.geometry.centres if surface.outline_at(place) in dark.data}
    assert len(shaded) == 4 * height
    assert {"a1", "b2"} <= shaded
    assert not {"a2", "b1", "h1"} & shaded


def test_lines_run_from_the_first_crossing_to_the_last():
    surface = surface_of(Board("b", Grid(3, 3), ground="lines"))
    assert set(points_on(surface.lines[0].data)) == set(surface.geometry.centres.values())


@pytest.mark.parametrize("rotation", [0, 90, 180, 270])
@pytest.mark.parametrize(
    ("grid", "point", "place"),
    [
        (Grid(4, 3), "2 1", "c2"),
        (Grid(4, 3, bottom_up=True), "0 0", "a3"),
        (HexGrid(3, 3), f"2 {math.sqrt(3)}", "b3"),
        (GRIDS[2], "1.5 0.5", "b1.se"),
        (GRIDS[4], "1 2", "far"),
    ],
)
def test_art_stays_under_its_place_and_in_the_box(grid, point, place, rotation):
    art = [Art(f"M{point}L-9 -7L12 20z", "#123456")]
    surface = surface_of(Board("b", grid, art=art, rotation=rotation))
    points = on_the_page(surface.floor[-1])
    assert points[0] == pytest.approx(surface.geometry.centres[place], abs=0.6)
    left, top, width, height = surface.bounds
    assert all(
        left - 1 < x < left + width + 1 and top - 1 < y < top + height + 1 for x, y in points
    )


@pytest.mark.parametrize("rotation", [90, 180, 270])
@pytest.mark.parametrize("grid", GRIDS)
def test_a_turned_floor_lies_under_its_places(grid, rotation):
    upright, turned = (surface_of(Board("b", grid, rotation=each)) for each in (0, rotation))
    for place, centre in turned.geometry.centres.items():
        before = math.dist(upright.geometry.centres[place], on_the_page(upright.floor[0])[0])
        assert math.dist(centre, on_the_page(turned.floor[0])[0]) == pytest.approx(before)


def test_a_quarter_turn_puts_the_first_column_along_the_top():
    surface = surface_of(Board("b", Grid(4, 3), rotation=90))
    centres, labels = surface.geometry.centres, {text: (x, y) for text, x, y in surface.labels}
    assert max(centres, key=lambda place: centres[place][0] - centres[place][1]) == "a1"
    assert labels["a"][1] == centres["a1"][1]
    assert labels["1"][0] == centres["a1"][0]


def test_backgammon_numbers_its_points_from_the_viewers_side(registry):
    match = boardkit.load("backgammon", registry=registry).new_match(seed=1)
    for seat in 0, 1:
        surface = surface_of(match.view(seat).scene[0])
        names = {mark.text: mark for mark in surface.lines if isinstance(mark, Words)}
        assert all(names[str(n)].x == surface.geometry.centres[str(n)][0] for n in range(1, 25))
        assert names["1"].y > names["24"].y


@pytest.mark.parametrize("rotation", [0, 90])
@pytest.mark.parametrize("grid", GRIDS[2:4])
def test_a_road_lies_along_its_edge(grid, rotation):
    board = Board("b", grid, [Piece(grid.edges, "road", token=True, seat=0)], rotation=rotation)
    geometry, roads = surface_of(board).geometry, 0
    for shown in drawn_pieces(board):
        (bar,) = piece_marks(LOOKS, geometry, shown)
        for place in shown.places:
            x, y = geometry.centres[place]
            ends = grid.squares(grid.touching(grid.find(place)) & grid.corners)
            for end in map(geometry.centres.get, ends):
                assert min(math.dist(end, (x + a, y + b)) for a, b in points_on(bar.data)) < 10
            roads += 1
    assert roads == grid.edges.bit_count()


def test_a_tile_fills_its_area_and_names_it():
    grid = GRIDS[3]
    board = Board("b", grid, [Piece(grid.find("b1"), "king")])
    ((outline, motif, name),) = marks_on(board)
    corners = grid.squares(grid.touching(grid.find("b1")) & grid.corners)
    for corner in map(surface_of(board).geometry.centres.get, corners):
        assert min(math.dist(corner, point) for point in points_on(outline.data)) < 4
    assert (motif.look, name.text) == (KING, "b1")


@pytest.mark.parametrize("grid", GRIDS[:4])
def test_a_token_leaves_a_label_in_sight(grid):
    board = Board("b", grid, [Piece(grid.find("b2"), "wood", label=12), token(grid, "b2", "thief")])
    tile, thief = marks_on(board)
    label = next(mark for mark in tile if isinstance(mark, Words) and mark.text == "12")
    lowest = max(mark.y + mark.radius for mark in thief if isinstance(mark, Disc))
    assert surface_of(board).geometry.centres["b2"][1] + lowest <= label.y - label.size * 0.72 + 1


@pytest.mark.parametrize("owner", [WHITE, BLACK])
def test_a_figure_has_its_owners_colour_and_an_outline_that_shows(owner):
    grid = Grid(1, 1)
    ((figure,),) = marks_on(Board("b", grid, [token(grid, "a1", seat=int(owner.name[-1]))]))
    assert (figure.look, figure.fill) == (KING, owner.colour)
    assert abs(lightness(figure.outline) - lightness(figure.fill)) > 128


@pytest.mark.parametrize("look", ["seat-1", "king", "army"])
def test_a_stack_has_its_count_and_its_owners_colour(look):
    grid = Grid(1, 1)
    (marks,) = marks_on(Board("b", grid, [token(grid, "a1", look, seat=1, count=12, label="A")]))
    assert {"12", "A"} <= {mark.text for mark in marks if isinstance(mark, Words)}
    assert BLACK.colour in {mark.fill for mark in marks}


@pytest.mark.parametrize(
    ("name", "move", "is_outlined"), [("chess", "move e2 e4", False), ("go", "place c3", True)]
)
def test_the_last_move_is_marked(registry, name, move, is_outlined):
    match = boardkit.load(name, registry=registry).new_match()
    match.play(0, move)
    view, places = match.view(1), move.split()[1:]
    (board,) = view.scene
    assert sorted(last_places(view, board)) == places
    assert bool(last_move_outline(board, places)) == is_outlined
    assert all(surface_of(board).outline_at(place) in view.to_svg() for place in places)


def test_the_last_move_is_marked_only_on_the_movers_board(registry):
    match = boardkit.load("zoo", registry=registry).new_match(seed=1)
    match.play(0, "entrance a1 b1 a2 b2")
    view = match.view(1)
    marked = {part.seat: last_places(view, part) for part in view.scene if isinstance(part, Board)}
    assert marked == {0: ["a1", "b1", "a2", "b2"], 1: []}


def test_a_tile_with_a_look_of_its_own_name_is_drawn_with_it(registry):
    art = boardkit.Variant("art", game="zoo")
    art.set_look("G01", colour="#ff00ff", art="M2 2h19v19z")
    match = boardkit.load("zoo", variants=[art], registry=registry).new_match(chance="manual")
    for seat in 0, 1:
        match.play(seat, "entrance a1 b1 a2 b2")
    match.play_chance("draw G01")
    assert "M2 2h19v19z" in match.to_svg()
    grid = Grid(1, 1)
    ((outline, *rest),) = marks_on(Board("b", grid, [Piece(grid.all, "grass", id="king")]))
    assert isinstance(outline, Path)
    assert outline.fill == KING.colour
    assert [mark.look for mark in rest if isinstance(mark, Stamp)] == [KING]


def test_a_tile_that_is_only_renamed_keeps_its_look():
    looks = Looks({"G01": Look("G01", title="Meadow"), "king": KING})
    picture = item_picture(looks, Item("G01", "king", Shape.from_text("#")))
    assert picture.marks[0].fill == KING.colour
