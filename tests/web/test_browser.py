"""Real Chromium. Every wait is for a condition, so a slow machine only makes these slow."""

import os
import runpy
import shutil
from functools import partial
from pathlib import Path

import attrs
import pytest
from playwright.sync_api import expect, sync_playwright

import boardkit
from boardkit._presentation.geometry import geometry_of
from boardkit.scene import Board, Item, Look, Piece, Row

FLAGS = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]
DESKTOP = {"viewport": {"width": 1280, "height": 800}}
PHONE = {"viewport": {"width": 390, "height": 780}, "has_touch": True, "is_mobile": True}
PATIENCE = 90_000
expect.set_options(timeout=PATIENCE)


@pytest.fixture(scope="module")
def browsers():
    path = shutil.which("chromium") or shutil.which("chromium-browser")
    if path is None:
        stop = pytest.fail if os.environ.get("CI") else pytest.skip
        stop("The browser tests need chromium on PATH. On Debian: apt-get install chromium")
    with sync_playwright() as playwright:
        launch = partial(playwright.chromium.launch, executable_path=path, args=FLAGS)
        with launch() as one, launch() as other:
            yield one, other


@pytest.fixture
def visit(browsers):
    """Opens a link: on a desktop in one browser, or on a phone in the other."""
    contexts, faults = [], []

    def visit(url, phone=False):
        device = PHONE if phone else DESKTOP
        contexts.append(browsers[phone].new_context(**device, reduced_motion="reduce"))
        contexts[-1].set_default_timeout(PATIENCE)
        page = contexts[-1].new_page()
        page.is_phone = phone
        page.on("pageerror", lambda error: faults.append(error.stack))
        page.on("console", lambda line: "Security Policy" in line.text and faults.append(line.text))
        page.goto(url)
        page.wait_for_selector("main")
        return page

    yield visit
    for context in contexts:
        context.close()
    assert faults == []


def button(page, name):
    return page.get_by_role("button", name=name)


def press(page, target, **where):
    (target.tap if page.is_phone else target.click)(**where)


def shows(page, revision):
    page.wait_for_selector(f'main[data-revision="{revision}"]')


def last_move(table):
    return [event["move"] for event in table.update()["events"] if event["kind"] == "move"][-1]


def square(page, name):
    """Where a square is on the board in play, as an argument for a click."""
    return point(page, (ord(name[0]) - ord("a")) * 40 + 20, int(name[1:]) * 40 - 20)


def point(page, x, y):
    position = page.locator("[data-board]").evaluate(
        """(board, [x, y]) => {
            const point = new DOMPoint(x, y).matrixTransform(board.getScreenCTM());
            const box = board.getBoundingClientRect();
            return {x: point.x - box.x, y: point.y - box.y};
        }""",
        [x, y],
    )
    return {"position": position}


WHAT_IS_MARKED = """() => {
    const board = document.querySelector("[data-board]");
    const box = board?.getBoundingClientRect();
    const hints = [...(board?.querySelectorAll(".hints circle") ?? [])];
    const hint = hints.map((each) => each.getBoundingClientRect()).find(({width}) => width);
    return {
        hint: hint && {x: hint.x + hint.width / 2 - box.x, y: hint.y + hint.height / 2 - box.y},
        placing: Boolean(document.querySelector(".placing")),
        item: Boolean(document.querySelector("button.item.open")),
    };
}"""


def make_a_move(page, revision):
    """Point at whatever the page marks, as someone would who has never seen the notation."""
    for _ in range(3):
        marked = page.evaluate(WHAT_IS_MARKED)
        if marked["hint"]:
            press(page, page.locator("[data-board]"), position=marked["hint"])
            if marked["placing"] and page.is_phone:
                button(page, "Place").last.tap()
        elif marked["item"]:
            press(page, page.locator("button.item.open").first)
        else:
            press(page, page.locator(".turn-moves button").last)
        if not page.locator(f'main[data-revision="{revision}"][aria-busy="false"]').count():
            page.wait_for_selector(f'main:not([data-revision="{revision}"])')
            return
    pytest.fail("Three clicks made no move.")


