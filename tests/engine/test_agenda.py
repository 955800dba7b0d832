"""Questions, and procedures that run later."""

import json
import pickle
from random import Random

import attrs
import pytest

import boardkit
from boardkit import (
    GameDefinition,
    IllegalMove,
    Number,
    OneOf,
    RuleError,
    SetupError,
    State,
    Variant,
    ask,
    then,
)
from boardkit.cards import Zone, deal, move
from boardkit.hosting import Clock, Host
from boardkit.testing import CheckFailed, check_game, play, position

DIGIT = OneOf("digit", range(10))


def named(name, function):
    function.__name__ = name
    return function


@pytest.fixture
def quiz(blank):
    """A game for three that notes each thing as it happens. Tests add the move that asks."""

    @blank.question(DIGIT, choices=lambda s, seat, most=9: range(most + 1), prompt="Up to {most}.")
    def pick(s, seat, digit):
        """Pick a digit."""
        s.seen += (f"{seat} picks {digit}",)

    @blank.procedure
    def note(s, text):
        s.seen += (text,)

    return blank


def begun(game, *steps, **more):
    return play(boardkit.load(game, 3, **more).new_match(seed=1), "go", *steps)


def asking(game, seats, question="pick", **arguments):
    @game.action()
    def go(s, seat):
        ask(s, seats, question, **arguments)
        then(s, "note", "done")

    return game


def test_the_turn_and_phase_stay_while_another_seat_answers(quiz):
    match = begun(asking(quiz, 2, most=1))
    assert (match.state.turn, match.state.phase) == (0, "play")
    assert (match.turn, match.to_move) == (2, (2,))
    assert [match.legal_moves(seat) for seat in range(3)] == [(), (), ("pick 0", "pick 1")]
    for seat in 0, 2, None:
        assert match.view(seat).question == ("pick", (2,), "Up to 1.", {"most": 1})
    assert json.loads(json.dumps(match.view(0).to_dict()))["question"] == {
        "name": "pick",
        "seats": [2],
        "prompt": "Up to 1.",
        "arguments": {"most": 1},
        "turn": 0,
    }
    match.play(2, "pick 1")
    assert (match.state.seen, match.to_move) == (("2 picks 1", "done"), (0,))
    assert match.view(0).question is None


@pytest.mark.parametrize(
    ("seat", "text", "rule"),
    [
        (0, "go", "not-your-turn"),
        (1, "pick 0", "not-your-turn"),
        (2, "go", "not-now"),
        (2, "pick 2", "not-now"),
        (2, "decline", "not-now"),
    ],
)
def test_only_an_answer_can_be_played(quiz, seat, text, rule):
    assert begun(asking(quiz, 2, most=1)).why_not(seat, text).rule == rule


def test_a_question_cannot_be_played_unasked(quiz):
    match = boardkit.load(asking(quiz, 2), 3).new_match()
    assert match.legal_moves(0) == ("go",)
    with pytest.raises(IllegalMove, match="You can't pick now"):
        match.play(0, "pick 1")


def test_seats_answer_in_the_order_given(quiz):
    match = begun(asking(quiz, [2, 0, 2]), "pick 1", "pick 2", "pick 3")
    assert match.state.seen == ("2 picks 1", "0 picks 2", "2 picks 3", "done")


def test_without_its_arguments_the_prompt_is_the_docstring(quiz):
    assert begun(asking(quiz, 1)).view(1).question.prompt == "Pick a digit."


def test_what_an_answer_asks_comes_before_the_rest_to_any_depth(quiz):
    @quiz.question()
    def deeper(s, seat, left):
        if left:
            ask(s, (seat + 1) % 3, deeper, left=left - 1)
        then(s, "note", left)

    match = begun(asking(quiz, 1, "deeper", left=40), *["deeper"] * 41)
    assert match.state.seen == (*range(41), "done")


