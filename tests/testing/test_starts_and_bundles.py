"""The kit on starts, bundles, and squares that could be on several boards."""

import json

import attrs
import pytest

import boardkit
from boardkit import Bundle, Grid, Resources, Square, Subsets, put
from boardkit.scene import Board, Piece, Tokens
from boardkit.testing import CheckFailed, check_game

pytestmark = pytest.mark.usefixtures("briefly")

SEA = Grid(2, 1)
ENDGAME = "7k/8/8/8/8/8/8/KQ6 w - - 96 80"


@attrs.define
class Shots(boardkit.State):
    shots: tuple = (0, 0)


def shots(on):
    game = boardkit.GameDefinition("shots", Shots, players=2)

    @game.action(Square(SEA, on=on), choices=lambda s, seat: SEA.split(SEA.all & ~s.shots[seat]))
    def fire(s, seat, square):
        s.shots, s.turn = put(s.shots, seat, s.shots[seat] | square), 1 - seat

    @game.end
    def full(s):
        return s.shots[1] == SEA.all

    @game.scene
    def table(s, viewer):
        return [Board(f"sea-{n}", SEA, [Piece(s.shots[1 - n], "shot")], seat=n) for n in (0, 1)]

    return game


def test_a_note_names_a_square_that_could_be_on_either_board():
    (note,) = check_game(shots(None), skip="hash-order").notes[1:]
    assert "`fire` names a square that could be on 'sea-0' or 'sea-1'" in note
    at_the_rival = shots(lambda s, seat: f"sea-{1 - seat}")
    assert check_game(at_the_rival, skip="hash-order").notes == ("Skipped: hash-order.",)


@attrs.define
class Purse(boardkit.State):
    held: Resources = attrs.Factory(lambda: Resources(wood=2, ore=1))


def purse(kinds, hidden=0):
    game = boardkit.GameDefinition("purse", Purse, players=1)

    @game.action(Bundle("price", kinds, 500), choices=lambda s, seat: Subsets(s.held, 1, 2))
    def pay(s, seat, price):
        s.held -= price

    @game.end
    def is_empty(s):
        return not s.held

    @game.scene
    def table(s, viewer):
        return [Tokens("held", s.held, hidden)]

    return game


def test_a_bundle_with_too_many_values_to_list_gets_no_note():
    assert check_game(purse(["wood", "ore", "wool"]), skip="hash-order").notes[1:] == ()


@pytest.mark.parametrize(
    ("game", "check", "words"),
    [
        (purse(["wood", "wool"]), "word-bounds", "its Bundle is up to 500 of its own kinds"),
        (purse(["wood", "ore"], hidden=-1), "scenes", "has -1 of something"),
    ],
)
def test_faults_in_resources_are_caught(game, check, words):
    with pytest.raises(CheckFailed) as caught:
        check_game(game)
    assert caught.value.check == check
    assert words in caught.value.problem


def test_every_process_checks_from_the_start(boardkit_command):
    code, out, _ = boardkit_command("check", "chess", "--start", ENDGAME, "--json")
    report = json.loads(out)
    assert (code, report["notes"], report["checks"][-1]) == (0, [], "hash-order")
    assert report["moves"] <= 4 * report["games"]  # the fiftieth quiet move is four away
