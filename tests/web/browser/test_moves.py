"""Making each kind of move, by pointer, finger and keyboard."""

import attrs
import pytest
from playwright.sync_api import expect

import boardkit
from boardkit.scene import Board, Item, Row


def test_a_tile_says_why_it_does_not_fit_and_a_point_where_it_came_from(server, visit, last_move):
    table = server.table("zoo")
    page = visit(table.link(0))
    page.locator("[data-board]").hover(**page.square("d4"))
    expect(page.locator(".refusal")).to_contain_text("must lie at the board's edge")
    expect(page.locator(".status .refusal")).to_have_attribute("data-rule", "entrance-at-edge")
    # A 2 by 2 entrance at the edge can cover all but the middle 4 by 4.
    expect(page.locator(".hints .dot")).to_have_count(64 - 16)
    page.press_square("a1")
    page.shows(1)
    assert last_move(table) == "entrance a1 b1 a2 b2"
    page.button("Undo").click()
    page.shows(2)
    expect(page.locator(".piece")).to_have_count(0)

    while not (sheet := table.view()["score_sheet"]):
        (table := server.table("zoo", [None] * 4)).play_on(until=lambda view: view["score_sheet"])
    page = visit(table.link(), phone=True)
    line = page.locator("button.line").first
    expect(line).to_contain_text(sheet[0]["reason"], ignore_case=True)
    line.tap()
    lit = page.locator(f'[data-seat="{sheet[0]["seat"]}"] .lit').get_attribute("d")
    assert lit.count("M") == len(sheet[0]["squares"])


def test_two_tiles_are_swapped_by_pointing_at_them_in_either_order(server, visit, last_move):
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
        page.button("Swap").click()
    for square_name in (where[second], entrance["squares"][0]):
        page.press_square(square_name)
    expect(page.locator(".status .refusal")).to_have_attribute("data-rule", "stays-put")
    page.press_square(where[first])
    page.wait_for_selector(f'.table:not([data-revision="{view["revision"]}"])')
    assert last_move(table) == move


def test_the_keyboard_alone_picks_turns_flips_and_lays_a_tile(server, visit, last_move):
    table = server.table("corners")
    page = visit(table.link(0))
    keys = page.keyboard
    while page.evaluate("document.activeElement.shadowRoot?.activeElement?.title") != "I1, seat-0":
        keys.press("Tab")
    for key in ["ArrowRight"] * 5 + ["Enter", "r", "f"]:  # to L4: ### over #.., turned and flipped
        keys.press(key)
    for key in ["ArrowRight"] * 5 + ["ArrowDown"] * 4 + ["Enter"]:  # from off the board, to e5
        keys.press(key)
    page.shows(1)
    assert last_move(table) == "place e4 f4 e5 e6"


@pytest.mark.parametrize("phone", [False, True])
def test_a_number_has_a_box_that_names_its_range(server, visit, phone):
    page = visit(server.url, phone=phone)
    page.press(page.button("Nim Take"))
    page.press(page.get_by_text("Options"))
    page.get_by_label("Heaps").fill("2, 1000000000")
    page.get_by_label("Who is player 2").select_option("On this screen")
    page.press(page.button("Start the game"))
    page.press_square("c2")
    box = page.get_by_label("Count from 1 to 1000000000")
    box.fill("0")
    page.press(page.button("Take"))
    expect(page.locator(".refusal")).to_have_text("The count can be from 1 to 1000000000.")
    box.fill("41")
    page.press(page.button("More"))
    page.press(page.button("Take"))
    expect(page.locator(".log li").first).to_contain_text("take 2 42.")
    page.locator("[data-board]").focus()
    for key in "n", "Enter", "1", "ArrowUp", "ArrowUp", "Enter":
        page.keyboard.press(key)
    expect(page.locator(".log li").first).to_contain_text("take 1 2.")


