"""The tree of stages that the terminal and the browser both walk."""

import itertools
import random

import attrs
import pytest

import boardkit
from boardkit import Grid, Move
from boardkit._cli.terminal.picker import Picker
from boardkit._display.moves import MoveTree
from boardkit._display.stages import BundleStage, NumberStage, PickStage, SeveralStage, filled
from boardkit._engine.engine import engine_of
from boardkit._engine.lazy_moves import of_verbs
from boardkit.scene import Board

GAMES = sorted(boardkit.Registry().games())


def moves_under(stage):
    if isinstance(stage, Move):
        return {stage}
    if isinstance(stage, PickStage):
        return {move for option in stage.options for move in moves_under(option.then)}
    if isinstance(stage, NumberStage):
        spans = [(numbers, moves_under(then)) for numbers, then in stage.spans]
        return {filled(move, [n]) for numbers, moves in spans for n in numbers for move in moves}
    if isinstance(stage, SeveralStage):
        words, sizes = [thing.word for thing in stage.things], range(stage.least, stage.most + 1)
        sets = [some for size in sizes for some in itertools.combinations(words, size)]
        return {" ".join([stage.so_far, *some]) for some in sets}
    return {
        " ".join(
            [stage.so_far, *stage.geometry.around(place, orientation.offsets), *orientation.turn]
        )
        for orientation, fits in zip(stage.orientations, stage.fits, strict=True)
        for place in fits
    }


def after(verb, view):
    return next(o.then for o in MoveTree(view, view.legal_moves).root.options if o.word == verb)


@pytest.mark.slow
@pytest.mark.parametrize("name", GAMES)
def test_the_tree_holds_exactly_the_legal_moves(registry, name):
    players = max(2, registry.games()[name].players[0])
    match = boardkit.load(name, players=players, registry=registry).new_match(seed=1)
    choose = random.Random(1).choice
    while not match.is_over and match.revision < 200:
        view = match.view(match.turn)
        # Bundles can be billions, so test_new_words tries them in small games.
        verbs = MoveTree(view, view.legal_moves).root.options
        verbs = {verb.word: verb.then for verb in verbs if not isinstance(verb.then, BundleStage)}
        offered = set().union(*map(moves_under, verbs.values()))
        # Several things may be marked in any order, so compare their proper spellings.
        read = engine_of(match.game).notation[view.seat].read
        assert {read(move)[2] for move in offered} == set(
            of_verbs(view.legal_moves, verbs.__contains__)
        )
        match.play(view.seat, choose(view.legal_moves))


def test_columns_past_z_can_be_picked_and_laid_on(wide):
    view = boardkit.load(wide).new_match().view(0)
    last = after("drop", view).options[-1]
    assert (last.word, last.places, last.then) == ("ad", ("ad1", "ad2", "ad3"), "drop ad")
    laid = moves_under(after("lay", view))
    assert len(laid) == 29 * 3 + 30 * 2
    assert {"lay z1 aa1", "lay ad2 ad3"} <= laid


def test_the_arrows_take_a_tile_past_column_z(wide):
    view = boardkit.load(wide).new_match().view(0)
    picker = Picker(view, [move for move in view.legal_moves if move.verb == "lay"])
    for _ in range(25):
        picker.slide(1, 0)
    assert picker.move == "lay z1 aa1"
    picker.slide(1, 0)
    picker.ghost.rotate()
    assert picker.confirm() == "lay aa1 aa2"


def test_a_column_of_one_square_is_still_called_by_its_letters():
    @attrs.define
    class Strip(boardkit.State):
        pass

    game, grid = boardkit.GameDefinition("strip", Strip, players=1), Grid(2, 1)
    game.scene(lambda s, seat: [Board("b", grid)])

    @game.action(boardkit.Column(grid))
    def drop(s, seat, column):
        pass

    stage = after("drop", boardkit.load(game).new_match().view(0))
    assert [option.word for option in stage.options] == ["a", "b"]


def test_what_the_scenes_board_has_no_room_for_is_offered_by_name(wide):
    cropped = boardkit.Variant("cropped", game="wide")

    @cropped.replace("scene")
    def scene(s, seat):
        return [Board("b", Grid(2, 3))]

    view = boardkit.load(wide, variants=[cropped]).new_match().view(0)
    assert [option.part for option in after("drop", view).options[:3]] == ["b", "b", None]
    assert ("z1 aa1", None) in [(each.word, each.part) for each in after("lay", view).options]
