"""Whole games in a made-up language, which has Greek letters and longer words.

Its catalogue holds just what `boardkit translate` finds. So a Latin word on the screen is text
that no real catalogue could translate either.
"""

import random
import re
import string
from functools import cache
from pathlib import Path

import attrs
import pytest
import tomli_w
from rich.cells import cell_len

import boardkit
from boardkit._cli.terminal.controls import Controls
from boardkit._cli.terminal.pages import COMMANDS
from boardkit._cli.terminal.room import Room, take_seats
from boardkit._cli.terminal.screen import Frame
from boardkit._cli.translating.texts import our_texts, texts_to_translate
from boardkit._display.text.table import draw_table
from boardkit._rules.rule import Action
from boardkit._rules.spelling import usage
from boardkit.hosting import MoveBuilder, text_picture

pytestmark = pytest.mark.slow

GREEK = {
    ord(latin): chr(0x3B1 + n % 26) * (1 + (latin in "ae"))
    for n, latin in enumerate(string.ascii_letters)
}


def in_greek(english):
    parts = re.split(r"(\{\w*\}|`[^`]*`)", english)
    return "".join(part if n % 2 else part.translate(GREEK) for n, part in enumerate(parts))


@cache
def catalogue(game):
    """The text of a variant file that adds the language to a game."""
    texts = [*our_texts(), *texts_to_translate(boardkit.load(game), boardkit.Registry())]
    words = {
        t.english: [in_greek(t.english), in_greek(t.plural)] if t.plural else in_greek(t.english)
        for t in texts
    }
    return tomli_w.dumps({"game": game, "name": "λόγια", "translations": {"xx": words}})


def english_in(text):
    """Words of three letters or more. Squares, tiles' codes and symbols are shorter."""
    return set(re.findall("[A-Za-z]{3,}", re.sub("`[^`]*`", "", text)))


def notation_of(match):
    actions = [rule for rule in match.game.rules.values() if isinstance(rule, Action)]
    return english_in(" ".join([*map(usage, actions), *(step.move for step in match.history)]))


@pytest.fixture
def sit_in_greek(sit, registry):
    def sit_in_greek(game, seats):
        room, pen = sit(game, seats, variants=[boardkit.Variant.from_toml(catalogue(game))])
        room = Room(room.match, take_seats(seats.split(","), registry), registry, lang="xx")
        return room, attrs.evolve(pen, lang="xx")

    return sit_in_greek


@pytest.mark.parametrize("game", ["zoo", "farm"])
def test_the_full_screen_has_no_english_in_a_whole_game(sit_in_greek, game):
    room, pen = sit_in_greek(game, "you,you:Şí")
    controls, choose, shown = Controls(room, pen, 0), random.Random(1).choice, []
    frame, match, seen = Frame(controls, pen), room.match, set()

    def look():
        lines = [line.plain for line in frame.draw(80, 40)]
        assert max(map(cell_len, lines)) <= 80
        shown.extend(lines)

    for command in ("score", "log", "rules", "undo", "resign 7", "ud", ""):
        controls.enter(command)
        look()
    while not match.is_over:
        move = choose(match.legal_moves(match.turn))
        if move.verb not in seen or match.revision % 40 == 0:
            seen.add(move.verb)
            controls = Controls(room, pen, 0)
            frame = Frame(controls, pen)
            look()
            if (picker := controls.picker) and not picker.move:
                picker.confirm()
                picker.slide(1, 1)
                look()
            builder = MoveBuilder(view := match.view(match.turn, lang="xx"))
            shown.append(text_picture(view))
            while not builder.move:
                shown += [builder.prompt, *(option.label for option in builder.options)]
                builder = builder.choose(choose(builder.options))
        match.play(match.turn, move)
    look()
    assert english_in("\n".join(shown)) <= {"undo"}  # the command that "ud" is taken to mean


@pytest.mark.parametrize(("game", "players"), [("nim", 2), ("hearts", 4)])
def test_boxes_marks_and_handing_over_have_no_english(sit_in_greek, game, players):
    room, pen = sit_in_greek(game, ",".join(["you"] * players))
    controls = Controls(room, pen, 0)
    for _ in range(3):
        status_and_keys = [line.plain for line in Frame(controls, pen).draw(200, 40)[-2:]]
        assert english_in(" ".join(status_and_keys)) == set()
        if controls.picker and controls.picker.box:
            controls.picker.box.fill("99")
        controls.enter("")
    assert controls.reply.is_refusal
    assert english_in(pen.text(controls.reply.message).plain) == set()


@pytest.mark.parametrize("game", ["zoo", "yacht"])
def test_play_and_replay_by_lines_have_no_english_but_what_is_typed(run, game):
    Path("xx.toml").write_text(catalogue(game), "utf-8")
    Path("1.json").write_text("")
    typed = "help;moves;z99;999;log;undo;save 1.json;#1;undo;" + "#1;" * 5 + "score;quit"
    command = "--seats you,random --seed 1 --save 2.json --lang xx"
    begun = run(f"play {game} --variant xx.toml {command}", typed=typed).out
    begun, resume = begun.rstrip().rsplit("\n", 1)
    assert resume.endswith("--lang xx")
    ended = run(f"play --resume 2.json {command}", typed="#1;" * 3 + "resign").out
    replayed = run("replay 2.json --lang xx").out
    match = boardkit.Match.load("2.json")
    moves = " ".join(boardkit.load(game).new_match(1).legal_moves(0))
    typed_words = {*COMMANDS, *notation_of(match), *english_in(moves), "random", "json"}
    assert match.is_over
    lines = " ".join((begun + ended + replayed).split())
    assert english_in(lines) - typed_words == set()


def test_seats_line_up_whatever_the_length_of_their_words(sit_in_greek):
    room, pen = sit_in_greek("pig", "you,you:İğ")
    room.match.play(0, "stop")
    lines = [line.plain for line in draw_table(pen, room.view(), room.names, 80)]
    starts = [line.index(in_greek("Banked")) for line in lines if in_greek("Banked") in line]
    assert len(starts) == 2
    assert starts[0] == starts[1]


@pytest.mark.parametrize("command", ["play pig --save g.json", "replay 1.json"])
def test_an_unknown_language_is_refused_before_anything_is_done(run, command):
    boardkit.load("pig").new_match().save("1.json")
    result = run(f"{command} --lang qq")
    assert (result.code, result.out, Path("g.json").exists()) == (2, "", False)
    assert "There is no language 'qq'" in result.err