@pytest.mark.parametrize(
    ("name", "move", "phone"),
    [
        ("hex", "place c9", True),
        ("breakthrough", "move b7 c6", False),
        ("nine-mens-morris", "place d6", True),
    ],
)
def test_places_are_pointed_at_on_any_board(server, visit, registry, name, move, phone):
    table = server.table(name)
    page = visit(table.link(0), phone)
    grid = boardkit.load(name, registry=registry).new_match().view(0).scene[0].grid
    for place in move.split()[1:]:
        press(page, page.locator("[data-board]"), **point(page, *geometry_of(grid).centres[place]))
    shows(page, 1)
    assert last_move(table) == move


def test_two_browsers_finish_a_zoo_game_by_clicking(server, visit, tmp_path):
    host = visit(server.url)
    button(host, "Zoo").click()
    expect(host.locator("form h2")).to_have_text("Zoo")
    host.get_by_label("Name of player 1").fill("Ada")
    host.get_by_label("Name of player 2").fill("<b>Bora</b>")
    host.get_by_label("Who is player 2").select_option(label="A friend, by link")
    host.locator("label", has_text="colours count").get_by_role("checkbox").check()
    button(host, "Start the game").click()
    link = host.get_by_label("Link for <b>Bora</b>").input_value()
    button(host, "Close").click()
    pages = host, visit(link, phone=True)
    table = server.find(link.split("/")[-2], [])

    while not (view := table.view())["is_over"]:
        shows(pages[view["turn"]], view["revision"])
        make_a_move(pages[view["turn"]], view["revision"])

    with host.expect_download() as download:
        host.get_by_role("link", name="Download record").click()
    download.value.save_as(tmp_path / "game.json")
    match = boardkit.Match.load(tmp_path / "game.json")
    assert match.is_over
    assert match.game.options.expert
    for page in pages:
        expect(page.locator(".prompt")).to_contain_text("Final score")
        for seat, score in enumerate(match.scores):
            expect(page.locator(f'[data-seat="{seat}"] .score')).to_have_text(str(score))
        expect(page.locator('[data-seat="1"] h2')).to_have_text("<b>Bora</b>")
        assert page.locator(".sheet .line").count() == len(match.score_sheet())
        assert page.evaluate("document.documentElement.scrollWidth") == page.viewport_size["width"]

    button(host, "Step through").click()
    expect(host.locator(".status h2")).to_have_text("The start")
    expect(host.locator(".piece")).to_have_count(0)
    host.keyboard.press("ArrowRight")
    button(host, "Next move").click()
    expect(host.locator(".status h2")).to_contain_text("Move 2 of")
    expect(host.locator(".piece")).to_have_count(2)  # the entrances


def test_two_browsers_race_for_the_bell(server, visit):
    table = server.table("farm", pace=0.3)
    desk, phone = visit(table.link(0)), visit(table.link(1), phone=True)
    desk.keyboard.press("Enter")
    shows(phone, 61)  # sixty cards dealt, and one flip
    shows(desk, 61)

    # Both ring at the same card. The network is slower for the phone.
    held = []
    phone.route("**/moves", lambda route: held.append(route), times=1)
    with phone.expect_request("**/moves"):
        phone.locator(".middle .live").tap()
    desk.keyboard.press("Space")
    shows(phone, 62)
    desk.wait_for_selector("text=Player 1 rings wrongly")  # one card can't show five animals
    while not held:
        phone.evaluate("0")  # lets Playwright deliver the route
    held[0].continue_()
    expect(phone.locator(".refusal")).to_contain_text("Too late")
    assert table.view()["scores"] == [28, 31]

    # Now the phone is first. The desk flips too soon, so its page holds that until it is time.
    button(phone, "Flip").tap()
    shows(desk, 63)
    button(desk, "Flip").click()
    shows(phone, 64)
    button(phone, "Ring").tap()
    shows(desk, 65)
    desk.keyboard.press("Space")
    expect(desk.locator(".refusal")).to_contain_text("cost nothing")
    events = table.update()["events"][60:]
    assert [(event["seat"], event["move"]) for event in events] == [
        *[(0, "flip"), (0, "ring")],
        *[(1, "flip"), (0, "flip"), (1, "ring")],
    ]


