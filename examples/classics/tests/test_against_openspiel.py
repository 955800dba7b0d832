"""Go, fireworks and backgammon, played beside OpenSpiel's own implementations."""

import re
from random import Random

import pytest

import boardkit
from boardkit import Pieces
from boardkit.testing import position
from boardkit_classics.backgammon import BAR, BOARDS, OFF, POINTS

pyspiel = pytest.importorskip("pyspiel")


@pytest.mark.parametrize(("size", "seed"), [(9, 0), (9, 1), *[(5, seed) for seed in range(12)]])
def test_go_has_the_same_moves_and_result(size, seed):
    theirs = pyspiel.load_game("go", {"board_size": size, "komi": 7.5, "max_game_length": 999})
    theirs, random = theirs.new_initial_state(), Random(seed)
    match = boardkit.load("go", options={"size": size}).new_match()
    names = [f"place {'abcdefghi'[n % size]}{n // size + 1}" for n in range(size**2)] + ["pass"]
    while not theirs.is_terminal():
        offered, ours = {names[n] for n in theirs.legal_actions()}, match.legal_moves(match.turn)
        assert set(ours) <= offered
        # OpenSpiel offers a move that repeats an older position, and then calls the game a draw.
        for move in offered.difference(ours):
            assert match.why_not(match.turn, move).rule == "no-repetition"
            assert theirs.child(names.index(move)).is_terminal()
        move = random.choice(ours)
        theirs.apply_action(names.index(move))
        match.play(match.turn, move)
    assert match.ended_by == "two-passes"
    assert list(match.game.payoffs(match.state)) == theirs.returns()


def as_fireworks_move(text, seat, players):
    if found := re.fullmatch(r"\((Play|Discard) (\d)\)", text):
        return f"{found[1].lower()} {int(found[2]) + 1}"
    offset, about = re.fullmatch(r"\(Reveal player \+(\d) \w+ (\w)\)", text).groups()
    colours = {"R": "red", "Y": "yellow", "G": "green", "W": "white", "B": "blue"}
    return f"clue {(seat + int(offset)) % players} {colours.get(about, about)}"


@pytest.mark.parametrize("players", [2, 3, 4, 5])
@pytest.mark.parametrize("seed", range(4))
def test_fireworks_has_the_same_moves_and_score(players, seed):
    theirs = pyspiel.load_game("hanabi", {"players": players}).new_initial_state()
    match, random = boardkit.load("fireworks", players).new_match(seed), Random(seed)

    def deal(cards):
        for card in cards:
            theirs.apply_action("RYGWB".index(card[0]) * 5 + card.rank - 1)

    deal(card for hand in match.state.hands for card in hand)
    while not match.is_over:
        seat, state = match.turn, match.state
        offered = {
            as_fireworks_move(theirs.action_to_string(n), seat, players): n
            for n in theirs.legal_actions()
        }
        assert (seat, set(offered)) == (theirs.current_player(), set(match.legal_moves(seat)))
        # Peek at the cards on most seeds, so that games get as far as the deck's end.
        plays = [move for move in offered if move.startswith("play")]
        good = [m for m in plays if match.game.apply(state, seat, m).lives == state.lives]
        safe = good or [move for move in offered if move not in plays]
        move = random.choice(safe if seed and safe else list(offered))
        theirs.apply_action(offered[move])
        match.play(seat, move)
        if theirs.is_chance_node():
            deal(match.state.hands[seat][-1:])
    assert theirs.is_terminal()
    assert list(match.scores) == list(match.game.payoffs(match.state)) == theirs.returns()


def checkers_of(theirs):
    text, checkers = str(theirs), Pieces(BOARDS[0])
    on_bar = re.search(r"Bar:(.*)", text)[1]
    for seat, letter in enumerate("xo"):
        counts = {(n + 1 if seat else 24 - n): theirs.board(seat, n) for n in range(24)}
        counts[BAR] = on_bar.count(letter)
        counts[OFF] = 15 - sum(counts.values())
        for number, count in counts.items():
            checkers = checkers.put(POINTS[seat][number], owner=seat, count=count)
    return checkers


def their_ends_of_turn(theirs, seat):
    if theirs.current_player() != seat:
        return {checkers_of(theirs)}
    children = {str(child): child for child in map(theirs.child, theirs.legal_actions())}
    return set().union(*(their_ends_of_turn(child, seat) for child in children.values()))


def our_ends_of_turn(game, state):
    seat, ends, states = state.turn, set(), {state}
    while states:
        states = {game.apply(s, seat, m) for s in states for m in game.legal_moves(s, seat)}
        ends |= {s.checkers for s in states if s.is_over or s.turn != seat}
    return ends


@pytest.mark.parametrize("seed", [0, *(pytest.param(n, marks=pytest.mark.slow) for n in (1, 2, 3))])
def test_backgammon_reaches_the_same_positions_with_each_throw(seed):
    theirs, random = pyspiel.load_game("backgammon").new_initial_state(), Random(seed)
    game, throws = boardkit.load("backgammon"), 0
    while not theirs.is_terminal():
        is_a_throw = theirs.is_chance_node()
        theirs.apply_action(random.choice(theirs.legal_actions()))
        if is_a_throw:
            seat = theirs.current_player()
            low, high = sorted(map(int, re.search(r"Dice: (\d\d)", str(theirs))[1]))
            dice = (low,) * 4 if low == high else (low, high)
            fields = {"checkers": checkers_of(theirs), "dice": dice, "turn": seat, "phase": "play"}
            assert throws or fields["checkers"] == game.first_state.checkers
            ours = our_ends_of_turn(game, position(game, chance="manual", **fields).state)
            assert ours == their_ends_of_turn(theirs, seat)
            throws += 1
    assert throws > 30
