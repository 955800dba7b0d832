import asyncio
import time

import attrs
import pytest

from boardkit import GameDefinition, OneOf, State
from boardkit._terminal.controls import Controls


@pytest.fixture
def racing(sit):
    def racing(game="farm", seats="you,you", pace=2.0):
        controls = Controls(*sit(game, seats), pace)
        controls.enter("")
        return controls, controls.host.match

    return racing


def show(controls, ago):
    controls.shown.add(controls.host.match.revision, time.monotonic() - ago)


def test_a_persons_flip_is_paced_like_a_bots(racing):
    controls, match = racing(seats="you,reflex:error=0", pace=3.0)
    assert controls.host.next_paced_move(match, controls.pacing) == (0, "flip", 3.0)
    match.play(0, "flip")  # no card shows every animal
    assert controls.host.next_paced_move(match, controls.pacing) == (1, "flip", 3.0)


def test_each_person_has_a_key_and_the_slower_ring_is_free(racing):
    controls, match = racing(seats="you,you:key=K,you")
    assert [seat.key for seat in controls.host.seats] == ["a", "k", "l"]
    match.play(0, "flip")
    show(controls, ago=1)
    for key in "xKa":
        controls.press(key)
    assert match.history[-2:] == ((0, "flip"), (1, "ring"))
    assert "no cost" in controls.reply.message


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
    controls, match = racing(snap)
    controls.picker.slide(1, 0)
    controls.enter("")
    show(controls, ago=1)
    controls.press("a")
    controls.press("l")  # too slow
    controls.picker.slide(1, 0)
    controls.enter("")
    assert match.history == ((0, "lead right"), (0, "grab blue"))