def test_a_tile_says_why_it_does_not_fit_and_a_point_where_it_came_from(server, visit):
    table = server.table("zoo")
    page = visit(table.link(0))
    page.locator("[data-board]").hover(**square(page, "d4"))
    expect(page.locator(".refusal")).to_contain_text("must lie at the board's edge")
    expect(page.locator(".refusal code")).to_have_text("entrance-at-edge")
    # A 2 by 2 entrance at the edge can cover all but the middle 4 by 4.
    expect(page.locator(".hints .dot")).to_have_count(64 - 16)
    page.locator("[data-board]").click(**square(page, "a1"))
    shows(page, 1)
    assert last_move(table) == "entrance a1 b1 a2 b2"
    button(page, "Undo").click()
    shows(page, 2)
    expect(page.locator(".piece")).to_have_count(0)

    while not (sheet := table.view()["score_sheet"]):
        (table := server.table("zoo", [None] * 4)).play_on(until=lambda view: view["score_sheet"])
    page = visit(table.link(), phone=True)
    line = page.locator("button.line").first
    expect(line).to_contain_text(sheet[0]["reason"])
    line.tap()
    lit = page.locator(f'[data-seat="{sheet[0]["seat"]}"] .lit').get_attribute("d")
    assert lit.count("M") == len(sheet[0]["squares"])


def test_two_tiles_are_swapped_by_pointing_at_them_in_either_order(server, visit):
    def swaps(view):
        moves = table.view(view["turn"])["legal_moves"] if view["phase"] == "icon" else ()
        return [move for move in moves if move.startswith("swap")]

    while True:
        (table := server.table("zoo")).play_on(until=swaps)
        if not (view := table.view())["is_over"]:
            break
    _, first, second = (move := swaps(view)[0]).split()
    (board,) = [part for part in view["scene"] if part["id"] == f"zoo-{view['turn']}"]
    where = {piece["id"]: piece["squares"][0] for piece in board["pieces"]}
    (entrance,) = [piece for piece in board["pieces"] if piece["look"] == "entrance"]
    page = visit(table.link(view["turn"]))
    if page.locator(".actions [aria-pressed]").count():  # there is a choice of verbs
        button(page, "Swap").click()
    for square_name in (where[second], entrance["squares"][0]):
        page.locator("[data-board]").click(**square(page, square_name))
    expect(page.locator(".refusal code")).to_have_text("stays-put")
    page.locator("[data-board]").click(**square(page, where[first]))
    page.wait_for_selector(f'main:not([data-revision="{view["revision"]}"])')
    assert last_move(table) == move


def test_the_keyboard_alone_picks_turns_flips_and_lays_a_tile(server, visit):
    table = server.table("corners")
    page = visit(table.link(0))
    keys = page.keyboard
    while page.evaluate("document.activeElement.title") != "I1, seat-0":
        keys.press("Tab")
    for key in ["ArrowRight"] * 5 + ["Enter", "r", "f"]:  # to L4: ### over #.., turned and flipped
        keys.press(key)
    for key in ["ArrowRight"] * 5 + ["ArrowDown"] * 4 + ["Enter"]:  # from off the board, to e5
        keys.press(key)
    shows(page, 1)
    assert last_move(table) == "place e4 f4 e5 e6"


