from collections import Counter

import pytest

import boardkit
from boardkit.testing import position

FILLER = ("Penny",) * 8


def holding(*hands):
    game = boardkit.load("shires", len(hands))
    return position(game, seed=1, hands=hands, decks=(FILLER,) * len(hands))


def play(match, *moves):
    for move in moves:
        match.play(match.turn, move)
    return match.state


@pytest.mark.parametrize(("players", "lands"), [(2, 8), (3, 12), (4, 12)])
def test_the_supply_and_the_decks_start_as_the_rules_say(players, lands):
    state = boardkit.load("shires", players).new_match(1).state
    supply = Counter(state.supply)
    assert (supply["Penny"], supply["Shilling"], supply["Crown"]) == (60 - 7 * players, 40, 30)
    assert (supply["Croft"], supply["Shire"], supply["Echo"]) == (lands, lands, 10)
    assert supply["Blight"] == 10 * (players - 1)
    for deck, hand in zip(state.decks, state.hands, strict=True):
        assert (len(hand), Counter(deck + hand)) == (5, {"Penny": 7, "Croft": 3})


def test_echo_on_echo_plays_two_actions_twice_each():
    match = holding(("Echo", "Echo", "Forge", "Bazaar"), ("Croft",))
    state = play(match, "play Echo", "echo Echo", "echo Forge", "echo Bazaar")
    assert (len(state.hands[0]), state.actions, state.buys, state.coins) == (8, 2, 3, 2)


def test_rivals_answer_an_attack_in_turn_and_a_hedge_stops_it():
    five = ("Croft", "Penny", "Penny", "Penny")
    match = holding(("Raiders",), (*five, "Hedge"), (*five, "Manor"))
    play(match, "play Raiders")
    assert list(match.legal_moves(1)) == ["block Hedge", "decline"]
    state = play(match, "block Hedge", "decline", "discard Croft Manor")
    assert ([len(hand) for hand in state.hands], state.coins, match.turn) == ([0, 5, 3], 2, 0)


def test_a_hedge_that_is_not_shown_is_a_secret():
    seen = []
    for card in "Hedge", "Manor":
        match = holding(("Hexer",), ("Penny", card))
        play(match, "play Hexer")
        asked = match.view(0)
        assert play(match, "decline").discards[1] == ("Blight",)
        seen.append((asked.turn, asked.question, [event.text for event in match.events(0)]))
    assert seen[0] == seen[1]


def test_rebuild_takes_a_card_worth_two_more():
    match = holding(("Rebuild", "Crown"), ("Croft",))
    state = play(match, "play Rebuild", "scrap Crown", "take Shire")
    assert (state.scrap, state.discards[0]) == (("Crown",), ("Shire",))


def strategy(state, seat, likes_forges):
    if state.phase == "act":
        return "play Forge" if "Forge" in state.hands[seat] and state.actions else "shop"
    wanted = [("Shire", 8), ("Crown", 6), ("Shilling", 3)]
    if likes_forges and state.coins == 4:
        wanted.insert(0, ("Forge", 4))
    able = [card for card, cost in wanted if cost <= state.coins and card in state.supply]
    return f"buy {able[0]}" if able and state.buys else "done"


@pytest.mark.slow
def test_forges_beat_money_as_often_as_in_pyminion():
    game, results, games = boardkit.load("shires"), Counter(), 300
    for seed in range(games):
        match, smith = game.new_match(seed), seed % 2
        while not match.is_over:
            match.play(match.turn, strategy(match.state, match.turn, match.turn == smith))
        results["tie" if len(match.winners) == 2 else match.winners == (smith,)] += 1
    for result, share in (True, 0.57), (False, 0.16), ("tie", 0.27):
        three_errors = 3 * (share * (1 - share) / games) ** 0.5
        assert results[result] / games == pytest.approx(share, abs=three_errors)
