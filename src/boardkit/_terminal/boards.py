"""A board, with its coordinates and the borders of its tiles."""

from __future__ import annotations

from typing import NamedTuple

from rich.cells import cell_len
from rich.style import Style
from rich.text import Text

from boardkit._components.grid import column_name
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

    def wall(self, x: int, y: int) -> bool:
        """Whether a border runs along the left of a square."""
        return self[x - 1, y].owner != self[x, y].owner

    def roof(self, x: int, y: int) -> bool:
        return self[x, y - 1].owner != self[x, y].owner


def draw_board(pen: Pen, board: Board) -> Block:
    widest = max((cell_len(pen.symbol(piece.look)) for piece in board.pieces), default=1)
    width = max(pen.scale.square, min(widest, 3), len(column_name(board.grid.width - 1)))
    cells = _lay(pen, board, width)
    if pen.pointer.part == board.id:
        _point(pen.pointer, board, cells, width)
    margin = len(str(board.grid.height))
    names = " ".join(centred(column_name(x), width) for x in range(board.grid.width))
    lines = [Text(" " * (margin + 1)).append(names, _PLAIN if pen.scale.ruled else _UNDERLINE)]
    for y in range(board.grid.height + 1):
        if pen.scale.ruled:
            lines.append(Text(" " * margin) + _rule(pen, cells, y, board.grid.width, width))
        if y < board.grid.height:
            lines.append(Text(f"{y + 1:>{margin}}") + _row(pen, cells, y, board.grid.width, width))
    return lines


def _lay(pen: Pen, board: Board, width: int) -> _Cells:
    grid = board.grid
    # Where no tiles are laid there are no borders to confuse with grid lines.
    lined = pen.scale.ruled and all(rule.kind != "placement" for rule in pen.game.rules.values())
    dot = "" if lined else pen.glyphs("·", ".")
    cells = _Cells({at: _Cell(at if lined else None, dot, _DIM) for at in grid.cells(grid.all)})
    cells.update(dict.fromkeys(grid.cells(grid.blocked), _Cell("blocked", "#" * width, _DIM)))
    tokens = 0
    for piece in board.pieces:
        tokens |= piece.squares if piece.token else 0
    for number, piece in enumerate(board.pieces):
        symbol, fill = pen.symbol(piece.look), pen.fill(piece.look)
        for at in grid.cells(piece.squares):
            if piece.token:
                on_tile = isinstance(cells[at].owner, int) and cell_len(symbol) + 2 <= width
                words = f"({symbol})" if on_tile else symbol
                cells[at] = cells[at]._replace(words=words, style=fill + Style(bold=True))
            else:
                cells[at] = _Cell(number, symbol, fill, fill)
        if width > 2 and not piece.token:
            icon = pen.symbol(piece.icon) if piece.icon and pen.scale.ruled else ""
            marks = pen.text(piece.id).plain, icon
            short = [mark for mark in marks if 0 < cell_len(mark) <= width]
            # One square is left to show what the tile is.
            for at, mark in zip(grid.cells(piece.squares & ~tokens)[:-1], short, strict=False):
                cells[at] = cells[at]._replace(words=mark)
    return cells


def _point(pointer: Pointer, board: Board, cells: _Cells, width: int) -> None:
    grid = board.grid
    for at in grid.cells(grid.mask(pointer.others)):
        if cells[at].style == _DIM or cells[at].style == cells[at].ground:
            cells[at] = cells[at]._replace(words="*", style=cells[at].ground)
    for at in grid.cells(grid.mask(pointer.squares)):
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
        floor = not pen.scale.ruled and cells.roof(x, y + 1)
        under = _UNDERLINE if floor else _PLAIN
        # Underscores survive where underlining doesn't, such as in copied text.
        space = "_" if floor and not pen.has_colour else " "
        if cells.wall(x, y):
            line.append(pen.glyphs(*_JOINTS)[3])
        else:
            line.append(space, cell.ground + under)
        if x < columns:
            words = centred(cell.words, width).replace(" ", space)
            line.append(words, cell.style + under)
            if cell.focus:
                line.stylize(cell.focus, -len(words))
    return line


def _rule(pen: Pen, cells: _Cells, y: int, columns: int, width: int) -> Text:
    """The line above a row of squares."""
    line, joints = Text(), pen.glyphs(*_JOINTS)
    for x in range(columns + 1):
        arms = cells.wall(x, y - 1), cells.wall(x, y), cells.roof(x - 1, y), cells.roof(x, y)
        joint = sum(arm << place for place, arm in enumerate(arms))
        line.append(joints[joint], _PLAIN if joint else cells[x, y].ground)
        if x < columns:
            line.append(joints[12 * arms[3]] * width, _PLAIN if arms[3] else cells[x, y].ground)
    return line
