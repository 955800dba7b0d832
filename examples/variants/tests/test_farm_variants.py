"""What each farm variant changes."""

from collections import Counter
from fractions import Fraction
from itertools import permutations

import pytest

from boardkit import Pile, SetupError, Variant
from boardkit.testing import play, position


def table(game, stacks, tops=(), turn=0):
    """A position with the bell open, from each stack's size and each pile's only card."""
    cards = {str(card): card for card in game.components.deck}
    return position(
        game,
        stacks=tuple(Pile([cards["goat"]] * size) for size in stacks),
        piles=tuple(Pile([cards[top]] if top else []) for top in tops or [""] * len(stacks)),
        phase="bell-open",
        turn=turn,
    )


class TestLastChance:
    @pytest.fixture
    def game(self, load):
        return load("last_chance.py", players=3)

    def test_an_empty_stack_puts_a_seat_out_only_when_its_turn_comes(self, game):
        match = play(table(game, [1, 3, 3]), "flip", "flip")
        assert match.legal_moves(0) == ("ring",)
        play(match, "flip")
        assert (match.state.order.seats, match.turn) == ((1, 2), 1)

    def test_it_may_ring_on_its_own_last_card(self, game):
        match = play(table(game, [1, 3, 3], ["", "lamb+cow", "rooster+duck"]), "flip", "0: ring")
        assert (match.scores, match.turn) == ((3, 3, 3), 0)

    def test_another_seats_penalty_saves_it(self, game):
        match = play(table(game, [1, 5, 3]), "flip", "1: ring", "flip", "flip")
        assert "flip" in match.legal_moves(0)

    def test_the_table_pays_for_its_wrong_ring(self, game):
        match = play(table(game, [1, 3, 3], ["", "cow", ""]), "flip", "0: ring")
        assert (match.scores, match.state.order.seats) == ((0, 4, 4), (0, 1, 2))

    def test_a_seat_that_pays_its_last_card_on_its_own_turn_is_out_at_once(self, game):
        match = play(table(game, [2, 3, 3], ["cow", "", ""]), "ring")
        assert (match.state.order.seats, match.turn) == ((1, 2), 1)

    def test_empty_seats_in_a_row_go_out_together(self, game):
        assert play(table(game, [3, 0, 0]), "flip").winners == (0,)

    def test_the_game_ends_when_every_stack_is_empty(self, game):
        assert play(table(game, [1, 1, 1]), "flip", "flip", "flip").winners == (0, 1, 2)

    def test_a_short_game_waits_too(self, load):
        match = table(load("last_chance.py", players=3, short=True), [1, 3, 3])
        assert [play(match, "flip").is_over for _ in range(3)] == [False, False, True]


class TestThreeOfAKind:
    @pytest.mark.parametrize(
        ("tops", "right"),
        [
            (["cow", "goat+cow", "cow+duck", "lamb"], True),
            (["cow", "cow", "cow", ""], True),
            (["cow", "cow", "cow", "cow"], False),
            (["cow+duck", "cow+duck", "cow+duck", "cow"], True),  # four cows, but three ducks
            (["goat+lamb+cow", "rooster+duck", "cow", ""], False),  # all five no longer count
            (["cow", "goat+cow"], True),  # two players need two
            (["goat+lamb+cow", "rooster+duck"], False),
        ],
    )
    def test_a_ring_is_right_when_exactly_three_cards_share_an_animal(self, load, tops, right):
        game = load("three_of_a_kind.py", players=len(tops))
        assert (play(table(game, [5] * len(tops), tops), "ring").scores[0] > 5) == right

    def test_the_table_states_the_new_goal(self, load):
        scene = str(load("three_of_a_kind.py", players=3).new_match().view(0).to_dict())
        assert "exactly 3 cards" in scene

    def test_a_deck_is_judged_by_the_new_rule(self, load):
        singles, too_few = Variant("singles", game="farm"), Variant("too-few", game="farm")
        singles.set_component("deck", {"every_set_of": [1], "copies": 3})
        too_few.set_component("deck", {"cards": {"goat+lamb": 2, "cow+rooster": 2, "duck": 2}})
        assert load("three_of_a_kind.py", singles, players=3).new_match().scores == (5, 5, 5)
        with pytest.raises(SetupError, match="No animal is on 3 cards"):
            load("three_of_a_kind.py", too_few, players=3)


