"""Boards of every kind, drawn in characters."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import NamedTuple, TypeAlias

from rich.cells import cell_len, set_cell_size
from rich.style import Style
from rich.text import Text

from boardkit._components.grid import Grid
from boardkit._components.lattice import HEXAGONS, Cell, Lattice
from boardkit._components.shape import Tile
from boardkit._components.tiles import lattice_of, outer_sides
from boardkit._display.contents import pieces_on
from boardkit._display.geometry import (
    Geometry,
    GraphGeometry,
    HexGeometry,
    SquareGeometry,
    geometry_of,
)
from boardkit._display.text.pen import (
    FOCUS,
    MARKED,
    QUIET_FOCUS,
    Block,
    Canvas,
    Pen,
    Pointer,
    centred,
)
from boardkit.scene import Board

# What is written on each place of a board, whatever the places' shape.

_PLAIN = Style()
_DIM = Style(dim=True)
_GHOSTS = {True: ("@", _PLAIN), False: ("x", Style(color="red"))}


class Written(NamedTuple):
    owner: object  # a border runs between squares whose owners differ
    words: str = ""
    style: Style = _PLAIN
    ground: Style = _PLAIN  # shows in the gap between two squares of one tile
    focus: Style | None = None


_OUTSIDE = Written("outside")


class Cells(dict[tuple[int, int], Written]):
    def __missing__(self, place: tuple[int, int]) -> Written:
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


def _printed_cells(pen: Pen, tile: Tile, owner: object) -> list[Written]:
    """The middle of each square of a tile with faces or edges."""
    if tile.faces:
        fills = [pen.fill(face.name) for face in tile.faces]
        ground = fills[0] if len(set(fills)) == 1 else _PLAIN
        return [
            Written(owner, pen.face(f), fill, ground)
            for f, fill in zip(tile.faces, fills, strict=True)
        ]
    icons = [tile.icon, *(icon for edge in tile.edges for icon in edge.icons)]
    fill = pen.fill(tile.face) if tile.face else _PLAIN
    words = ["".join(map(pen.symbol, filter(None, icons))), *[""] * (len(tile.shape) - 1)]
    return [Written(owner, each, fill, fill) for each in words]


def _show_held_faces(pen: Pen, tile: Tile, geometry: Geometry, cells: Cells, width: int) -> None:
    """A held tile shows its faces, beside the mark that says whether it fits."""
    mark, style = _GHOSTS[bool(pen.pointer.fits)]
    for place, cell in zip(pen.pointer.places, _printed_cells(pen, tile, "ghost"), strict=True):
        words = mark * (width - cell_len(cell.words)) + cell.words if tile.faces else mark
        if pen.pointer.fits and tile.faces:  # reversed, a face would seem to have another colour
            cells[geometry.cells[place]] = cell._replace(words=words, focus=QUIET_FOCUS)
        else:
            cells[geometry.cells[place]] = Written("ghost", words, style, style + FOCUS, FOCUS)


def _fill_cells(pen: Pen, board: Board, geometry: Geometry, width: int) -> Cells:
    # Where no tiles are laid there are no borders to confuse with grid lines.
    lined = pen.scale.ruled and all(rule.kind != "placement" for rule in pen.game.rules.values())
    dot = "" if lined else pen.glyphs("·", ".")
    cells = Cells({at: Written(at if lined else None, dot, _DIM) for at in geometry.cells.values()})
    for place in board.grid.squares(board.grid.blocked):
        cells[geometry.cells[place]] = Written("blocked", "#" * width, _DIM)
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
                cells[at] = Written(number, symbol, fill, fill)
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
            cells[at] = Written("ghost", mark * width, style, style + FOCUS, FOCUS)
        else:
            words, is_bare = cells[at].words, cells[at].style == cells[at].ground
            if width > 1 and cell_len(words := words.strip("()")) < 2:
                words = f"[{words or ' '}]" if width > 2 else f"{words}<"
            # Reversed, a token would seem to have another colour.
            is_token = not is_bare and cells[at].style != _DIM and width > 1
            cells[at] = cells[at]._replace(words=words, focus=QUIET_FOCUS if is_token else FOCUS)


# Tiles with a face on each edge, which need three lines each, and boards that have them.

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
            self._frame(cell, pen.fill(ground) if ground else _PLAIN)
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
    for at, cell in cells_of(pen, board, geometry, 3).items():
        sheet.middle(at, cell.words, cell.style, cell.focus)
    for at, text in _labels(geometry):
        x, y = sheet.point(at)
        # A label stands where the cell beyond the board would, but closer.
        is_row = text.isdigit()
        x += (1 - len(text)) * is_row + (not is_tight) * is_row * (at[0] < 0)
        sheet.canvas.write(x, y + (not is_tight and not is_row), text, _PLAIN)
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


# A board of places that are joined by lines.


def draw_graph(pen: Pen, board: Board, geometry: GraphGeometry) -> Block:
    width = max(pen.scale.square, symbol_width(pen, board))
    names = {} if geometry.axes else {place: pen.text(place).plain for place in geometry.cells}
    if geometry.axes:
        across, down = max(width + 1 + 2 * pen.scale.ruled, 1 + len(geometry.axes[0][-1])), 2
    else:
        across, down = width + max(map(cell_len, names.values())) + 4, 2 + 2 * pen.scale.ruled
    points = {place: (x * across, y * down) for place, (x, y) in geometry.cells.items()}
    canvas = Canvas()
    for start, end in geometry.links:
        _draw_line(pen, canvas, points[start], points[end])
    cells, left = cells_of(pen, board, geometry, width), (width - 1) // 2
    for place, (x, y) in points.items():
        cell = cells[geometry.cells[place]]
        if cell.style == _DIM and cell.owner != "blocked" and not cell.focus:
            cell = cell._replace(words=pen.glyphs("•", "+"), style=_PLAIN)
        canvas.write(x - left, y, centred(cell.words, width), cell.style, cell.focus)
        if names:
            canvas.write(x - left + width, y, " " * (width == 1) + names[place] + " ", _PLAIN)
    if geometry.axes:
        for column, text in enumerate(geometry.axes[0]):
            canvas.write(column * across, -1, text, _PLAIN)
        for row, text in enumerate(geometry.axes[1]):
            canvas.write(-left - 1 - len(text), row * down, text, _PLAIN)
    return canvas.block()


def list_places(pen: Pen, board: Board, geometry: GraphGeometry) -> Block:
    """For a map that doesn't fit: each place with what is on it, and the places that it joins."""
    width = symbol_width(pen, board)
    cells, lines = cells_of(pen, board, geometry, width), []
    for place, at in geometry.cells.items():
        joined = [a if b == place else b for a, b in geometry.links if place in (a, b)]
        words = cells[at].words
        lines.append(pen.text(f"{centred(words, width)} {place}: {', '.join(joined)}"))
    return lines


