"""What variants can rely on: checks on taking a tile, and other numbers of players."""

import pytest

import boardkit
from boardkit import SetupError
from boardkit.testing import play

NARROW = {"easy": ["......../......../........", "..../...."]}  # seat 1 has room for a square


@pytest.fixture
def house():
    variant = boardkit.Variant("house", game="zoo")
    variant.set_component("boards", NARROW)
    return variant


@pytest.fixture
def second_turn(registry, table, house):
    """``second_turn(offer)``: seat 0 has ended its turn, so seat 1 must take a tile or be out."""

    def start(offer):
        game = boardkit.load("zoo", variants=[house], registry=registry)
        return play(table(game=game, offer=offer, laid="G03"), "skip")

    return start


def forbid_water(house):
    @house.check("take")
    def no_water(s, seat, tile):
        return tile.face != "water"


class TestBeingBlocked:
    @pytest.mark.parametrize("remove", [(), ("tile-fits",)])
    def test_one_tile_must_both_fit_and_pass_the_checks(self, house, second_turn, remove):
        forbid_water(house)
        house.remove(*remove)
        assert second_turn("G01 W04").state.order.seats == (0,)  # G01 is too long
        assert "take G04" in second_turn("G04 G01 W04").legal_moves(1)

    def test_narrower_choices_count_as_a_check_does(self, house, second_turn):
        house.wrap("on-offer")(lambda on_offer, s, seat: on_offer(s, seat)[:1])
        assert second_turn("G01 G04").state.order.seats == (0,)
        assert second_turn("G04 G01").legal_moves(1) == ("take G04",)

    def test_a_seat_stays_in_if_a_variant_gives_it_another_move(self, house, second_turn):
        forbid_water(house)

        @house.action(phase="take", fallback=True)
        def wait(s, seat):
            s.game.run("end-turn", s)

        assert second_turn("W04").legal_moves(1) == ("wait",)
        assert second_turn("W01").state.order.seats == (0,)  # nothing fits, as without the variant


class TestOtherNumbersOfPlayers:
    @pytest.fixture
    def load(self, registry):
        variant = boardkit.Variant("any", game="zoo")
        variant.set_players(1, 6)
        return lambda players, **options: boardkit.load(
            "zoo", players, variants=[variant], options=options, registry=registry
        )

    @pytest.mark.parametrize("players", [1, 5, 6])
    def test_the_offer_is_one_more_than_the_players_and_the_game_ends(self, load, players):
        game = load(players)
        match = play(game.new_match(seed=1), *["entrance a1 b1 a2 b2"] * players)
        assert len(match.state.offer) == players + 1
        ending = game.playout(1)
        assert (ending.cut_off, ending.state.order.seats) == (False, ())

    def test_there_are_hard_sides_for_only_four(self, load):
        with pytest.raises(SetupError, match="no board for seat 4"):
            load(5, side="hard")
