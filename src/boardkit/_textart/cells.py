"""What is written on each place of a board, whatever the places' shape."""

from __future__ import annotations

from typing import NamedTuple

from rich.cells import cell_len
from rich.style import Style

from boardkit._components.shape import Tile
from boardkit._presentation.contents import pieces_on
from boardkit._presentation.geometry import Geometry
from boardkit._textart.pen import FOCUS, MARKED, QUIET_FOCUS, Pen, Pointer
from boardkit.scene import Board

_PLAIN = Style()
_DIM = Style(dim=True)
_GHOSTS = {True: ("@", _PLAIN), False: ("x", Style(color="red"))}


class Cell(NamedTuple):
    owner: object  # a border runs between squares whose owners differ
    words: str = ""
    style: Style = _PLAIN
    ground: Style = _PLAIN  # shows in the gap between two squares of one tile
    focus: Style | None = None


_OUTSIDE = Cell("outside")


class Cells(dict[tuple[int, int], Cell]):
    def __missing__(self, place: tuple[int, int]) -> Cell:
        return _OUTSIDE

    def has_left_border(self, x: int, y: int) -> bool:
        return self[x - 1, y].owner != self[x, y].owner

    def has_top_border(self, x: int, y: int) -> bool:
        return self[x, y - 1].owner != self[x, y].owner


def symbol_width(pen: Pen, board: Board) -> int:
    """The columns that a place needs for the pieces' symbols."""
    symbols = [pen.symbol(piece.look) for piece in board.pieces if not piece.printed]
    tiles = [pen.pointer.tile, *(piece.printed for piece in board.pieces)]
    symbols += [pen.face(face) for tile in tiles if tile for face in tile.faces]
    sharers = [shown.sharers for shown in pieces_on(board)]
    return min(3, max([*map(cell_len, symbols), *sharers], default=1))


def cells_of(pen: Pen, board: Board, geometry: Geometry, width: int) -> Cells:
    cells = _fill_cells(pen, board, geometry, width)
    marked = [thing.places for thing in pen.pointer.marked if thing.part == board.id]
    for at in [geometry.cells[place] for places in marked for place in places]:
        cells[at] = cells[at]._replace(words="+", style=MARKED)
    if pen.pointer.part == board.id:
        _mark_pointer(pen.pointer, geometry, cells, width)
        if pen.pointer.tile:
            _show_held_faces(pen, pen.pointer.tile, geometry, cells, width)
    return cells


def _printed_cells(pen: Pen, tile: Tile, owner: object) -> list[Cell]:
    """The middle of each square of a tile with faces or edges."""
    if tile.faces:
        fills = [pen.fill(face.name) for face in tile.faces]
        ground = fills[0] if len(set(fills)) == 1 else _PLAIN
        return [
            Cell(owner, pen.face(f), fill, ground)
            for f, fill in zip(tile.faces, fills, strict=True)
        ]
    icons = [tile.icon, *(icon for edge in tile.edges for icon in edge.icons)]
    fill = pen.fill(tile.face) if tile.face else _PLAIN
    words = ["".join(map(pen.symbol, filter(None, icons))), *[""] * (len(tile.shape) - 1)]
    return [Cell(owner, each, fill, fill) for each in words]


def _show_held_faces(pen: Pen, tile: Tile, geometry: Geometry, cells: Cells, width: int) -> None:
    """A held tile shows its faces, beside the mark that says whether it fits."""
    mark, style = _GHOSTS[bool(pen.pointer.fits)]
    for place, cell in zip(pen.pointer.places, _printed_cells(pen, tile, "ghost"), strict=True):
        words = mark * (width - cell_len(cell.words)) + cell.words if tile.faces else mark
        if pen.pointer.fits and tile.faces:  # reversed, a face would seem to have another colour
            cells[geometry.cells[place]] = cell._replace(words=words, focus=QUIET_FOCUS)
        else:
            cells[geometry.cells[place]] = Cell("ghost", words, style, style + FOCUS, FOCUS)


def _fill_cells(pen: Pen, board: Board, geometry: Geometry, width: int) -> Cells:
    # Where no tiles are laid there are no borders to confuse with grid lines.
    lined = pen.scale.ruled and all(rule.kind != "placement" for rule in pen.game.rules.values())
    dot = "" if lined else pen.glyphs("·", ".")
    cells = Cells({at: Cell(at if lined else None, dot, _DIM) for at in geometry.cells.values()})
    for place in board.grid.squares(board.grid.blocked):
        cells[geometry.cells[place]] = Cell("blocked", "#" * width, _DIM)
    sharing: dict[tuple[int, int], str] = {}
    for number, shown in enumerate(pieces_on(board)):
        piece = shown.piece
        if piece.printed:
            squares = map(geometry.cells.__getitem__, shown.places)
            cells.update(zip(squares, _printed_cells(pen, piece.printed, number), strict=False))
            continue
        symbol, fill = pen.symbol(piece.look), pen.fill(piece.look)
        for at in map(geometry.cells.__getitem__, shown.places):
            if shown.sharers > 1:
                # Each token adds its symbol. If they don't all fit, the place shows how many.
                sharing[at] = sharing.get(at, "") + symbol
                words = sharing[at] if cell_len(sharing[at]) <= width else str(shown.sharers)
                style = cells[at].ground + Style(bold=True)
                cells[at] = cells[at]._replace(words=words[:width], style=style)
            elif piece.token:
                on_tile = isinstance(cells[at].owner, int) and cell_len(symbol) + 2 <= width
                words = f"({symbol})" if on_tile else symbol
                cells[at] = cells[at]._replace(words=words, style=fill + Style(bold=True))
            else:
                cells[at] = Cell(number, symbol, fill, fill)
        if width > 2:
            icon = pen.symbol(piece.icon) if piece.icon and pen.scale.ruled else ""
            marks = pen.text(shown.caption).plain, icon
            short = [mark for mark in marks if 0 < cell_len(mark) <= width]
            # One square is left to show what the tile is.
            for place, mark in zip(shown.clear[:-1], short, strict=False):
                cells[geometry.cells[place]] = cells[geometry.cells[place]]._replace(words=mark)
    return cells


def _mark_pointer(pointer: Pointer, geometry: Geometry, cells: Cells, width: int) -> None:
    for at in map(geometry.cells.__getitem__, pointer.others):
        if cells[at].style == _DIM or cells[at].style == cells[at].ground:
            cells[at] = cells[at]._replace(words="*", style=cells[at].ground)
    for at in map(geometry.cells.__getitem__, pointer.places):
        if pointer.fits is not None:
            mark, style = _GHOSTS[pointer.fits]
            cells[at] = Cell("ghost", mark * width, style, style + FOCUS, FOCUS)
        else:
            words, is_bare = cells[at].words, cells[at].style == cells[at].ground
            if width > 1 and cell_len(words := words.strip("()")) < 2:
                words = f"[{words or ' '}]" if width > 2 else f"{words}<"
            # Reversed, a token would seem to have another colour.
            is_token = not is_bare and cells[at].style != _DIM and width > 1
            cells[at] = cells[at]._replace(words=words, focus=QUIET_FOCUS if is_token else FOCUS)
