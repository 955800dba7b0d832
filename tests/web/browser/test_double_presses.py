"""The second half of a double tap or a double Enter never hits what the first brought up."""

from playwright.sync_api import expect


def centre(target):
    box = target.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def assert_nothing_was_sent(page, table, revision):
    assert page.locator(".table").get_attribute("aria-busy") == "false"
    assert table.view()["revision"] == revision


def test_a_double_tap_on_place_does_not_skip(server, visit):
    table = server.table("zoo")
    table.play_on(until=lambda view: view["phase"] == "place")
    view = table.view()
    page = visit(table.link(view["turn"]), phone=True)
    page.button("Next fit").tap()
    spot = centre(page.button("Place").last)
    page.touchscreen.tap(*spot)
    page.shows(view["revision"] + 1)
    page.hurry()
    page.touchscreen.tap(*spot)
    assert_nothing_was_sent(page, table, view["revision"] + 1)
    page.hurry(False)
    page.touchscreen.tap(*spot)  # so there was a button there
    page.wait_for_selector(f'.table:not([data-revision="{view["revision"] + 1}"])')


def test_a_double_press_does_not_make_the_next_persons_move(server, visit):
    table = server.table("connect-four")
    page = visit(table.link(0, 1))
    page.press_square("d3")
    page.shows(1)
    page.hurry()
    page.press_square("d3")
    assert_nothing_was_sent(page, table, 1)
    page.press_square("f3")  # somewhere else is another intent, however soon
    page.shows(2)

    table = server.table("farm")
    page = visit(table.link(0, 1))
    page.keyboard.press("Enter")
    page.shows(61)
    page.hurry()
    page.keyboard.press("Enter")
    assert_nothing_was_sent(page, table, 61)


def test_a_double_enter_does_not_uncover_the_next_hand(server, visit):
    page = visit(server.table("kuhn-poker").link(0, 1))
    page.button("Show my side").click()
    page.button("Bet").press("Enter")
    expect(page.button("Show my side")).to_be_focused()
    page.hurry()
    page.keyboard.press("Enter")
    assert page.locator(".curtain").count() == 1


def test_a_tap_that_was_meant_for_the_game_does_not_leave_the_result(server, visit):
    table = server.table()
    table.play("place a1", "place b1", "place a2", "place b2")
    page = visit(table.link(1), phone=True)
    table.play("place a3")
    page.shows(5)
    page.hurry()
    page.get_by_role("link", name="New game").tap()
    assert page.evaluate("location.href") == table.link(1)
