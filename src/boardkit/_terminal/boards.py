"""A board, with its coordinates and the borders of its tiles."""

from __future__ import annotations

from typing import NamedTuple

from rich.cells import cell_len
from rich.style import Style
from rich.text import Text

from boardkit._presentation.contents import pieces_on
from boardkit._presentation.geometry import Geometry, geometry_of
from boardkit._terminal.pen import FOCUS, QUIET_FOCUS, Pen, Pointer, centred
from boardkit._terminal.text import Block
from boardkit.scene import Board

_PLAIN, _DIM, _UNDERLINE = Style(), Style(dim=True), Style(underline=True)
_GHOSTS = {True: ("@", _PLAIN), False: ("x", Style(color="red"))}
# Indexed by which of the four arms there are: up 1, down 2, left 4, right 8.
_JOINTS = " │││─┘┐┤─└┌├─┴┬┼", " |||-+++-+++-+++"


class _Cell(NamedTuple):
    owner: object  # a border runs between squares whose owners differ
    words: str = ""
    style: Style = _PLAIN
    ground: Style = _PLAIN  # shows in the gap between two squares of one tile
    focus: Style | None = None


_OUTSIDE = _Cell("outside")


class _Cells(dict[tuple[int, int], _Cell]):
    def __missing__(self, place: tuple[int, int]) -> _Cell:
        return _OUTSIDE

    def has_left_border(self, x: int, y: int) -> bool:
        return self[x - 1, y].owner != self[x, y].owner

    def has_top_border(self, x: int, y: int) -> bool:
        return self[x, y - 1].owner != self[x, y].owner


def draw_board(pen: Pen, board: Board) -> Block:
    geometry = geometry_of(board.grid)
    columns = [label.text for label in geometry.column_labels]
    rows = [label.text for label in geometry.row_labels]
    widest = max((cell_len(pen.symbol(piece.look)) for piece in board.pieces), default=1)
    width = max(pen.scale.square, min(widest, 3), *map(len, columns))
    cells = _fill_cells(pen, board, geometry, width)
    if pen.pointer.part == board.id:
        _mark_pointer(pen.pointer, geometry, cells, width)
    margin = max(map(len, rows))
    names = " ".join(centred(name, width) for name in columns)
    lines = [Text(" " * (margin + 1)).append(names, _PLAIN if pen.scale.ruled else _UNDERLINE)]
    for y in range(len(rows) + 1):
        if pen.scale.ruled:
            lines.append(Text(" " * margin) + _border_row(pen, cells, y, len(columns), width))
        if y < len(rows):
            lines.append(Text(rows[y].rjust(margin)) + _row(pen, cells, y, len(columns), width))
    return lines


def _fill_cells(pen: Pen, board: Board, geometry: Geometry, width: int) -> _Cells:
    # Where no tiles are laid there are no borders to confuse with grid lines.
    lined = pen.scale.ruled and all(rule.kind != "placement" for rule in pen.game.rules.values())
    dot = "" if lined else pen.glyphs("·", ".")
    cells = _Cells({at: _Cell(at if lined else None, dot, _DIM) for at in geometry.cells.values()})
    for place in board.grid.squares(board.grid.blocked):
        cells[geometry.cells[place]] = _Cell("blocked", "#" * width, _DIM)
    for number, shown in enumerate(pieces_on(board)):
        piece = shown.piece
        symbol, fill = pen.symbol(piece.look), pen.fill(piece.look)
        for at in map(geometry.cells.__getitem__, shown.places):
            if piece.token:
                on_tile = isinstance(cells[at].owner, int) and cell_len(symbol) + 2 <= width
                words = f"({symbol})" if on_tile else symbol
                cells[at] = cells[at]._replace(words=words, style=fill + Style(bold=True))
            else:
                cells[at] = _Cell(number, symbol, fill, fill)
        if width > 2:
            icon = pen.symbol(piece.icon) if piece.icon and pen.scale.ruled else ""
            marks = pen.text(shown.caption).plain, icon
            short = [mark for mark in marks if 0 < cell_len(mark) <= width]
            # One square is left to show what the tile is.
            for place, mark in zip(shown.clear[:-1], short, strict=False):
                cells[geometry.cells[place]] = cells[geometry.cells[place]]._replace(words=mark)
    return cells


def _mark_pointer(pointer: Pointer, geometry: Geometry, cells: _Cells, width: int) -> None:
    for at in map(geometry.cells.__getitem__, pointer.others):
        if cells[at].style == _DIM or cells[at].style == cells[at].ground:
            cells[at] = cells[at]._replace(words="*", style=cells[at].ground)
    for at in map(geometry.cells.__getitem__, pointer.places):
        if pointer.fits is not None:
            mark, style = _GHOSTS[pointer.fits]
            cells[at] = _Cell("ghost", mark * width, style, style + FOCUS, FOCUS)
        else:
            words, is_bare = cells[at].words, cells[at].style == cells[at].ground
            if width > 1 and cell_len(words := words.strip("()")) < 2:
                words = f"[{words or ' '}]" if width > 2 else f"{words}<"
            # Reversed, a token would seem to have another colour.
            is_token = not is_bare and cells[at].style != _DIM and width > 1
            cells[at] = cells[at]._replace(words=words, focus=QUIET_FOCUS if is_token else FOCUS)


def _row(pen: Pen, cells: _Cells, y: int, columns: int, width: int) -> Text:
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


def _border_row(pen: Pen, cells: _Cells, y: int, columns: int, width: int) -> Text:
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