def _draw_line(pen: Pen, canvas: Canvas, start: tuple[int, int], end: tuple[int, int]) -> None:
    dx, dy = end[0] - start[0], end[1] - start[1]
    if not dy:
        line, count = pen.glyphs("─", "-"), abs(dx)
    elif not dx:
        line, count = pen.glyphs("│", "|"), abs(dy)
    elif abs(dx) <= 3 * abs(dy):  # steep enough for one slash on each line
        line, count = "\\" if dx * dy > 0 else "/", abs(dy)
    else:
        line, count = pen.glyphs("·", "."), abs(dx) // 2
    for step in range(1, count):
        x, y = start[0] + round(dx * step / count), start[1] + round(dy * step / count)
        canvas.write(x, y, line, _DIM)


# A board of hexagons, as staggered rows.

# For each slanting side: the step to the hexagon beyond it, where it is drawn, and its character.
_SLANTS = (
    ((0, -1), (-1, -1), "/"),
    ((1, -1), (1, -1), "\\"),
    ((-1, 1), (-1, 1), "\\"),
    ((0, 1), (1, 1), "/"),
)


def draw_hexagons(pen: Pen, board: Board, geometry: HexGeometry) -> Block:
    # A row is shifted by half a hexagon and its gap, so the width must be odd.
    is_wide = pen.scale.square > 2 or symbol_width(pen, board) > 1 or board.grid.width > 26
    width = 3 if is_wide else 1
    half, pitch = (width + 1) // 2, 2 if pen.scale.ruled else 1
    cells, canvas = cells_of(pen, board, geometry, width), Canvas()
    for (column, row), text in geometry.label_cells.items():
        # A number of two digits grows away from the board.
        indent = len(text) - 1 if (column + 1, row) in cells else 0
        canvas.write((2 * column + row) * half - indent, row * pitch, text, _PLAIN)
    for (column, row), cell in cells.items():
        x, y = (2 * column + row) * half, row * pitch
        canvas.write(x - width // 2, y, centred(cell.words, width), cell.style, cell.focus)
        sides = [((way, 0), (way * half, 0), pen.glyphs("│", "|")) for way in (-1, 1)]
        for (across, down), (dx, dy), line in (*sides, *_SLANTS) if pen.scale.ruled else sides:
            other = cells[column + across, row + down]
            if other.owner == cell.owner:
                canvas.write(x + dx, y + dy, " ", cell.ground)
            elif pen.scale.ruled or (column + across, row + down) in cells:
                canvas.write(x + dx, y + dy, line, _PLAIN)
        # Where three hexagons of one tile meet, its colour fills the gap.
        for down in (-1, 1) if pen.scale.ruled else ():
            beyond = cells[column, row + down], cells[column - down, row + down]
            if all(other.owner == cell.owner for other in beyond):
                canvas.write(x, y + down, " ", cell.ground)
    return canvas.block()


# A board, with its coordinates and the borders of its tiles.

_UNDERLINE = Style(underline=True)
# Indexed by which of the four arms there are: up 1, down 2, left 4, right 8.
_JOINTS = " │││─┘┐┤─└┌├─┴┬┼", " |||-+++-+++-+++"


def draw_board(pen: Pen, board: Board) -> Block:
    geometry = geometry_of(board.grid)
    if has_edges(pen, board):
        return draw_with_edges(pen, board, geometry)
    if isinstance(geometry, HexGeometry):
        return draw_hexagons(pen, board, geometry)
    if isinstance(geometry, GraphGeometry):
        return draw_graph(pen, board, geometry)
    assert isinstance(geometry, SquareGeometry)
    columns = [label.text for label in geometry.column_labels]
    rows = [label.text for label in geometry.row_labels]
    width = max(pen.scale.square, symbol_width(pen, board), *map(len, columns))
    cells = cells_of(pen, board, geometry, width)
    margin = max(map(len, rows))
    names = " ".join(centred(name, width) for name in columns)
    lines = [Text(" " * (margin + 1)).append(names, _PLAIN if pen.scale.ruled else _UNDERLINE)]
    for y in range(len(rows) + 1):
        if pen.scale.ruled:
            lines.append(Text(" " * margin) + _border_row(pen, cells, y, len(columns), width))
        if y < len(rows):
            lines.append(Text(rows[y].rjust(margin)) + _row(pen, cells, y, len(columns), width))
    return lines


def _row(pen: Pen, cells: Cells, y: int, columns: int, width: int) -> Text:
    line = Text()
    for x in range(columns + 1):
        cell = cells[x, y]
        is_underlined = not pen.scale.ruled and cells.has_top_border(x, y + 1)
        under = _UNDERLINE if is_underlined else _PLAIN
        # Underscores survive where underlining doesn't, such as in copied text.
        space = "_" if is_underlined and not pen.has_colour else " "
        if cells.has_left_border(x, y):
            line.append(pen.glyphs(*_JOINTS)[3])
        else:
            line.append(space, cell.ground + under)
        if x < columns:
            words = centred(cell.words, width).replace(" ", space)
            line.append(words, cell.style + under)
            if cell.focus:
                line.stylize(cell.focus, -len(words))
    return line


def _border_row(pen: Pen, cells: Cells, y: int, columns: int, width: int) -> Text:
    """The line above a row of squares."""
    line, joints = Text(), pen.glyphs(*_JOINTS)
    for x in range(columns + 1):
        arms = [cells.has_left_border(x, row) for row in (y - 1, y)]
        arms += [cells.has_top_border(column, y) for column in (x - 1, x)]
        joint = sum(arm << place for place, arm in enumerate(arms))
        line.append(joints[joint], _PLAIN if joint else cells[x, y].ground)
        if x < columns:
            line.append(joints[12 * arms[3]] * width, _PLAIN if arms[3] else cells[x, y].ground)
    return line
