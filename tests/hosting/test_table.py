"""What a host tells <boardkit-table>, and how it answers it."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

import boardkit
from boardkit.hosting import Clock, Host, Restorer, Seat


def log_of(update):
    return [text for _, text, _ in update["display"]["log"]["lines"]]


def play(host, seat, move, now=0):
    return host.answer(seat, {"type": "move", "move": move, "at": host.match.revision}, now=now)


def test_a_move_is_played_once_and_answered_with_an_update(host):
    table = host("tic-tac-toe", None, None)
    request = json.dumps({"type": "move", "move": "place b2", "at": 0}).encode()
    for _ in range(2):
        answer = table.answer(0, request, now=1)
        assert (answer["refusal"], table.match.revision) == (None, 1)
        assert log_of(answer["update"]) == ["Player 0: place b2."]


def test_a_refusal_names_its_rule_and_the_player(host):
    table = host("tic-tac-toe", None, None)
    refusal = play(table, 1, "place a1")["refusal"]
    assert refusal == {"rule": "not-your-turn", "message": "It is Player 0's turn."}


@pytest.mark.parametrize("kind", ["move", "why-not", "undo", "resign", "hand-over", "log", "step"])
@pytest.mark.parametrize("asker", [1, None, [1, 2]])
def test_nobody_acts_or_looks_for_a_seat_that_is_not_theirs(host, kind, asker):
    table = host("hearts", None, None, None, None)
    stored = table.to_json()
    request = {"type": kind, "seat": 0, "move": "pass", "at": 52, "before": 52, "step": 0}
    answer = table.answer(asker, request, now=0)
    assert answer["refusal"]["rule"] == "not-your-seat"
    assert (answer.keys(), table.to_json()) == ({"refusal", "update"}, stored)


def test_a_spectator_cannot_type_in_a_draw(host):
    table = host("pig", None, None, chance="manual")
    play(table, 0, "roll")
    assert play(table, None, "die 6")["refusal"]["rule"] == "not-your-seat"
    assert table.match.revision == 1


@pytest.mark.parametrize(
    ("sent", "words"),
    [
        (b"\xff{", "not JSON"),
        ("[" * 10_000, "not JSON"),
        (" " * 20_000, "at most 16,384 bytes"),
        ("[]", "a JSON object"),
        (None, "a JSON object"),
        ({"type": ["move"]}, "type must be update, move"),
        ({"type": "move", "move": "place a1"}, "needs at"),
        ({"type": "move", "move": 7, "at": 0}, "move must be text"),
        ({"type": "move", "move": "place a1", "at": False}, "at must be a whole number"),
        ({"type": "update", "since": -1}, "since must be a whole number"),
        ({"type": "resign", "really": 1}, "no key 'really'"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_malformed_request_is_refused_and_changes_nothing(host, sent, words):
    table = host("tic-tac-toe", None, None)
    stored = table.to_json()
    refusal = table.answer(0, sent, now=0)["refusal"]
    assert refusal["rule"] == "bad-request"
    assert words in refusal["message"]
    assert table.to_json() == stored


KINDS = st.sampled_from(["update", "move", "why-not", "undo", "rules", "log", "step", "reclaim"])
VALUES = st.none() | st.booleans() | st.integers(-1, 3) | st.text(max_size=5) | st.floats()
KEYS = st.sampled_from(["seat", "lang", "since", "move", "at", "before", "step"])


@given(kind=KINDS, values=st.dictionaries(KEYS, VALUES))
def test_any_request_gets_an_answer_in_json(game, kind, values):
    table = Host(game("kuhn-poker").new_match(1), now=0)
    answer = table.answer(0, {"type": kind, **values}, now=0)
    assert json.loads(json.dumps(answer, allow_nan=False)) == answer


def test_an_update_is_the_same_whatever_the_seat_cannot_see(game):
    def updates(other_card):
        match = game("kuhn-poker").new_match(chance="manual")
        for card in "Q", other_card:
            match.play_chance(f"deal {card}")
        table = Host(match, now=0)
        play(table, 0, "bet")
        return [table.update(seat, now=0) for seat in (0, None, 1)]

    same = [one == other for one, other in zip(updates("J"), updates("K"), strict=True)]
    assert same == [True, True, False]


def test_the_time_to_ask_again_does_not_tell_that_a_bot_will_ring(host):
    table, now, seen = host("farm", None, "reflex:error=0"), 0, set()
    while "ring" not in [step.move for step in table.match.history]:
        table.wake(now)
        seen.add(table.update(0, now=now)["ask_in"])
        if table.match.turn == 0:
            play(table, 0, "flip", now)
        now += 0.5
    assert seen == {0.1}


def test_the_time_to_ask_again_is_when_a_bot_or_a_clock_is_due(host):
    table = host("tic-tac-toe", None, "random", clock=Clock(60), bot_pause=2)
    assert table.update(0, now=10)["ask_in"] == 50
    assert play(table, 0, "place a1", 20)["update"]["ask_in"] == 0  # the bot has yet to think
    table.wake(20)
    assert table.update(0, now=20.5)["ask_in"] == 1.5
    assert host("tic-tac-toe", None, None).update(0, now=0)["ask_in"] is None


def test_a_shared_screen_gets_each_seat_inside_a_spectators_update(host):
    update = host("kuhn-poker", None, None).update([1, 0], now=0)
    assert [each["view"]["seat"] for each in [update, *update["shared"]]] == [None, 0, 1]


def test_only_the_first_update_has_the_game_and_changing_one_changes_no_other(host):
    table = host("tic-tac-toe", None, None)
    play(table, 0, "place a1")
    play(table, 1, "place b1")
    first = table.update(0, now=0)
    first["display"]["game"]["rules"].clear()
    assert table.update(0, now=0)["display"]["game"]["rules"]
    later = table.update(0, now=0, since=1)
    assert ("game" in later["display"], log_of(later)) == (False, ["Player 1: place b1."])


@pytest.mark.parametrize(
    ("wanted", "lang"), [("sk,cs-CZ,en", "cs"), ("en-US,cs", "en"), ("?", "en")]
)
def test_the_first_language_that_the_game_has_is_used(host, wanted, lang):
    assert host("zoo").update(0, now=0, lang=wanted)["lang"] == lang


@pytest.mark.parametrize(
    ("names", "lang", "shown"),
    [
        (["", ""], "tr", ["Oyuncu 1", "Oyuncu 2"]),
        (["Ann", "ann", "Bo"], "en", ["Ann (1)", "ann (2)", "Bo"]),
        (["Player 2", ""], "en", ["Player 2 (1)", "Player 2 (2)"]),
        (["A", "A", "A (1)"], "en", ["A (1)", "A (2)", "A (1) (3)"]),
    ],
)
def test_every_seat_has_a_name_of_its_own(game, names, lang, shown):
    table = Host(game("zoo", len(names)).new_match(), [*map(Seat, names)], now=0)
    assert [seat["name"] for seat in table.update(0, now=0, lang=lang)["display"]["seats"]] == shown


def test_the_log_tells_who_really_moved_even_after_storing(host, registry):
    table = host("nim", None, None, clock=Clock(10, moves=["take 3 1"]))
    table.wake(10)
    table.answer(1, {"type": "hand-over"}, now=11)
    table.wake(11)
    table.answer(1, {"type": "reclaim"}, now=12)
    play(table, 0, own := table.match.legal_moves(0)[0], 13)
    stand_in = table.match.history[1].move
    assert log_of(Restorer(registry).restore(table.to_json()).update(None, now=13)) == [
        "Time ran out, so this was played for Player 0. Player 0: take 3 1.",
        "A bot now plays for Player 1.",
        f"Player 1: {stand_in}. (played by a bot)",
        "Player 1 is playing again.",
        f"Player 0: {own}.",
    ]


def test_going_to_and_fro_does_not_grow_a_stored_host(host):
    table, sizes = host("nim", None, None), set()
    for _ in range(5):
        table.hand_to_bot(1, now=0)
        table.hand_back(1, now=0)
        sizes.add(len(table.to_json()))
    assert len(sizes) == 1


def test_a_long_log_comes_in_pages_with_no_line_lost(registry):
    table = Host(boardkit.load("pig", registry=registry).new_match(1), now=0)
    for _ in range(2_100):
        table.play(table.match.turn, "stop", now=0)
    latest = table.update(0, now=0)["display"]["log"]
    earlier = table.answer(0, {"type": "log", "before": latest["since"]}, now=0)["log"]
    assert [at for at, _, _ in earlier["lines"] + latest["lines"]] == [*range(1, 2_101)]
    assert (latest["since"], earlier["since"]) == (100, 0)


def test_the_steps_wait_for_the_end(host):
    table, request = host("kuhn-poker", None, None), {"type": "step", "step": 1}
    play(table, 0, "bet")
    assert table.answer(0, request, now=0)["refusal"]["rule"] == "not-over"
    play(table, 1, "pass")
    assert table.answer(0, request, now=0)["step"]["story"] == ["Player 0: bet."]


def test_the_rules_name_the_players():
    teams = boardkit.Variant("teams", game="zoo")
    teams.teams((0, 2), (1, 3))
    table = Host(boardkit.load("zoo", variants=[teams]).new_match(), [*map(Seat, "ABCD")], now=0)
    assert "A and C against B and D" in str(table.answer(0, {"type": "rules"}, now=0)["rules"])


def test_the_log_says_what_a_move_did_in_plain_words(host):
    table = host("goofspiel", None, None)
    prize = table.match.state.prize
    for seat, bid in enumerate([3, 9]):
        play(table, seat, f"bid {bid}")
    assert f"so Player 1 takes the {prize}" in log_of(table.update(0, now=0))[-1]

    table = host("kuhn-poker", None, None)
    card = table.match.state.cards[1]
    told = f"To start: deal a card to Player 0, deal {card} to Player 1."
    assert log_of(table.update(1, now=0)) == [told]

    table = host("realms", None, None)
    assert " / " in log_of(table.update(0, now=0))[0]  # the halves of a domino, and not its code

    table = host("tic-tac-toe", None, None)
    play(table, 0, "place a1")
    update = table.answer(0, {"type": "undo", "at": 1}, now=0)["update"]
    assert log_of(update)[-1] == "Player 0 takes back their last move."


def test_a_seat_is_told_which_cards_it_was_passed_and_no_others(host):
    table = host("hearts", None, None, None, None)
    passed = [[*map(str, hand)][:3] for hand in table.match.state.hands]
    for seat, cards in enumerate(passed):
        play(table, seat, f"pass {' '.join(cards)}")
    told = f"Player 3 has chosen (Player 1 gets {' + '.join(passed[0])})."
    assert log_of(table.update(1, now=0))[-1] == told
    assert log_of(table.update(None, now=0))[-1] == "Player 3 has chosen."