def test_what_a_procedure_asks_comes_before_the_rest(quiz):
    @quiz.procedure
    def twice(s, seat, *, most):
        ask(s, [seat, seat], "pick", most=most)

    @quiz.action()
    def go(s, seat):
        then(s, twice, 1, most=3)
        ask(s, 2, "pick")

    match = begun(quiz, "pick 3", "pick 2", "pick 9")
    assert match.state.seen == ("1 picks 3", "1 picks 2", "2 picks 9")


def test_an_optional_question_can_be_declined(quiz):
    house = Variant("house", game="blank")
    house.amend("pick", optional=True)
    match = begun(asking(quiz, 1, most=0), variants=[house])
    assert match.legal_moves(1) == ("pick 0", "decline")
    assert match.play(1, "decline")[0].text == "declines"
    assert match.state.seen == ("done",)


def test_a_games_own_decline_keeps_its_name(quiz):
    @quiz.action()
    def decline(s, seat): ...

    assert "decline-question" in boardkit.load(asking(quiz, 1)).all_moves(0)


def test_a_seat_that_is_out_or_plainly_has_no_choice_is_passed_over(quiz):
    @quiz.action()
    def go(s, seat):
        s.order = s.order.without(2)
        ask(s, 2, "pick")
        ask(s, 1, "pick", most=-1)
        then(s, "note", "done")

    assert begun(quiz).state.seen == ("done",)


def test_a_question_comes_before_the_chance_of_its_phase(quiz):
    @quiz.chance(DIGIT)
    def die(s, digit):
        s.seen, s.phase = (*s.seen, "die"), "play"

    @quiz.action()
    def go(s, seat):
        s.phase = "die"
        ask(s, 1, "pick")

    assert begun(quiz, "pick 4").state.seen == ("1 picks 4", "die")
    assert boardkit.load(quiz, 3).playout(1, max_moves=2).state.seen[1] == "die"


def test_the_end_waits_for_the_agenda(quiz):
    quiz.end(named("anything_noted", lambda s: len(s.seen) >= 1))
    match = begun(asking(quiz, [1, 2]), "pick 0")
    assert not match.is_over
    assert play(match, "pick 0").is_over


def test_a_set_up_can_ask(quiz):
    quiz.setup(lambda s: ask(s, 2, "pick", most=0))
    game = boardkit.load(asking(quiz, 1), 3)
    assert game.new_match().to_move == position(game, turn=1).to_move == (2,)


def test_a_procedure_can_run_later_in_a_game_with_no_question(blank):
    @blank.procedure
    def note(s, text):
        s.seen += (text,)

    @blank.action()
    def go(s, seat):
        then(s, note, "later")
        note(s, "now")

    assert begun(blank).state.seen == ("now", "later")
    assert boardkit.load(blank).playout(0, max_moves=1).state.seen == ("now", "later")


def test_a_sealed_move_is_asked_of_several_at_once(quiz):
    @quiz.sealed(Number("n", 0, 9), choices=lambda s, seat, most: range(most + 1))
    def bid(s, chosen, *, most):
        s.seen += (tuple(chosen.items()), most)
        ask(s, max(chosen, key=chosen.get), "pick")

    match = begun(asking(quiz, [2, 1], "bid", most=5), "2: bid 5")
    assert (match.to_move, match.view(0).waiting, match.state.phase) == ((1,), (1,), "play")
    other = begun(quiz, "2: bid 4")
    assert match.view(1).state == other.view(1).state
    assert match.events(1) == other.events(1)
    guesses = {match.game.redeal(match.view(1), Random(seed)) for seed in range(60)}
    assert len(guesses) == 6
    play(match, "bid 3", "pick 7")
    assert match.state.seen == (((1, 3), (2, 5)), 5, "2 picks 7", "done")


def test_a_variant_can_wrap_a_question_with_or_without_its_arguments(quiz):
    @quiz.question(DIGIT)
    def add(s, seat, digit, bonus):
        s.seen += (digit + bonus,)

    inner, outer = Variant("inner", game="blank"), Variant("outer", game="blank")
    inner.wrap("add")(lambda add, s, seat, digit, bonus: add(s, seat, digit, bonus * 10))
    outer.wrap("add")(lambda add, s, seat, digit: add(s, seat, digit + 1))
    match = begun(asking(quiz, 1, "add", bonus=2), "add 3", variants=[inner, outer])
    assert match.state.seen == (24, "done")


