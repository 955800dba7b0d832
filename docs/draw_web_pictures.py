"""Takes the manual's pictures of the web table: ``python docs/draw_web_pictures.py``.

It needs Chromium on PATH, and the classics installed. The server picks each seed, so the tiles and
cards differ from run to run.
"""

import io
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path
from random import Random
from typing import Any

import httpx
from PIL import Image
from playwright.sync_api import Browser, Page, sync_playwright

import boardkit
from boardkit.hosting import Host, Seat

IMAGES = Path(__file__).parent / "images"
NAMES = ["Ada", "Bora", "Cem", "Dana"]
CLUB = """<!doctype html><script type="module" src="static/table/boardkit-table.js"></script>
<style>
  body { margin: 12px 24px; font-family: serif; color: #e8e6f0; background: #17151f }
  boardkit-table {
    border-radius: 12px;
    --boardkit-felt: #2b2740; --boardkit-paper: #3d3858; --boardkit-ink: #f1effa;
    --boardkit-accent: #7a5cf0;
  }
</style>
<h1>Games night</h1><boardkit-table></boardkit-table>"""


def table_links(
    http: httpx.Client, game: str, players: int, until: Callable[[Any], bool]
) -> list[str]:
    """Play at random until a position, and give each seat's link. The last has the turn."""
    body = {"game": game, "seats": [{"name": name} for name in NAMES[:players]], "pace": 0}
    table = http.post("api/tables", json=body).json()
    path, random = f"api/tables/{table['id']}", Random(1)
    while True:
        token = table["tokens"][http.get(f"{path}/view").json()["view"]["turn"]]
        headers = {"Authorization": f"Bearer {token}"}
        view = http.get(f"{path}/view", headers=headers).json()["view"]
        if until(view):
            tokens = sorted(table["tokens"], key=lambda each: each == token)
            return [f"#table/{table['id']}/{each}" for each in tokens]
        moves = [move for move in view["legal_moves"] if move not in ("ring", "skip")] or ["skip"]
        move = {"move": random.choice(moves), "at": view["revision"]}
        http.post(f"{path}/moves", headers=headers, json=move).raise_for_status()


def open_page(browser: Browser, url: str, width: int, height: int) -> Page:
    size: Any = {"width": width, "height": height}
    page = browser.new_page(viewport=size, has_touch=width < 700, reduced_motion="reduce")
    page.goto(url)
    page.wait_for_selector(".table, .lobby, .notice, .docs")
    return page


def save(page: Page, name: str) -> None:
    image = Image.open(io.BytesIO(page.screenshot())).convert("RGB")
    small = image.resize((image.width * 4 // 5, image.height * 4 // 5), Image.Resampling.LANCZOS)
    small.quantize(256, kmeans=2).save(IMAGES / f"web-{name}.png", optimize=True)
    print(IMAGES / f"web-{name}.png")


def take_pictures(browser: Browser, url: str) -> None:
    with httpx.Client(base_url=url, trust_env=False, timeout=60) as http:
        zoo = table_links(http, "zoo", 3, lambda v: v["revision"] > 75 and v["phase"] == "place")
        farm = table_links(http, "farm", 4, lambda view: view["revision"] > 65)

    page = open_page(browser, url, 1280, 760)
    page.wait_for_selector(".start:enabled")
    save(page, "lobby")

    # The other players' pages are open too, so that nobody is tagged as away.
    page = [open_page(browser, url + link, 1280, 800) for link in zoo][-1]
    page.get_by_role("button", name="Next fit").click()
    save(page, "zoo")
    save([open_page(browser, url + link, 390, 780) for link in farm][-1], "farm")
    save(embedded(browser, url), "embedded")


def embedded(browser: Browser, url: str) -> Page:
    """The element in a page with colours of its own. Only its files come from the server."""
    host = Host(boardkit.load("hearts").new_match(3), [*map(Seat, NAMES)], now=0)
    while len(host.match.state.trick) < 2:
        host.play(host.match.turn, host.match.legal_moves(host.match.turn)[0], now=0)
    page = browser.new_page(viewport={"width": 1000, "height": 790}, reduced_motion="reduce")
    page.route(f"{url}club", lambda route: route.fulfill(body=CLUB, content_type="text/html"))
    page.goto(f"{url}club")
    update = host.update(host.match.turn, now=0)
    page.locator("boardkit-table").evaluate("(table, update) => table.update = update", update)
    page.wait_for_selector(".table")
    return page


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        words = [
            "serve",
            "--port=0",
            f"--db={folder}/tables.db",
            "--limit=requests_per_second=9999",
        ]
        command = [sys.executable, "-m", "boardkit", *words]
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
            try:
                assert server.stdout
                browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
                take_pictures(browser, server.stdout.readline().split()[-1])
            finally:
                server.terminate()
