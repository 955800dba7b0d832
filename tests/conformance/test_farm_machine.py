"""Farm under a state machine. The counts and rules here are the rulebook's, not the plugin's."""

from collections import Counter
from itertools import combinations

import pytest
from hypothesis import strategies as st
from hypothesis.stateful import initialize

import boardkit

ANIMALS = "goat", "lamb", "cow", "rooster", "duck"
DECK = {"+".join(face): 2 for size in (1, 2, 3, 4) for face in combinations(ANIMALS, size)}


class Farm:
    @initialize(
        short=st.booleans(),
        final_collections=st.sampled_from([3, 0, 1, 5, 7]),
        seed=st.integers(0, 2**64),
    )
    def start(self, short, final_collections, seed):
        game = boardkit.load(
            "farm",
            self.players,
            variants=["short"] * short,
            options={"final_collections": final_collections},
            registry=self.registry,
        )
        self.short, self.final_collections, self.collected = short, final_collections, 0
        self.begin(game, seed)
        assert self.match.scores == (60 // self.players,) * self.players

    def count(self, s):
        assert Counter(card.name for pile in (*s.stacks, *s.piles) for card in pile) == DECK
        assert not s.box
        assert s.order.seats == tuple(seat for seat in self.seats if s.stacks[seat])
        assert self.game.scores(s) == tuple(map(len, s.stacks))

    def judge(self, before, seat, move, after):
        was_in, still_in = before.order.seats, after.order.seats
        showing = {animal for pile in before.piles if pile for animal in pile[-1].name.split("+")}
        gains = [len(new) - len(old) for old, new in zip(before.stacks, after.stacks, strict=True)]
        on_table = sum(map(len, before.piles))
        if move == "flip":
            assert seat == before.turn
            assert after.piles[seat][-1] == before.stacks[seat][-1]
            turn = seat + 1
        elif showing == set(ANIMALS):
            assert gains == [on_table * (other == seat) for other in self.seats]
            self.collected += len(was_in) == 2
            turn = seat
        else:
            owed = min(len(was_in) - 1, len(before.stacks[seat]) + on_table)
            paid = [other for other in self.clockwise(seat + 1) if other in was_in][:owed]
            assert [other for other in self.clockwise(seat + 1) if gains[other] == 1] == paid
            turn = before.turn
        assert after.is_over == (
            len(still_in) < 2
            or (self.short and len(still_in) < self.players)
            or 0 < self.final_collections == self.collected
        )
        if not after.is_over:
            assert after.turn == next(other for other in self.clockwise(turn) if other in still_in)
            ringers = [other for other in self.seats if "ring" in self.match.legal_moves(other)]
            assert ringers == (list(still_in) if move == "flip" else [])

    def clockwise(self, first):
        return [(first + step) % self.players for step in self.seats]


@pytest.mark.slow
@pytest.mark.parametrize("players", [2, 3, 4, 5, 6])
def test_farm_keeps_its_rules_whatever_is_done_to_a_match(run_table, players):
    run_table(Farm, players, examples=6)
