"""Clocks, leaving, resigning, rematches and tables that fail."""

import sys

import attrs
from playwright.sync_api import expect

import boardkit


def test_a_bot_plays_for_someone_who_is_away_until_they_take_the_seat_back(serve, visit):
    table = serve(away_seconds=0.01).table("pig")
    table.play_on(until=lambda view: view["turn"] == 1)
    stays, leaves = visit(table.link(0), phone=True), visit(table.link(1))
    expect(stays.locator(".tag.away")).to_have_count(0)
    leaves.close()
    for width, height in (780, 360), (390, 780):
        stays.set_viewport_size({"width": width, "height": height})
        expect(stays.locator('[data-seat="1"] .away')).to_be_visible()
    expect(stays.locator(".prompt")).to_have_text("Player 2 is away.")
    stays.button("Let a bot play for Player 2").tap()
    expect(stays.locator(".status h2")).to_have_text("Your turn")
    expect(stays.locator('[data-seat="1"] .stand-in')).to_be_visible()

    back = visit(table.link(1))
    expect(back.locator(".prompt")).to_contain_text("A bot is playing for you.")
    back.button("Take my seat back").click()
    expect(stays.locator(".stand-in")).to_have_count(0)
    table.play_on(until=lambda view: view["turn"] == 1)
    back.make_a_move(table.view()["revision"])


def test_a_clock_counts_down_and_then_a_move_is_made(server, visit):
    slow = visit(server.table(clock=3599).gather().link(0))
    shown = slow.get_by_role("timer").inner_text()
    assert "55:00" < shown <= "59:59"
    expect(slow.get_by_role("timer")).not_to_have_text(shown)
    quick = visit(server.table(clock=1).gather().link(0), phone=True)
    expect(quick.locator(".piece").first).to_be_visible()


def test_resigning_is_confirmed_and_friends_hear_of_the_rematch(server, visit):
    table = server.table(seats=[{"name": "Ada"}, {"name": "Bora"}])
    ada, bora, watcher = visit(table.link(0)), visit(table.link(1), phone=True), visit(table.link())
    ada.press_square("b2")
    for answer in "Keep playing", "Yes, resign":
        assert not table.view()["is_over"]
        bora.button("Resign", exact=True).tap()
        bora.button(answer).tap()
    expect(ada.locator(".status h2")).to_have_text("You win!")
    expect(ada.locator(".prompt")).to_contain_text("Resigned: Bora.")

    ada.button("Rematch").click()
    expect(ada.locator(".status h2")).to_have_text("Your turn")
    expect(bora.locator(".prompt")).to_contain_text("A rematch has begun.")
    bora.button("Join the rematch").tap()
    watcher.button("Watch the rematch").click()
    ada.press_square("a1")
    expect(bora.locator(".status h2")).to_have_text("Your turn")
    expect(watcher.locator(".status h2")).to_contain_text("Bora's turn")

    ada.goto(table.link(0))  # the old table is whole, and leads to the new one
    expect(ada.button("Join the rematch")).to_be_visible()
    expect(ada.locator(".log")).to_contain_text("b2")


def test_a_table_whose_game_failed_says_so(serve, visit):
    @attrs.define
    class Brittle(boardkit.State):
        pass

    game = boardkit.GameDefinition("brittle", Brittle, players=2)

    @game.action()
    def go(s, seat):
        if seat == 1:
            sys.exit("the ace of spades")
        s.turn = 1

    table = serve(boardkit.Registry(game)).table("brittle", [None, "random"])
    page = visit(table.link(0))
    page.button("Go").click()
    expect(page.locator(".status h2")).to_have_text("This game has stopped")
    expect(page.locator(".prompt")).to_have_text(table.update()["failed"])
    assert "spades" not in page.content()
    page.button("Rematch").click()
    expect(page.locator(".status h2")).to_have_text("Your turn")


def test_everyone_is_told_of_a_timeout_and_of_a_stand_in(server, visit):
    table = server.table("go", [{"name": "Ada"}, {"name": "Bo"}], clock=1)
    table.post("/hand-over", 1, bot="random").raise_for_status()
    ada, watcher = visit(table.link(0)), visit(table.link())
    for page in ada, watcher:
        expect(page.locator(".status")).to_contain_text("Time ran out, so this was played for Ada")
        expect(page.locator(".log li").last).to_have_text("A bot now plays for Bo.")
        expect(page.locator(".log")).to_contain_text("(played by a bot)")
    table.post("/resign", 0)


def test_someone_who_resigns_while_others_play_on_is_offered_a_new_game(server, visit):
    table = server.table("zoo", [None] * 3)
    page = visit(table.link(2))
    expect(page.get_by_role("link", name="New game")).to_be_hidden()
    table.post("/resign", 2).raise_for_status()
    page.get_by_role("link", name="New game").click()
    expect(page.locator(".lobby")).to_be_visible()