class TestWolf:
    FIVE = ("goat+lamb+cow", "rooster+duck")

    @pytest.mark.parametrize("names", [["wolf.py", "woodland.toml"], ["woodland.toml", "wolf.py"]])
    def test_six_wolves_join_any_deck_and_are_no_animal(self, load, names):
        box = load(*names).components
        assert (len(box.deck), [card.name for card in box.deck].count("wolf")) == (24 + 6, 6)
        assert "wolf" not in box.animals

    @pytest.mark.parametrize(("third", "scores"), [("cow", (8, 5, 5)), ("wolf", (3, 6, 6))])
    def test_a_ring_at_all_five_is_wrong_while_a_wolf_shows(self, load, third, scores):
        match = table(load("wolf.py", players=3), [5, 5, 5], [*self.FIVE, third])
        assert play(match, "ring").scores == scores

    def test_a_covered_wolf_is_harmless_and_is_won_with_the_rest(self, load):
        match = table(load("wolf.py", players=3), [5, 5, 5], [*self.FIVE, "wolf"], turn=2)
        assert play(match, "flip", "0: ring").scores == (9, 5, 4)

    def test_it_voids_another_variants_bell_too(self, load):
        game = load("wolf.py", "three_of_a_kind.py", players=4)
        match = table(game, [5] * 4, ["cow", "cow", "cow", "wolf"])
        prompt = next(part.text for part in match.view(0).scene if part.id == "prompt")
        assert prompt == "Ring when exactly 3 cards show the same animal. Never ring at a wolf!"
        assert play(match, "ring").scores == (2, 6, 6, 6)


class TestShuffledWinnings:
    TOPS = ("goat+lamb", "cow", "rooster+duck")

    def orders(self, game, state, chance=1):
        """Every order of the winner's stack that chance can reach, with how likely it is."""
        outcomes = game.chance_outcomes(state)
        if not outcomes:
            return Counter({tuple(map(str, state.stacks[1])): chance})
        share = Fraction(chance) / sum(weight for _, weight in outcomes)
        after = [self.orders(game, game.apply(state, None, m), share * w) for m, w in outcomes]
        return sum(after, Counter())

    def test_the_won_cards_go_under_the_stack_in_any_order_with_equal_chance(self, load):
        game = load("shuffled_winnings.py", players=3)
        state = game.apply(table(game, [2, 2, 2], self.TOPS).state, 1, "ring")
        expected = {(*won, "goat", "goat"): Fraction(1, 6) for won in permutations(self.TOPS)}
        assert self.orders(game, state) == expected

    def test_the_winner_then_flips(self, load):
        match = play(
            table(load("shuffled_winnings.py", players=3), [2, 2, 2], self.TOPS), "1: ring"
        )
        assert (match.scores, match.legal_moves(1)) == ((2, 5, 2), ("flip",))


class TestHeadStart:
    @pytest.mark.parametrize(
        ("players", "gift", "scores"),
        [
            (2, 3, (33, 27)),
            (4, 3, (24, 12, 12, 12)),
            (3, 0, (20, 20, 20)),
            (3, 99, (58, 1, 1)),  # nobody gives their last card
        ],
    )
    def test_everyone_gives_cards_to_the_youngest(self, load, players, gift, scores):
        match = load("head_start.py", players=players, gift=gift).new_match(seed=1)
        assert (match.scores, match.turn) == (scores, 0)

    def test_the_rules_sheet_gives_the_number(self, load):
        assert "gives 1 card to" in load("head_start.py", gift=1).rules_sheet().to_text(width=200)
