"""Placements that name their tile, beside a naive model that turns points in the plane."""

import cmath
import math
from random import Random

import attrs
import pytest

import boardkit
from boardkit import (
    Grid,
    GrowingGrid,
    GrowingHexGrid,
    HexGrid,
    HexShape,
    Layout,
    Placement,
    PrintedTile,
    SetupError,
    Shape,
    Tile,
    validators,
)
from boardkit.testing import CheckFailed, check_game

DOMINO = Shape.from_text("##")
WHEAT_SEA = PrintedTile("ws", DOMINO, faces="wheat sea")


class Plane:
    """Cells as complex numbers, with y running down, so that a turn is a multiplication."""

    def __init__(self, grid):
        self.grid, self.sides = grid, 6 if isinstance(grid, HexGrid) else 4
        self.turn = cmath.exp(2j * math.pi / self.sides)
        self.steps = [self.turn ** (side - 1) for side in range(self.sides)]
        self.points = {self.key(self.point(cell)) for cell in grid.cells(grid.all)}

    def point(self, cell):
        return cell[0] + cell[1] * self.turn

    def key(self, point):
        return complex(round(point.real, 3), round(point.imag, 3))

    def sides_of(self, tile, cells):
        """Each outer side, as (centre, step to the neighbour, face)."""
        centres = [self.point(cell) for cell in cells]
        inside, edges = set(map(self.key, centres)), iter(tile.edges)
        return [
            (centre, step, (next(edges) if tile.edges else tile.faces[n]).name)
            for n, centre in enumerate(centres)
            for step in self.steps
            if self.key(centre + step) not in inside
        ]

    def picture(self, sides):
        return frozenset((self.key(at), self.key(at + step), face) for at, step, face in sides)

    def laid(self, tile, squares):
        return self.picture(self.sides_of(tile, self.grid.cells(squares)))

    def everywhere(self, tile):
        sides = self.sides_of(tile, tile.shape.cells)
        mirrored = [(-at.conjugate(), -step.conjugate(), face) for at, step, face in sides]
        for version in [sides, mirrored][: 1 + tile.flip]:
            for turn in (self.turn**n for n in range(self.sides)):
                for point in map(self.point, self.grid.cells(self.grid.all)):
                    shift = point - version[0][0] * turn
                    yield self.picture((a * turn + shift, s * turn, f) for a, s, f in version)

    def legal(self, layout, tile, enough):
        shown = {(a, b): face for entry in layout.placed for a, b, face in self.laid(*entry)}
        free = self.points - {at for at, _ in shown}
        for picture in self.everywhere(tile):
            meets = [shown[b, a] == face for a, b, face in picture if (b, a) in shown]
            if {at for at, _, _ in picture} <= free and (not shown or (meets and enough(meets))):
                yield picture


def random_tile(name, shape, sides, random):
    if random.random() < 0.5:
        print_ = {"faces": random.choices("ab", k=len(shape))}
    else:
        print_ = {"edges": random.choices("ab", k=sides * len(shape) - 2 * (len(shape) - 1))}
    return PrintedTile(name, shape, flip=random.random() < 0.5, **print_)


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("enough", [all, any])
@pytest.mark.parametrize(
    ("grid", "shapes"),
    [
        (Grid(5, 4, bottom_up=True), [Shape.from_text(rows) for rows in ("#", "##", "##/#.")]),
        (HexGrid.hexagon(3), [HexShape.from_text(rows) for rows in ("#", "# #", "# #/   #")]),
    ],
)
def test_the_moves_are_the_pictures_that_match(solo, grid, shapes, enough, seed):
    plane, random = Plane(grid), Random(seed)
    tiles = [random_tile(f"t{n}", shape, plane.sides, random) for n, shape in enumerate(shapes)]
    rule = validators.matching_edges() if enough is all else validators.touching_like()
    match = boardkit.load(solo(grid, tiles, validators.touching(), rule, count=4)).new_match()
    while not match.is_over:
        view, layout = match.view(0), match.state.table
        found = []
        for move in view.legal_moves:
            (pick,) = view.picks(f" {move.upper()}")  # another spelling, so that it is parsed
            found.append((pick.item, plane.laid(pick.tile, grid.mask(pick.squares))))
        expected = {(t.name, picture) for t in tiles for picture in plane.legal(layout, t, enough)}
        assert (len(found), set(found)) == (len(expected), expected)
        for move in random.sample(match.game.all_moves(0), 20):
            assert (match.why_not(0, move) is None) == (move in view.legal_moves)
        match.play(0, random.choice(view.legal_moves))


