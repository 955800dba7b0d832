"""What a player needs is in view, on every size of screen."""

import pytest
from playwright.sync_api import expect

import boardkit

CUT_SHORT = """(all) => all.filter(
    (each) => each.scrollWidth > each.clientWidth + 1 || each.scrollHeight > each.clientHeight + 3
).length"""


@pytest.mark.parametrize("size", ["laptop", "small phone", "sideways"])
def test_all_six_piles_of_farm_are_in_view(server, visit, size):
    table = server.table("farm", [{"name": f"Greedy {n}"} for n in range(1, 7)])
    table.play(*["flip"] * 6)
    page = visit(table.link(0), size=size)
    cards = page.locator(".stack.up .card")
    expect(cards).to_have_count(6)
    assert page.count_hidden(".stack.up .card, .actions button") == 0
    assert min(card.bounding_box()["width"] for card in cards.all()) >= 48
    assert page.locator(".place h2").evaluate_all(CUT_SHORT) == 0


@pytest.mark.parametrize("size", ["small phone", "sideways"])
def test_the_tiles_to_take_and_then_the_board_are_in_view(server, visit, size):
    table = server.table("zoo", [None] * 4)
    table.play_on(until=lambda view: view["phase"] == "take")
    view = table.view()
    page = visit(table.link(view["turn"]), size=size)
    assert page.locator(".item.open").count() >= 4
    assert page.count_hidden(".item.open") == 0
    page.make_a_move(view["revision"])
    expect(page.locator(".placing")).to_be_visible()
    assert page.count_hidden(".placing, .actions button") == 0
    assert page.evaluate("document.documentElement.scrollWidth") == page.viewport_size["width"]


@pytest.mark.parametrize(
    ("game", "variants", "keys"),
    [
        ("farm", [], ["Space", "Enter"]),
        ("zoo", ["expert"], ["Enter", "Tab, arrows", "N", "R", "F", "Esc", "U"]),
    ],
)
def test_the_rules_are_the_sheet_with_only_the_keys_that_apply(
    server, visit, registry, game, variants, keys
):
    sheet = boardkit.load(game, 2, variants=variants, registry=registry).rules_sheet()
    lines = [line for section in sheet.sections for line in section.lines]
    page = visit(server.table(game, variants=variants).link(0))
    page.button("Rules").click()
    expect(page.locator("dialog li .text")).to_have_text([line.text for line in lines])
    expect(page.locator("dialog li .tag")).to_have_text([line.mark for line in lines if line.mark])
    expect(page.locator("dialog .picture")).to_have_count(sum(len(line.pictures) for line in lines))
    expect(page.locator("dialog dt")).to_have_text(keys)


def test_stepping_through_a_game_has_a_way_out(server, visit):
    (table := server.table()).play("place a1", "place b1", "place a2", "place b2", "place a3")
    page = visit(table.link(0))
    for leave in page.button("Back to the result").click, lambda: page.keyboard.press("Escape"):
        page.button("Step through").click()
        expect(page.locator(".piece")).to_have_count(0)
        leave()
        expect(page.locator(".status h2")).to_have_text("You win!")
        expect(page.locator(".piece")).to_have_count(5)


def test_pig_shows_its_die(server, visit):
    (table := server.table("pig")).play("roll")
    expect(visit(table.link(0)).locator(".die")).to_be_visible()


def test_the_tile_in_hand_is_in_view_on_a_short_phone(server, visit):
    table = server.table("zoo", [None] * 4)
    table.play_on(until=lambda view: view["phase"] == "place")
    page = visit(table.link(table.view()["turn"]), size="old phone")
    expect(page.locator(".in-hand .picture")).to_be_visible()
    assert page.count_hidden(".in-hand, .placing, .actions button") == 0


@pytest.mark.parametrize("size", ["tall laptop", "laptop", "old phone"])
@pytest.mark.parametrize(("game", "players"), [("hearts", 4), ("fireworks", 5), ("shires", 2)])
def test_your_hand_and_the_bar_are_in_view(server, visit, size, game, players):
    page = visit(server.table(game, [None] * players).link(0), size=size)
    assert page.locator(".own .row .item").count() >= 4
    assert page.count_hidden(".own .row .item, .controls") == 0