def test_a_shared_screen_covers_each_players_card(server, visit):
    table = server.table("kuhn-poker")
    page = visit(table.link(0, 1))
    for seat in (0, 1):
        expect(page.locator(".curtain")).to_contain_text(f"Pass the screen to Player {seat + 1}")
        expect(page.locator(".card, .log")).to_have_count(0)
        button(page, "Show my side").click()
        expect(page.locator(f'[data-seat="{seat}"] .face')).to_have_count(1)
        expect(page.locator(f'[data-seat="{1 - seat}"] .back')).to_have_count(1)
        button(page, "Bet").click()
    expect(page.locator(".face")).to_have_count(2)


def test_a_shared_keyboard_has_a_bell_key_for_each(server, visit):
    table = server.table("farm")
    page = visit(table.link(0, 1))
    page.keyboard.press("Enter")
    shows(page, 61)
    page.keyboard.press("l")
    shows(page, 62)
    assert table.view()["scores"] == [30, 29]


def test_a_page_catches_up_by_itself_after_kill_9(command, visit):
    table = (server := command()).table("connect-four")
    page = visit(table.link(0))
    page.locator("[data-board]").click(**square(page, "d3"))
    shows(page, 1)
    server.stop()
    expect(page.locator(".offline")).to_be_visible()
    table.server = command(server.port)
    table.play("drop e")
    shows(page, 2)
    expect(page.locator(".log li")).to_have_text(["Player 2: drop e.", "Player 1: drop d."])
    expect(page.locator(".offline")).to_have_count(0)
    page.locator("[data-board]").click(**square(page, "a6"))
    shows(page, 3)
    assert last_move(table) == "drop a"


def test_the_pages_work_under_a_prefix(run, database, visit):
    example = runpy.run_path(str(Path(__file__).parents[2] / "examples/embed_fastapi.py"))
    server = run(example["make_club"](database), "/games/")
    page = visit(server.url.rstrip("/"), phone=True)
    button(page, "Tic tac toe").tap()
    expect(page.locator("form h2")).to_be_in_viewport()
    button(page, "Start the game").tap()
    page.locator("[data-board]").tap(**square(page, "b2"))
    expect(page.locator(".piece")).to_have_count(2)  # the bot has answered
    page.goto(page.url + "x")
    expect(page.get_by_role("alert")).to_contain_text("no seat's token")
    page.goto(server.url + "docs")
    expect(page.locator("h3", has_text="/api/tables/{id}/moves")).to_be_visible()


@pytest.mark.parametrize("phone", [False, True])
def test_a_number_has_a_box_that_names_its_range(server, visit, phone):
    page = visit(server.url, phone=phone)
    press(page, button(page, "Nim Take"))
    press(page, page.get_by_text("Options"))
    page.get_by_label("Heaps").fill("2, 1000000000")
    page.get_by_label("Who is player 2").select_option("On this screen")
    press(page, button(page, "Start the game"))
    press(page, page.locator("[data-board]"), **square(page, "c2"))
    box = page.get_by_label("Count from 1 to 1000000000")
    box.fill("0")
    press(page, button(page, "Take"))
    expect(page.locator(".refusal")).to_have_text("The count can be from 1 to 1000000000.")
    box.fill("41")
    press(page, button(page, "More"))
    press(page, button(page, "Take"))
    expect(page.locator(".log li").first).to_contain_text("take 2 42.")
    page.locator("[data-board]").focus()
    for key in "n", "Enter", "1", "ArrowUp", "ArrowUp", "Enter":
        page.keyboard.press(key)
    expect(page.locator(".log li").first).to_contain_text("take 1 2.")


