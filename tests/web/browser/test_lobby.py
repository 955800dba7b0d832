"""Choosing a game, and finding one's tables again."""

import datetime

import pytest
from playwright.sync_api import expect

import boardkit


def choose(page, title):
    page.locator(".box", has=page.get_by_text(title, exact=True)).click()
    expect(page.locator("form h2")).to_have_text(title)
    expect(page.button("Start the game")).to_be_enabled()


def start(page, server):
    page.button("Start the game").click()
    page.wait_for_selector(".table")
    return server.http.get(f"api/tables/{page.url.split('/')[4]}").json()


def variant_box(page, title):
    return page.locator("label", has=page.get_by_text(title, exact=True)).get_by_role("checkbox")


def go_home(page):
    page.get_by_role("link", name="All games").click()
    page.wait_for_selector("main.lobby")


def test_the_default_bot_blocks_a_line(server, visit, last_move):
    page = visit(server.url)
    choose(page, "Tic tac toe")
    table = server.find(start(page, server)["id"], [])
    page.press_square("a1")
    page.shows(2)
    second, third = ("a2", "a3") if last_move(table) in ("place b1", "place c1") else ("b1", "c1")
    page.press_square(second)
    page.shows(4)
    assert last_move(table) == f"place {third}"


def test_a_variant_wins_over_an_option_that_was_touched(server, visit):
    page = visit(server.url)
    choose(page, "Zoo")
    page.get_by_text("Options").click()
    expect(page.locator("form").get_by_text("Expert", exact=True)).to_have_count(1)
    side = page.get_by_label("Side for player 1")
    for value in "hard", "easy":
        side.select_option(value)
    variant_box(page, "Obstacles").check()
    expect(side).to_be_disabled()
    expect(side).to_have_value("hard")
    options = {each["name"]: each["value"] for each in start(page, server)["game"]["options"]}
    assert options["side"] in ("hard", ["hard", "hard"])
    expect(page.locator(".title .tag")).to_have_text(["obstacles"])


@pytest.mark.parametrize(
    ("variants", "expert", "tags"), [(["expert"], False, ["expert: off"]), ([], True, ["expert"])]
)
def test_tags_name_the_rules_in_force(server, visit, variants, expert, tags):
    page = visit(server.table("zoo", variants=variants, options={"expert": expert}).link())
    expect(page.locator(".title .tag")).to_have_text(tags)


def test_the_numbers_of_players_follow_the_variants(serve, visit):
    alone = boardkit.Variant("alone", game="pig", help="One player rolls.")
    alone.set_players(1, 1)
    page = visit((server := serve(boardkit.Registry(alone))).url)
    choose(page, "Pig")
    expect(page.locator(".seat")).to_have_count(2)
    variant_box(page, "Alone").check()
    expect(page.locator(".seat")).to_have_count(1)
    variant_box(page, "Alone").uncheck()
    expect(page.locator(".seat")).to_have_count(2)
    variant_box(page, "Alone").check()
    assert len(start(page, server)["seats"]) == 1


def test_a_table_can_have_a_clock_and_a_closed_record(server, visit):
    page = visit(server.url)
    choose(page, "Tic tac toe")
    page.get_by_label("Clock").select_option(label="5 minutes")
    page.get_by_label("shows every hidden card").uncheck()
    table = start(page, server)
    assert (table["clock"], table["open_record"]) == (300, False)
    page.button("Resign").click()
    page.button("Yes, resign").click()
    expect(page.button("Step through")).to_be_visible()
    expect(page.get_by_role("link", name="Download record")).to_have_count(0)


def test_your_tables_are_all_listed_with_a_date_and_whose_turn_it_is(server, visit):
    tables = [server.table() for _ in range(9)]
    for table in tables[1:]:
        table.play("place a1")
    tables[1].play_on()
    page = visit(server.url)
    for table in tables:
        page.goto(table.link(0))
        page.wait_for_function(
            "(id) => Object.values(localStorage).join().includes(id)", arg=table.id
        )
    go_home(page)
    rows = page.locator(".recent li")
    expect(rows).to_have_count(9)
    expect(rows.first).to_contain_text("Your turn")
    expect(rows.filter(has_text="Waiting for Player 2")).to_have_count(7)
    expect(rows.first.locator("time")).to_contain_text(str(datetime.date.today().year))
    rows.first.click()
    assert page.url == tables[0].link(0)


def test_your_seat_is_kept_after_a_friends_link_or_a_truncated_one(server, visit):
    table = server.table()
    page = visit(table.link(0))
    for other in table.link(1), table.link(0)[:-5], table.link():
        page.goto(other)
        page.get_by_role("link", name="Go to your own seat").click()
        expect(page.locator(".status h2")).to_have_text("Your turn")
        assert page.url == table.link(0)
    go_home(page)
    page.locator(".recent a").click()
    assert page.url == table.link(0)


def test_only_numbers_of_players_that_work_are_offered(serve, visit):
    teams = boardkit.Variant("teams", game="zoo")
    teams.teams((0, 2), (1, 3))
    page = visit(serve(boardkit.Registry(teams)).url)
    page.button("Zoo").click()
    page.locator("label", has_text="Teams").get_by_role("checkbox").check()
    expect(page.locator(".seat")).to_have_count(4)
    expect(page.locator(".segments")).to_have_count(0)
    page.button("Start the game").click()
    expect(page.locator(".place")).to_have_count(4)


@pytest.mark.parametrize(("game", "gentlest"), [("Farm", "reflex:reaction=1.4"), ("Zoo", "random")])
def test_the_easy_bot_is_the_gentlest(server, visit, game, gentlest):
    page = visit(server.url)
    page.button(game).click()
    expect(page.locator("form h2")).to_have_text(game)
    expect(page.button("Start the game")).to_be_enabled()
    assert page.get_by_label("Who is player 2").select_option(label="Bot: easy") == [gentlest]
