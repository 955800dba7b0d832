from collections.abc import Iterator, Sequence
from typing import Any

import attrs

from boardkit import GameDefinition, Grid, Mask, Message, Pieces, Points, Square, State, times_seen
from boardkit.scene import Board, Look


@attrs.define
class Go(State):
    stones: Pieces
    passes: int = 0  # in a row


game = GameDefinition("go", Go, players=2, help="Surround more of the board than the other side.")
game.option("size", 9, "How many lines run each way.", minimum=2, maximum=25)
game.option("komi", 7.5, "White's points for moving second.", minimum=-625, maximum=625)


@game.setup
def empty_board(s: Go) -> None:
    """The board starts empty. Black is seat 0, and moves first."""
    s.stones = Pieces(Grid(s.game.options.size, s.game.options.size, bottom_up=True))


def empty_point(s: Go, seat: int) -> Sequence[Mask]:
    """A stone goes on an empty point."""
    return s.stones.grid.each(s.stones.empty)


def group_at(s: Go, point: Mask, seat: int) -> Mask:
    return s.stones.grid.reach(point, through=s.stones.where(owner=seat))


def has_liberty(s: Go, group: Mask) -> bool:
    return bool(s.stones.grid.neighbours(group) & s.stones.empty)


@game.action(Square(), choices=empty_point)
def place(s: Go, seat: int, point: Mask) -> None:
    """Place a stone. Capture each enemy group that is left with no empty point beside it."""
    grid, other = s.stones.grid, 1 - seat
    s.stones = s.stones.put(point, owner=seat)
    for enemy in grid.split(grid.neighbours(point) & s.stones.where(owner=other)):
        group = group_at(s, enemy, other)
        if not has_liberty(s, group):
            s.stones = s.stones.remove(group)
    s.passes, s.turn = 0, other


@game.check("place", after=True)
def no_suicide(s: Go, seat: int, point: Mask) -> bool:
    """After any captures, your stone's group needs an empty point beside it."""
    return has_liberty(s, group_at(s, point, seat))


@game.position
def position(s: Go) -> Pieces:
    """Two positions are the same if their stones are."""
    return s.stones


@game.check("place", after=True)
def no_repetition(s: Go, seat: int, point: Mask) -> bool:
    """You can't bring back an earlier position."""
    return times_seen(s) == 1


@game.action()
def pass_(s: Go, seat: int) -> None:
    """Pass: place no stone, and let the other player move."""
    s.passes, s.turn = s.passes + 1, 1 - seat


@game.end
def two_passes(s: Go) -> bool:
    """The game is over after two passes in a row."""
    return s.passes == 2


@game.scoring
def area(s: Go, seat: int) -> Iterator[Points]:
    """A point for each of your stones, and for each empty point that only they surround."""
    grid, own = s.stones.grid, s.stones.where(owner=seat)
    regions = grid.groups(s.stones.empty) if own else []
    territory = sum(region for region in regions if not grid.neighbours(region) & ~own)
    yield Points(own.bit_count(), "stones")
    yield Points(territory.bit_count(), "territory", grid.squares(territory))


@game.scoring
def komi(s: Go, seat: int) -> float:
    """White gets the komi, for moving second."""
    return s.game.options.komi if seat == 1 else 0


@game.looks
def stones(game: object) -> Iterator[Look]:
    shine, shade = "M2 9Q3 3 9 2Q5 5 2 9z", "M23 15Q22 22 15 23Q20.5 20.5 23 15z"
    yield Look("seat-0", "#23232a", "X", shine, title="Black")
    yield Look("seat-1", "#f7f5ee", "O", shade, title="White")


@game.scene
def table(s: Go, viewer: int | None) -> Iterator[Board]:
    yield Board.of(s.stones, ground="lines")


@game.teach("scoring", rule="komi")
def how_much_komi(game: Any) -> str:
    return Message("White gets {komi} points, the komi, for moving second.", komi=game.options.komi)
