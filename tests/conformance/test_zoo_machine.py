"""Zoo under a state machine. The counts and rules here are the rulebook's, not the plugin's."""

from collections import Counter

import pytest
from hypothesis import strategies as st
from hypothesis.stateful import initialize

import boardkit

TILES = sorted(
    [f"{kind}{n:02}" for kind in "GVW" for n in range(1, 16)] + [f"P{n:02}" for n in range(1, 21)]
)
VISITORS = dict.fromkeys(["red", "blue", "yellow", "green"], 10)
OBSTACLES = ["c2 f3 b6 g7", "g2 d3 f6 c7", "e2 b3 g5 d6", "f2 c4 h5 e7"]
FAVOURITE = {"blue": "W", "yellow": "V", "green": "G"}
OPTIONS = st.fixed_dictionaries(
    {
        "refill": st.sampled_from(["top-up", "add"]),
        "visitors_per": st.sampled_from(["square", "tile"]),
        "count": st.sampled_from(["enclosures", "sides"]),
        "flip": st.booleans(),
    }
)


def places(names):
    return {("abcdefgh".index(name[0]), int(name[1:]) - 1) for name in names}


def beside(x, y):
    return [(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)]


def is_path(name):
    return name == "entrance" or name.startswith("P")


def is_one_group(squares):
    group = sorted(squares)[:1]
    for square in group:
        group += [other for other in beside(*square) if other in squares and other not in group]
    return len(group) == len(squares)


class Zoo:
    @initialize(
        options=OPTIONS,
        variants=st.lists(st.sampled_from(["expert", "obstacles"]), unique=True),
        sides=st.none() | st.lists(st.sampled_from(["hard", "easy"]), min_size=4, max_size=4),
        seed=st.integers(0, 2**64),
    )
    def start(self, options, variants, sides, seed):
        self.sides = sides or ["hard" if "obstacles" in variants else "easy"] * 4
        self.options, self.expert = options, "expert" in variants
        chosen = {**options, "side": sides[: self.players]} if sides else options
        game = boardkit.load(
            "zoo", self.players, variants=variants, options=chosen, registry=self.registry
        )
        self.judged = {}
        self.begin(game, seed)

    def count(self, s):
        laid = [tile.name for zoo in s.zoos for tile, _ in zoo.placed if tile.name != "entrance"]
        held = [s.tile] if s.phase == "place" else []
        assert sorted(laid + [tile.name for tile in (*s.tile_bag, *s.offer, *held)]) == TILES
        standing = [colour for own in s.visitors for _, colour in own]
        assert Counter([*standing, *s.guests, *s.visitor_bag]) == VISITORS
        assert self.game.scores(s) == tuple(self.score(s, seat) for seat in self.seats)

    def score(self, s, seat):
        key = seat, s.zoos[seat].placed, s.visitors[seat]
        if key not in self.judged:
            self.judged[key] = self.judge_board(s.zoos[seat], s.visitors[seat], seat)
        return self.judged[key]

    def judge_board(self, zoo, visitors, seat):
        """Assert every placement rule square by square, and give the score."""
        under = {}
        for tile, mask in zoo.placed:
            squares = places(zoo.grid.squares(mask))
            assert len(squares) == 4
            assert is_one_group(squares)
            assert squares.isdisjoint(under)
            assert tile.name != "entrance" or any({x, y} & {0, 7} for x, y in squares)
            under.update(dict.fromkeys(squares, tile.name))
        assert self.sides[seat] == "easy" or places(OBSTACLES[seat].split()).isdisjoint(under)
        assert is_one_group({square for square, name in under.items() if is_path(name)})
        points, taken = 0, []
        for mask, colour in visitors:
            [square] = places(zoo.grid.squares(mask))
            assert is_path(under[square])
            taken.append(square if self.options["visitors_per"] == "square" else under[square])
            seen = [under[at] for at in beside(*square) if at in under and not is_path(under[at])]
            for name in seen if self.options["count"] == "sides" else set(seen):
                points += 2 if self.expert and FAVOURITE.get(colour, name[0]) == name[0] else 1
        assert len(taken) == len(set(taken))
        return points

    def judge(self, before, seat, move, after):
        assert seat == before.turn
        assert after.is_over == (not after.order.seats)
        if after.is_over or move.verb == "entrance":
            return
        assert after.turn in after.order.seats
        if after.turn != seat and after.order.round == before.order.round:
            passed = [(seat + step) % self.players for step in range(1, self.players)]
            assert after.turn == next(other for other in passed if other in after.order.seats)


@pytest.mark.slow
@pytest.mark.parametrize("players", [2, 3, 4])
def test_zoo_keeps_its_rules_whatever_is_done_to_a_match(run_table, players):
    run_table(Zoo, players, examples=6)
