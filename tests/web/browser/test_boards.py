"""Boards and looks of every kind are drawn, and can be pointed at."""

import attrs
import pytest
from playwright.sync_api import expect

import boardkit
from boardkit._display.geometry import geometry_of
from boardkit.scene import Board, Item, Look, Piece, Row


@pytest.mark.parametrize(
    ("name", "move", "phone"),
    [
        ("hex", "place c9", True),
        ("breakthrough", "move b7 c6", False),
        ("nine-mens-morris", "place d6", True),
    ],
)
def test_places_are_pointed_at_on_any_board(server, visit, registry, name, move, phone, last_move):
    table = server.table(name)
    page = visit(table.link(0), phone)
    grid = boardkit.load(name, registry=registry).new_match().view(0).scene[0].grid
    for place in move.split()[1:]:
        page.press(page.locator("[data-board]"), **page.point(*geometry_of(grid).centres[place]))
    if name == "hex":  # its places are smaller than a finger
        page.press(page.button("Confirm"))
    page.shows(1)
    assert last_move(table) == move


def test_a_game_with_no_scene_shows_its_fields(serve, visit):
    @attrs.define
    class Bare(boardkit.State):
        total: int = 0

    game = boardkit.GameDefinition("bare", Bare, players=1)

    @game.action(boardkit.OneOf("number", [1, 2]))
    def add(s, seat, number):
        s.total += number

    table = serve(boardkit.Registry(game, installed=False)).table("bare", [None])
    page = visit(table.link(0))
    page.button("Add 2").click()
    expect(page.locator(".notes")).to_have_text("total: 2")


def test_a_game_whose_scene_shows_little_can_still_be_played(serve, visit, last_move):
    grid = boardkit.Grid(3, 3)
    tiles = [boardkit.Tile(name, boardkit.Shape.from_text(name)) for name in ("#", "##")]

    @attrs.define
    class Sparse(boardkit.State):
        board: boardkit.Layout = attrs.Factory(lambda: boardkit.Layout(grid))

    game = boardkit.GameDefinition("sparse", Sparse, players=1)
    game.add(boardkit.validators.inside_board())
    game.layout(lambda s, seat: s.board)
    game.scene(lambda s, seat: [Board("b", grid, [Piece.of(*each) for each in s.board.placed])])

    @game.placement(tiles, choices=lambda s, seat: tiles)
    def lay(s, seat, tile, squares):
        s.board = s.board.place(tile, squares)

    @game.action(boardkit.OneOf("call", ["high", "low"]), boardkit.Square())
    def call(s, seat, word, square):
        pass

    table = serve(boardkit.Registry(game, installed=False)).table("sparse", [None])
    page = visit(table.link(0))
    page.button("Call low").click()
    page.press_square("c2")
    page.shows(1)
    assert last_move(table) == "call low c2"
    page.button("Lay", exact=True).click()
    page.button("##").click()
    page.button("Rotate").click()
    page.press_square("a1")
    page.shows(2)
    assert last_move(table) == "lay a1 a2"


def label_centre(page, text):
    box = page.locator(".names").get_by_text(text, exact=True).bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def by_labels(page, column, row):
    """Where a square is on the page, going by the names printed round the board."""
    return label_centre(page, column)[0], label_centre(page, row)[1]


@pytest.mark.parametrize("phone", [False, True])
def test_a_board_of_30_columns_is_drawn_and_played_on(serve, visit, wide, phone, last_move):
    table = serve(boardkit.Registry(wide, installed=False)).table("wide", [None])
    page = visit(table.link(0), phone=phone)
    point = page.touchscreen.tap if phone else page.mouse.click
    page.press(page.button("Drop", exact=True))
    point(*by_labels(page, "ab", "2"))
    expect(page.locator(".status .refusal")).to_have_attribute("data-rule", "not-ab")
    for _ in range(1 + phone):  # a finger must confirm so small a square
        point(*by_labels(page, "ad", "1"))
    page.shows(1)
    assert last_move(table) == "drop ad"
    stone, (x, y) = page.locator(".piece").bounding_box(), by_labels(page, "ad", "3")
    assert stone["x"] < x < stone["x"] + stone["width"]
    assert stone["y"] < y < stone["y"] + stone["height"]

    page.press(page.button("Lay", exact=True))
    for _ in range(1 + phone):  # a finger's first tap only shows the tile
        point(*by_labels(page, "z", "2"))
    page.shows(2)
    assert last_move(table) == "lay z2 aa2"


def test_the_arrow_keys_go_past_column_z_and_stop_at_the_edge(serve, visit, wide, last_move):
    table = serve(boardkit.Registry(wide, installed=False)).table("wide", [None])
    page = visit(table.link(0))
    page.locator("[data-board]").focus()
    for key in ["ArrowRight"] * 32 + ["ArrowLeft", "ArrowDown"]:
        page.keyboard.press(key)
    expect(page.locator(".spoken")).to_have_text("ac2, empty")
    page.keyboard.press("Enter")
    expect(page.button("Drop ac")).to_be_focused()  # a tile could be laid there too
    page.keyboard.press("Enter")
    page.shows(1)
    assert last_move(table) == "drop ac"


def test_the_page_shows_looks_as_the_svg_does(serve, visit):
    @attrs.define
    class Still(boardkit.State):
        pass

    game = boardkit.GameDefinition("still", Still, players=1)
    domino = Item("D", ["moss", "sand"], boardkit.Shape.from_text("##"))
    items = [domino, Item("c", ["hearts", "<b>hen"]), Item("t", "červená", token=True)]
    game.scene(lambda s, seat: [Row("r", items)])

    @game.looks
    def looks(game):
        return [Look("hearts", symbol="♥")]

    @game.action()
    def wait(s, seat):
        pass

    page = visit(serve(boardkit.Registry(game, installed=False)).table("still", [None]).link(0))
    assert page.locator(".item text").all_text_contents() == ["m", "s", "♥", "<b>hen", "č"]
    fills = page.locator(".item [fill]").evaluate_all("all => all.map(e => e.getAttribute('fill'))")
    assert {Look(name).colour for name in ("moss", "sand", "červená")} <= set(fills)
    svg = boardkit.load(game).new_match().to_svg()
    assert [fill for fill in fills if f'fill="{fill}"' not in svg] == []


@pytest.mark.parametrize(("game", "phone"), [("realms", False), ("roads", True)])
def test_a_printed_tile_is_laid_as_its_preview_shows_it(server, visit, game, phone, last_move):
    table = server.table(game)
    while table.view(turn := table.view()["turn"])["legal_moves"] == ["discard"]:
        table.send(turn, "discard")
    page = visit(table.link(0, 1), phone)
    revision = table.view()["revision"]
    page.shows(revision)
    page.press(page.button("Rotate"))
    page.press(page.button("Next fit"))
    colours = """(tile) => [...tile.querySelectorAll(":scope > path")].map((path) => {
        const [{x, y}, first] = [path, tile.querySelector(":scope > path")].map((p) => p.getBBox());
        return [path.getAttribute("fill"), Math.round(x - first.x), Math.round(y - first.y)];
    })"""
    previewed = page.locator(".ghost").evaluate(colours)
    page.press(page.button("Place").last)
    page.shows(revision + 2)  # the move, and the next draw
    name = boardkit.load(game).looks[last_move(table).split()[1]].title
    assert page.locator(".piece", has_text=name).evaluate(colours) == previewed != []
