"""The stages of making a move: pick a thing, give a number or a bundle, mark things, lay a tile."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import Literal, NamedTuple, TypeAlias

from boardkit._components.grid import Grid
from boardkit._components.resources import Bundles, Resources, amounts_in_words, written
from boardkit._components.shape import Shape, Tile, shape_of
from boardkit._components.tiles import first_way_like, way_round, ways_round
from boardkit._display.contents import lying_flat
from boardkit._display.geometry import Geometry, Point, geometry_of, geometry_of_shape
from boardkit._display.looks import display_words
from boardkit._rules.spelling import how_written
from boardkit._rules.vocabulary import how_many
from boardkit._rules.words import Column, Move, Square, Word, is_optional
from boardkit._support.message import Message
from boardkit.scene import Board, Pick

# The last stage of a placement: turning a tile, and holding it over a place.


class Orientation(NamedTuple):
    """One way that a tile can lie. It is held by the square nearest to its middle."""

    shape: Shape
    tile: Tile  # with its faces turned too, if it has any
    turn: tuple[str, ...]  # the words that end a move, if its places leave the turn in doubt
    handle: Point  # the centre of that square, in the tile's own picture
    offsets: tuple[Point, ...]  # from there to the centre of each square, as a move orders them
    landings: frozenset[str]  # the places that it can be held over without overhanging
    rotated: int  # the index of the orientation that rotating leads to
    flipped: int  # and of the one that flipping does


class LayStage(NamedTuple):
    """The move is ``so_far``, then the places that the tile covers, and then its ``turn``."""

    so_far: str
    part: str
    geometry: Geometry
    tile: Tile
    orientations: Sequence[Orientation]
    fits: Sequence[Sequence[str]]  # for each orientation, the places where it fits
    first: int  # the orientation in which it is picked up
    lifts: bool  # whether the same tile, if it is on the board already, is the one that moves


def lay_stage(verb: str, board: Board, tile: Tile, moves: Iterable[Move]) -> LayStage | None:
    """``None`` if the board in the scene doesn't have the places that the moves name."""
    held = [shape_and_handle(board.grid, move) for move in moves]
    return _stage(verb, board, tile, [(shape, tile, place) for shape, place in held], lifts=True)


def named_lay_stage(verb: str, board: Board, tile: Tile, picks: Iterable[Pick]) -> LayStage | None:
    """The same for a placement whose moves name the tile. Their picks say how it is turned."""
    held = [(pick.tile, *_shape_and_handle(board.grid, pick.squares)) for pick in picks]
    found = [(shape, turned, place) for turned, shape, place in held]
    return _stage(f"{verb} {tile.name}", board, tile, found, lifts=False)


def _stage(
    so_far: str,
    board: Board,
    tile: Tile,
    found: Iterable[tuple[Shape | None, Tile | None, str]],
    lifts: bool,
) -> LayStage | None:
    """``found`` has each move's shape, its tile as turned, and the place that it is held over."""
    geometry = geometry_of(board.grid)
    orientations = _orientations(tile, geometry)
    numbers: dict[object, int] = {(o.shape, o.tile): n for n, o in enumerate(orientations)}
    fits: list[list[str]] = [[] for _ in orientations]
    for shape, turned, place in found:
        number = numbers.get((shape, turned))
        if number is None or place not in orientations[number].landings:
            return None
        fits[number].append(place)
    flat = numbers.get((lying_flat(tile.shape), tile), 0)
    first = next(number for number in (flat, *numbers.values()) if fits[number])
    return LayStage(so_far, board.id, geometry, tile, orientations, fits, first, lifts)


@lru_cache(20_000)  # the same placements are listed turn after turn
def shape_and_handle(grid: Grid, move: Move) -> tuple[Shape | None, str]:
    """The shape of a placement's squares, and the one that the tile is held over.

    There is no shape if the grid doesn't have those squares.
    """
    return _shape_and_handle(grid, move.words)


def _shape_and_handle(grid: Grid, places: Sequence[str]) -> tuple[Shape | None, str]:
    squares = [grid.find(place) for place in places]
    if not all(squares):
        return None, ""
    shape, index = _held(shape_of(grid, sum(squares)))
    return shape, places[squares.index(sorted(squares)[index])]


@lru_cache(4096)
def _held(shape: Shape) -> tuple[Shape, int]:
    """One shared copy of a shape, which is quick to compare, and the index of its handle."""
    geometry, places = geometry_of_shape(shape)
    xs, ys = zip(*(geometry.centres[place] for place in places), strict=True)
    return shape, places.index(geometry.nearest((sum(xs) / len(xs), sum(ys) / len(ys)), places))


@lru_cache(4096)
def _orientations(tile: Tile, board: Geometry) -> list[Orientation]:
    ways = ways_round(tile)
    found: list[Orientation] = []

    def number(turns: int, flipped: bool) -> int:
        return ways.index(first_way_like(tile, way_round(tile, turns, flipped)))

    for way in ways:
        shape, middle = _held(way.shape)
        geometry, places = geometry_of_shape(shape)
        order, turn = how_written(tile, way.turns, way.flipped)
        left, top = handle = geometry.centres[places[middle]]
        centres = [geometry.centres[places[index]] for index in order]
        offsets = tuple((x - left, y - top) for x, y in centres)
        landings = frozenset(place for place in board.centres if board.around(place, offsets))
        rotated = number(way.turns + 1, way.flipped)
        # In a mirror, a clockwise turn is an anticlockwise one.
        flipped = number(-way.turns, not way.flipped) if tile.flip else len(found)
        found.append(
            Orientation(shape, way.tile, turn, handle, offsets, landings, rotated, flipped)
        )
    return [each._replace(rotated=_next_with_room(found, each.rotated)) for each in found]


