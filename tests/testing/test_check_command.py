import json
from pathlib import Path

import pytest

from boardkit import Match

pytestmark = pytest.mark.usefixtures("briefly")

NO_WINS = """
import boardkit

variant = boardkit.Variant("no-wins", game="tic-tac-toe")

@variant.invariant
def nobody_wins(s):
    "\\x1b[2J"
    print("a rule that is being debugged")
    return s.winner is None
"""

# The set's order is fixed when the file is run, so only running it again can show the fault.
SET_ORDER = """
import boardkit

variant = boardkit.Variant("chat", game="tic-tac-toe")

@variant.action(boardkit.OneOf("word", tuple(set("abcdefgh"))), when=lambda s: s.turn == 1)
def say(s, seat, word):
    s.turn = 0
"""

OWN_CLASS = """
from typing import NamedTuple
import boardkit

class Last(NamedTuple):
    seat: int

variant = boardkit.Variant("last", game="pig")
variant.field("last", Last(0))

@variant.wrap("stop")
def remember(stop, s, seat):
    stop(s, seat)
    s.last = Last(seat)
"""


@pytest.mark.slow
def test_a_sound_game_with_both_kinds_of_variant_file_passes(boardkit_command):
    Path("last.py").write_text(OWN_CLASS)
    Path("short.toml").write_text('game = "pig"\n[options]\ntarget = 30\n')
    words = "--variant", "last.py", "--variant", "short.toml", "--option", "target=5", "--json"
    code, out, _ = boardkit_command("check", "pig", *words)
    report = json.loads(out)
    assert (code, report["passed"], report["players"], report["notes"]) == (0, True, [2], [])


@pytest.mark.slow
def test_a_failure_exits_1_and_is_saved(boardkit_command):
    Path("house.py").write_text(NO_WINS)
    words = "check", "tic-tac-toe", "--variant", "house.py", "--save", "fault.json"
    code, out, _ = boardkit_command(*words, "--json")
    failure = json.loads(out)
    assert (code, failure["passed"], failure["check"]) == (1, False, "invariants")
    match = Match.load(failure["record"], variants=[Path("house.py")])
    assert [f"{seat}: {move}" for seat, move in match.history] == failure["moves"]
    assert (len(match.history), match.winners) == (5, (0,))

    code, out, _ = boardkit_command(*words)
    assert code == 1
    assert all(move in out for move in failure["moves"])
    assert "\x1b" not in out


def test_a_record_that_cannot_be_saved_does_not_hide_the_failure(boardkit_command):
    Path("house.py").write_text(NO_WINS)
    words = "tic-tac-toe", "--variant", "house.py", "--save", "missing/fault.json"
    code, out, err = boardkit_command("check", *words)
    assert code == 1
    assert "nobody-wins" in out
    assert "No record was saved" in err


def test_a_failure_is_not_saved_over_another_kind_of_file(boardkit_command):
    Path("house.py").write_text(NO_WINS)
    words = "tic-tac-toe", "--variant", "house.py", "--save", "house.py"
    code, _, err = boardkit_command("check", *words)
    assert (code, Path("house.py").read_text()) == (1, NO_WINS)
    assert "is not a boardkit record" in err


@pytest.mark.slow
def test_a_python_file_is_run_again_under_other_hash_seeds(boardkit_command):
    Path("chat.py").write_text(SET_ORDER)
    code, out, _ = boardkit_command("check", "tic-tac-toe", "--variant", "chat.py", "--json")
    assert (code, json.loads(out)["check"]) == (1, "hash-order")


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["zo"], "Did you mean zoo"),
        (["zoo", "--players", "9"], "2 to 4 players"),
        (["zoo", "--variant", "missing.py"], "missing.py"),
        (["zoo", "--option", "expert"], "KEY=VALUE"),
        (["zoo", "--effort", "0"], "effort must be"),
        (["zoo", "--skip", "undoo"], "Did you mean undo"),
    ],
)
def test_bad_input_exits_2(boardkit_command, words, message):
    code, out, err = boardkit_command("check", *words, "--json")
    assert (code, out) == (2, "")
    assert message in err
