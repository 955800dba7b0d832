from itertools import starmap

import attrs
import pytest

import boardkit
from boardkit import Layout, validators
from boardkit.scene import Board, Item, Piece, Row


@attrs.define
class Laying(boardkit.State):
    table: Layout = None


@pytest.fixture(scope="session")
def solo():
    """``solo(grid, tiles, *validators)`` is a game of laying tiles from an endless supply."""

    def solo(grid, tiles, *rules, named=True, count=6, start=()):
        game = boardkit.GameDefinition("solo", Laying, players=1)
        game.add(validators.inside_board(), validators.no_overlap(), *rules)
        game.layout(lambda s, seat: s.table)

        @game.setup
        def start_with(s):
            s.table = Layout(grid)
            for placement in start:
                s.table = s.table.add(placement)

        @game.placement(tiles, choices=lambda s, seat: tiles, named=named)
        def lay(s, seat, *given):
            s.table = s.table.add(*given) if named else s.table.place(*given)

        @game.end
        def done(s):
            is_blocked = not any(s.game.placements(s, 0, tile) for tile in tiles)
            return len(s.table.placed) >= count or is_blocked

        @game.scene
        def table(s, viewer):
            yield Board("table", s.table.grid, starmap(Piece.of, s.table.placed))
            yield Row("supply", map(Item.of, tiles))

        return game

    return solo
