from collections.abc import Iterator

import attrs

from boardkit import GameDefinition, Grid, Number, OneOf, State, put
from boardkit.scene import Board, Counter, Part, Piece


@attrs.define
class Nim(State):
    heaps: tuple[int, ...] = attrs.Factory(lambda s: s.game.options.heaps, takes_self=True)


game = GameDefinition("nim", Nim, players=2, help="Take from one heap. Taking the last wins.")
game.option("heaps", [1, 3, 5, 7], "How many are in each heap.", minimum=1)
HEAP = OneOf[int]("heap", lambda game: range(1, len(game.options.heaps) + 1))
COUNT = Number("count", 1, lambda game: max(game.options.heaps))


def in_the_heap(s: Nim, seat: int) -> dict[int, range]:
    """You must take at least one, and no more than the heap holds."""
    return {heap: range(1, size + 1) for heap, size in enumerate(s.heaps, 1)}


@game.action(HEAP, COUNT, choices=in_the_heap)
def take(s: Nim, seat: int, heap: int, count: int) -> None:
    """Take any number from one heap."""
    s.heaps, s.turn = put(s.heaps, heap - 1, s.heaps[heap - 1] - count), 1 - seat


@game.end
def all_taken(s: Nim) -> bool:
    """The game is over when every heap is empty."""
    return not any(s.heaps)


@game.scoring
def took_the_last(s: Nim, seat: int) -> int:
    """Whoever takes the last one wins."""
    return s.is_over and seat != s.turn


@game.scene
def table(s: Nim, viewer: int | None) -> Iterator[Part]:
    grid = Grid(min(max(s.game.options.heaps), 10), len(s.heaps))  # a row shows ten at most
    stones = []
    for n, (size, row) in enumerate(zip(s.heaps, grid.rows, strict=True), 1):
        yield Counter(f"heap-{n}", size, label=f"in heap {n}")
        stones.append(Piece(row & sum(grid.columns[:size]), "stone", id=str(n), token=True))
    yield Board("heaps", grid, stones)
