"""Races, where the first move to reach the server counts."""

import itertools
import math

from playwright.sync_api import expect


def test_two_browsers_race_for_the_bell(server, visit):
    table = server.table("farm", pace=0.3)
    desk, phone = visit(table.link(0)), visit(table.link(1), phone=True)
    desk.keyboard.press("Enter")
    phone.shows(61)  # sixty cards dealt, and one flip
    desk.shows(61)

    # Both ring at the same card. The network is slower for the phone.
    held = []
    phone.route("**/moves?*", lambda route: held.append(route), times=1)
    with phone.expect_request("**/moves?*"):
        phone.locator(".middle .live").tap()
    desk.keyboard.press("Space")
    phone.shows(62)
    desk.wait_for_selector("text=Player 1 rings wrongly")  # one card can't show five animals
    while not held:
        phone.evaluate("0")  # lets Playwright deliver the route
    held[0].continue_()
    expect(phone.locator(".refusal")).to_contain_text("Too late")
    assert table.view()["scores"] == [28, 31]

    # Now the phone is first. The desk flips too soon, so its page holds that until it is time.
    phone.button("Flip").tap()
    desk.shows(63)
    desk.button("Flip").click()
    phone.shows(64)
    phone.button("Ring").tap()
    desk.shows(65)
    desk.keyboard.press("Space")
    expect(desk.locator(".refusal")).to_contain_text("cost nothing")
    events = table.update()["events"][60:]
    assert [(event["seat"], event["move"]) for event in events] == [
        *[(0, "flip"), (0, "ring")],
        *[(1, "flip"), (0, "flip"), (1, "ring")],
    ]


def test_a_shared_keyboard_has_a_bell_key_for_each(server, visit):
    table = server.table("farm")
    page = visit(table.link(0, 1))
    page.keyboard.press("Enter")
    page.shows(61)
    page.keyboard.press("l")
    page.shows(62)
    assert table.view()["scores"] == [30, 29]


def test_enter_still_flips_after_a_click_on_ring(server, visit, last_move):
    table = server.table("farm")
    page = visit(table.link(0))
    page.keyboard.press("Enter")
    page.shows(61)
    page.button("Ring").click()
    page.shows(62)
    table.play("flip", "flip")
    page.shows(64)
    page.button("Ring").focus()  # as Tab would
    page.keyboard.press("Enter")  # out of turn, so there is nothing to flip
    expect(page.locator(".table")).to_have_attribute("aria-busy", "false")
    table.send(1, "flip", at=64).raise_for_status()
    page.shows(65)
    page.keyboard.press("Enter")
    page.shows(66)
    assert last_move(table) == "flip"


def test_ringing_again_is_no_error_and_a_late_ring_is_not_red(server, visit):
    table = server.table("farm")
    table.play("flip")
    first, late = visit(table.link(0)), visit(table.link(1))
    first.keyboard.press("Space")
    for page in first, late:
        page.shows(62)
        page.keyboard.press("Space")
    expect(late.locator(".refusal.calm")).to_contain_text("cost nothing")
    expect(first.locator(".refusal")).to_be_empty()


def test_a_player_who_is_out_has_no_bell(server, visit):
    table = server.table("farm", [None] * 6)
    table.play(*["flip"] * 55)  # ten cards each, and the first seat has turned its last
    out, still_in = visit(table.link(0), phone=True), visit(table.link(1))
    expect(out.locator(".status h2")).to_contain_text("you are out")
    expect(out.locator(".raced, .live")).to_have_count(0)
    expect(still_in.button("Ring")).to_be_visible()
    expect(still_in.locator(".counter")).to_have_count(0)  # no final collections yet


def test_no_two_keys_for_the_bell_touch(server, visit):
    page = visit(server.table("farm", [None] * 6).link(*range(6)))
    rows = {"QWERTYUIOP": (0, 0), "ASDFGHJKL": (0.25, 1), "ZXCVBNM": (0.75, 2)}
    at = {key: (x + n, y) for row, (x, y) in rows.items() for n, key in enumerate(row)}
    keys = page.locator(".raced kbd").all_text_contents()
    assert len(keys) == 6
    assert min(math.dist(at[a], at[b]) for a, b in itertools.combinations(keys, 2)) > 1.5