def test_squares_are_named_in_the_order_of_the_faces(solo):
    same = PrintedTile("all sea", DOMINO, faces="sea sea")
    match = boardkit.load(solo(Grid(2, 2), [WHEAT_SEA, same])).new_match()
    match.play(0, "lay ws b1 a1")
    assert match.state.table.of("wheat") == Grid(2, 2).mask("b1")
    assert match.legal_moves(0) == ("lay ws a2 b2", "lay ws b2 a2", "lay all sea a2 b2")
    assert match.play(0, "lay ALL sea b2, a2")[0].move == "lay all sea a2 b2"


@pytest.mark.parametrize(
    ("move", "rule", "words"),
    [
        ("lay a1 b1", "notation", "no tile 'a1'"),
        ("lay ws", "notation", "lay TILE SQUARE"),
        ("lay ws a1", "notation", "shape of ws"),
        ("lay ws a1 c1", "notation", "shape of ws"),
        ("lay ws a1 b1 45", "notation", "0, 90, 180 or 270"),
        ("lay ws a1 b1 90", "notation", "Turned that way"),
        ("lay ws a1 b1 flipped", "notation", "not turned over"),
        ("lay ws c1 d1", "inside-board", "d1 is off the board"),
    ],
)
def test_a_wrong_move_is_explained(solo, move, rule, words):
    refusal = boardkit.load(solo(Grid(3, 3), [WHEAT_SEA])).new_match().why_not(0, move)
    assert (refusal.rule, words in str(refusal)) == (rule, True)


def test_alike_tiles_need_names_and_the_kit_says_so(solo):
    tiles = [Tile("1", DOMINO, face="wheat"), Tile("7", DOMINO, face="water")]
    with pytest.raises(CheckFailed, match=r"(?s)tile 7 is on offer.*named=True"):
        check_game(solo(Grid(3, 3), tiles, named=False, count=1))
    game = boardkit.load(solo(Grid(3, 3), tiles))
    assert len(game.legal_moves(game.first_state, 0)) == 2 * 12


def test_one_plain_tile_can_fill_a_board(solo):
    """A board of 2 by 3 has 3 tilings by dominoes, each in 3! orders."""
    game = boardkit.load(solo(Grid(2, 3), [Tile("d", DOMINO)]))
    level = [game.first_state]
    for _ in range(3):
        level = [game.apply(s, 0, move) for s in level for move in game.legal_moves(s, 0)]
    assert len(level) == 18


def test_a_long_tile_must_fit_within_the_size_itself(solo):
    dot, bar = Tile("dot", Shape.from_text("#")), Tile("bar", Shape.from_text("###"))
    start = [Placement(dot, Grid(5, 5).mask("c3"))]
    game = boardkit.load(solo(Grid(5, 5), [bar], validators.fits_within(2, 3), start=start))
    columns = [" ".join(f"{x}{y}" for y in range(top, top + 3)) for top in (1, 2, 3) for x in "bd"]
    assert set(game.legal_moves(game.first_state, 0)) == {f"lay bar {each}" for each in columns}


@pytest.mark.parametrize(
    ("grid", "tiles", "named", "words"),
    [
        (Grid(3, 3), [WHEAT_SEA], False, "ws has faces.*named=True"),
        (Grid(3, 3), [WHEAT_SEA, WHEAT_SEA._replace(data=1)], True, "read the same"),
        (GrowingGrid(3), [WHEAT_SEA], True, "margin=2"),
        (HexGrid(3, 3), [WHEAT_SEA], True, "HexShape"),
    ],
)
def test_a_placement_that_could_not_work_is_refused_at_load(solo, grid, tiles, named, words):
    with pytest.raises(SetupError, match=words):
        boardkit.load(solo(grid, tiles, named=named))


def test_a_named_placement_takes_a_placement(solo):
    game = solo(Grid(3, 3), [WHEAT_SEA])

    @game.placement([WHEAT_SEA], choices=lambda s, seat: [], named=True)
    def put(s, seat, tile, squares):
        pass

    with pytest.raises(SetupError, match=r"move put.*\(s, seat, placement\)"):
        boardkit.load(game)


