import attrs
import pytest
from rich.cells import cell_len

from boardkit import Grid, Variant
from boardkit._cli.terminal.controls import Controls
from boardkit._cli.terminal.screen import Frame
from boardkit._display.text.boards import draw_board
from boardkit._display.text.pen import SCALES
from boardkit._display.text.table import draw_legend, draw_table
from boardkit.scene import Board, Look, Piece

GRID = Grid(3, 2, blocked="c2")
TILES = [Piece(GRID.mask("a1 a2 b2"), "water"), Piece(GRID.mask("b1"), "water")]
BOARD = Board("board", GRID, [*TILES, Piece(GRID.mask("a2"), "red", token=True)])


def plain(lines):
    return [line.plain.rstrip() for line in lines]


def test_like_tiles_are_told_apart_without_colour(sit):
    assert plain(draw_board(sit("zoo")[1], BOARD)) == [
        "   a   b   c",
        " ┌───┬───┬───┐",
        "1│ ~ │ ~ │ · │",
        " │   └───┼───┤",
        "2│(R)  ~ │###│",
        " └───────┴───┘",
    ]


def test_a_compact_board_in_ascii_keeps_its_borders(sit):
    pen = attrs.evolve(sit("zoo", encoding="ascii")[1], scale=SCALES[3])
    assert plain(draw_board(pen, BOARD)) == ["  a  b  c", "1|~ |~_|._|", "2|R__~_|##|"]


def test_wide_symbols_keep_the_columns(sit):
    variant = Variant("wide", game="zoo")

    @variant.looks
    def wide(game):
        return [Look("water", symbol="水")]

    pen = sit("zoo", variants=[variant])[1]
    for scale in SCALES:
        lines = draw_board(attrs.evolve(pen, scale=scale), BOARD)[1:]
        assert len({cell_len(line.plain) for line in lines}) == 1
        assert "水" in "".join(plain(lines))


@pytest.mark.parametrize(("width", "abreast"), [(40, 1), (80, 2), (150, 4)])
def test_boards_wrap_to_the_width(sit, width, abreast):
    room, pen = sit("zoo", "you,you,you,you")
    lines = plain(draw_table(pen, room.match.view(0), room.names, width))
    assert [line.count("┌") for line in lines if "┌" in line] == [abreast] * (4 // abreast)
    assert max(map(cell_len, lines)) <= width


def test_the_offer_shows_shapes_and_icons(sit):
    tiles = 'game = "zoo"\ncomponents.tiles."Ş" = { face = "water", shape = "T", icon = "walk" }'
    room, pen = sit("zoo", variants=[Variant.from_toml(tiles)])
    for seat in (0, 1):
        room.play(seat, "entrance a1 b1 a2 b2")
    view = room.match.view(0)
    lines = plain(draw_table(pen, view, room.names, 80))
    assert lines[1:4] == ["Offer Ş wk", "      ~~~~~~", "        ~~"]
    assert "wk walk" in plain(draw_legend(pen, view, 80))[0]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("game", "players"),
    [("zoo", 2), ("zoo", 4), ("farm", 6), ("corners", 2), ("reversi", 2), ("kuhn-poker", 2)],
)
def test_the_first_forty_moves_fit_an_ascii_80_by_24(sit, game, players):
    seats = ",".join(["you:太郎", *["random"] * (players - 1)])
    room, pen = sit(game, seats, encoding="ascii")
    for number in range(40):
        if number % 8 == 0:
            lines = plain(Frame(Controls(room, pen, 0), pen).draw(80, 23))
            assert len(lines) <= 23
            assert all(line.isascii() and len(line) <= 80 for line in lines)
            assert "scroll" not in "".join(lines)
        if room.match.is_over:
            break
        if room.must_ask:
            room.match.play(room.match.turn, room.options(room.match.turn)[0])
        else:
            room.play_at_once()


def test_a_small_screen_scrolls_to_the_tile(sit):
    room, pen = sit("zoo")
    controls = Controls(room, pen, 0)
    frame = Frame(controls, pen)
    for down, row in [(0, "1│@"), (1, "8│@"), (-1, "1│@")]:
        for _ in range(9):
            controls.picker.slide(0, down)
        assert any(line.startswith(row) for line in plain(frame.draw(40, 12)))