def test_an_argument_is_still_taken_when_a_variant_removes_the_check_that_used_it(quiz):
    quiz.check("pick")(named("even", lambda s, seat, digit, step: digit % step == 0))
    house = Variant("house", game="blank")
    house.remove("even")
    asking(quiz, 1, step=5)
    assert [len(begun(quiz, variants=each).legal_moves(1)) for each in ([], [house])] == [2, 10]


def test_a_questions_arguments_reach_nothing_until_it_is_open(quiz):
    @quiz.action()
    def go(s, seat):
        ask(s, 1, "pick", most=2)
        s.seen = (s.game.allows(s, seat, "pick", 7),)

    assert begun(quiz).state.seen == (True,)


def test_a_prompt_lists_several_things(quiz):
    quiz.question(prompt="Take {things}?")(named("take", lambda s, seat: None))
    match = begun(asking(quiz, 1, "take", things=("ore", "wool")))
    assert match.view(1).question.prompt == "Take ore and wool?"


def test_a_removed_question_is_not_asked(quiz):
    house = Variant("house", game="blank")
    house.remove("pick")
    assert begun(asking(quiz, 1), variants=[house]).state.seen == ("done",)


def test_records_copies_and_undo_stop_in_mid_question(quiz, reopened):
    match = begun(asking(quiz, [1, 2], most=4), "pick 4")
    for twin in reopened(match), pickle.loads(pickle.dumps(match)), match.copy():
        assert (twin.state, twin.to_move) == (match.state, (2,))
    assert [match.can_undo(seat) for seat in range(3)] == [False, True, False]
    match.undo()
    assert (match.state.seen, match.to_move) == ((), (1,))


def test_the_clock_runs_for_whoever_must_answer(quiz):
    match = boardkit.load(asking(quiz, [1, 1], most=0), 3).new_match()
    host = Host(match, now=0, clock=Clock(10))
    host.play(0, "go", now=4)
    assert [host.deadline(seat) for seat in range(3)] == [None, 14, None]
    host.play(1, "pick 0", now=9)
    assert host.deadline(1) == 19
    assert [(each.seat, each.reason) for each in host.wake(19)] == [(1, "timeout")]


def test_the_rules_sheet_teaches_a_question_but_not_decline(quiz):
    text = str(boardkit.load(asking(quiz, 1)).rules_sheet().to_dict())
    assert ("Pick a digit." in text, "Choose nothing" in text) == (True, False)


@pytest.mark.parametrize(
    ("slip", "message"),
    [
        (lambda s: ask(s, 3, "pick"), "the seats are 0 to 2"),
        (lambda s: ask(s, None, "pick"), "the seats are 0 to 2"),
        (lambda s: ask(1, 1, "pick"), "takes the state first"),
        (lambda s: ask(s, 1, "pik"), "Did you mean pick"),
        (lambda s: ask(s, 1, "go"), "@game.question"),
        (lambda s: ask(s, 1, "pick", mots=3), "Did you mean most"),
        (lambda s: ask(s, 1, "pick", most=[3]), "a list, which can be changed in place"),
        (lambda s: ask(s, 1, "pick", price=3), "There is no argument 'price'"),
        (lambda s: ask(s, 1, "pay", coins=1), "pay needs price="),
        (lambda s: ask(s, 1, "pay", price=1), "pay needs coins="),
        (lambda s: ask(s, 1, "pick", most=((s,),)), "a zone or a state"),
        (lambda s: then(s, "pick"), "@game.procedure"),
        (lambda s: then(s, "note", s), "a zone or a state"),
    ],
)
def test_a_slip_in_asking_is_named(quiz, slip, message):
    quiz.question(prompt="Pay {coins}?")(named("pay", lambda s, seat, price: None))
    quiz.action()(named("go", lambda s, seat: slip(s)))
    with pytest.raises(RuleError, match=message):
        begun(quiz)


