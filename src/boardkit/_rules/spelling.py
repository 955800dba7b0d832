"""How one action's moves are written and read.

Whatever words a move has, they are carried as one value: ``()`` for none, the value itself for
one, a tuple for more, and a mask or a ``Placement`` for a placement.
"""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import combinations, product
from typing import Any, NamedTuple

from boardkit._components.grid import Grid, Mask
from boardkit._components.shape import Tile, shape_of, where_it_lies
from boardkit._components.tiles import (
    Fits,
    Placement,
    PlacementList,
    WayRound,
    first_way_like,
    has_picture,
    lattice_of,
    way_round,
    ways_round,
)
from boardkit._rules.rule import Action
from boardkit._rules.vocabulary import (
    Names,
    OffBoard,
    Selections,
    Vocabulary,
    every_value,
    pieces_of,
    read_square,
)
from boardkit._rules.words import UNLISTED, Bundle, Move, OneOf, Several, is_optional
from boardkit._support import limits
from boardkit._support.errors import IllegalMove, RuleError, SetupError
from boardkit._support.message import Message
from boardkit._support.text import fold, listing, quote


def usage(rule: Action) -> str:
    """How an action's moves are written, such as ``put COLOUR SQUARE``."""
    if rule.kind == "placement":
        return rule.name + (" TILE SQUARE ... [DEGREES]" if rule.named else " SQUARE SQUARE ...")
    words = [word.what.upper() + " ..." * isinstance(word, Several) for word in rule.words]
    if words and is_optional(rule.words[-1]):
        words[-1] = f"[{words[-1]}]"
    return " ".join([rule.name, *words])


class Spelling:
    """An action with any number of words."""

    def __init__(self, rule: Action, vocabularies: Sequence[Vocabulary]) -> None:
        self.rule = rule
        self.vocabularies = vocabularies
        # Then splitting at spaces finds the words, and a move can't be read in two ways.
        self._is_plain = all(each.is_plain for each in vocabularies) and (
            not rule.unordered or rule.words[0] == rule.words[1]
        )

    def check_listable(self) -> None:
        """Refuse if a Number, Several or Bundle makes too many moves to list."""
        if any(isinstance(word, UNLISTED) for word in self.rule.words):
            self._refuse_too_many(
                "Load the game with smaller options, or narrow its Number, Several or Bundle."
            )

    def _refuse_too_many(self, advice: str) -> None:
        if (count := math.prod(word.count() for word in self.vocabularies)) > limits.LISTED_MOVES:
            raise SetupError(
                f"This needs a list of every possible move, and `{usage(self.rule)}` has "
                f"{count:,}, which is more than the limit of {limits.LISTED_MOVES:,}. {advice}"
            )

    def every_value(self) -> Sequence[Any]:
        """The value of every move that the words allow, in the order of the action ids."""
        self.check_listable()
        words = self.vocabularies
        if self.rule.unordered:
            return tuple(combinations(sorted(every_value(words[0]), key=words[0].write), 2))
        values = [every_value(word) for word in words]
        return tuple(values[0] if len(words) == 1 else product(*values))

    def write(self, value: Any) -> Move:
        text = " ".join(filter(None, self._texts(value)))
        move = Move(f"{self.rule.name} {text}" if text else self.rule.name)
        if len(move) > limits.MOVE_LENGTH:
            raise RuleError(
                f"The move {quote(move)} is longer than the limit of {limits.MOVE_LENGTH:,} "
                "characters, so it could not be played. Use shorter names."
            )
        if not self._is_plain and len(list(self._readings(text))) > 1:
            raise RuleError(
                f"The move {quote(move)} can be read in two ways, so a record of it might not "
                "open. Rename something, so that it is clear where each word ends."
            )
        return move

    def _texts(self, value: Any) -> list[str]:
        words = self.vocabularies
        values = (value,) if len(words) == 1 else value
        fits = isinstance(values, Sequence) and len(values) == len(words)
        if not (fits and all(w.contains(each) for w, each in zip(words, values, strict=True))):
            raise RuleError(
                f"The choices of {self.rule.name} hold {quote(value)}, "
                f"which is not a `{usage(self.rule)}`. {self._advice()}"
            )
        texts = [word.write(each) for word, each in zip(words, values, strict=True)]
        return sorted(texts, key=fold) if self.rule.unordered else texts

    def _advice(self) -> str:
        advice = "Offer only values that its words can name, or widen the words."
        if any(isinstance(word, Several) and not word.repeats for word in self.rule.words):
            advice += " To name alike things twice, a Several needs repeats=True."
        if any(isinstance(word, Bundle) for word in self.rule.words):
            advice += " A Bundle holds only its kinds, and no more things than its most."
        return advice

    def parse(self, text: str) -> Any:
        """The value of what follows the verb, or an :class:`OffBoard`."""
        values = None if self._is_plain else next(self._readings(text), None)
        if values is None:
            values = self._parse_plainly(text.replace(",", " ").split())
        off_board = next((value for value in values if isinstance(value, OffBoard)), None)
        return off_board or (values[0] if len(values) == 1 else tuple(values))

    def _parse_plainly(self, texts: list[str]) -> list[Any]:
        words = self.rule.words
        if not self._is_plain:
            texts = self._joined_into_names(texts)
        if len(words) == 1 and texts and isinstance(words[0], OneOf | Bundle):
            texts = [" ".join(texts)]  # a lone name may be typed with spaces
        if words and isinstance(words[-1], Several) and len(texts) >= len(words) - 1:
            texts[len(words) - 1 :] = [" ".join(texts[len(words) - 1 :])]
        if len(texts) == len(words) - 1 and is_optional(words[-1]):
            texts.append("")
        if len(texts) != len(words):
            raise self.wrongly_written()
        return [word.parse(text) for word, text in zip(self.vocabularies, texts, strict=True)]

    def _joined_into_names(self, texts: list[str]) -> list[str]:
        """Give each word the longest name that it can read, so that an error is about the rest."""
        joined = []
        for word in self.vocabularies[:-1]:
            ends = range(min(len(texts), limits.NAME_LENGTH), 0, -1)
            end = next((end for end in ends if word.has_text(" ".join(texts[:end]))), 1)
            joined += [" ".join(texts[:end])] if texts else []
            texts = texts[end:]
        has_spaces = texts and not self.vocabularies[-1].is_plain
        return joined + ([" ".join(texts)] if has_spaces else texts)

    def wrongly_written(self) -> IllegalMove:
        message = Message("Write that move as `{usage}`.", usage=usage(self.rule))
        return IllegalMove("notation", message)

    def _readings(self, text: str) -> Iterator[list[Any]]:
        """Each way to share a text among the words, when names may hold spaces and commas."""
        pieces = pieces_of(text)
        yield from _shared_out(pieces, self.vocabularies)
        if self.rule.unordered and next(_shared_out(pieces, self.vocabularies), None) is None:
            yield from (values[::-1] for values in _shared_out(pieces, self.vocabularies[::-1]))


def _shared_out(pieces: list[str], words: Sequence[Vocabulary]) -> Iterator[list[Any]]:
    first, *rest = words
    if isinstance(first, Selections):  # which is always the last word
        yield from ([things] for things in first.readings(" ".join(pieces)))
        return
    for end in range(len(pieces) + 1) if rest else [len(pieces)]:
        text = " ".join(pieces[:end])
        if first.has_text(text):
            for values in _shared_out(pieces[end:], rest) if rest else [[]]:
                yield [first.parse(text), *values]


# How the moves that lay tiles are written and read.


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