def _next_with_room(orientations: list[Orientation], index: int) -> int:
    """Rotate on until the tile can lie on the board. A narrow one may allow only half turns."""
    for _ in orientations:
        if orientations[index].landings:
            break
        index = orientations[index].rotated
    return index


# The other stages

WordKind: TypeAlias = Literal["item", "place", "column"]

BLANK = "\0"
"""Stands for a number or a bundle in the stages that follow it. :func:`filled` puts it in."""


def filled(text: str, given: Iterable[int | str]) -> str:
    for each in given:
        text = text.replace(BLANK, str(each), 1)
    return text


def kind_of(word: object) -> WordKind:
    return "column" if isinstance(word, Column) else "place" if isinstance(word, Square) else "item"


def last_word_kind(words: Sequence[Word], index: int) -> WordKind | None:
    """What a word names, if a move can end with it."""
    can_end = all(map(is_optional, words[index + 1 :]))
    return kind_of(words[index]) if can_end else None


class Pickable(NamedTuple):
    """One thing that can be picked, and what follows: the finished move, or another stage."""

    word: str  # empty for the choice to leave out an optional word
    then: Move | Stage
    part: str | None = None  # None if the scene doesn't show it, so that it needs a button
    item: str | None = None
    places: tuple[str, ...] = ()
    shown: Message | None = None  # what players read, if that is not the word's name

    @property
    def label(self) -> Message:
        """What its button says."""
        return self.shown or display_words(self.word)


class PickStage(NamedTuple):
    so_far: str  # the words of the move that have been picked already
    options: Sequence[Pickable]
    last_word: WordKind | None = None
    """What a move's last word names. With it, a wrong pick can be spelt out, to ask why not."""
    can_restart: bool = True
    """Whether pointing at another first pick starts again from it, rather than being wrong."""

    @property
    def forced(self) -> Stage | None:
        """The stage after a sole option, which counts as picked unless that would play the move."""
        then = self.options[0].then if len(self.options) == 1 else None
        return None if isinstance(then, Move) else then


class Span(NamedTuple):
    """Some rising numbers, and what follows any of them."""

    numbers: range
    then: Move | Stage


class NumberStage(NamedTuple):
    """A box for a number."""

    so_far: str
    what: str
    spans: Sequence[Span]  # from the least
    allowed: str  # all of them in words, such as "from 1 to 7"

    @property
    def refusal(self) -> Message:
        # Translators: as in "The bid can be from 1 to 7."
        return Message("The {what} can be {allowed}.", what=self.what, allowed=self.allowed)


class Markable(NamedTuple):
    """One thing that can be marked. Two dice that show one number are two of these."""

    word: str
    part: str | None = None  # None if the scene doesn't show it, so that it needs a button
    item: str | None = None
    places: tuple[str, ...] = ()
    position: int = 0  # among the part's items, which tells equal ones apart
    shown: Message | None = None  # what players read, if that is not the word's name

    @property
    def label(self) -> Message:
        """What its button says."""
        return self.shown or display_words(self.word)


class SeveralStage(NamedTuple):
    """Marking some things, and then confirming. The move is ``so_far`` and then their words."""

    so_far: str
    what: str
    things: Sequence[Markable]  # in the order in which the scene shows them
    least: int
    most: int
    allowed: str  # how many in words, such as "0 to 5"


class Allowance(NamedTuple):
    """Some bundles, and what follows any of them."""

    bundles: Bundles
    then: Move | Stage

    def has_room_for(self, bundle: Resources) -> bool:
        """Whether a bundle is one of these, or could be added to until it is."""
        return len(bundle) <= self.bundles.most and bundle <= Resources(self.bundles.counts)


class BundleStage(NamedTuple):
    """Setting a count for each kind, and then confirming."""

    so_far: str
    what: str
    limits: dict[str, int]  # the most of each kind that is on offer, in the word's own order
    allowances: Sequence[Allowance]  # the first that holds a bundle says what follows it

    @property
    def allowed(self) -> str:
        """How many things in all, in words, such as "1 to 5"."""
        least = min(each.bundles.least for each in self.allowances)
        return how_many(least, max(each.bundles.most for each in self.allowances))

    @property
    def refusal(self) -> Message:
        return Message("That is not on offer. Choose {allowed} in all.", allowed=self.allowed)

    def has_room_for(self, bundle: Resources) -> bool:
        return any(each.has_room_for(bundle) for each in self.allowances)

    def after(self, bundle: Resources) -> Move | Stage | None:
        """What follows a bundle, or ``None`` if it is not on offer."""
        return next((then for bundles, then in self.allowances if bundle in bundles), None)

    def word(self, bundle: Resources) -> str:
        return written(self._amounts(bundle))

    def label(self, bundle: Resources) -> Message:
        return amounts_in_words(self._amounts(bundle))

    def _amounts(self, bundle: Resources) -> list[tuple[str, int]]:
        return [(kind, bundle[kind]) for kind in self.limits if kind in bundle]


Stage: TypeAlias = PickStage | NumberStage | BundleStage | SeveralStage | LayStage