@pytest.mark.parametrize("phone", [False, True])
def test_several_things_are_marked_and_then_confirmed(serve, visit, fair, phone):
    table = serve(boardkit.Registry(fair, installed=False)).table("fair", [None])
    page = visit(table.link(0), phone=phone)
    dice, confirm = page.locator(".row button.item"), page.locator(".confirm")

    def plays(move, revision):
        shows(page, revision)
        assert last_move(table) == move

    press(page, confirm)
    plays("keep", 1)
    for die in 2, 3:
        press(page, dice.nth(die))
    press(page, button(page, "Keep").first)  # the verb, which is chosen already
    press(page, confirm)
    expect(page.locator(".refusal")).to_contain_text("A six can't be kept.")
    pressed = [die.get_attribute("aria-pressed") for die in dice.all()]
    assert pressed == ["false", "false", "true", "true"]
    dice.last.focus()
    for key in "Space", "ArrowLeft", "ArrowLeft", "ArrowLeft", "Space", "c":
        page.keyboard.press(key)
    plays("keep 2 2", 2)

    for name in "c3", "a1", "b2":  # pointing at a square changes the verb
        press(page, page.locator("[data-board]"), **square(page, name))
    expect(page.locator(".refusal")).to_contain_text("only 2")
    press(page, confirm)
    plays("mine a1 c3", 3)

    for name in "Sell", "Sell red", "fig":
        press(page, button(page, name).last)
    press(page, button(page, "egg").last)
    press(page, confirm)
    plays("sell red egg fig", 4)

    press(page, button(page, "Bet"))
    page.locator("#number").fill("30")
    for name in "Next", "Bet red":
        press(page, button(page, name))
    plays("bet 30 red", 5)


def test_another_seats_sealed_choice_leaves_a_half_made_one_alone(serve, visit):
    @attrs.define
    class Swap(boardkit.State):
        phase: str = "give"

    game = boardkit.GameDefinition("swap", Swap, players=3)
    game.scene(lambda s, seat: [Row("hand", [Item(card, card) for card in "ABC"])])

    @game.sealed(boardkit.Several(boardkit.OneOf("card", "ABC"), 2))
    def give(s, chosen):
        pass

    table = serve(boardkit.Registry(game, installed=False)).table("swap", [None] * 3)
    page = visit(table.link(0))
    page.locator("button.item").first.click()
    table.send(1, "give A B").raise_for_status()
    expect(page.locator('[data-seat="1"] .chosen')).to_have_text("chosen")
    page.locator("button.item").last.click()
    page.locator(".confirm").click()
    expect(page.locator(".status h2")).to_have_text("Waiting for Player 3")
    expect(page.locator(".prompt")).to_have_text("Your choice: give A C.")
    button(page, "Undo").click()
    expect(page.locator(".count")).to_contain_text("0 marked")
    assert table.view()["waiting"] == [0, 2]


def test_a_shared_screen_is_covered_between_sealed_choices(server, visit):
    table = server.table("goofspiel", [None] * 3)
    page = visit(table.link(0, 1))
    for seat, card in (0, 11), (1, 4):
        expect(page.locator(".curtain")).to_contain_text(f"Pass the screen to Player {seat + 1}")
        button(page, "Show my side").click()
        assert "bid 12" not in page.locator("main").inner_text()
        page.locator(f'[data-seat="{seat}"] button.item').nth(card).dispatch_event("click")
    expect(page.locator(".curtain")).to_contain_text("Everyone here has chosen")
    assert "bid" not in page.locator("main").inner_text()
    assert [last_move(table), table.view()["waiting"]] == ["bid", [2]]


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
    button(page, "Add 2").click()
    expect(page.locator(".notes")).to_have_text("total: 2")


def test_a_game_whose_scene_shows_little_can_still_be_played(serve, visit):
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
    button(page, "Call low").click()
    page.locator("[data-board]").click(**square(page, "c2"))
    shows(page, 1)
    assert last_move(table) == "call low c2"
    button(page, "Lay").click()
    button(page, "##").click()
    button(page, "Rotate").click()
    page.locator("[data-board]").click(**square(page, "a1"))
    shows(page, 2)
    assert last_move(table) == "lay a1 a2"


def label_centre(page, text):
    box = page.locator(".names").get_by_text(text, exact=True).bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def by_labels(page, column, row):
    """Where a square is on the page, going by the names printed round the board."""
    return label_centre(page, column)[0], label_centre(page, row)[1]


