import itertools
import random

import pytest

from boardkit import Grid, Move, Shape, Tile
from boardkit._cli.terminal.picker import Ghost, Picker
from boardkit._display.stages import lay_stage
from boardkit.scene import Board


def reachable(picker):
    """Every move that Tab and Enter can make."""
    found = set()
    for _ in picker.options or itertools.chain(*picker.ghost.stage.fits):
        if move := picker.confirm():
            found.add(move)
        else:
            found |= reachable(picker)
            picker.back()
        picker.jump(1)
    return found


@pytest.mark.parametrize(
    ("game", "verbs"),
    [
        ("zoo", {"entrance", "take", "place", "put", "walk", "lift", "swap"}),
        ("corners", {"place"}),
        ("connect-four", {"drop"}),
        ("pig", {"roll", "stop"}),
    ],
)
def test_the_keys_reach_exactly_the_legal_moves(sit, game, verbs):
    choose, unseen = random.Random(1).choice, set(verbs)
    for seed in range(20):
        match = sit(game, seed=seed)[0].match
        while unseen and not match.is_over:
            view = match.view(match.turn)
            if unseen & (here := {move.verb for move in view.legal_moves}):
                assert reachable(Picker(view, view.legal_moves)) == set(view.legal_moves)
                unseen -= here
            match.play(view.seat, choose(view.legal_moves))
    assert not unseen


def test_arrows_go_to_the_nearest_choice_that_way(sit):
    view = sit("reversi")[0].match.view(0)
    picker = Picker(view, view.legal_moves)
    visited = [picker.move]
    for direction in [(-1, 0), (-1, 0), (0, 1), (1, 0)]:
        picker.slide(*direction)
        visited.append(picker.move)
    assert [move[-2:] for move in visited] == ["d3", "c4", "c4", "e6", "f5"]


def ghost_on(grid, tile):
    return Ghost(lay_stage("lay", Board("b", grid), tile, [Move("lay a1 a2 a3 b3")]))


def test_a_ghost_turns_flips_and_stays_on_the_board():
    ghost = ghost_on(Grid(3, 3), Tile("L", Shape.from_text("#./#./##")))
    ghost.flip()
    assert ghost.places == ("b1", "b2", "a3", "b3")
    for direction in [(1, 0), (0, 1)] * 3:
        ghost.slide(*direction)
    assert ghost.places == ("c1", "c2", "b3", "c3")
    ghost.rotate()
    assert ghost.places == ("a1", "a2", "b2", "c2")
    ghost.jump(1)
    assert ghost.places == ("a1", "a2", "a3", "b3")


def test_a_one_sided_ghost_on_a_narrow_board_only_makes_half_turns():
    tile = Tile("L", Shape.from_text("#./#./##"), flip=False)
    ghost = ghost_on(Grid(2, 3), tile)
    ghost.flip()
    ghost.rotate()
    assert ghost.places == ("a1", "b1", "b2", "b3")
