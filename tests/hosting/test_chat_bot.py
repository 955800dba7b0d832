"""The example chat bot, driven on simulated time."""

import json
import random
import re
import runpy
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest

import boardkit

pytestmark = pytest.mark.slow

EXAMPLE = Path(__file__).parents[2] / "examples" / "chat_bot.py"


@pytest.fixture(scope="module")
def bot():
    return SimpleNamespace(**runpy.run_path(str(EXAMPLE)))


def keys_in(reply):
    return re.findall(r"^(#?\d+)\) ", reply, re.MULTILINE)


@pytest.mark.parametrize("name", sorted(boardkit.Registry().games()))
def test_it_plays_any_game_by_the_keys_that_it_lists(bot, name):
    chat, now, keys, choose = bot.new_chat(name, "en", 0, seed=1), 0, [], random.Random(1).choice
    for _ in range(14):
        now = now + 0.1 if keys else chat["wake_at"]
        reply = bot.answer(chat, choose(keys) if keys else None, now)
        chat, keys = json.loads(json.dumps(chat)), keys_in(reply)
        assert "not one of the options" not in reply
        if chat["is_over"]:
            break
    host = bot.restorer.restore(chat["host"])
    assert 0 in [step.seat for step in host.match.history]
    assert host.missed_turns[0] == 0


# The bots play on to the end, which in isle takes them minutes.
@pytest.mark.parametrize("name", sorted({*boardkit.Registry().games()} - {"isle"}))
def test_resigning(bot, name):
    chat = bot.new_chat(name, "en", 0, seed=1)
    bot.answer(chat, "/resign", 0)
    assert bot.restorer.restore(chat["host"]).match.resigned == (0,)


def test_going_back_a_wrong_reply_and_the_clock(bot):
    chat = bot.new_chat("hex", "en", 0)
    columns = bot.answer(chat, None, 0)
    assert "3) c3" in bot.answer(chat, "c", 1)
    assert "'soon' is not one of the options" in bot.answer(chat, "soon", 2)
    assert columns.endswith(bot.answer(chat, "<", 3))
    bot.answer(chat, "c", 4)
    assert (chat["wake_at"], bot.answer(chat, None, 59)) == (60, "")
    late = bot.answer(chat, None, 60)
    assert "Ada: place" in late
    assert "<)" not in late  # the half-made move is forgotten


def test_a_whole_game_at_the_console():
    moves = "\n".join(["1"] * 5)
    done = subprocess.run(
        [sys.executable, "-X", "utf8", EXAMPLE], input=moves, capture_output=True, encoding="utf-8"
    )
    assert (done.returncode, done.stderr) == (0, "")
    assert re.search("Winner: |A tie", done.stdout)
