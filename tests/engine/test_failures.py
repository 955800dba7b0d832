"""When a game's own code is at fault, the error names the rule and never the engine."""

import operator
from random import Random

import pytest

from boardkit import OneOf, RuleError, Variant
from boardkit.bots import decide, make_bot, play_with_bots

USES = {
    "listing": lambda game: game.new_match().legal_moves(0),
    "checking": lambda game: game.new_match().play(0, "step 1"),
    "playout": lambda game: game.playout(1),
    "search": lambda game: list(game.search.moves(game.first_state, 0, Random(1))),
}


def replacing(game, name, function):
    variant = Variant("broken", game=game)
    variant.replace(name)(function)
    return [variant]


@pytest.mark.parametrize("use", USES.values(), ids=USES)
@pytest.mark.parametrize("is_checked", [True, False])
@pytest.mark.parametrize("given", [None, 3])
def test_choices_that_are_no_list_name_their_rule(load, race, use, is_checked, given):
    variants = replacing("race", "stride", lambda s, seat: given)
    if not is_checked:
        variants[0].remove("no-overshoot")
    with pytest.raises(RuleError, match=r"the rule stride \(.*test_failures\.py, line"):
        use(load(race, variants=variants))


@pytest.mark.parametrize("kind", [set, iter, dict.fromkeys])
def test_choices_may_be_any_collection(load, race, kind):
    variants = replacing("race", "stride", lambda s, seat: kind([2, 1]))
    variants[0].remove("no-overshoot")
    game = load(race, variants=variants)
    firsts = {game.playout(seed, max_moves=1).state.positions for seed in range(20)}
    assert firsts == {(1, 0), (2, 0)}
    assert game.new_match().why_not(0, "step 3").rule == "stride"


@pytest.mark.parametrize("function", [lambda s, seat: "ten", lambda s, seat: None, lambda s: 1])
@pytest.mark.parametrize("method", ["scores", "score_sheet"])
def test_a_bad_score_names_its_rule(load, race, function, method):
    game = load(race, variants=replacing("race", "distance", function))
    with pytest.raises(RuleError, match=r"the rule distance \(.*test_failures\.py, line"):
        getattr(game, method)(game.first_state)


def test_an_error_inside_a_component_points_at_the_rule_that_used_it(load):
    game = load("farm", variants=replacing("farm", "redeal", lambda s, seat, shuffled: (
        s.stacks[0].fill(shuffled([]))
    )))  # fmt: skip
    with pytest.raises(RuleError, match=r"in the rule redeal: .*test_failures\.py, line"):
        game.redeal(game.new_match(1).view(0), Random(1))


@pytest.mark.parametrize(
    ("cards", "advice"),
    [
        (lambda s: s.cards, "Check the rule redeal .* first: it leaves None in cards"),
        (lambda s: ("A", "A"), "Mend the rule redeal .* it changes what the seat knows of cards"),
    ],
)
def test_a_bad_redeal_is_named_when_a_bot_fails_on_it(load, cards, advice):
    redeal = replacing("kuhn-poker", "redeal", lambda s, seat, _: setattr(s, "cards", cards(s)))
    view = load("kuhn-poker", variants=redeal).new_match(1).view(0)
    with pytest.raises(RuleError, match=advice):
        decide(make_bot("mcts"), view, Random(1))


def test_a_winner_must_be_a_seat(load, race):
    race.winners(lambda s, scores: [2])
    game = load(race)
    with pytest.raises(RuleError, match="2 is no seat, yet the rule winners"):
        game.winners(game.playout(1).state)


def test_a_turn_off_the_table_is_named(load, race):
    game = load(race, variants=replacing("race", "pass-turn", lambda s: setattr(s, "turn", 2)))
    with pytest.raises(RuleError, match="set `turn` to 2, but the seats are 0 to 1"):
        play_with_bots(game.new_match(), ["random"] * 2)


@pytest.mark.parametrize(
    ("tell", "mover_hears", "others_hear"),
    [
        (lambda before, after, seat, card: "hides a card", "hides a card", "hides a card"),
        (lambda before, after, seat, card: f"hides {card}", "hides K", "hides something"),
        (lambda before, after, seat, card: f"hides {card or 'one'}", "hides K", "hides one"),
        (lambda before, after, seat, card: "high" if card == "K" else "low", "high", ""),
        (lambda before, after, seat, card: card.lower(), "k", ""),
    ],
)
def test_tell_speaks_from_what_the_listener_knows(blank, load, tell, mover_hears, others_hear):
    @blank.action(OneOf("card", "QK"), seen_by=lambda s: [], tell=tell)
    def hide(s, seat, card):
        pass

    match = load(blank, 2).new_match()
    match.play(0, "hide K")
    heard = [(event.move, event.text) for seat in (0, 1, None) for event in match.events(seat)]
    assert heard == [("hide K", mover_hears), ("hide", others_hear), ("hide", others_hear)]


@pytest.mark.parametrize(
    ("slip", "advice"),
    [
        (lambda s: operator.setitem(s.positions, 0, 1), r"boardkit\.put\("),
        (lambda s: s.positions.append(1), "can't be changed in place"),
        (lambda s: s.position, "fields are turn, phase, order, is_over, positions"),
        (lambda s: setattr(s, "position", 1), "fields are turn, phase, order, is_over, positions"),
    ],
)
def test_a_slip_with_the_state_names_the_way_out(load, race, slip, advice):
    game = load(race, variants=replacing("race", "step", lambda s, seat, length: slip(s)))
    with pytest.raises(RuleError, match=advice):
        game.new_match().play(0, "step 1")


def test_a_move_that_is_too_long_names_the_limit(load, race):
    assert "limit of 1,000 characters" in str(load(race).new_match().why_not(0, "step " * 300))
