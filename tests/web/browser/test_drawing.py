"""Turned boards, edges and corners, printed cards and endings on the page."""

import re

import attrs
from playwright.sync_api import expect

import boardkit
from boardkit._display.surfaces import surface_of
from boardkit.scene import Board, CardFace, Item, Piece, Row

NAMED = [{"name": "Ada"}, {"name": "Bo"}, {"name": "Cem"}]
FOOLS_MATE = "move f2 f3", "move e7 e5", "move g2 g4", "move d8 h4"


def board_of(update):
    (part, *_), (geometry, *_) = (update["display"][key] for key in ("parts", "geometries"))
    return part, {name: at[:2] for name, at in geometry["places"].items()}


def drawn(table, seat, path="/view"):
    return board_of(table.request(f"{path}?display=true", seat).raise_for_status().json())


def test_black_plays_chess_from_its_own_side_to_the_end(server, visit, last_move):
    table = server.table("chess", NAMED[:2])
    table.play(FOOLS_MATE[0])
    page = visit(table.link(1))
    expect(page.locator(".place.own .side")).to_have_text("Black")
    board = page.locator("[data-board]")
    board.click(
        **page.point(140, 260)
    )  # the fourth file from the left, on the nearest rank but one
    page.keyboard.press("ArrowUp")
    page.keyboard.press("ArrowUp")
    page.keyboard.press("Enter")
    page.shows(2)
    assert last_move(table) == "move e7 e5"
    table.play(*FOOLS_MATE[2:])
    expect(page.locator(".status h2")).to_have_text("You win!")
    expect(page.locator(".prompt")).to_have_text(re.compile(r"^Checkmate[^0]*$"))
    expect(page.locator(".score, .scores")).to_have_count(0)
    assert [drawn(table, 1, f"/steps/{n}")[0]["last"] for n in (0, 2)] == [[], ["e7", "e5"]]


def test_a_finger_need_only_be_near_a_corner_or_an_edge(server, visit, last_move):
    table = server.table("isle", NAMED)
    page, (_, places) = visit(table.link(0), phone=True), drawn(table, 0)
    revision = table.view()["revision"]
    for (x, y), off in (places["c3.s"], -20), (places["c3-se"], 14):
        page.press(page.locator("[data-board]"), **page.point(x, y + off))
    page.press(page.button("Confirm"))
    page.shows(revision + 1)
    assert last_move(table) == "settle c3.s c3-se"
    assert {"Ada, village", "Ada, road"} <= {each["title"] for each in drawn(table, 1)[0]["pieces"]}
    expect(page.locator(".middle .resources .item")).to_have_count(5)


def test_a_stack_is_picked_by_its_top_checker(server, visit):
    table = server.table("backgammon")
    seat = table.view()["turn"]
    page, (part, places) = visit(table.link(seat)), drawn(table, seat)
    titles = {each["title"] for each in part["pieces"] if "13" in each["places"]}
    assert titles == {f"{('White', 'Black')[seat]}, count: 5"}
    x, y = places["13"]  # every opening throw lets one of these move
    page.locator("[data-board]").click(**page.point(x, y + 100))
    expect(page.locator("path.chosen")).to_have_attribute("d", re.compile(rf"^M{x:g},{y:g}m"))


def test_a_tile_is_laid_where_it_is_shown_on_a_turned_board(serve, visit, last_move):
    grid, tile = boardkit.Grid(3, 1), boardkit.Tile("pair", boardkit.Shape.from_text("##"))

    @attrs.define
    class Strip(boardkit.State):
        board: boardkit.Layout = attrs.Factory(lambda: boardkit.Layout(grid))

    game = boardkit.GameDefinition("strip", Strip, players=1)
    game.add(boardkit.validators.inside_board())
    game.layout(lambda s, seat: s.board)

    @game.scene
    def scene(s, seat):
        yield Board("b", grid, [Piece.of(*each) for each in s.board.placed], rotation=90)

    @game.placement([tile], choices=lambda s, seat: [tile])
    def lay(s, seat, tile, squares):
        s.board = s.board.place(tile, squares)

    table = serve(boardkit.Registry(game, installed=False)).table("strip", [None])
    page = visit(table.link(0))
    lowest = page.point(*surface_of(Board("b", grid, rotation=90)).geometry.centres["c1"])
    page.locator("[data-board]").hover(**lowest)
    shown = page.locator(".ghost > path").first.bounding_box()
    page.locator("[data-board]").click(**lowest)
    page.shows(1)
    assert last_move(table) == "lay b1 c1"
    laid = page.locator(".piece > path").first.bounding_box()
    assert all(abs(shown[key] - laid[key]) < 4 for key in shown)


def shop(serve):
    @attrs.define
    class Shop(boardkit.State):
        pass

    game = boardkit.GameDefinition("shop", Shop, players=1)
    cards = [
        Item(name, name, face=CardFace(name, 2, "Take <b>two</b>.")) for name in ("Inn", "Well")
    ]
    game.scene(lambda s, seat: [Row("market", cards)])

    @game.action(boardkit.OneOf("card", ["Inn", "Well"]))
    def buy(s, seat, card):
        pass

    return serve(boardkit.Registry(game, installed=False)).table("shop", [None])


def test_a_card_is_enlarged_by_pointer_and_by_key(serve, visit):
    page = visit(shop(serve).link(0))
    inn, well = page.locator("button.item").all()
    enlarged = page.locator(".enlarged")
    inn.hover()
    expect(enlarged).to_contain_text(re.compile("Inn.*<b>two</b>"))
    assert enlarged.bounding_box()["width"] > 1.8 * inn.bounding_box()["width"]
    page.mouse.move(1, 1)
    expect(enlarged).to_be_hidden()
    inn.focus()
    page.keyboard.press("ArrowRight")
    expect(well).to_be_focused()
    expect(enlarged).to_contain_text("Well")


def test_a_long_press_enlarges_a_card_and_does_not_play_it(serve, visit, last_move):
    table = shop(serve)
    page = visit(table.link(0), phone=True)
    inn, well = page.locator("button.item").all()
    box, touch = inn.bounding_box(), page.context.new_cdp_session(page.page)
    finger = {"x": box["x"] + 30, "y": box["y"] + 30}
    touch.send("Input.dispatchTouchEvent", {"type": "touchStart", "touchPoints": [finger]})
    expect(page.locator(".enlarged")).to_contain_text("Inn")
    touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    expect(page.locator(".enlarged")).to_be_hidden()
    well.tap()
    page.shows(1)
    assert last_move(table) == "buy Well"
