"""<boardkit-table> in a page of someone else's."""

import re
import time

import pytest
from fastapi import FastAPI, Request
from fastapi.responses import HTMLResponse
from fastapi.staticfiles import StaticFiles
from playwright.sync_api import expect

import boardkit
from boardkit.hosting import TABLE_FOLDER, Host, Seat

PAGE = """<!doctype html><meta name="viewport" content="width=device-width">
<style>
  html { font-size: 10px; --card: red; --ink: red }
  body { font-style: italic }
  button, h2 { text-transform: uppercase }
  .column { float: left; width: 48%% }
  .dark { --boardkit-paper: rgb(30, 30, 40); --boardkit-ink: rgb(240, 240, 250) }
</style>
<p><input aria-label="Chat"><button class="primary" id="own">Send</button></p>
%s
<script type="module">
  import "/table/boardkit-table.js";
  for (const table of document.querySelectorAll("boardkit-table[data-url]")) {
    table.addEventListener("request", (event) => {
      const sent = fetch(table.dataset.url, { method: "POST", body: JSON.stringify(event.detail) });
      event.respondWith(sent.then((reply) => reply.json()));
    });
  }
</script>"""


@pytest.fixture
def site(run, registry):
    """Serves a page, and a host at /NAME/SEAT for each game given."""

    def site(body, **games):
        app, hosts = FastAPI(), {}
        for name, (game, *bots) in games.items():
            match = boardkit.load(game, len(bots), registry=registry).new_match(1)
            hosts[name] = Host(match, [Seat(bot=bot) for bot in bots], now=time.time())

        @app.post("/{name}/{seat}")
        async def answer(name: str, seat: int, request: Request):
            hosts[name].wake(time.time())
            return hosts[name].answer(seat, await request.body(), now=time.time())

        app.get("/")(lambda: HTMLResponse(PAGE % body))
        app.mount("/table", StaticFiles(directory=TABLE_FOLDER))
        return run(app).url, hosts

    return site


def test_two_tables_keep_their_languages_colours_and_keys_apart(site, visit):
    body = """
    <div class="column"><boardkit-table id="a" data-url="/a/0" lang="cs"></boardkit-table></div>
    <div class="column dark"><boardkit-table id="b" data-url="/b/0"></boardkit-table></div>"""
    url, hosts = site(body, a=("zoo", None, "random"), b=("zoo", None, "random"))
    page = visit(url)
    czech, dark = page.locator("#a"), page.locator("#b")
    expect(czech.get_by_role("button", name="Pravidla")).to_be_visible()
    rules = dark.get_by_role("button", name="Rules")
    for name, value in ("text-transform", "none"), ("font-style", "normal"):
        expect(rules).to_have_css(name, value)
    expect(dark.locator(".controls")).to_have_css("background-color", "rgb(30, 30, 40)")
    expect(dark.locator(".controls")).to_have_css("color", "rgb(240, 240, 250)")
    expect(czech.locator(".controls")).to_have_css("color", "rgb(45, 42, 38)")
    expect(page.locator("#own")).to_have_css("border-radius", "0px")
    assert page.evaluate("document.documentElement.scrollWidth") == page.viewport_size["width"]

    page.get_by_label("Chat").press_sequentially("run\n")  # each is one of a table's keys
    expect(page.get_by_label("Chat")).to_have_value("run")
    dark.locator("[data-board]").focus()
    for key in "n", "Enter":
        page.keyboard.press(key)
    expect(dark.locator(".log li")).to_have_count(2)  # the bot has answered, with nothing pushed
    assert (hosts["a"].match.revision, czech.locator(".log li").count()) == (0, 0)
    expect(czech.locator(".log")).to_contain_text("Tahy")


def test_a_table_that_polls_sees_another_player_and_outlasts_a_failure(site, visit):
    body = '<boardkit-table data-url="/a/1" poll="0.1"></boardkit-table>'
    url, hosts = site(body, a=("tic-tac-toe", None, None))
    page = visit(url)
    page.route("**/a/1", lambda route: route.abort())
    expect(page.locator(".refusal")).to_contain_text("can't be reached")
    hosts["a"].play(0, "place a1", now=time.time())
    page.unroute("**/a/1")
    expect(page.locator(".status h2")).to_have_text("Your turn")
    expect(page.locator(".refusal")).to_be_empty()


