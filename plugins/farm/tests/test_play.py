"""Flipping, ringing, going out and the end. The ``table`` fixture explains the positions."""

import itertools
import random
from statistics import mean, median, stdev

import pytest

from boardkit import StaleMove
from boardkit.testing import play


def seats(match):
    """The position, written as ``table`` reads it."""

    def written(cards):
        return " ".join("".join(name[0] for name in card.animals) for card in reversed(cards))

    pairs = zip(match.state.stacks, match.state.piles, strict=True)
    return [f"{written(stack)} | {written(pile)}".strip() for stack, pile in pairs]


class TestWhatIsSeen:
    @pytest.mark.parametrize("seat", [0, 1, None])
    def test_nobody_sees_a_stack_or_a_covered_card(self, table, seat):
        one, other = table("g l | c d", "r r | gl"), table("d d | c l", "g l | gl")
        assert one.view(seat).to_dict() == other.view(seat).to_dict()
        assert one.view(seat).state == other.view(seat).state

    def test_the_top_card_of_a_pile_shows(self, table):
        assert table("g | c d", "r |").view(1) != table("g | l d", "r |").view(1)

    @pytest.mark.parametrize("seat", [0, 1, None])
    def test_nobody_sees_the_deal(self, farm, seat):
        one, other = (farm().new_match(seed).events(seat) for seed in (1, 2))
        assert [event.to_dict() for event in one] == [event.to_dict() for event in other]

    def test_views_keep_no_memory_of_cards_that_were_collected(self, table):
        one, other = table("g | glc", "l | rd"), table("g | gl", "l | crd")
        assert play(one, "0: ring").view(0).state == play(other, "0: ring").view(0).state

    def test_a_penalty_passes_face_down(self, table):
        one, other = table("g l | c", "r |"), table("d l | c", "r |")
        assert play(one, "0: ring").events(1) == play(other, "0: ring").events(1)


class TestFlip:
    def test_it_moves_the_top_of_the_stack_onto_the_pile(self, table):
        assert seats(play(table("g l | c", "r |"), "flip")) == ["l | g c", "r |"]

    def test_it_opens_the_bell_to_every_seat_that_is_in(self, table):
        match = play(table("g l |", "r |", "|", "c |", bell="closed"), "flip")
        moves = [match.legal_moves(seat) for seat in range(4)]
        assert moves == [("ring",), ("flip", "ring"), (), ("ring",)]

    def test_the_turn_passes_clockwise_to_the_next_seat_that_is_in(self, table):
        match = table("g l c |", "|", "g l c |", "|")
        assert [play(match, "flip").turn for _ in range(3)] == [2, 0, 2]

    def test_only_the_seat_whose_turn_it_is_may_flip(self, table):
        assert table("g |", "l |").why_not(1, "flip").rule == "not-your-turn"


class TestTheRace:
    def test_a_flip_that_comes_first_covers_the_card(self, table):
        match = table("g l c | glc", "d d | rd")
        assert play(match.copy(), "1: ring").scores == (3, 4)
        assert play(match, "0: flip", "1: ring").scores == (3, 1)

    @pytest.mark.parametrize("showing", ["rd", "r"])
    def test_one_ring_closes_the_bell_so_a_slower_one_costs_nothing(self, table, showing):
        match = play(table("g l c | glc", f"d d c | {showing}"), "1: ring")
        assert match.why_not(0, "ring").rule == "not-now"
        assert match.why_not(1, "ring").rule == "not-now"
        assert play(match, "flip").to_move == (0, 1)

    def test_a_ring_meant_for_an_earlier_card_is_never_judged_against_a_later(self, table):
        match = table("g l c | glc", "d d | rd")
        seen = match.revision
        play(match, "flip")
        with pytest.raises(StaleMove) as refusal:
            match.play(1, "ring", at=seen)
        assert (refusal.value.rule, match.scores) == ("stale", (2, 2))


