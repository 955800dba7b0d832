"""Boards turned to face their viewer, in characters."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from boardkit._components.boards import HexGrid
from boardkit._components.edges import EdgedGrid
from boardkit._components.lattice import Cell
from boardkit.scene import Board


def rotation_shown(board: Board) -> int:
    """Staggered rows can make only half turns, and tiles with faces on their edges none."""
    if any(piece.printed and piece.printed.edges for piece in board.pieces):
        return 0
    grid = board.grid.base if isinstance(board.grid, EdgedGrid) else board.grid
    return board.rotation // 180 * 180 if isinstance(grid, HexGrid) else board.rotation


class Arrangement(NamedTuple):
    """Places in columns and rows, each of which has a name, though it may be empty."""

    cells: Mapping[str, Cell]
    columns: Sequence[str]
    rows: Sequence[str]

    def turned(self, degrees: int) -> Arrangement:
        cells, columns, rows = self
        for _ in range(degrees // 90):
            cells = {place: (len(rows) - 1 - y, x) for place, (x, y) in cells.items()}
            columns, rows = rows[::-1], columns
        return Arrangement(cells, columns, rows)
