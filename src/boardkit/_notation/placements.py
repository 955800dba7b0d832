"""How the moves that lay tiles are written and read."""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from boardkit._components.grid import Grid, Mask
from boardkit._components.printed import has_picture
from boardkit._components.shape import Tile, shape_of, where_it_lies
from boardkit._components.sides import lattice_of
from boardkit._components.turning import (
    Fits,
    Placement,
    PlacementList,
    WayRound,
    first_way_like,
    way_round,
    ways_round,
)
from boardkit._errors import IllegalMove
from boardkit._message import Message
from boardkit._notation.spelling import Spelling
from boardkit._notation.vocabulary import Names, OffBoard, read_square
from boardkit._rules.rule import Action
from boardkit._text import fold, listing


class OnChangedGrid(NamedTuple):
    """A placement on a layout whose grid is no longer that of the first state.

    A mask means nothing without its grid, so the value of such a move carries it.
    """

    grid: Grid
    value: Any


class PlacementSpelling(Spelling):
    """An action that is written as the squares that its tile covers."""

    def __init__(self, rule: Action, grid: Grid) -> None:
        super().__init__(rule, ())
        self.grid = grid

    def _texts(self, value: Any) -> list[str]:
        return self.words(*value) if type(value) is OnChangedGrid else self.words(self.grid, value)

    def parse(self, text: str) -> Any:
        return self.read(self.grid, text.replace(",", " ").split())

    def words(self, grid: Grid, value: Any) -> list[str]:
        return list(grid.squares(value))

    def read(self, grid: Grid, words: list[str]) -> Any:
        squares = self._squares(grid, words)
        return squares if isinstance(squares, OffBoard) else sum(squares)

    def _squares(self, grid: Grid, words: list[str]) -> list[Mask] | OffBoard:
        squares: list[Any] = [read_square(grid, word) for word in words]
        if not squares:
            raise self.wrongly_written()
        for square in squares:
            if isinstance(square, OffBoard):
                return square
        if len(set(squares)) < len(squares):
            raise IllegalMove("notation", Message("A square is named twice. Name each one once."))
        return squares


class NamedPlacementSpelling(PlacementSpelling):
    """The tile, then its squares in the order of its faces, then the turn if that is in doubt.

    So `lay w0f1 e5 d5` has the first face on e5, and `lay cfrr e5 90` is a quarter turn.
    """

    def __init__(self, rule: Action, grid: Grid, tiles: Sequence[Tile]) -> None:
        super().__init__(rule, grid)
        self._tiles = Names(Message("tile"), {tile: tile.name for tile in tiles})
        every = []
        for tile in tiles:
            for way in ways_round(tile):
                squares, _, starts = where_it_lies(way.shape, grid)
                every.append(Fits(tile, way, squares, starts))
        self._every = PlacementList(every)
        self.vocabularies = [_AsOneWord(self, self._tiles, self._every)]

    def check_listable(self) -> None:
        self._refuse_too_many("Use a smaller board, or give a growing table a lower limit.")

    def every_value(self) -> Sequence[Any]:
        self.check_listable()
        return self._every

    def words(self, grid: Grid, value: Placement) -> list[str]:
        order, turn = how_written(value.tile, value.turns, value.flipped)
        names = list(grid.squares(value.squares))
        return [value.tile.name, *(names[index] for index in order), *turn]

    def read(self, grid: Grid, words: list[str]) -> Any:
        tile, rest = self._tile_and_rest(words)
        count = len(tile.shape)
        if len(rest) < count:
            raise _wrong_shape(tile)
        squares = self._squares(grid, rest[:count])
        if isinstance(squares, OffBoard):
            return squares
        shape = shape_of(grid, sum(squares))
        if rest[count:]:
            way = first_way_like(tile, _read_turn(tile, rest[count:]))
        else:
            order = tuple(map(sorted(squares).index, squares))
            ways = [way for way in ways_round(tile) if way.shape == shape]
            if not ways:
                raise _wrong_shape(tile)
            way = _meant(ways, order)
        if way.shape != shape:
            problem = Message("Turned that way, {tile} doesn't cover those squares.", tile=tile)
            raise IllegalMove("notation", problem)
        return Placement(tile, sum(squares), way.turns, way.flipped)

    def _tile_and_rest(self, words: list[str]) -> tuple[Tile, list[str]]:
        if len(words) < 2:
            raise self.wrongly_written()
        # A name may hold spaces, so take the longest that there is.
        for end in range(len(words) - 1, 1, -1):
            if self._tiles.has_text(name := " ".join(words[:end])):
                tile = self._tiles.parse(name)
                if len(tile.name.replace(",", " ").split()) == end:
                    return tile, words[end:]
        return self._tiles.parse(words[0]), words[1:]


class _AsOneWord:
    """A named placement as a vocabulary, so that its moves can be counted and drawn unlisted."""

    is_plain = False

    def __init__(self, spelling: PlacementSpelling, names: Names, every: PlacementList) -> None:
        self.names = names
        self._spelling, self._every = spelling, every

    def parse(self, text: str) -> Any:
        return self._spelling.parse(text)

    def has_text(self, text: str) -> bool:
        try:
            return not isinstance(self.parse(text), OffBoard)
        except IllegalMove:
            return False

    def write(self, value: Any) -> str:
        return " ".join(self._spelling.words(self._spelling.grid, value))

    def count(self) -> int:
        return len(self._every)

    def nth(self, index: int) -> Any:
        return self._every[index]

    def contains(self, value: Any) -> bool:
        return value in self._every


@lru_cache(maxsize=8192)
def how_written(tile: Tile, turns: int, flipped: bool) -> tuple[tuple[int, ...], tuple[str, ...]]:
    """The order to name a tile's squares in, and the words for its turn if any are needed."""
    way = way_round(tile, turns, flipped)
    order = way.order if has_picture(tile) else tuple(sorted(way.order))
    ways = [other for other in ways_round(tile) if other.shape == way.shape]
    if _meant(ways, order) == way:
        return order, ()
    degrees = [str(_degrees(tile)[way.turns])] if way.turns else []
    return order, ("flipped", *degrees) if flipped else tuple(degrees)


def _meant(ways: list[WayRound], order: tuple[int, ...]) -> WayRound:
    """Of the ways that cover the same squares, the one meant by naming them in this order."""
    return next((way for way in ways if way.order == order), ways[0])


def _degrees(tile: Tile) -> range:
    return range(0, 360, 360 // len(lattice_of(tile.shape).sides))


def _read_turn(tile: Tile, words: list[str]) -> WayRound:
    is_flipped = fold(words[0]) == "flipped"
    if is_flipped and not tile.flip:
        raise IllegalMove(
            "notation", Message("{tile} can be rotated, but not turned over.", tile=tile)
        )
    degrees = list(map(str, _degrees(tile)))
    given = " ".join(words[is_flipped:]) or "0"
    if given not in degrees:
        raise IllegalMove(
            "notation",
            Message.plural(
                "After the {n} square of {tile}, write only how far it is rotated clockwise: "
                "{degrees}.",
                "After the {n} squares of {tile}, write only how far it is rotated clockwise: "
                "{degrees}.",
                len(tile.shape),
                tile=tile,
                degrees=listing(degrees),
            ),
        )
    return way_round(tile, degrees.index(given), is_flipped)


def _wrong_shape(tile: Tile) -> IllegalMove:
    return IllegalMove(
        "notation", Message("Those squares don't have the shape of {tile}.", tile=tile)
    )
