"""Printed tiles in the kit, the adapters and the terminal, on squares and on hexagons."""

import io

import pytest
from rich.console import Console

import boardkit
from boardkit import Face, Grid, GrowingHexGrid, HexShape, PrintedTile, Shape, validators
from boardkit._cli.terminal.picker import Picker
from boardkit._display.text.boards import draw_board
from boardkit._display.text.pen import Pen, Pointer
from boardkit._display.text.table import draw_legend
from boardkit.adapters._features import features_of
from boardkit.testing import check_game

HEXAGON = HexShape.from_text("#")
HEXAGONS = [PrintedTile(name, HEXAGON, edges=list(name)) for name in ("rrggbb", "rgrbgb")]
ELL = PrintedTile("ell", Shape.from_text("##/#."), faces=["a", "b", Face("c", "+")], flip=True)
SQUARE = PrintedTile("t", edges="n e s w", flip=True)


def drawn(match, pointer=Pointer()):  # noqa: B008 - it can't change
    pen = Pen(Console(file=io.StringIO(), no_color=True), match.game, pointer=pointer)
    return "\n".join(line.plain for line in draw_board(pen, match.view(0).scene[0]))


@pytest.mark.slow
def test_hexagons_with_edges_pass_the_kit(solo, monkeypatch):
    for name, value in {"_MOVES": 30, "_INSPECTED": 10, "_EVERY_MOVE": 10}.items():
        monkeypatch.setattr(f"boardkit.testing._search.{name}", value)
    rules = validators.touching(), validators.matching_edges()
    report = check_game(solo(GrowingHexGrid(5), HEXAGONS, *rules), skip=["hash-order"])
    assert report.cut_off == 0


@pytest.mark.parametrize(
    ("grid", "tile"), [(Grid(3, 2), ELL), (Grid(2, 1), SQUARE), (GrowingHexGrid(2), HEXAGONS[1])]
)
def test_the_keys_reach_every_move_and_each_has_its_own_observation(solo, grid, tile):
    game = boardkit.load(solo(grid, [tile]))
    view = game.new_match().view(0)
    picker, reached = Picker(view, view.legal_moves), []
    for _ in view.legal_moves:
        reached.append(picker.move)
        picker.jump(1)
    assert sorted(reached) == sorted(view.legal_moves)
    after = [game.view(game.apply(game.first_state, 0, move), 0) for move in reached]
    assert len({features_of(game).encode(view).tobytes() for view in after}) == len(reached)
    assert len({view.to_svg() for view in after}) == len(reached)


def test_a_held_tile_shows_its_edges_as_it_is_turned(solo):
    match = boardkit.load(solo(Grid(1, 1), [SQUARE])).new_match()
    picker = Picker(match.view(0), match.legal_moves(0))

    def edges():
        """Top, left, right and bottom."""
        return "".join(c for c in drawn(match, picker.pointer(True)) if c in "nesw")

    assert edges() == "nwes"
    picker.ghost.rotate()
    assert (edges(), picker.move) == ("wsne", "lay t a1 90")
    picker.ghost.flip()
    assert (edges(), picker.move) == ("wnse", "lay t a1 flipped 270")


def test_a_held_tile_shows_each_face_where_it_will_lie(solo):
    match = boardkit.load(solo(Grid(2, 2), [ELL])).new_match()
    picker = Picker(match.view(0), match.legal_moves(0))
    picker.ghost.rotate()
    assert picker.move == "lay ell b1 b2 a1"
    rows = [line for line in drawn(match, picker.pointer(True)).splitlines() if "@" in line]
    assert ["".join(c for c in row if c in "abc+") for row in rows] == ["c+a", "b"]


def test_the_terminal_numbers_like_edges_that_are_not_joined(solo):
    bends = PrintedTile("bends", edges="r r r r", joins=[(0, 1), (2, 3)])
    match = boardkit.load(solo(Grid(1, 1), [bends])).new_match()
    match.play(0, "lay bends a1 90")
    rows = ["".join(c for c in row if c in "r12") for row in drawn(match).splitlines()[1:]]
    assert rows == ["r1", "1" + "r12r", "r2"]  # the middle row starts with its own number


def test_the_terminal_explains_every_face_and_icon(solo):
    match = boardkit.load(solo(Grid(2, 2), [ELL])).new_match()
    match.play(0, "lay ell a1 b1 a2")
    pen = Pen(Console(file=io.StringIO(), no_color=True), match.game)
    assert draw_legend(pen, match.view(0), 80)[0].plain.split() == list("aabbcc++")
