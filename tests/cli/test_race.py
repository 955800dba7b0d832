import asyncio
import time

import attrs
import pytest

from boardkit import GameDefinition, OneOf, State
from boardkit._cli.terminal.controls import Controls
from boardkit._cli.terminal.screen import Frame


@pytest.fixture
def racing(sit):
    def racing(game="farm", seats="you,you", pace=2.0):
        controls = Controls(*sit(game, seats), pace)
        controls.enter("")
        return controls, controls.room.match

    return racing


def show(controls, ago):
    controls.shown.add(controls.room.match.revision, time.monotonic() - ago)


def test_a_persons_flip_is_paced_like_a_bots(racing):
    controls, match = racing(seats="you,reflex:error=0", pace=3.0)
    host = controls.room.host
    for seat in (0, 1):  # no card shows every animal
        host.resume(now=100)
        assert (host.wake(102.9), host.wake_at) == ([], 103)
        host.wake(103)
        assert match.history[-1] == (seat, "flip")


def test_each_person_has_a_key_and_the_slower_ring_is_free(racing):
    controls, match = racing(seats="you,you:key=K,you")
    assert [seat.key for seat in controls.room.seats] == ["a", "k", "c"]
    match.play(0, "flip")
    show(controls, ago=1)
    for key in "xKa":
        controls.press(key)
    assert match.history[-2:] == ((0, "flip"), (1, "ring"))
    assert "no cost" in controls.reply.message


def test_nobody_gets_a_key_beside_anothers(sit):
    beside = {"a": "qwszy", "l": "kop", "c": "xdfv", "n": "bhjm", "e": "wsdr", "u": "yzhji"}
    keys = [seat.key for seat in sit("farm", ",".join(["you"] * 6))[0].seats]
    assert len(set(keys)) == 6
    assert all({*keys}.isdisjoint(beside[key]) for key in keys)


def test_a_second_press_by_the_ringer_is_neither_judged_nor_called_late(racing):
    controls, match = racing()
    match.play(0, "flip")
    show(controls, ago=2)
    controls.press("a")
    revision = match.revision
    controls.press("a")
    show(controls, ago=1)
    controls.press("a")
    assert (match.history[-1], match.revision) == ((0, "ring"), revision)
    assert controls.reply.message == ""


def test_a_player_who_is_out_has_no_key_on_show(sit):
    room, pen = sit("farm", "you:Ann,you:Bo,you:Cy")
    match, controls = room.match, Controls(room, pen, 2.0)
    while 0 in match.state.order.seats:
        match.play(match.turn, "flip")
        if match.legal_moves(0):
            match.play(0, "ring")
    shown = " ".join(line.plain for line in Frame(controls, pen).draw(100, 40))
    assert "To ring: l for Bo (1), c for Cy (2)." in shown


def test_in_a_race_whoever_resigns_is_named(racing):
    controls, match = racing(seats="you:Ann,you:Bo,you:Cy")
    controls.back()
    controls.enter("resign")
    assert "`resign 0`, `resign 1` or `resign 2`" in controls.reply.message
    controls.enter("resign bo")
    assert (match.resigned, match.is_over, controls.room.people_playing) == ((1,), False, [0, 2])


def test_a_ring_meant_for_the_card_before_is_not_judged(racing):
    controls, match = racing()
    match.play(0, "flip")
    show(controls, ago=2)
    match.play(1, "flip")
    show(controls, ago=-60)
    controls.press("a")
    assert match.history[-1] == (1, "flip")


def test_a_paused_race_takes_no_moves(racing):
    controls, match = racing()
    match.play(0, "flip")
    controls.back()
    for line in ("ring", "flip", "undo"):
        controls.enter(line)
        assert controls.reply.is_refusal
    assert match.history[-1] == (0, "flip")


def test_the_clock_stops_when_every_person_is_out(racing):
    controls, match = racing(seats="you,reflex,reflex")
    while 0 in match.state.order.seats:
        match.play(match.turn, "flip")
        if match.legal_moves(0):
            match.play(0, "ring")
    revision = match.revision
    asyncio.run(controls.run(lambda: None))
    assert (match.is_over, match.revision) == (False, revision)


@attrs.define
class Snap(State):
    pass


snap = GameDefinition("snap", Snap, players=2)


@snap.action(OneOf("side", ["left", "right"]))
def lead(s, seat, side):
    s.turn = 1 - seat


@snap.action(OneOf("colour", ["red", "blue"]), anyone=True)
def grab(s, seat, colour):
    pass


def test_real_choices_in_a_race_are_made_with_the_arrows(racing):
    controls, match = racing(snap, pace=0)
    controls.picker.slide(1, 0)
    controls.enter("")
    show(controls, ago=1)
    controls.press("a")
    controls.press("l")  # too slow
    controls.picker.slide(1, 0)
    controls.enter("")
    assert match.history == ((0, "lead right"), (0, "grab blue"))
