"""Tiles with a face on each edge, which need three lines each, and boards that have them."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import TypeAlias

from rich.cells import cell_len, set_cell_size
from rich.style import Style

from boardkit._components.grid import Grid
from boardkit._components.lattice import HEXAGONS, Cell, Lattice
from boardkit._components.shape import Tile
from boardkit._components.tiles import lattice_of, outer_sides
from boardkit._display.contents import pieces_on
from boardkit._display.geometry import (
    Geometry,
    HexGeometry,
    SquareGeometry,
)
from boardkit._display.text.cells import PLAIN, cells_of
from boardkit._display.text.pen import (
    Block,
    Canvas,
    Pen,
    centred,
)
from boardkit.scene import Board

Laid: TypeAlias = tuple[Tile, Sequence[Cell]]


def has_edges(pen: Pen, board: Board) -> bool:
    held = pen.pointer.tile if pen.pointer.part == board.id else None
    return any(tile and tile.edges for tile in (held, *(p.printed for p in board.pieces)))


class _Sheet:
    """A canvas with a block for each cell. Tight blocks share their borders with neighbours."""

    def __init__(self, pen: Pen, lattice: Lattice, is_tight: bool) -> None:
        self.canvas = Canvas()
        self._pen, self._lattice, self._is_tight = pen, lattice, is_tight

    def point(self, cell: Cell, is_tight: bool | None = None) -> tuple[int, int]:
        half, down = (2, 2) if (self._is_tight if is_tight is None else is_tight) else (3, 3)
        return (2 * cell[0] + cell[1] * (self._lattice is HEXAGONS)) * half, cell[1] * down

    def tile(self, tile: Tile, cells: Sequence[Cell]) -> None:
        pen = self._pen
        for index, cell in enumerate(cells):
            ground = tile.faces[index].name if tile.faces else tile.face
            self._frame(cell, pen.fill(ground) if ground else PLAIN)
        for index, (square, side) in enumerate(outer_sides(tile.shape)):
            (x, y), name = self.point(cells[square]), tile.edges[index].name
            dx, dy = (step // 2 for step in self.point(self._lattice.sides[side], is_tight=True))
            symbol, fill = set_cell_size(pen.symbol(name), 1).strip() or "?", pen.fill(name)
            if dx:
                self.canvas.write(x + dx, y + dy, symbol, fill)
            else:
                for offset, letter in enumerate(f" {symbol} ", -1):
                    self.canvas.write(x + offset, y + dy, letter, fill)
            if number := _join_numbers(tile).get(index):
                # It stands beside the symbol, where the block has room.
                self.canvas.write(x + (dx // 2 if not dy else 2 * dx or 1), y + dy, number, fill)

    def _frame(self, cell: Cell, ground: Style) -> None:
        x, y = self.point(cell)
        if self._lattice is HEXAGONS:
            corners = "" if self._is_tight else "/\\\\/"
        else:
            corners = "++++" if self._is_tight else self._pen.glyphs("┌┐└┘", "++++")
        for dx in range(-1, 2):
            for dy in range(-1, 2):
                self.canvas.write(x + dx, y + dy, " ", ground)
        for corner, (dx, dy) in zip(corners, [(-2, -1), (2, -1), (-2, 1), (2, 1)], strict=False):
            self.canvas.write(x + dx, y + dy, corner, ground)

    def middle(self, cell: Cell, words: str, style: Style, focus: Style | None = None) -> None:
        x, y = self.point(cell)
        # Only as wide as the words, so that the numbers of joins still show.
        words = centred(words, min(3, max(1, cell_len(words))))
        self.canvas.write(x - (cell_len(words) > 1), y, words, style, focus)


def _join_numbers(tile: Tile) -> dict[int, str]:
    """Where a tile keeps like edges apart, the number of each such edge's group."""
    names = [tile.edges[group[0]].name for group in tile.joins]
    apart = [group for group, name in zip(tile.joins, names, strict=True) if names.count(name) > 1]
    return {edge: str(number % 10) for number, group in enumerate(apart, 1) for edge in group}


def draw_loose_tile(pen: Pen, tile: Tile) -> Block:
    sheet = _Sheet(pen, lattice_of(tile.shape), is_tight=False)
    sheet.tile(tile, tile.shape.cells)
    for cell, face in zip(tile.shape.cells, tile.faces, strict=False):
        sheet.middle(cell, pen.face(face), pen.fill(face.name))
    return sheet.canvas.block()


def draw_with_edges(pen: Pen, board: Board, geometry: Geometry) -> Block:
    laid = [
        (shown.piece.printed, [geometry.cells[place] for place in shown.places])
        for shown in pieces_on(board)
        if shown.piece.printed and shown.piece.printed.edges
    ]
    is_tight = not pen.scale.ruled and _all_agree(board.grid, laid)
    sheet = _Sheet(pen, lattice_of(board.grid), is_tight)
    pointer = pen.pointer
    held = pointer.tile if pointer.part == board.id else None
    if held and held.edges:
        laid.append((held, [geometry.cells[place] for place in pointer.places]))
    for tile, cells in laid:
        sheet.tile(tile, cells)
    for at, cell in cells_of(pen, board, geometry.cells, 3).items():
        sheet.middle(at, cell.words, cell.style, cell.focus)
    for at, text in _labels(geometry):
        x, y = sheet.point(at)
        # A label stands where the cell beyond the board would, but closer.
        is_row = text.isdigit()
        x += (1 - len(text)) * is_row + (not is_tight) * is_row * (at[0] < 0)
        sheet.canvas.write(x, y + (not is_tight and not is_row), text, PLAIN)
    return sheet.canvas.block()


def _labels(geometry: Geometry) -> Iterable[tuple[Cell, str]]:
    if isinstance(geometry, HexGeometry):
        return geometry.label_cells.items()
    assert isinstance(geometry, SquareGeometry)
    columns = [((x, -1), label.text) for x, label in enumerate(geometry.column_labels)]
    return columns + [((-1, y), label.text) for y, label in enumerate(geometry.row_labels)]


def _all_agree(grid: Grid, laid: Sequence[Laid]) -> bool:
    """Whether tiles show the same face wherever they meet, so that it can be written once.

    The numbers of joins belong to one tile, so they can't share a border either.
    """
    steps = lattice_of(grid).sides
    shown: dict[frozenset[Cell], str] = {}
    for tile, cells in laid:
        if _join_numbers(tile):
            return False
        for face, (square, side) in zip(tile.edges, outer_sides(tile.shape), strict=True):
            (x, y), (dx, dy) = cells[square], steps[side]
            if shown.setdefault(frozenset([(x, y), (x + dx, y + dy)]), face.name) != face.name:
                return False
    return True
