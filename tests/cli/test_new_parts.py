"""Owners, stacks, grounds, turned boards, edges, card faces and resources in the terminal."""

import io

import attrs
import pytest
from rich.console import Console

import boardkit
from boardkit import EdgedGrid, Grid, HexGrid, Pieces
from boardkit._cli.terminal.picker import Picker
from boardkit._display.text.boards import draw_board
from boardkit._display.text.parts import draw_part
from boardkit._display.text.pen import SCALES, Pen, has_focus
from boardkit._display.text.table import draw_legend, draw_table
from boardkit.scene import Board, Item, Piece, Row, Tokens

NAMES = ["Ada", "Bo", "Cem"]
ARROWS = (1, 0), (-1, 0), (0, 1), (0, -1)


def pen_for(game, colours=None, encoding="utf-8", **more):
    file = io.TextIOWrapper(io.BytesIO(), encoding)
    return Pen(Console(file=file, width=80, color_system=colours), game, **more)


def plain(lines):
    return [line.plain.rstrip() for line in lines]


def table(view):
    pen, names = pen_for(view.game), NAMES[: view.game.players]
    return plain(draw_table(pen, view, names, 80) + draw_legend(pen, view, 80))


@pytest.fixture
def pen(blank):
    return pen_for(boardkit.load(blank, 3))


def test_chess_faces_black_with_small_letters_and_the_last_move_marked():
    match = boardkit.load("chess").new_match()
    match.play(0, "move e2 e4")
    lines = [line[:26].rstrip() for line in table(match.view(1))]
    assert lines[1:6] == [
        "   h  g  f  e  d  c  b  a",
        "1  R  N  B  K  Q  B  N  R",
        "2  P  P  P <·> P  P  P  P",
        "3     ·     ·     ·     ·",
        "4  ·     · <P> ·     ·",
    ]
    assert lines[9] == "8  r  n  b  k  q  b  n  r"


def test_a_quarter_turn_swaps_the_columns_and_the_rows(pen):
    grid = Grid(3, 2)
    board = Board("b", grid, [Piece(grid.find("a1"), "seat-0", token=True)], ground="lines")
    assert plain(draw_board(pen, attrs.evolve(board, rotation=90))) == [
        "   2  1",
        "a  ┌──X",
        "b  ├──┤",
        "c  └──┘",
    ]


def test_a_stack_shows_its_owner_and_count_however_it_is_declared(pen):
    grid = Grid(3, 1)
    a, b, c = grid.split(grid.all)
    pieces = [Piece(a, "seat-1", token=True)] * 5
    pieces += [Piece(b, "army", token=True, seat=2, count=12), Piece(c, "wood", label=8)]
    row = plain(draw_board(pen, Board("b", grid, pieces)))[2]
    assert row.replace("│", " ").split() == ["1", "O5", "aA12", "w8"]


def test_each_backgammon_player_counts_the_points_from_their_own_side():
    match = boardkit.load("backgammon").new_match(seed=1)
    for seat, own, other in (0, "O", "X"), (1, "X", "O"):
        lines = table(match.view(seat))
        far = dict(zip(lines[1].split(), lines[2].split(), strict=True))
        near = dict(zip(lines[8].split(), lines[7].split(), strict=True))
        assert [far["24"], far["13"], near["8"], near["6"]] == [f"{own}{n}" for n in "2535"]
        assert near["1"] == f"{other}2"


def test_walls_stand_between_the_squares(pen):
    grid = EdgedGrid(Grid(2, 2))
    pieces = Pieces(grid).put(grid.mask("a1-e a2-n"), "wall", 0).put(grid.find("b2"), owner=1)
    assert plain(draw_board(pen, Board.of(pieces))) == [
        "    a   b",
        "  +   +   +",
        "1     X",
        "  + X +   +",
        "2       O",
        "  +   +   +",
    ]


def test_a_hexagon_has_its_name_its_label_and_the_pieces_round_it(pen):
    grid = EdgedGrid(HexGrid(1, 1))
    pieces = Pieces(grid).put(grid.find("a1-e"), "road", 1).put(grid.find("a1.s"), "town", 1)
    land = Piece(grid.areas, "wood", label=10)
    assert plain(draw_board(pen, Board.of(pieces, under=[land]))) == [
        "    ·",
        "  /   \\",
        "·   a1  ·",
        "│  w10  O",
        "·       ·",
        "  \\   /",
        "    tO",
    ]