@pytest.mark.parametrize("phone", [False, True])
def test_several_things_are_marked_and_then_confirmed(serve, visit, fair, phone, last_move):
    table = serve(boardkit.Registry(fair, installed=False)).table("fair", [None])
    page = visit(table.link(0), phone=phone)
    dice, confirm = page.locator(".row button.item"), page.locator(".confirm")

    def plays(move, revision):
        page.shows(revision)
        assert last_move(table) == move

    page.press(confirm)
    plays("keep", 1)
    for die in 2, 3:
        page.press(dice.nth(die))
    page.press(page.button("Keep").first)  # the verb, which is chosen already
    page.press(confirm)
    expect(page.locator(".refusal")).to_contain_text("A six can't be kept.")
    pressed = [die.get_attribute("aria-pressed") for die in dice.all()]
    assert pressed == ["false", "false", "true", "true"]
    dice.last.focus()
    for key in "Space", "ArrowLeft", "ArrowLeft", "ArrowLeft", "Space", "c":
        page.keyboard.press(key)
    plays("keep 2 2", 2)

    for name in "c3", "a1", "b2":  # pointing at a square changes the verb
        page.press_square(name)
    expect(page.locator(".refusal")).to_contain_text("only 2")
    page.press(confirm)
    plays("mine a1 c3", 3)

    for name in "Sell", "Sell red", "fig":
        page.press(page.button(name).last)
    page.press(page.button("egg").last)
    page.press(confirm)
    plays("sell red egg fig", 4)

    page.press(page.button("Bet"))
    page.locator("#number").fill("30")
    for name in "Next", "Bet red":
        page.press(page.button(name))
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
    page.button("Undo").click()
    expect(page.locator(".count")).to_contain_text("Marked: 0")
    assert table.view()["waiting"] == [0, 2]


def test_thirteen_cards_fit_a_phone_and_each_can_be_tapped(server, visit):
    table = server.table("hearts", [None] * 4)
    page = visit(table.link(0), phone=True)
    cards = page.locator(".own .fan button")
    expect(cards).to_have_count(13)
    assert page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"]
    hand = next(part for part in table.view(0)["scene"] if part["id"] == "hands-0")["items"]
    for index in 0, 6, 12:
        page.press(cards.nth(index), position={"x": 16, "y": 50})  # the strip that shows
    page.press(page.button("Pass these"))
    passed = " ".join(hand[index]["id"] for index in (0, 6, 12))
    expect(page.locator(".log")).to_contain_text(f"pass {passed}")
    expect(page.locator(".log li")).to_have_count(2)  # the whole deal is the other line


def test_dice_are_kept_by_clicking_them(server, visit):
    table = server.table("yacht", [None])
    page = visit(table.link(0))
    dice = [item["id"] for item in table.view(0)["scene"][0]["items"]]
    for index in 0, 1, 4:
        page.press(page.locator("button:has(.die)").nth(index))
    page.press(page.button("Keep these"))
    expect(page.locator(".log")).to_contain_text(f"keep {dice[0]} {dice[1]} {dice[4]}; throw")
    page.press(page.button("choice"))
    expect(page.locator(".log")).to_contain_text("score choice")


def test_an_undo_that_is_not_allowed_says_why(server, visit):
    table = server.table("pig")
    table.play("roll")
    page = visit(table.link(0))
    page.button("Undo").click()
    expect(page.locator(".refusal")).to_contain_text("too late to undo")
    expect(page.locator(".prompt")).to_be_visible()
    page = visit(server.table("farm").link(0))
    page.keyboard.press("u")
    expect(page.locator(".refusal")).to_contain_text("in a race")


