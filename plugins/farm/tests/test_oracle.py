"""The game against a second, naive reading of its rules, along random games.

The oracle moves one card at a time between lists, and shares no code with boardkit.
"""

import itertools
import random
from collections import Counter

import pytest

import boardkit

ANIMALS = ["goat", "lamb", "cow", "rooster", "duck"]
STANDARD = 2 * ["+".join(c) for n in (1, 2, 3, 4) for c in itertools.combinations(ANIMALS, n)]


class Oracle:
    def __init__(self, deck, players, short, final_collections):
        self.players, self.short, self.final_collections = players, short, final_collections
        self.box = list(deck)
        self.stacks = [[] for _ in range(players)]  # from the top down
        self.piles = [[] for _ in range(players)]  # from the bottom up
        self.out, self.turn, self.bell_is_open, self.collections = [], 0, False, 0

    def clockwise(self, first):
        return [(first + step) % self.players for step in range(self.players)]

    def still_in(self, first=0):
        return [seat for seat in self.clockwise(first) if seat not in self.out]

    def is_over(self):
        return bool(
            len(self.still_in()) == 1
            or (self.short and self.out)
            or 0 < self.final_collections <= self.collections
        )

    def moves(self, seat):
        if self.is_over() or seat in self.out:
            return []
        return ["flip"] * (seat == self.turn) + ["ring"] * self.bell_is_open

    def all_show(self):
        return all(any(p and animal in p[-1].split("+") for p in self.piles) for animal in ANIMALS)

    def flip(self, seat):
        self.piles[seat].append(self.stacks[seat].pop(0))
        self.bell_is_open = True
        self.turn = self.still_in(seat + 1)[0]
        self.drop_if_empty(seat)

    def ring(self, seat):
        self.bell_is_open = False
        piles = [self.piles[other] for other in self.clockwise(seat)]
        if self.all_show():
            for pile in piles:
                while pile:
                    self.stacks[seat].append(pile.pop(0))
            self.turn = seat
            self.collections += len(self.still_in()) == 2
            return
        for other in self.still_in(seat)[1:]:
            for source in [self.stacks[seat], *piles]:
                if source:
                    self.stacks[other].append(source.pop(0))
                    break
        self.drop_if_empty(seat)

    def drop_if_empty(self, seat):
        if not self.stacks[seat]:
            self.out.append(seat)
            self.turn = self.still_in(self.turn)[0]


def compare(game, oracle, seed):
    dice = random.Random(seed)
    match, seats = game.new_match(chance="manual"), range(game.players)
    for seat in list(seats) * (len(oracle.box) // game.players):
        assert dict(match.chance_outcomes()) == Counter(f"deal {card}" for card in oracle.box)
        oracle.stacks[seat].append(oracle.box.pop(dice.randrange(len(oracle.box))))
        match.play_chance(f"deal {oracle.stacks[seat][-1]}")
    carelessness = dice.choice([0.05, 0.3, 0.8])
    for _ in range(400):
        assert [sorted(match.legal_moves(seat)) for seat in seats] == [*map(oracle.moves, seats)]
        assert [[str(card) for card in pile] for pile in match.state.piles] == oracle.piles
        assert [[str(card) for card in pile[::-1]] for pile in match.state.stacks] == oracle.stacks
        scores = tuple(map(len, oracle.stacks))
        assert (match.scores, match.is_over) == (scores, oracle.is_over())
        if match.is_over:
            assert match.winners == tuple(seat for seat in seats if scores[seat] == max(scores))
            return
        assert match.turn == oracle.turn
        seat, move = oracle.turn, "flip"
        if oracle.bell_is_open and dice.random() < (0.7 if oracle.all_show() else carelessness):
            seat, move = dice.choice(oracle.still_in()), "ring"
        getattr(oracle, move)(seat)
        match.play(seat, move)


@pytest.mark.slow
@pytest.mark.parametrize("players", range(2, 7))
@pytest.mark.parametrize("short", [False, True])
@pytest.mark.parametrize("final_collections", [0, 1, 5])
def test_the_standard_deck(registry, players, short, final_collections):
    options = {"short": short, "final_collections": final_collections}
    game = boardkit.load("farm", players, options=options, registry=registry)
    for seed in range(2):
        compare(game, Oracle(STANDARD, players, **options), f"{seed} {options}")


@pytest.mark.slow
@pytest.mark.parametrize("players", range(2, 7))
@pytest.mark.parametrize("size", [7, 13])
def test_a_deck_so_small_that_stacks_and_table_run_out(registry, players, size):
    deck = (["goat+lamb+cow", "rooster+duck", "goat", "cow+duck"] * 4)[:size]
    variant = boardkit.Variant("small", game="farm")
    variant.set_component("deck", {"cards": dict(Counter(deck))})
    game = boardkit.load("farm", players, variants=[variant], registry=registry)
    for seed in range(25):
        compare(game, Oracle(deck, players, short=False, final_collections=5), seed)
