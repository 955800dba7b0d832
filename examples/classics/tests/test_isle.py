from collections import Counter

import boardkit
from boardkit import Pieces, Resources
from boardkit.testing import position
from boardkit_classics.isle import ISLE

FORESTS = (("wood", 6),) * 19


def table(*hands, pieces=None, phase="trade"):
    pieces = (pieces or Pieces(ISLE)).put("c1", "thief")
    hands = tuple(tuple(Resources(hand)) for hand in hands)
    fields = {"hands": hands, "lands": FORESTS, "pieces": pieces, "phase": phase}
    return position(boardkit.load("isle", 3), chance="manual", **fields)


def held(match):
    return [str(Resources(hand)) for hand in match.state.hands]


def throw(match, first, second):
    match.play(0, "throw")
    match.play_chance(f"die {first}")
    match.play_chance(f"die {second}")


def test_the_island_is_dealt_whole_and_settled_in_snake_order():
    match, seats = boardkit.load("isle", 4).new_match(3), []
    lands, numbers = map(Counter, zip(*match.state.lands, strict=True))
    assert lands == {"wood": 4, "wool": 4, "grain": 4, "brick": 3, "ore": 3, "desert": 1}
    assert numbers == {0: 1, 2: 1, 12: 1} | dict.fromkeys([3, 4, 5, 6, 8, 9, 10, 11], 2)
    # Each of the 72 edges can be entered from its two ends.
    assert len(match.legal_moves(0)) == 2 * 72
    while match.view(None).question:
        seats.append(match.turn)
        match.play(match.turn, match.legal_moves(match.turn)[0])
    assert (seats, match.turn, match.scores) == ([0, 1, 2, 3, 3, 2, 1, 0], 0, (2, 2, 2, 2))


def test_a_number_pays_villages_and_towns_but_not_beside_the_thief():
    pieces = Pieces(ISLE).put("c3.n", "village", 0).put("c3.s", "town", 1).put("c1.s", "village", 2)
    match = table("", "", "", pieces=pieces, phase="throw")
    throw(match, 2, 4)
    assert held(match) == ["3wood", "6wood", "2wood"]


def test_on_a_seven_large_hands_discard_at_once_and_the_thief_takes_a_card():
    pieces = Pieces(ISLE).put("c3.n", "village", 1)
    match = table("7 ore", "9 wool", "4 wood + 4 ore", pieces=pieces, phase="throw")
    throw(match, 3, 4)
    assert match.to_move == (1, 2)
    match.play(2, "discard 3 wood + ore")
    assert match.why_not(1, "discard 5wool").rule == "half-the-hand"
    match.play(1, "discard 4wool")
    assert match.why_not(0, "rob c3").rule == "hexagon-and-victim"
    match.play(0, "rob c3 1")
    match.play_chance("deal wool")
    assert held(match) == ["7ore+wool", "4wool", "3ore+wood"]
    assert match.view(2).state.hands[0] == (None,) * 8


def test_any_bundle_can_be_offered_for_any_other():
    match = table("2 wood + ore", "3 wool + grain", "3 wool")
    match.play(0, "offer 2wood+ore 3wool+grain")
    assert list(match.legal_moves(2)) == ["answer no"]
    match.play(1, "answer yes")
    match.play(2, "answer no")
    match.play(0, "pick 1")
    assert held(match) == ["grain+3wool", "ore+2wood", "3wool"]


def test_building_needs_the_cost_a_road_and_room():
    pieces = Pieces(ISLE).put("c3.n", "village", 0).put("c3-ne", "road", 0)
    match = table("6 wood + 2 brick + wool", "", "", pieces=pieces)
    match.play(0, "trade wood grain")
    assert match.why_not(0, "build village c3.ne").rule == "sites"
    assert match.why_not(0, "build road c3-se").rule == "sites"
    match.play(0, "build road c3-e")
    match.play(0, "build village c3.se")
    assert (held(match)[0], match.scores) == ("nothing", (2, 0, 0))