def test_with_two_things_in_hand_squares_are_marked_and_a_tap_asks_which(serve, visit, last_move):
    grid = boardkit.Grid(2, 2)

    @attrs.define
    class Guests(boardkit.State):
        pass

    game = boardkit.GameDefinition("guests", Guests, players=1)
    hand = [Item(colour, colour, token=True) for colour in ("red", "blue")]
    game.scene(lambda s, seat: [Row("hand", hand), Board("b", grid, [])])

    @game.action(boardkit.OneOf("colour", ["red", "blue"]), boardkit.Square(grid))
    def stand(s, seat, colour, square):
        pass

    table = serve(boardkit.Registry(game, installed=False)).table("guests", [None])
    page = visit(table.link(0), phone=True)
    expect(page.locator(".hints .dot")).to_have_count(4)
    page.press_square("b1")
    expect(page.locator(".choice")).to_have_text(["Stand red b1", "Stand blue b1"])
    page.button("Stand blue b1").tap()
    page.shows(1)
    assert last_move(table) == "stand blue b1"
    page.button("red").tap()  # or the thing first
    page.press_square("a2")
    page.shows(2)
    assert last_move(table) == "stand red a2"


def test_pointing_finds_the_verb_and_asks_only_when_two_fit(serve, visit, last_move):
    grid = boardkit.Grid(3, 1)

    @attrs.define
    class Field(boardkit.State):
        pass

    game = boardkit.GameDefinition("field", Field, players=1)
    game.scene(lambda s, seat: [Board("b", grid, [])])

    @game.action(boardkit.Square(grid), choices=lambda s, seat: [*map(grid.mask, ["a1", "b1"])])
    def sow(s, seat, square):
        pass

    @game.action(boardkit.Square(grid), choices=lambda s, seat: [*map(grid.mask, ["b1", "c1"])])
    def reap(s, seat, square):
        pass

    table = serve(boardkit.Registry(game, installed=False)).table("field", [None])
    page = visit(table.link(0))
    expect(page.locator(".hints .dot")).to_have_count(3)
    ways = {
        "reap c1": ["c1"],
        "sow a1": ["a1"],
        "reap b1": ["b1", "Reap b1"],
        "sow b1": ["Sow", "b1"],  # a verb that has been chosen is not asked for again
    }
    for revision, (move, presses) in enumerate(ways.items(), 1):
        for name in presses:
            page.press(page.button(name)) if name[0].isupper() else page.press_square(name)
        page.shows(revision)
        assert last_move(table) == move


def test_a_small_place_is_played_only_when_it_is_confirmed(server, visit, last_move):
    table = server.table("hex")
    page = visit(table.link(0), size="old phone")
    dots = [dot.bounding_box() for dot in page.locator(".hints .dot").all()[:2]]
    first, second = ((box["x"] + box["width"] / 2, box["y"] + box["height"] / 2) for box in dots)
    for spot in first, second:
        page.touchscreen.tap(*spot)
        expect(page.locator(".prompt")).to_have_text("Tap it again to play there.")
    assert table.view()["revision"] == 0
    page.touchscreen.tap(*second)
    page.shows(1)
    assert last_move(table) == "place b1"


def test_laid_tiles_are_not_drawn_afresh_between_phases(server, visit):
    table = server.table("zoo")
    table.play("entrance a1 b1 a2 b2", "entrance a1 b1 a2 b2")
    page = visit(table.link(table.view()["turn"]))
    laid = page.locator(".own .piece").element_handle()
    page.make_a_move(table.view()["revision"])
    expect(page.locator(".placing")).to_be_visible()
    assert laid.evaluate("(piece) => piece.isConnected")  # a new one would play its animation


def test_an_invite_that_is_impossible_says_why(serve, visit):
    crowded = boardkit.Variant("crowded", game="zoo", help="No path has room for a visitor.")
    crowded.replace("free-places")(lambda s, seat: 0)

    def could_invite(view):
        held = next(part for part in view["scene"] if part["id"] == "hand")["items"]
        return view["phase"] == "icon" and held[0]["icon"].startswith("invite")

    table = serve(boardkit.Registry(crowded)).table("zoo", variants=["crowded"])
    table.play_on(until=could_invite)
    page = visit(table.link(table.view()["turn"]))
    expect(page.locator(".turn-moves button")).to_contain_text(["Skip"])
    expect(page.locator(".prompt")).to_contain_text("no room for another visitor")