class TestARightRing:
    @pytest.mark.parametrize(
        ("piles", "right"),
        [
            (["glc", "rd"], True),
            (["glcr", "lcrd"], True),  # repeats don't matter
            (["glc", "cr"], False),  # five pictures, but four animals
            (["glc d", "r"], False),  # the duck is covered
            (["glcr", ""], False),
        ],
    )
    def test_the_top_cards_must_together_show_all_five_animals(self, table, piles, right):
        match = play(table(*(f"g l | {pile}" for pile in piles)), "0: ring")
        assert match.scores == ((4, 2) if right else (1, 3))

    def test_every_pile_goes_under_the_stack_its_own_first_each_from_the_bottom_up(self, table):
        match = play(table("g | gl g", "l d | c l", "c | rd r"), "1: ring")
        assert seats(match) == ["g |", "l d l c r rd g gl |", "c |"]

    def test_the_ringer_has_the_turn(self, table):
        assert play(table("g | gl", "l | c", "c | rd"), "2: ring").turn == 2


class TestAWrongRing:
    def test_the_ringer_pays_each_seat_that_is_in_clockwise_from_top_to_bottom(self, table):
        match = play(table("r | g", "g l c |", "| l", "d |"), "1: ring")
        assert seats(match) == ["r l | g", "c |", "| l", "d g |"]

    @pytest.mark.parametrize("ringer", [0, 1, 2])
    def test_the_turn_stays_where_it_was(self, table, ringer):
        assert play(table(*["g l c | d"] * 3, turn=1), f"{ringer}: ring").turn == 1

    def test_the_table_makes_up_the_rest_from_the_bottom_of_its_own_pile(self, table):
        match = play(table("r | gl", "g | l c", "d | gc"), "1: ring")
        assert seats(match) == ["r c | gl", "| l", "d g | gc"]

    def test_and_then_from_the_bottom_of_the_piles_clockwise(self, table):
        match = play(table("r | gl", "g | l", "d |", "c | gc gd"), "1: ring")
        assert seats(match) == ["r gd | gl", "|", "d g |", "c l | gc"]

    def test_the_event_counts_the_cards_that_the_table_made_up(self, table):
        (event,) = table("r | gl", "g | l c", "d | gc").play(1, "ring")
        assert (event.text, event.out) == ("rings wrongly, and pays 2 cards", (1,))

    def test_if_the_table_runs_out_too_the_remaining_seats_get_nothing(self, table):
        match = play(table("r | l", "g |", "d |", "c |"), "1: ring")
        assert seats(match) == ["r |", "|", "d g |", "c l |"]


class TestGoingOut:
    def test_a_seat_is_out_at_once_so_it_cannot_ring_on_its_own_last_card(self, table):
        match = play(table("glc |", "g | rd", "l |"), "flip")
        assert (match.to_move, match.why_not(0, "ring").rule) == ((1, 2), "not-your-turn")

    def test_its_pile_stays_and_counts_until_someone_collects_it(self, table):
        match = play(table("glc | l", "rd g |", "l |"), "flip", "flip", "2: ring")
        assert seats(match) == ["|", "g |", "l l glc rd |"]

    def test_it_no_longer_flips_or_is_paid(self, table):
        match = play(table("g |", "l l d |", "c c d |"), "flip", "flip", "flip", "1: ring")
        assert (match.scores, match.turn) == ((0, 1, 3), 1)

    @pytest.mark.parametrize(("turn", "after"), [(1, 2), (0, 0), (2, 2)])
    def test_a_penalty_can_put_it_out_and_then_its_turn_passes_on(self, table, turn, after):
        match = play(table("r | d", "g l |", "c |", turn=turn), "1: ring")
        assert (match.view(None).to_dict()["out"], match.turn) == ([1], after)


def collect(match, seat):
    """Flip until every animal shows, and ring."""
    while len({name for pile in match.state.piles if pile for name in pile.top.animals}) < 5:
        play(match, "flip")
    play(match, f"{seat}: ring")