@pytest.mark.parametrize("phone", [False, True])
def test_a_board_of_30_columns_is_drawn_and_played_on(serve, visit, wide, phone):
    table = serve(boardkit.Registry(wide, installed=False)).table("wide", [None])
    page = visit(table.link(0), phone=phone)
    point = page.touchscreen.tap if phone else page.mouse.click
    point(*by_labels(page, "ab", "2"))
    expect(page.locator(".refusal code")).to_have_text("not-ab")
    point(*by_labels(page, "ad", "1"))
    shows(page, 1)
    assert last_move(table) == "drop ad"
    stone, (x, y) = page.locator(".piece").bounding_box(), by_labels(page, "ad", "3")
    assert stone["x"] < x < stone["x"] + stone["width"]
    assert stone["y"] < y < stone["y"] + stone["height"]

    press(page, button(page, "Lay"))
    for _ in range(1 + phone):  # a finger's first tap only shows the tile
        point(*by_labels(page, "z", "2"))
    shows(page, 2)
    assert last_move(table) == "lay z2 aa2"


def test_the_arrow_keys_go_past_column_z_and_stop_at_the_edge(serve, visit, wide):
    table = serve(boardkit.Registry(wide, installed=False)).table("wide", [None])
    page = visit(table.link(0))
    page.locator("[data-board]").focus()
    for key in ["ArrowRight"] * 32 + ["ArrowLeft", "ArrowDown"]:
        page.keyboard.press(key)
    expect(page.locator(".spoken")).to_have_text("ac2, empty")
    page.keyboard.press("Enter")
    shows(page, 1)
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
def test_a_printed_tile_is_laid_as_its_preview_shows_it(server, visit, game, phone):
    table = server.table(game)
    while table.view(turn := table.view()["turn"])["legal_moves"] == ["discard"]:
        table.send(turn, "discard")
    page = visit(table.link(0, 1), phone)
    revision = table.view()["revision"]
    shows(page, revision)
    press(page, button(page, "Rotate"))
    press(page, button(page, "Next fit"))
    colours = """(tile) => [...tile.querySelectorAll(":scope > path")].map((path) => {
        const [{x, y}, first] = [path, tile.querySelector(":scope > path")].map((p) => p.getBBox());
        return [path.getAttribute("fill"), Math.round(x - first.x), Math.round(y - first.y)];
    })"""
    previewed = page.locator(".ghost").evaluate(colours)
    press(page, button(page, "Place").last)
    shows(page, revision + 2)  # the move, and the next draw
    name = last_move(table).split()[1]
    assert page.locator(".piece", has_text=name).evaluate(colours) == previewed != []


def test_thirteen_cards_fit_a_phone_and_each_can_be_tapped(server, visit):
    table = server.table("hearts", [None] * 4)
    page = visit(table.link(0), phone=True)
    cards = page.locator(".own .fan button")
    expect(cards).to_have_count(13)
    assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["viewport"]["width"]
    hand = next(part for part in table.view(0)["scene"] if part["id"] == "hands-0")["items"]
    for index in 0, 6, 12:
        press(page, cards.nth(index), position={"x": 16, "y": 50})  # the strip that shows
    press(page, button(page, "Pass these"))
    passed = " ".join(hand[index]["id"] for index in (0, 6, 12))
    expect(page.locator(".log")).to_contain_text(f"pass {passed}")
    expect(page.locator(".log li")).to_have_count(2)  # the whole deal is the other line


def test_dice_are_kept_by_clicking_them(server, visit):
    table = server.table("yacht", [None])
    page = visit(table.link(0))
    dice = [item["id"] for item in table.view(0)["scene"][0]["items"]]
    for index in 0, 1, 4:
        press(page, page.locator("button:has(.die)").nth(index))
    press(page, button(page, "Keep these"))
    expect(page.locator(".log")).to_contain_text(f"keep {dice[0]} {dice[1]} {dice[4]}; throw")
    press(page, button(page, "choice"))
    expect(page.locator(".log")).to_contain_text("score choice")
