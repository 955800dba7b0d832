from pathlib import Path
from random import Random

import attrs
import pytest

import boardkit
from boardkit import SetupError, State, Variant
from boardkit.bots import make_bot, play_with_bots
from boardkit.bots._asking import quickest
from boardkit.bots._hints import simple_phases
from boardkit.bots._reflex import reflex_shortcut

VARIANTS = Path(__file__).parents[2] / "examples" / "variants"
SURE = "reflex:error=0"


def farm(*variants, players=3):
    files = [VARIANTS / f"{each}.py" if isinstance(each, str) else each for each in variants]
    return boardkit.load("farm", players=players, variants=files)


def rings(game, seed=1, moves=300):
    """The states before and after each ring of bots that never misread, with the ringer."""
    match = game.new_match(seed)
    play_with_bots(match, [SURE] * game.players, max_moves=moves)
    state, found = game.first_state, []
    for seat, move in match.history:
        before, state = state, game.apply(state, seat, move)
        if move == "ring":
            found.append((before, state, seat))
    return found


@pytest.mark.parametrize("variants", [[], ["wolf"], ["three_of_a_kind"], ["last_chance"]])
def test_the_table_asked_at_once_plays_as_each_bot_would_from_its_view(variants):
    game = farm(*variants)
    bots = [make_bot(name) for name in ("reflex:error=0.2", "reflex:reaction=1.4", "reflex")]
    quick, slow, random = game.new_match(5), game.new_match(5), Random("bots:5")
    play_with_bots(quick, bots, max_moves=250)
    while len(slow.history) < len(quick.history):
        slow.play(*quickest(slow, bots, random)[:2])
    assert slow.history == quick.history


@pytest.mark.parametrize("variants", [[], ["wolf"], ["three_of_a_kind"], ["head_start"]])
def test_it_rings_just_when_trying_the_move_would_gain(variants):
    game, bot = farm(*variants), make_bot(SURE)
    assert simple_phases(game)["bell-open"]
    match, answers = game.new_match(2), set()
    while not match.is_over and match.revision < 300:
        for seat in match.to_move if match.state.phase == "bell-open" else ():
            gains = game.scores(game.apply(match.state, seat, "ring"))[seat] > match.scores[seat]
            assert (bot.choose(match.view(seat), Random(0)) == "ring") == gains
            answers.add(gains)
        play_with_bots(match, [bot] * 3, max_moves=1)
    assert answers == {True, False}


def test_a_variant_that_changes_what_a_ring_earns_is_tried_instead():
    backwards = Variant("backwards", game="farm")
    backwards.wrap("ring-wins")(lambda wins, s, seat: not wins(s, seat))
    found = rings(farm(backwards))
    assert found
    assert all(len(after.stacks[seat]) > len(before.stacks[seat]) for before, after, seat in found)


def test_a_variants_rule_is_never_shown_hidden_cards():
    psychic = Variant("psychic", game="farm")
    psychic.replace("ring-is-right")(lambda s: "goat" in s.stacks[s.turn].top.animals)
    found = rings(farm(psychic))
    right = sum(not any(after.piles) for _, after, _ in found)
    assert 0 < right < 0.8 * len(found)  # about half of the cards show a goat


@attrs.define
class Buzzer(State):
    points: tuple[int, ...] = ()
    turns: int = 0
    is_live: bool | None = False


def nobody_knows(s, seat):
    return None


def test_a_hint_that_peeks_is_given_only_views(toy, finish):
    game = toy(state=Buzzer, turns=40)

    game.secret("is_live")(nobody_knows)

    @game.redeal
    def guess(s, seat, shuffled):
        s.is_live = next(shuffled([True, False]))

    @game.action()
    def wait(s, seat):
        s.is_live = not s.is_live
        finish(s, seat, 0)

    @game.action(anyone=True)
    def buzz(s, seat):
        finish(s, seat, 1 if s.is_live else -1)

    game.pays_off("buzz")(lambda s: s.is_live)
    match = boardkit.load(game).new_match(0)
    play_with_bots(match, [SURE] * 2)
    assert {step.move for step in match.history} == {"wait"}


def test_a_hint_gets_a_spectators_state_even_if_its_answer_gives_nothing_away(toy, finish):
    game, seen = toy(state=Buzzer, turns=40), set()
    game.secret("is_live")(nobody_knows)
    game.redeal(lambda s, seat, shuffled: setattr(s, "is_live", False))

    @game.action()
    def wait(s, seat):
        finish(s, seat, 0)

    @game.action(anyone=True)
    def buzz(s, seat):
        finish(s, seat, -1)

    @game.pays_off("buzz")
    def never(s):
        seen.add((isinstance(s, Buzzer), s.game.players, s.turns, s.is_live))
        return False

    play_with_bots(boardkit.load(game).new_match(0), [SURE] * 2)
    assert seen == {(True, 2, turns, None) for turns in range(40)}


def test_only_plain_reflex_bots_are_asked_at_once():
    game, changed = farm(players=2), make_bot("reflex")
    changed.delay = lambda view, move, random: 0.0
    assert reflex_shortcut(game, [make_bot("reflex"), make_bot("reflex")])
    assert not reflex_shortcut(game, [make_bot("reflex"), make_bot("greedy")])
    assert not reflex_shortcut(game, [make_bot("reflex"), changed])


def test_only_a_raced_action_can_pay_off():
    house = Variant("house", game="farm")
    house.pays_off("flip")(lambda s: True)
    with pytest.raises(SetupError, match="anyone=True"):
        farm(house)