def test_procedures_that_never_stop_are_refused(quiz, monkeypatch):
    monkeypatch.setattr("boardkit._support.limits.STEPS", 100)
    quiz.procedure(named("again", lambda s: then(s, "again")))
    quiz.action()(named("go", lambda s, seat: then(s, "again")))
    with pytest.raises(RuleError, match="Make them stop"):
        begun(quiz)


@pytest.mark.parametrize("prompt", ["{", "{}", "{card.cost}"])
def test_a_prompt_that_cannot_be_filled_is_refused_at_load(quiz, prompt):
    quiz.question(prompt=prompt)(named("broken", lambda s, seat: None))
    with pytest.raises(SetupError, match="The prompt of broken"):
        boardkit.load(quiz)


# With hidden cards


@attrs.define
class Duel(State):
    deck: Zone = ()
    hands: tuple[Zone, ...] = ()
    pile: Zone = ()
    hits: tuple[int, ...] = (0, 0)
    attacks: int = 0


CARDS = ("shield", "ward", *(f"rock{n}" for n in range(6)))


def make_duel(is_leaky=False):
    """An attack hits unless the defender discards a shield or a ward, and then draws."""
    duel = GameDefinition("duel", Duel, players=2)
    duel.zone("deck", CARDS, seen_by="nobody")
    duel.zone("hands", per_seat=True, seen_by="owner")
    duel.zone("pile")
    duel.setup(lambda s: deal(s, s.deck, s.hands, 2))

    def defences(s, seat):
        return [card for card in s.hands[seat] if card in ("shield", "ward")]

    @duel.action(OneOf("force", (1, 2)))
    def attack(s, seat, force):
        s.hits = boardkit.put(s.hits, seat, s.hits[seat] + force)
        ask(s, 1 - seat, block, force=force)
        then(s, next_turn, s.hands[seat][:1] if is_leaky else ())

    @duel.question(OneOf("card", CARDS), choices=defences, optional=True)
    def block(s, seat, card, force):
        move(s, s.hands[seat], s.pile, card)
        s.hits = boardkit.put(s.hits, s.turn, s.hits[s.turn] - force)
        deal(s, s.deck, s.hands[seat])

    @duel.procedure
    def next_turn(s, ignored):
        s.attacks, s.turn = s.attacks + 1, 1 - s.turn

    @duel.end
    def six_attacks(s):
        return s.attacks == 6

    @duel.scoring
    def hits(s, seat):
        return s.hits[seat]

    return duel


@pytest.fixture(scope="module")
def duel():
    return boardkit.load(make_duel())


def test_a_seat_with_no_choice_in_a_hidden_hand_is_asked_all_the_same(duel):
    armed, bare = (
        play(position(duel, hands=(("rock0",), (card,))), "attack 1") for card in ("ward", "rock1")
    )
    assert (armed.legal_moves(1), bare.legal_moves(1)) == (("block ward", "decline"), ("decline",))
    assert armed.view(0) == bare.view(0)
    assert Host(bare, now=0, play_forced=True).wake(100) == []


def test_a_seat_whose_hand_is_seen_to_be_empty_is_passed_over(duel):
    assert play(position(duel, hands=(("rock0",), ())), "attack 1").state.attacks == 1


def test_a_secret_field_is_never_taken_as_seen_to_be_empty(quiz):
    quiz.secret("seen")(named("hidden", lambda s, seat: ()))
    quiz.redeal(lambda s, seat, shuffled: None)
    quiz.question(DIGIT, choices=lambda s, seat: s.seen)(named("own", lambda *_: None))
    assert begun(asking(quiz, 1, "own")).legal_moves(1) == ("decline",)


def with_sealed_block(choices):
    duel = make_duel()
    duel.sealed(OneOf("card", (*CARDS, "nothing")), choices=choices)(
        named("brace", lambda *_: None)
    )
    duel.action()(named("storm", lambda s, seat: ask(s, [0, 1], "brace")))
    return position(boardkit.load(duel), hands=(("ward",), ("rock1",)))


