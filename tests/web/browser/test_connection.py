"""Reaching the server, and reaching it again."""

import runpy
from pathlib import Path

from playwright.sync_api import expect


def test_a_page_catches_up_by_itself_after_kill_9(command, visit, last_move):
    table = (server := command()).table("connect-four")
    page = visit(table.link(0))
    page.press_square("d3")
    page.shows(1)
    server.stop()
    expect(page.locator(".offline")).to_be_visible()
    table.server = command(server.port)
    table.play("drop e")
    page.shows(2)
    expect(page.locator(".log li")).to_have_text(["Player 2: drop e.", "Player 1: drop d."])
    expect(page.locator(".offline")).to_have_count(0)
    page.press_square("a6")
    page.shows(3)
    assert last_move(table) == "drop a"


def test_the_pages_work_under_a_prefix(run, database, visit):
    example = runpy.run_path(str(Path(__file__).parents[3] / "examples/embed_fastapi.py"))
    server = run(example["make_club"](database), "/games/")
    page = visit(server.url.rstrip("/"), phone=True)
    page.button("Tic tac toe").tap()
    expect(page.locator("form h2")).to_be_in_viewport()
    page.button("Start the game").tap()
    page.press_square("b2")
    expect(page.locator(".piece")).to_have_count(2)  # the bot has answered
    page.goto(page.url + "x")
    expect(page.get_by_role("alert")).to_contain_text("no seat's token")
    page.goto(server.url + "docs")
    expect(page.locator("h3", has_text="/api/tables/{id}/moves")).to_be_visible()


def test_being_unreachable_is_said_only_while_it_lasts(command, visit):
    table = (server := command()).table("zoo")
    page = visit(table.link(0))
    server.stop()
    page.locator("[data-board]").hover(**page.square("d4"))  # which asks why it doesn't fit
    expect(page.locator(".refusal")).to_have_text("The server can't be reached just now.")
    command(server.port)
    expect(page.locator(".refusal")).to_be_empty()


def test_a_link_is_copied_over_plain_http(server, visit):
    link = server.table().link().replace("127.0.0.1", "club.test")
    page = visit(link)
    assert page.evaluate("[isSecureContext, 'clipboard' in navigator]") == [False, False]
    page.button("Share").click()
    page.button("Copy").click()
    expect(page.button("Copied")).to_be_visible()
    page.button("Close").click()
    page.get_by_role("link", name="All games").click()
    (name := page.get_by_label("Name of player 1")).evaluate("(box) => box.maxLength = 500")
    name.press("ControlOrMeta+v")
    expect(name).to_have_value(link)
