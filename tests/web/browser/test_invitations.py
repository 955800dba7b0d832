"""A friend's link, from the lobby to the seat."""

from playwright.sync_api import expect


def invite(page, game="Kuhn poker", clock="No clock"):
    """Starts a table for Ada, who is on this page, and gives Bora's link."""
    page.locator(".box", has=page.get_by_text(game, exact=True)).click()
    expect(page.locator("form h2")).to_have_text(game)
    for number, name in (1, "Ada"), (2, "Bora"):
        page.get_by_label(f"Name of player {number}").fill(name)
    page.get_by_label("Who is player 2").select_option(label="A friend, by link")
    page.get_by_label("Clock").select_option(label=clock)
    page.button("Start the game").click()
    link = page.get_by_label("Link for Bora").input_value()
    page.button("Close").click()
    return link


def sits_in(page, seat):
    expect(page.locator(f'[data-seat="{seat}"] .tag.you')).to_be_visible()


def test_a_friend_keeps_the_seat_and_the_maker_cannot_open_it(server, visit):
    ada = visit(server.url)
    link = invite(ada, clock="5 minutes")
    preview = visit(link)  # as a chat that runs the page's scripts would
    expect(preview.get_by_label("Your name")).to_have_value("Bora")
    expect(ada.get_by_text("The clock starts when everyone is here")).to_be_visible()

    bora = visit(link, phone=True).take_seat()
    sits_in(bora, 1)
    expect(ada.get_by_role("timer")).to_be_visible()
    bora.reload()
    sits_in(bora, 1)
    bora.goto(link)  # from the chat again
    sits_in(bora, 1)
    assert bora.url.split("/")[-1] not in ada.evaluate("JSON.stringify(localStorage)")

    preview.button("Take this seat").click()
    ada.goto(link)
    for page in preview, ada:
        expect(page.get_by_role("alert")).to_have_text("This seat is already taken: Bora")
        expect(page.button("Take this seat")).to_have_count(0)
    ada.get_by_role("link", name="Go to your own seat").click()
    sits_in(ada, 0)


def test_a_friend_is_told_if_the_maker_took_the_seat_first(server, visit):
    ada = visit(server.url)
    link = invite(ada)
    ada.goto(link)
    ada.take_seat()
    bora = visit(link, phone=True)
    expect(bora.get_by_role("alert")).to_have_text("This seat is already taken: Bora")
    bora.get_by_role("link", name="Just watch").tap()
    expect(bora.locator(".status h2")).to_contain_text("watching")


def test_a_seat_survives_a_lost_answer_and_moves_to_another_device(server, visit):
    bora = visit(invite(visit(server.url)).replace("127.0.0.1", "club.test"), phone=True)

    def lose_the_answer(route):
        route.fetch(url=route.request.url.replace("club.test", "127.0.0.1"))
        route.abort()

    bora.route("**/invitation?*", lose_the_answer, times=1)
    bora.take_seat()
    bora.button("Share").tap()
    bora.get_by_text("Play on another device").tap()
    sits_in(visit(bora.get_by_label("Your own link").input_value()), 1)


def test_a_link_that_was_cut_short_says_so(server, visit):
    page = visit(invite(visit(server.url))[:-3])
    expect(page.get_by_role("alert")).to_contain_text("no invitation to this table")


def test_the_lobby_closes_the_record_of_a_game_with_hands(server, visit):
    page = visit(server.url)
    for game, is_open in ("Kuhn poker", False), ("Pig", True):
        page.locator(".box", has=page.get_by_text(game, exact=True)).click()
        expect(page.button("Start the game")).to_be_enabled()
        expect(page.get_by_label("shows every hidden card")).to_be_checked(checked=is_open)