class TestTheEnd:
    def test_the_game_is_over_when_one_seat_is_left(self, table):
        match = play(table("g |", "l |", "c d |"), "flip")
        assert not match.is_over
        play(match, "flip")
        assert (match.is_over, match.winners, match.to_move) == (True, (2,), ())
        assert match.why_not(2, "ring").rule == "game-over"

    @pytest.mark.parametrize("move", ["flip", "ring"])
    def test_with_short_it_is_over_when_a_seat_goes_out(self, table, move):
        assert play(table("g | d", "l |", "c d |", short=True), move).is_over

    @pytest.mark.parametrize("short", [False, True])
    @pytest.mark.parametrize("count", [1, 3, 5, 7])
    def test_with_two_players_right_rings_by_either_count_from_the_start(self, farm, count, short):
        match = farm(final_collections=count, short=short).new_match(seed=1)
        for ring in range(count):
            assert not match.is_over
            collect(match, ring % 2)
        assert match.is_over
        assert min(match.scores) > 0

    def test_only_right_rings_while_exactly_two_seats_were_in_count(self, table):
        match = table("glc g l | glc", "g l rd c | rd", "c |", final_collections=1, turn=2)
        play(match, "1: ring", "flip", "flip", "1: ring")  # right with three in, wrong with two
        assert (match.is_over, match.state.order.seats) == (False, (0, 1))
        collect(match, 0)
        assert match.is_over
        assert min(match.scores[:2]) > 0

    def test_with_final_collections_0_it_plays_on_until_one_is_left(self, farm):
        match = farm(final_collections=0).new_match(seed=1)
        for ring in range(20):
            collect(match, ring % 2)
        while not match.is_over:
            play(match, "flip")
        assert min(match.scores) == 0

    def test_a_seat_scores_its_stack_and_the_tables_cards_are_nobodys(self, table):
        sheet = table("g | l c d", "r r | g").score_sheet()
        assert [line[:3] for line in sheet] == [(0, "cards", 1), (1, "cards", 2)]

    @pytest.mark.parametrize(("stack", "winners"), [("c d r", (2,)), ("c d", (1, 2))])
    def test_most_cards_wins_and_a_tie_is_a_shared_win(self, table, stack, winners):
        assert play(table("g |", "l r |", f"{stack} |", short=True), "flip").winners == winners

    def test_a_game_stopped_at_the_move_limit_is_cut_off_not_finished(self, farm):
        playout = farm(6).playout(seed=1, max_moves=10)
        assert (playout.cut_off, playout.moves, playout.state.is_over) == (True, 10, False)


@pytest.mark.slow
class TestAgainstIndependentPrograms:
    @pytest.mark.parametrize(
        ("players", "moves"), [(2, 72), (3, 257), (4, 292), (5, 314), (6, 321)]
    )
    def test_the_length_of_random_games(self, farm, players, moves):
        game = farm(players)
        lengths = [game.playout(seed).moves for seed in range(300)]
        # Four standard errors, since the other program's figure is a sample too.
        assert mean(lengths) == pytest.approx(moves, abs=4 * stdev(lengths) / len(lengths) ** 0.5)

    @pytest.mark.parametrize(
        ("players", "flips"), [(2, 31), (3, 230), (4, 330), (5, 390), (6, 420)]
    )
    def test_the_flips_when_equal_players_ring_at_every_chance(self, farm, players, flips):
        game, dice = farm(players), random.Random(players)

        def length(state):
            for count in itertools.count():
                if state.is_over:
                    return count
                state = game.apply(state, state.turn, "flip")
                showing = {name for pile in state.piles if pile for name in pile.top.animals}
                if len(showing) == 5 and not state.is_over:
                    state = game.apply(state, dice.choice(state.order.seats), "ring")

        lengths = [length(game.new_match(seed).state) for seed in range(100)]
        assert median(lengths) == pytest.approx(flips, rel=0.2)