@pytest.mark.parametrize(
    ("grid", "shape", "around"),
    [(GrowingGrid(9), Shape.from_text("#"), 8), (GrowingHexGrid(9), HexShape.from_text("#"), 6)],
)
def test_a_table_grows_from_its_middle_and_shows_what_is_in_use(solo, grid, shape, around):
    match = boardkit.load(solo(grid, [Tile("t", shape)])).new_match()
    assert match.legal_moves(0) == ("lay t j10",)
    match.play(0, "lay t j10")
    assert len(match.legal_moves(0)) == around
    assert match.why_not(0, "lay t h10").rule == "inside-board"
    for square in "i10", "h10", "g10":
        match.play(0, f"lay t {square}")
    board = match.view(0).to_dict()["scene"][0]
    assert [place for place in board["places"] if place.endswith("10")] == [
        f"{x}10" for x in "fghijk"
    ]
    assert board["pieces"][0]["squares"] == ["j10"]


def test_too_many_placements_are_played_but_not_listed(solo):
    game = boardkit.load(solo(GrowingGrid(150), [PrintedTile("t", edges="a b c d")]))
    assert game.playout(1).moves == 6
    with pytest.raises(SetupError, match=r"362,404.*lower limit"):
        game.all_moves(0)


def changing(name, first, later):
    dot = Tile("dot", Shape.from_text("#"))

    @attrs.define
    class Growing(boardkit.State):
        board: Layout = attrs.field(default=Layout(first))

    rules = boardkit.GameDefinition("grow", Growing, players=1)
    rules.layout(lambda s, seat: s.board)

    @rules.placement([dot], choices=lambda s, seat: [dot], named=bool(name))
    def lay(s, seat, *given):
        s.board = s.board.add(*given) if name else s.board.place(*given)

    @rules.action()
    def grow(s, seat):
        s.board = Layout(later)

    return boardkit.load(rules)


@pytest.mark.parametrize("name", ["", "dot "])
def test_a_move_lands_on_the_square_that_it_names_when_the_grid_changes(name):
    game = changing(name, Grid(2, 2), Grid(3, 3))
    small, large = game.first_state, game.apply(game.first_state, 0, "grow")
    squares = [f"{x}{y}" for y in "123" for x in "abc"]
    for _ in range(2):  # the second time, the engine remembers the moves from the other grid
        for state, square in (large, "b2"), (large, "c3"), (small, "b2"):
            board = game.apply(state, 0, f"lay {name}{square}").board
            assert str(board.grid.squares(board.covered)) == square
        assert game.legal_moves(large, 0)[:-1] == tuple(f"lay {name}{each}" for each in squares)
        with pytest.raises(boardkit.IllegalMove, match="c3 is off the board, which is a1 to b2"):
            game.apply(small, 0, f"lay {name}c3")


def test_a_square_word_is_refused_rather_than_miss_on_a_wider_grid():
    variant = boardkit.Variant("pointing", game=changing("", Grid(2, 2), Grid(3, 3)).name)

    @variant.action(boardkit.Square())
    def point(s, seat, square):
        pass

    game = boardkit.load(changing("", Grid(2, 2), Grid(3, 3)).definition, variants=[variant])
    large = game.apply(game.apply(game.first_state, 0, "point b2"), 0, "grow")
    with pytest.raises(boardkit.RuleError, match="point names squares of the layout's first grid"):
        game.apply(large, 0, "point b2")


@pytest.mark.slow
def test_the_kit_follows_a_grid_that_changes_within_the_first():
    check_game(changing("", Grid(3, 3), Grid(2, 3)), max_moves=4, skip=["hash-order"])


def test_a_tile_with_only_data_needs_no_name_in_its_moves(solo):
    patch = PrintedTile("patch", Shape.from_text("##/#."), data=3, flip=True)
    match = boardkit.load(solo(Grid(2, 2), [patch], named=False)).new_match()
    assert len(match.legal_moves(0)) == 4
    match.play(0, "lay b1 a2 b2")
    assert [tile.data for tile, _ in match.state.table.placed] == [3]


@pytest.mark.parametrize("edit", ["replace", "wrap"])
def test_a_ready_made_validator_that_a_variant_changes_may_read_the_state(solo, edit):
    tile = boardkit.Tile("dot", boardkit.Shape.from_text("#"))
    house = boardkit.Variant("house", game="solo")
    house.field("is_closed", False)

    @getattr(house, edit)("no-overlap")
    def unless_closed(*given):
        site = given[-1]
        return boardkit.Demand(avoid=site.layout.grid.all if site.state.is_closed else 0)

    @house.action()
    def close(s, seat):
        s.is_closed = True

    definition = solo(boardkit.Grid.from_text("..."), [tile], named=False)
    game = boardkit.load(definition, variants=[house])
    assert len(game.placements(game.first_state, 0, tile)) == 3
    closed = game.apply(game.first_state, 0, "close")
    assert closed.table is game.first_state.table
    assert not game.placements(closed, 0, tile)