def test_updates_can_be_pushed_with_nobody_listening(site, visit, registry):
    body = '<main class="notice"><boardkit-table></boardkit-table></main>'
    page, hearts = visit(site(body)[0]), boardkit.load("hearts", registry=registry)
    for seed in 1, 2:  # two matches, at the same revision
        match = hearts.new_match(seed)
        update = Host(match, now=0).update(0, now=0)
        page.locator("boardkit-table").evaluate("(table, update) => table.update = update", update)
        hand = [re.compile(f"^{card}") for card in match.state.hands[0]]
        for card, name in zip(page.locator(".own .item").all(), hand, strict=True):
            expect(card).to_have_accessible_name(name)
    expect(page.locator(".own .card").first).to_have_css(
        "width", "96px"
    )  # the page's --card is red


def test_the_log_keeps_every_line_and_fetches_those_of_long_ago(site, visit):
    url, hosts = site('<boardkit-table data-url="/a/0"></boardkit-table>', a=("pig", None, None))
    for _ in range(2_010):
        hosts["a"].play(hosts["a"].match.turn, "stop", now=time.time())
    page = visit(url)
    page.get_by_text("Stop", exact=True).click()
    expect(page.locator(".log li")).to_have_count(2_001)
    page.locator(".log .earlier").click()
    expect(page.locator(".log li")).to_have_count(2_011)
    expect(page.locator(".log .earlier")).to_have_count(0)


def push(page, host, **more):
    update = host.update(0, now=time.time(), **more)
    page.locator("boardkit-table").evaluate("(table, update) => table.update = update", update)


def test_a_push_neither_rewinds_the_table_nor_changes_its_language(site, visit):
    body = '<boardkit-table data-url="/a/0" lang="cs"></boardkit-table>'
    url, hosts = site(body, a=("tic-tac-toe", None, None))
    page, host = visit(url), hosts["a"]
    expect(page.locator(".controls.yours")).to_be_visible()
    earlier = host.copy()
    host.play(0, "place a1", now=time.time())
    push(page, host)
    expect(page.locator(".log li")).to_have_text([re.compile("Hráč 1")])
    push(page, earlier, lang="cs")
    expect(page.locator(".log li")).to_have_count(1)


def test_a_new_match_replaces_the_one_that_was_shown(site, visit, registry):
    body = '<boardkit-table data-url="/a/0" poll="0.1"></boardkit-table>'
    url, hosts = site(body, a=("tic-tac-toe", None, None))
    hosts["a"].play(0, "place a1", now=time.time())
    page = visit(url)
    expect(page.locator(".log")).to_contain_text("a1")
    other = Host(boardkit.load("tic-tac-toe", registry=registry).new_match(), now=time.time())
    other.play(0, "place c3", now=time.time())
    hosts["a"] = other
    expect(page.locator(".log li")).to_have_text([re.compile("c3")])


def test_a_move_counts_though_it_is_overtaken_or_first_turned_away(site, visit):
    body = '<boardkit-table data-url="/a/0"></boardkit-table>'
    page = visit(site(body, a=("pig", None, None))[0])
    stop = page.get_by_text("Stop", exact=True)
    expect(stop).to_be_visible()
    page.route("**/a/0", lambda route: route.fulfill(status=401, json={"detail": "No"}), times=1)
    stop.click()
    expect(page.locator(".refusal")).to_contain_text("can't be reached")

    delayed = []
    page.route("**/a/0", lambda route: delayed.append(route), times=1)
    stop.click()
    with page.expect_response("**/a/0"):  # a refresh, which is sent later and arrives first
        page.locator("boardkit-table").evaluate("table => table.lang = 'en'")
    delayed[0].continue_()
    expect(page.locator(".log li")).to_have_count(1)