def test_piles_marks_and_resources(pen):
    def words(part):
        return " ".join(line.plain for block in draw_part(pen, part) for line in block)

    items = [Item("ace", "ace", count=3), Item("1", marks=["hearts", "45"])]
    assert words(Row("row", items)) == "[3\N{MULTIPLICATION SIGN} ace] [1 {♥ 45}]"
    assert words(Tokens("purse", [("wood", 2), ("ore", 0)], 4)) == "wood:2 ore:0 4 hidden"


def test_every_card_of_a_market_can_be_read():
    view = boardkit.load("shires").new_match(seed=1).view(0)
    text = " ".join(" ".join(table(view)).split())
    for card in view.game.components.cards:
        assert f" {card} ({card.cost})]" in text
        assert f"{card} ({card.kind}, cost: {card.cost}" in text
    assert "Bazaar (action, cost: 5): +1 card +1 action +1 buy +1 coin" in text
    assert "+2 card; Every rival takes a Blight." in text


@pytest.mark.parametrize("name", ["chess", "go", "backgammon", "fireworks", "shires", "isle"])
def test_tables_fit_80_columns_and_show_the_cursor_at_every_scale(name):
    match = boardkit.load(name).new_match(seed=4)
    match.play(match.turn, match.legal_moves(match.turn)[0])
    view = match.view(match.turn)
    picker = Picker(view, view.legal_moves)
    if not picker.pointer(True).part:  # past the verb
        picker.confirm()
    for scale in SCALES:
        for colours, encoding in (None, "ascii"), ("truecolor", "utf-8"):
            pen = pen_for(match.game, colours, encoding, scale=scale, pointer=picker.pointer(True))
            lines = draw_table(pen, view, NAMES[: match.game.players], 80)
            assert max(line.cell_len for line in lines) <= 80
            assert any(map(has_focus, lines))


@pytest.mark.parametrize("name", ["chess", "backgammon", "isle"])
def test_the_arrows_reach_every_place_on_offer(name):
    match = boardkit.load(name).new_match(seed=1)
    view = match.view(match.turn)
    picker, reached, waiting = Picker(view, view.legal_moves), {0}, [0]
    while waiting:
        start = waiting.pop()
        for arrow in ARROWS:
            picker.index = start
            picker.slide(*arrow)
            waiting += {picker.index} - reached
            reached.add(picker.index)
    assert len(reached) == len(picker.options) > 1


def test_the_arrows_move_as_a_turned_board_is_shown():
    match = boardkit.load("chess").new_match()
    match.play(0, "move e2 e4")
    picker = Picker(match.view(1), match.legal_moves(1))
    picker.index = [option.word for option in picker.options].index("h7")
    picker.slide(1, 0)
    picker.slide(0, 1)
    assert picker.so_far == "move g8 ..."


def test_a_game_from_a_start_is_saved_resumed_and_says_why_it_ended(run):
    start = "7k/1P6/6K1/8/8/8/8/8 w - - 0 1"
    run("play chess --seats you,you --save g.json --start", start, typed="quit")
    ended = run("play --resume g.json --seats you,you", typed="move b7 b8 rook")
    why = boardkit.load("chess").rules["checkmate"].help
    assert why in ended.words
    assert why in run("replay g.json").words
    assert "0 points" not in ended.words


def test_a_player_is_shown_and_can_be_typed_by_name(run, steps):
    played = run("play fireworks --seats you:Ada,you:Bo --seed 1 --save g.json", typed="moves clue")
    match = boardkit.load("fireworks").new_match(seed=1)
    colour = match.state.hands[1][0].colour
    assert f"clue 1 {colour} (clue Bo (1) {colour})" in played.words
    run("play --resume g.json --seats you:Ada,you:Bo", typed=f"clue bo {colour}")
    assert steps()[-1].endswith(f"clue 1 {colour}")


def test_half_points_are_told_in_any_language(run):
    assert "7.5 points" in run("play go --seats you,you", typed="pass;pass").words
    assert run("play go --seats you,you --lang cs", typed="pass;pass").code == 0


def test_a_tile_with_a_look_of_its_own_has_that_colour_on_a_board_and_off_it():
    art = boardkit.Variant("art", game="zoo")
    art.set_look("G01", colour="#ff00ff", art="M2 2h19v19z")
    pen = pen_for(boardkit.load("zoo", variants=[art]), "truecolor")
    board = Board("board", Grid(1, 1), [Piece(1, "grass", "G01")])
    (loose,) = draw_part(pen, Row("offer", [Item("G01", "grass", boardkit.Shape.from_text("#"))]))
    for lines in draw_board(pen, board), loose:
        assert any("on #ff00ff" in str(span.style) for line in lines for span in line.spans)
