"""Steppers, optional words, players' names, piles, and pieces that share a place."""

import pytest
from playwright.sync_api import expect

import boardkit
from boardkit import Bundle, Grid, OneOf, Player, Resources, Several, Square, Subsets
from boardkit.scene import Board, Item, Piece, Row

KINDS = "wood", "brick", "wool", "grain", "ore"
GRID = Grid(2, 2)


@pytest.fixture
def sit(serve, visit, blank):
    """Seat 0's page, at a table of three for whatever the test has declared."""

    def sit(**how):
        seats = [{"name": name} for name in ("Ada", "Bo", "Cem")]
        table = serve(boardkit.Registry(blank, installed=False)).table("blank", seats)
        page = visit(table.link(0), **how)
        page.wait_for_selector(".controls")
        return page, table

    return sit


@pytest.fixture
def trading(blank):
    held, bank = Resources(wood=2, ore=1), Resources(dict.fromkeys(KINDS, 19))
    choices = {Subsets(held, count): Subsets(bank, count, 90) for count in (1, 2, 3)}

    @blank.action(Bundle("give", KINDS, 90), Bundle("get", KINDS, 90), choices=lambda s, n: choices)
    def offer(s, seat, give, get):
        pass


def test_two_bundles_are_set_with_steppers_on_a_phone(trading, sit, last_move):
    page, table = sit(size="small phone")
    for kind in "wood", "wood", "ore":
        page.press(page.button(f"More: {kind}"))
    expect(page.button("More: wood")).to_be_disabled()
    page.press(page.button("Less: ore"))
    page.press(page.button("Next"))
    page.press(page.button("More: wool"))
    expect(page.locator(".confirm")).to_be_disabled()  # two are given, so two must be asked for
    assert page.count_hidden(".steppers button") == 0
    page.press(page.button("More: brick"))
    page.press(page.locator(".confirm"))
    page.shows(1)
    assert last_move(table) == "offer 2wood brick+wool"


def test_steppers_work_by_keyboard(trading, sit, last_move):
    page, table = sit()
    page.get_by_role("spinbutton", name="wood").focus()
    for key in "ArrowRight", "ArrowUp", "ArrowUp", "Enter", "+", "+", "+", "ArrowDown", "Enter":
        page.keyboard.press(key)
    page.shows(1)
    assert last_move(table) == "offer ore 2wood"


def test_a_last_word_is_asked_for_by_name_and_only_where_there_is_a_choice(blank, sit, last_move):
    a1, b1 = GRID.find("a1"), GRID.find("b1")
    choices = [(a1, None), (b1, 1), (b1, 2), (b1, None)]

    @blank.action(Square(GRID), Player(optional=True), choices=lambda s, seat: choices)
    def rob(s, seat, square, victim):
        pass

    blank.scene(lambda s, seat: [Board("board", GRID)])
    page, table = sit()
    for revision, (square, button, move) in enumerate(
        [("a1", None, "rob a1"), ("b1", "Rob Cem", "rob b1 2"), ("b1", "Rob nobody", "rob b1")], 1
    ):
        page.press_square(square)
        if button:
            page.button(button).click()
        page.shows(revision)
        assert last_move(table) == move


def test_a_pawn_is_promoted(server, visit, last_move):
    table = server.table("chess")
    table.play(*(f"move {m}" for m in ["a2 a4", "b7 b5", "a4 b5", "h7 h6", "b5 b6", "h6 h5"]))
    table.play("move b6 a7", "move h5 h4")
    page = visit(table.link(0))
    page.shows(8)
    for column, row_from_top in (0, 1), (1, 0):  # a7, and then b8
        page.press(
            page.locator("[data-board]"), **page.point(column * 40 + 20, row_from_top * 40 + 20)
        )
    page.button("Move knight").click()
    page.shows(9)
    assert last_move(table) == "move a7 b8 knight"


def test_a_click_on_two_pawns_asks_which(blank, sit, last_move):
    @blank.action(OneOf("pawn", ["red", "blue"]))
    def lift(s, seat, pawn):
        pass

    pawns = [Piece(GRID.find("a1"), name, name, token=True) for name in ("red", "blue")]
    blank.scene(lambda s, seat: [Board("board", GRID, pawns)])
    page, table = sit()
    page.press_square("a1")
    expect(page.locator(".choice")).to_have_text(["Lift red", "Lift blue"])
    page.button("Lift blue").click()
    page.shows(1)
    assert last_move(table) == "lift blue"


def test_each_click_on_a_pile_marks_one_more(blank, sit, last_move):
    cards = Several(OneOf("card", "AB"), 0, 3, repeats=True)

    @blank.action(cards, choices=lambda s, seat: Subsets("AAB", 0, 3))
    def take(s, seat, cards):
        pass

    blank.scene(lambda s, seat: [Row("piles", [Item("A", "A", count=2), Item("B", "B", count=1)])])
    page, table = sit()
    for marked in 1, 2, 0, 1, 2:
        page.locator("button.item").first.click()
        expect(page.locator(".count b").first).to_have_text(f"Marked: {marked}")
    page.button("Take these").click()
    page.shows(1)
    assert last_move(table) == "take A A"
