"""Pictures of real matches."""

import random

import pytest

import boardkit

CLASSICS = "tic-tac-toe", "connect-four", "reversi", "kuhn-poker", "pig", "corners"
TABLES = [("zoo", 2), ("zoo", 4), ("farm", 2), ("farm", 6), *[(name, 2) for name in CLASSICS]]


def start_middle_and_end(game):
    match, chooser = game.new_match(seed=1), random.Random(1)
    states = [match.state]
    while not match.is_over:
        seat = chooser.choice(match.to_move)
        match.play(seat, chooser.choice(match.legal_moves(seat)))
        states.append(match.state)
    return game.first_state, states[0], states[len(states) // 2], states[-1]


@pytest.mark.slow
@pytest.mark.parametrize(("name", "players"), TABLES)
def test_each_seat_has_a_panel_with_its_score_and_standing(read, registry, name, players):
    game = boardkit.load(name, players=players, registry=registry)
    for state in start_middle_and_end(game):
        view = game.view(state, 1)
        picture = read(view.to_svg())
        assert not picture.spills()
        assert picture.width < 1300
        assert ("Game over" in picture.texts) == state.is_over
        for seat in range(players):
            panel = picture.panel(seat)
            assert str(view.scores[seat]) in panel
            assert ("to move" in panel) == (seat == view.turn)
            assert ("winner" in panel) == (seat in view.winners)
            assert (f"Seat {seat} (you)" in panel) == (seat == 1)


def test_a_seat_that_has_flipped_its_last_card_is_out(read, registry):
    match = boardkit.load("farm", players=6, registry=registry).new_match(seed=1)
    for _ in range(9 * 6 + 1):  # ten cards each
        match.play(match.turn, "flip")
    picture = read(match.to_svg())
    assert [seat for seat in range(6) if "out" in picture.panel(seat)] == [0]


def test_a_picture_shows_only_what_its_seat_may_know(read, registry):
    def dealt(*cards):
        match = boardkit.load("kuhn-poker", registry=registry).new_match(chance="manual")
        for card in cards:
            match.play_chance(f"deal {card}")
        return match

    assert dealt("J", "Q").to_svg(0) == dealt("J", "K").to_svg(0)
    assert dealt("J", "Q").to_svg() == dealt("K", "J").to_svg()
    assert "Q" in read(dealt("J", "Q").to_svg(1)).panel(1)


def test_a_notebook_gets_the_spectators_picture_of_a_match(registry):
    match = boardkit.load("kuhn-poker", registry=registry).new_match(seed=1)
    assert match._repr_svg_() == match.view(None).to_svg()
    assert match.view(0)._repr_svg_() == match.to_svg(0) != match.to_svg()


@pytest.mark.parametrize("name", ["zoo", "farm"])
def test_everything_in_the_box_has_art_of_its_own(registry, name):
    looks = boardkit.load(name, players=2, registry=registry).looks
    art = [look.art for look in looks.values() if not look.name.startswith("seat-")]
    assert all(art)
    assert len(set(art)) == len(art) > 5


def test_other_colours_of_visitor_have_art_too(registry):
    colours = ["red", "blue", "yellow", "green", "purple", "orange", "white", "black", "pink"]
    box = boardkit.Variant("box", game="zoo")
    box.set_component("visitors", dict.fromkeys(colours, 4))
    looks = boardkit.load("zoo", players=2, variants=[box], registry=registry).looks
    assert len({looks[colour].art for colour in colours} - {""}) == len(colours)
    assert len({looks[colour].symbol for colour in colours}) == len(colours)
