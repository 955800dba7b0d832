"""The table in a Django site, and in JupyterLab."""

import contextlib
import json
import os
import socket
import subprocess
import sys
from pathlib import Path

import httpx
import pytest
from playwright.sync_api import expect

EXAMPLE = Path(__file__).parents[3] / "examples/embed_django.py"


@pytest.fixture
def port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


@pytest.fixture
def start(tmp_path, port, until):
    """Runs a server's program in the test's folder, and waits until it answers."""

    def answers():
        with contextlib.suppress(httpx.TransportError):
            return httpx.get(f"http://127.0.0.1:{port}/", trust_env=False)

    with contextlib.ExitStack() as stack:

        def start(*words, **environment):
            settings = {"cwd": tmp_path, "env": os.environ | environment, "text": True}
            process = subprocess.Popen([sys.executable, *words], stdout=subprocess.PIPE, **settings)
            stack.enter_context(process)
            stack.callback(process.terminate)
            until(answers)
            return process

        yield start


def test_two_users_of_a_django_site_play_and_a_third_is_kept_out(start, port, visit):
    process = start(EXAMPLE, "ann", "bob", "eve", PORT=str(port))
    url, pages = f"http://127.0.0.1:{port}/", []
    for name in "ann", "bob", "eve":
        page = visit(url, phone=name == "bob", ready="form")
        page.get_by_label("Username").fill(name)
        page.get_by_label("Password").fill(process.stdout.readline().split()[-1])
        page.button("Sign in").click()
        expect(page.locator("h1")).to_have_text("Games night")
        pages.append(page)
    ann, bob, eve = pages
    ann.get_by_label("With").fill("bob")
    ann.button("kuhn-poker").click()
    expect(ann.locator('[data-seat="1"] h2')).to_have_text("bob")
    assert eve.goto(ann.url).status == 404
    bob.goto(ann.url)
    for seat, page in enumerate([ann, bob]):
        expect(page.locator(f'[data-seat="{seat}"] .face')).to_have_count(1)
        expect(page.locator(f'[data-seat="{1 - seat}"] .back')).to_have_count(1)
    ann.press(ann.button("Bet"))
    bob.press(bob.button("Pass"))
    expect(ann.locator(".status h2")).to_have_text("You win!")
    ann.get_by_role("link", name="Another game").click()
    ann.button("tic-tac-toe").click()
    while ann.take_turn():  # against a bot
        pass
    expect(ann.locator(".log")).to_contain_text("Bot 2: place")


def test_a_game_is_played_by_clicking_in_jupyterlab(start, port, visit, tmp_path):
    sources = [
        'from boardkit.notebook import play\n(table := play("zoo", ["you:Ann", "random"]))',
        'print("played", table.host.match.history[0].move)',
    ]
    cell = {"cell_type": "code", "metadata": {}, "outputs": [], "execution_count": None}
    notebook = {
        "cells": [cell | {"source": source} for source in sources],
        "metadata": {"kernelspec": {"name": "python3", "display_name": "Python 3"}},
        "nbformat": 4,
        "nbformat_minor": 4,
    }
    (tmp_path / "game.ipynb").write_text(json.dumps(notebook))
    flags = ["--ip=127.0.0.1", f"--port={port}", "--no-browser", "--allow-root"]
    flags += ["--IdentityProvider.token=secret", "--LabApp.expose_app_in_browser=True"]
    # These would ask the internet for news, updates and extensions.
    flags += ["--LabApp.news_url=None", "--LabApp.extension_manager=readonly"]
    flags += ["--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate"]
    start("-m", "jupyterlab", *flags, HOME=str(tmp_path))
    page = visit(f"http://127.0.0.1:{port}/lab/tree/game.ipynb?token=secret", ready=".jp-Cell")

    def run_cell(number):
        # Its indicator says "idle" even before there is a kernel, when a cell would not run.
        page.wait_for_function(
            """() => window.jupyterapp?.shell.currentWidget?.sessionContext
                ?.session?.kernel?.status === "idle" """
        )
        page.locator(".jp-Cell .cm-content").nth(number).click()
        page.keyboard.press("Control+Enter")

    run_cell(0)
    expect(page.locator('[data-seat="0"] h2')).to_have_text("Ann")
    page.press_square("a1")
    expect(page.locator(".log li")).to_have_count(2)
    assert page.take_turn()  # takes a tile
    page.locator("[data-board]").focus()
    for key in "r", "n", "Enter":  # JupyterLab's own r would make the cell a raw one
        page.keyboard.press(key)
    expect(page.locator(".own .piece")).to_have_count(2)
    run_cell(1)
    expect(page.locator(".jp-OutputArea").last).to_contain_text("played entrance a1 b1 a2 b2")