def test_a_sealed_move_must_offer_a_choice_whatever_is_in_a_hidden_hand():
    def wards(s, seat):
        return [card for card in s.hands[seat] if card == "ward"]

    with pytest.raises(RuleError, match=r"Seat 1 .* Offer every seat a choice"):
        with_sealed_block(wards).play(0, "storm")
    match = play(with_sealed_block(lambda s, seat: ["nothing", *wards(s, seat)]), "storm")
    assert (match.legal_moves(1), Host(match, now=0, play_forced=True).wake(9)) == (
        ("brace nothing",),
        [],
    )


@pytest.mark.slow
def test_the_kit_finds_a_secret_that_decides_who_is_asked_second():
    duel = make_duel()

    @duel.action(reveals=True)
    def probe(s, seat):
        ask(s, seat, "block", force=0)
        ask(s, [n for n in (0, 1) if "ward" in s.hands[n]], "block", force=0)

    with pytest.raises(CheckFailed, match="secret-turn"):
        check_game(boardkit.load(duel))


@pytest.mark.slow
def test_the_kit_finds_a_sealed_choice_that_is_passed_on(quiz):
    quiz.sealed(DIGIT)(named("bid", lambda s, chosen: ask(s, 0, "pick", most=chosen[1])))
    quiz.end(named("long", lambda s: len(s.seen) > 3))
    with pytest.raises(CheckFailed, match="what ask and then were given"):
        check_game(boardkit.load(asking(quiz, [1, 2], "bid"), 3))


def test_a_forced_answer_that_all_can_see_is_played_for_a_person(quiz):
    host = Host(begun(asking(quiz, 1, most=0)), now=0, play_forced=True)
    assert [(each.seat, each.reason) for each in host.wake(0, max_moves=1)] == [(1, "forced")]


def test_an_answers_deal_comes_before_the_procedure_that_was_waiting(duel):
    match = position(duel, hands=(("rock0",), ("ward",)), chance="manual")
    play(match, "attack 2", "block ward")
    assert (match.turn, match.state.attacks) == (None, 0)
    play(match, "deal rock3")
    assert (match.state.attacks, match.state.phase, match.state.hits) == (1, "play", (0, 0))


@pytest.mark.slow
def test_the_kit_passes_questions_and_finds_a_hidden_card_on_the_agenda(duel):
    assert check_game(duel).notes == ()
    with pytest.raises(CheckFailed, match="what ask and then were given"):
        check_game(boardkit.load(make_duel(is_leaky=True)))


@pytest.mark.parametrize("bot", ["greedy", "mcts:iterations=200"])
def test_a_bot_blocks_on_anothers_turn(duel, bot):
    from boardkit.bots import make_bot

    match = play(position(duel, hands=(("rock0",), ("ward",)), attacks=5, hits=(0, 1)), "attack 2")
    assert make_bot(bot).choose(match.view(1), Random(0)) == "block ward"


@pytest.mark.slow
@pytest.mark.parametrize("seats", [["random", "random"], ["greedy", "random"]])
def test_a_study_plays_the_answers(duel, seats):
    from boardkit.simulation import simulate

    result = simulate(duel, seats, games=20, seed=1)
    assert (result.games, result.cut_off) == (20, 0)
    assert (
        min(len(result.replay(n).history) for n in range(3)) >= 4 + 12
    )  # the deal, and each attack with its answer


@pytest.mark.slow
def test_an_agent_sees_the_question_and_its_arguments(quiz):
    pytest.importorskip("pettingzoo")
    from boardkit.adapters.pettingzoo import env

    @quiz.action(OneOf("most", (3, 7)))
    def go(s, seat, most):
        ask(s, 2, "pick", most=most)

    game = env(boardkit.load(quiz, 3))
    game.reset(seed=1)
    game.step(game.unwrapped.action_id(game.agent_selection, "go 7"))
    seen = game.observe(game.agent_selection)
    values = dict(zip(game.unwrapped.feature_names, seen["observation"], strict=True))
    assert [values[key] for key in ("question pick", "question most", "asker 0")] == [1, 7, 1]
    assert (values["turn 2"], seen["action_mask"].sum()) == (1, 8)
