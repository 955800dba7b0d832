"""Static pages, under a real Pyodide."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from fastapi.staticfiles import StaticFiles
from playwright.sync_api import expect

import boardkit

ROOT = Path(__file__).parents[3]
BONUS = """import boardkit
variant = boardkit.Variant("bonus", game="zoo")

@variant.scoring
def bonus(s, seat):
    return {points}
"""


@pytest.fixture
def runtime():
    folder = ROOT / ".venv/node_modules/pyodide"
    if not folder.is_dir():
        stop = pytest.fail if os.environ.get("CI") else pytest.skip
        stop("This test needs Pyodide. `.ci/pyodide` installs it.")
    return folder


@pytest.fixture
def publish(tmp_path, run, runtime):
    """Builds a site with these words, at a path of a plain file server. Gives its address."""
    (tmp_path / "www").mkdir()
    server = run(StaticFiles(directory=tmp_path / "www", html=True))

    def publish(*words):
        command = [sys.executable, "-m", "boardkit", "site", *words, "--runtime", runtime]
        subprocess.run([*command, "--out", "www/my games/one"], cwd=tmp_path, check=True)
        return f"{server.url}my%20games/one/"

    return publish


def saved_record(page, file):
    with page.expect_download() as download:
        page.button("Download record").last.click()
    download.value.save_as(file)
    return file


def test_a_house_rule_is_played_kept_and_downloaded_with_no_outside_request(
    publish, visit, tmp_path
):
    (rule := tmp_path / "bonus.py").write_text(BONUS.format(points=7))
    url, asked = publish("zoo", "--variant", "bonus.py", "--seats", "you:Ann,random"), []
    page = visit(url, before=lambda page: page.context.on("request", lambda r: asked.append(r.url)))
    expect(page.locator("progress")).to_be_visible()
    expect(page.locator('[data-seat="0"] .score')).to_have_text("7")
    for _ in range(3):
        assert page.take_turn()
    page.wait_for_selector(".controls.yours")
    told = page.locator(".log li").all_inner_texts()
    page.reload()
    expect(page.locator(".log li")).to_have_text(told)
    assert [each for each in asked if each.endswith(".wasm")]  # so the worker's requests were seen
    assert [each for each in asked if not each.startswith(url)] == []

    page.button("Resign").click()
    page.button("Yes, resign").click()
    expect(page.locator(".status h2")).to_have_text("Bot 2 wins!")
    match = boardkit.Match.load(saved_record(page, tmp_path / "game.json"), variants=[rule])
    assert (match.winners, match.resigned) == ((1,), (0,))

    rule.write_text(BONUS.format(points=8))
    publish("zoo", "--variant", "bonus.py", "--seats", "you:Ann,random")
    page.reload()
    expect(page.get_by_role("alert")).to_contain_text("doesn't fit the rules as they are now")
    assert (
        saved_record(page, tmp_path / "again.json").read_text()
        == (tmp_path / "game.json").read_text()
    )
    page.button("New game").click()
    page.button("Start the game").click()
    expect(page.locator('[data-seat="0"] .score')).to_have_text("8")

    expect(page.locator(".outdated")).to_have_count(0)
    publish("zoo", "--variant", "bonus.py", "--variant", "expert", "--seats", "you:Ann,random")
    page.reload()
    expect(page.locator(".outdated")).to_contain_text("began under earlier rules")
    page.button("New game").click()
    page.button("Start the game").click()
    expect(page.locator(".outdated")).to_have_count(0)


def test_a_game_file_with_its_spreadsheet_is_shared_on_a_czech_phone(publish, visit):
    game = ROOT / "examples/classics/src/boardkit_classics/shires.py"
    page = visit(publish(game, "--seats", "you,you"), phone=True, locale="cs-CZ")
    expect(page.get_by_role("status")).to_contain_text("…")
    expect(page.locator("html")).to_have_attribute("lang", "cs")
    expect(page.locator(".curtain")).to_contain_text("Hráč 1")
    page.locator(".curtain button").tap()
    assert page.take_turn()
    assert page.evaluate("document.documentElement.scrollWidth") == page.viewport_size["width"]


def test_a_runtime_that_cannot_be_fetched_is_reported(publish, visit, tmp_path):
    url = publish("tic-tac-toe")
    (tmp_path / "www/my games/one/pyodide/pyodide.asm.wasm").unlink()
    expect(visit(url).get_by_role("alert")).to_contain_text("could not be loaded")


def test_an_expansions_pictures_are_drawn(publish, visit, tmp_path):
    (folder := tmp_path / "safari").mkdir()
    shutil.copy(ROOT / "docs/tutorials/safari/lion.svg", folder)
    (folder / "rules.py").write_text(BONUS.format(points=7))
    (folder / "looks.toml").write_text('looks.entrance.picture = "lion.svg"')
    page = visit(publish("zoo", "--variant", "safari"))
    expect(page.locator('[data-seat="0"] .score')).to_have_text("7")
    expect(page.locator('image[href^="data:image/svg+xml"]').first).to_be_attached()


@pytest.fixture
def front_page(tmp_path, run):
    """Builds the manual's front page alone, and gives its address."""

    def front_page(runtime):
        command = [sys.executable, "-m", "sphinx", "-Q", "-Dinclude_patterns=index.md"]
        env = {**os.environ, "BOARDKIT_PYODIDE": str(runtime)}
        subprocess.run([*command, ROOT / "docs", tmp_path / "manual"], env=env, check=True)
        return run(StaticFiles(directory=tmp_path / "manual", html=True)).url

    return front_page


def test_the_manuals_front_page_plays_the_readers_own_rule(front_page, runtime, visit, tmp_path):
    page = visit(front_page(runtime), ready="#demo textarea")
    editor, status = page.get_by_label("The house rule"), page.locator("#demo textarea + .controls")
    rule = editor.input_value()

    def run_with(text):
        editor.fill(text)
        status.get_by_role("button").click()

    run_with(rule.replace("2 * len(water)", "31"))
    expect(page.locator('[data-seat="0"] .score')).to_have_text("31")
    run_with(rule + " +")
    expect(status).to_contain_text("line 10")
    run_with(rule.replace("2 * len(water)", "seat + 40"))
    expect(page.locator('[data-seat="1"] .score')).to_have_text("41")

    (tmp_path / "manual/demo/pyodide/pyodide.js").write_text("throw Error('no Python');")
    page.reload()
    run_with(rule)
    expect(status).to_contain_text("could not be loaded")
    expect(page.get_by_alt_text("A game of zoo in progress")).to_be_visible()
