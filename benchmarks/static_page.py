"""Seconds from opening a static page to its first move, and its bytes, beside Pyodide alone.

    python benchmarks/static_page.py --runtime .venv/node_modules/pyodide

It needs Playwright, and Chromium on PATH.
"""

import argparse
import gzip
import shutil
import statistics
import subprocess
import sys
import tempfile
import threading
import time
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from playwright.sync_api import sync_playwright

ALONE = """<script type="module">
  import { loadPyodide } from "./zoo/pyodide/pyodide.js";
  import createPyodideModule from "./zoo/pyodide/pyodide.asm.js";
  await loadPyodide({ indexURL: "zoo/pyodide/", createPyodideModule });
  document.body.append(Object.assign(document.createElement("main"), { textContent: "ready" }));
</script><body>"""


class Quiet(SimpleHTTPRequestHandler):
    def log_message(self, *arguments):
        pass


def lay_the_entrance(page):
    page.get_by_role("button", name="Next fit").click()
    page.get_by_role("button", name="Place", exact=True).click()
    page.wait_for_selector(".own .piece")


def pass_three_cards(page):
    for card in range(3):
        page.locator(".own button.item").nth(card).dispatch_event("click")
    page.locator(".confirm").click()
    page.wait_for_selector(".own .tag.chosen")


FIRST_MOVES = {
    "alone.html": lambda page: page.wait_for_selector("main"),
    "zoo": lay_the_entrance,
    "hearts": pass_three_cards,
}


def cold_and_warm(playwright, url, first_move):
    """With a new profile, and then again with its caches."""
    seconds = []
    with tempfile.TemporaryDirectory() as profile:
        flags = ["--disable-gpu", "--no-proxy-server", "--disable-background-networking"]
        browser = playwright.chromium.launch_persistent_context(
            profile, executable_path=shutil.which("chromium"), args=flags
        )
        for _ in range(2):
            page, start = browser.new_page(), time.perf_counter()
            page.goto(url)
            first_move(page)
            seconds.append(time.perf_counter() - start)
            page.evaluate("localStorage.clear()")
            page.close()
        browser.close()
    return seconds


def megabytes(folder):
    data = [file.read_bytes() for file in folder.rglob("*") if file.is_file()]
    return sum(map(len, data)) / 1e6, sum(len(gzip.compress(each)) for each in data) / 1e6


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--runtime", required=True, help="Pyodide's folder")
    parser.add_argument("--runs", type=int, default=5)
    settings = parser.parse_args()
    with tempfile.TemporaryDirectory() as name, sync_playwright() as playwright:
        root = Path(name)
        (root / "alone.html").write_text(ALONE)
        for game in "zoo", "hearts":
            command = [sys.executable, "-m", "boardkit", "site", game, "--out", root / game]
            subprocess.run([*command, "--runtime", settings.runtime], check=True, stdout=sys.stderr)
        server = ThreadingHTTPServer(("127.0.0.1", 0), partial(Quiet, directory=root))
        threading.Thread(target=server.serve_forever, daemon=True).start()
        print(f"{'Page':12} {'Cold s':>7} {'Warm s':>7} {'MB':>6} {'Gzipped':>8}")
        for page, first_move in FIRST_MOVES.items():
            url = f"http://127.0.0.1:{server.server_port}/{page}"
            runs = [cold_and_warm(playwright, url, first_move) for _ in range(settings.runs)]
            cold, warm = map(statistics.median, zip(*runs, strict=True))
            whole, packed = megabytes(root / ("zoo/pyodide" if page == "alone.html" else page))
            print(f"{page:12} {cold:7.2f} {warm:7.2f} {whole:6.1f} {packed:8.1f}")


if __name__ == "__main__":
    main()
