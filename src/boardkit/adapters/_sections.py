"""Each sort of scene part, as numbers."""

from __future__ import annotations

import collections
import re
import zlib
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from boardkit._components.boards import HexGrid, whole
from boardkit._components.grid import Grid, Mask, column_name
from boardkit._components.masks import bits
from boardkit._components.pieces import Pieces
from boardkit._components.resources import Resources
from boardkit._components.shape import Shape, Tile
from boardkit._components.tiles import has_picture, lattice_of, outer_sides
from boardkit._engine.engine import engine_of
from boardkit._match.question import as_shown
from boardkit._public.game import Game
from boardkit._public.view import View
from boardkit._rules.agenda import agenda_of
from boardkit._rules.mutable import all_parts
from boardkit._rules.vocabulary import Amounts
from boardkit._rules.words import OneOf, Several
from boardkit._support import limits
from boardkit._support.errors import RuleError
from boardkit.scene import Board, Counter, Item, Note, Part, Piece, Row, Stack, Tokens, seat_look

# The names that a game declares, each with its place in an observation.


def checksum_bits(text: str, bits: int) -> list[int]:
    """The set bits of a checksum of some text. There is at least one."""
    number = zlib.crc32(text.encode(errors="replace")) % ((1 << bits) - 1) + 1
    return [bit for bit in range(bits) if number >> bit & 1]


def shape_text(shape: Shape) -> str:
    return "|".join(str(shape).splitlines())


class NameSlots:
    """A slot for each known name. Any other name is spelt as a code over some spare slots."""

    SPARE = 8

    def __init__(self, names: Iterable[str]) -> None:
        self.known = {name: slot for slot, name in enumerate(dict.fromkeys(filter(None, names)))}
        self.size = len(self.known) + self.SPARE

    def labels(self, kind: str) -> list[str]:
        spare = [f"other-{kind}={bit}" for bit in range(self.SPARE)]
        return [f"{kind}={name}" for name in self.known] + spare

    def slots(self, name: str, start: int = 0) -> list[int]:
        if name in self.known:
            return [start + self.known[name]]
        spare = start + len(self.known)
        return [spare + bit for bit in checksum_bits(name, self.SPARE)] if name else []


class GameNames(NamedTuple):
    phases: NameSlots
    looks: NameSlots
    ids: NameSlots
    shapes: NameSlots
    printed: list[Tile]  # the tiles with faces or edges
    has_pieces: bool  # whether the state holds Pieces, which can be stacked

    @classmethod
    def of(cls, game: Game) -> GameNames:
        engine = engine_of(game)
        actions = engine.actions
        phases = [game.first_state.phase, *(phase for rule in actions for phase in rule.phase)]
        tiles: list[Tile] = []
        ids: list[str] = []
        for rule in actions:
            tiles += rule.every_tile(game)
            for word in (each.word if isinstance(each, Several) else each for each in rule.words):
                ids += engine.names(word).texts.values() if isinstance(word, OneOf) else ()
        ids += [*(tile.name for tile in tiles), *_kinds_in_bundles(game)]
        looks = [*game.looks, *(name for t in tiles for name in (t.face or t.kind, t.icon))]
        printed = list(filter(has_picture, tiles))
        looks += [face.name for tile in printed for face in (*tile.faces, *tile.edges)]
        shapes = [shape_text(tile.shape) for tile in tiles]
        # Sorted, since a game may list these from a set, whose order differs between processes.
        slots = [NameSlots(sorted(names)) for names in (phases, looks, ids, shapes)]
        values = all_parts(engine.states.values(game.first_state))
        has_pieces = any(isinstance(value, Pieces) for value in values)
        return cls(slots[0], slots[1], slots[2], slots[3], printed, has_pieces)


def _kinds_in_bundles(game: Game) -> list[str]:
    verbs = [verb for verb in engine_of(game).verbs.values() if verb.is_lazy]
    words = [word for verb in verbs for word in verb.spelling(0).vocabularies]
    return [kind for w in words if isinstance(w, Amounts) for kind in w.kinds.texts.values()]


def kinds_of_token(game: Game, first_parts: Iterable[Part]) -> NameSlots:
    shown = [kind for part in first_parts if isinstance(part, Tokens) for kind, _ in part.counts]
    return NameSlots(sorted([*shown, *_kinds_in_bundles(game), *game.looks]))


# The extra planes of a board, in a game whose tiles have faces or edges.


class PrintedPlanes:
    """A plane for each face, each icon, and each face on each side. Other games have none."""

    def __init__(self, tiles: Sequence[Tile]) -> None:
        faces = [face for tile in tiles for face in (*tile.faces, *tile.edges)]
        on_edges = sorted({face.name for tile in tiles for face in tile.edges})
        sides = range(max((len(lattice_of(t.shape).sides) for t in tiles if t.edges), default=0))
        self.labels = sorted({f"face={face.name}" for tile in tiles for face in tile.faces})
        self.labels += sorted({f"icons={icon}" for face in faces for icon in face.icons})
        self.labels += [f"side-{side}={name}" for side in sides for name in on_edges]
        self.labels += [f"side-{side}-join" for side in sides]
        self._planes = {label: plane for plane, label in enumerate(self.labels)}
        self._most_icons = max(
            (sum(len(f.icons) for f in t.faces + t.edges) for t in tiles), default=1
        )

    def values(self, tile: Tile, squares: Mask) -> Iterator[tuple[int, Mask, float]]:
        """What a laid tile writes, as (plane, square, a value from 0 to 1)."""
        for label, square, value in self._described(tile, list(bits(squares))):
            if label in self._planes:  # a tile that no move lays may have other faces
                yield self._planes[label], square, min(value, 1)

    def _described(self, tile: Tile, squares: list[Mask]) -> Iterator[tuple[str, Mask, float]]:
        icons = collections.Counter[tuple[str, Mask]]()
        for square, face in zip(squares, tile.faces, strict=False):
            icons.update((icon, square) for icon in face.icons)
            yield f"face={face.name}", square, 1
        for number, group in enumerate(tile.joins, 1):
            for edge in group:
                (index, side), face = outer_sides(tile.shape)[edge], tile.edges[edge]
                icons.update((icon, squares[index]) for icon in face.icons)
                yield f"side-{side}={face.name}", squares[index], 1
                # Edges that are joined across the tile have the same value.
                yield f"side-{side}-join", squares[index], number / len(tile.joins)
        for (icon, square), count in icons.items():
            yield f"icons={icon}", square, count / max(self._most_icons, 1)


# The sections

Floats: TypeAlias = NDArray[np.float32]

MAX_VALUE = limits.NUMBER
_EXACT = 2**24  # a float32 holds every whole number up to this


def bounded(number: float) -> float:
    return max(-MAX_VALUE, min(MAX_VALUE, number))


class Section:
    """A stretch of the observation. Its first axis has these labels."""

    def __init__(self, labels: Sequence[str], low: int = 0, high: int = 1) -> None:
        self.labels = labels
        self.shape: tuple[int, ...] = (len(labels),)
        self.low, self.high = low, high

    def names(self) -> Sequence[str]:
        return self.labels

    def write(self, part: Any, out: Floats) -> None:
        raise NotImplementedError


class CounterSection(Section):
    def __init__(self) -> None:
        super().__init__(["value"], -MAX_VALUE, MAX_VALUE)

    def write(self, part: Counter, out: Floats) -> None:
        out[0] = bounded(part.value)


class TokensSection(Section):
    def __init__(self, kinds: NameSlots) -> None:
        super().__init__(["hidden", *kinds.labels("kind")], 0, MAX_VALUE)
        self._kinds = kinds

    def write(self, part: Tokens, out: Floats) -> None:
        out[0] = part.hidden
        for kind, count in part.counts:
            out[self._kinds.slots(kind, 1)] += count
        out.clip(0, MAX_VALUE, out)


class QuestionSection(Section):
    """Which question is open, and each of its arguments as a number or as a thing's name."""

    def __init__(self, questions: Sequence[str], arguments: Sequence[str], ids: NameSlots) -> None:
        labels = [*questions, "tasks-left"]
        self._questions, self._ids, self._starts = questions, ids, {}
        for name in arguments:
            self._starts[name] = len(labels)
            labels += [name, *ids.labels(name)]
        super().__init__(labels, -MAX_VALUE, MAX_VALUE)

    @classmethod
    def of(cls, game: Game, words: GameNames) -> QuestionSection | None:
        """A game with only sealed moves that take no arguments needs none."""
        engine = engine_of(game)
        rules = [rule for rule in engine.actions if rule.is_question]
        arguments = sorted(
            {name for names in engine.questions.arguments.values() for name in names}
        )
        if not rules or not (arguments or any(rule.asked for rule in rules)):
            return None
        return cls([rule.name for rule in rules], arguments, words.ids)

    def write(self, part: View, out: Floats) -> None:
        assert part.question
        out[self._questions.index(part.question.name)] = 1
        out[len(self._questions)] = len(agenda_of(part.state))
        for name, value in part.question.arguments.items():
            start = self._starts[name]
            if isinstance(value, int) and abs(value) <= _EXACT:
                out[start] = value
            elif isinstance(value, Resources):
                out[start] = bounded(len(value))
                for kind, count in value.items():
                    out[self._ids.slots(kind, start + 1)] += bounded(count)
            else:
                out[self._ids.slots(str(as_shown(value)), start + 1)] = 1


class NoteSection(Section):
    """A field that only words can show: the numbers in its text, and a code for the whole."""

    EACH = 16

    def __init__(self) -> None:
        labels = [f"{kind}={i}" for kind in ("number", "code") for i in range(self.EACH)]
        super().__init__(labels, -MAX_VALUE, MAX_VALUE)

    def write(self, part: Note, out: Floats) -> None:
        numbers = re.findall(r"-?[0-9]{1,20}", part.text.partition(": ")[2])[: self.EACH]
        out[: len(numbers)] = [bounded(int(number)) for number in numbers]
        out[self.EACH :][checksum_bits(part.text, self.EACH)] = 1


class Items:
    """What can be said of an item: its id, looks, icon, marks and shape, times its count."""

    def __init__(self, words: GameNames) -> None:
        self._words = words
        self.labels = ["count", "token", "face-down"]
        self.labels += words.ids.labels("id") + words.looks.labels("look")
        self.labels += words.shapes.labels("shape")
        self.vector = lru_cache(maxsize=256)(self._vector)

    def _vector(self, item: Item) -> Floats:
        looks, ids, shapes = self._words.looks, self._words.ids, self._words.shapes
        vector = np.zeros(len(self.labels), np.float32)
        vector[:3] = 1, item.token, not item.looks
        vector[ids.slots(item.id, 3)] = 1
        for name in (*item.looks, item.icon, item.corner, *item.marks):
            vector[looks.slots(name, 3 + ids.size)] += 1
        first_shape = 3 + ids.size + looks.size
        if item.shape:
            vector[shapes.slots(shape_text(item.shape), first_shape)] = 1
        for mark in item.marks:
            if mark not in looks.known:  # such texts can be many, so each gets a second code
                vector[shapes.slots(f"mark {mark}", first_shape)] += 1
        if item.count is not None:
            vector *= bounded(item.count)
        return vector


class RowSection(Section):
    """The sum of the items, which suits a row of any length, and then the same in order."""

    def __init__(self, items: Items) -> None:
        super().__init__(["all", "order"], 0, MAX_VALUE)
        self._items = items
        self.shape = (2, len(items.labels))

    def names(self) -> list[str]:
        return [f"{which} {label}" for which in self.labels for label in self._items.labels]

    def write(self, part: Row, out: Floats) -> None:
        total, order = out
        for place, item in enumerate(part.items, 1):
            vector = self._items.vector(item)
            total += vector
            order += vector * 0.5**place


class StackSection(Section):
    def __init__(self, items: Items) -> None:
        super().__init__(items.labels, 0, MAX_VALUE)
        self._items = items

    def write(self, part: Stack, out: Floats) -> None:
        if part.top:
            out[:] = self._items.vector(part.top)
        out[0] = bounded(part.count)


class StackPlanes:
    """The extra planes of a board whose pieces can be stacked or labelled."""

    def __init__(self, looks: NameSlots) -> None:
        self._looks = looks
        self.labels = ["count", "label", *looks.labels("order")]

    def values(self, pieces: Sequence[Piece], board: Mask) -> Iterator[tuple[int, Mask, float]]:
        """What the pieces add to the planes, as (plane, square, value)."""
        above: collections.Counter[Mask] = collections.Counter()
        for piece in reversed(pieces):
            if re.fullmatch(r"-?[0-9]{1,9}", piece.label):
                yield 1, piece.squares & board, int(piece.label)
            planes = {plane for name in _looks_of(piece) for plane in self._looks.slots(name, 2)}
            for square in bits(piece.squares & board) if piece.token else ():
                # The top token weighs a half, the next a quarter, and so on.
                weight = 0.5 ** above[square] * (1 - 0.5**piece.count)
                above[square] += piece.count
                yield from ((plane, square, weight) for plane in planes)
        yield from ((0, square, bounded(count)) for square, count in above.items())


def _looks_of(piece: Piece) -> tuple[str, ...]:
    """Its owner and its label count as looks."""
    owner = "" if piece.seat is None else seat_look(piece.seat)
    return piece.look, piece.icon, owner, piece.label


class BoardSection(Section):
    """Planes the size of the board."""

    FREE, RIGHT, DOWN, ID, LOOKS = range(5)

    def __init__(self, words: GameNames, boards: Sequence[Board]) -> None:
        labels = ["unblocked", "joins-right", "joins-down", "id"]
        labels += words.looks.labels("tile") + words.looks.labels("token")
        # For each plane of joins, which of the grid's steps leads to the other square.
        self._joins = {self.RIGHT: 0, self.DOWN: 2}
        if any(isinstance(board.grid, HexGrid) for board in boards):
            self._joins[len(labels)] = 1
            labels.append("joins-down-left")
        self._printed, self._first_printed = PrintedPlanes(words.printed), len(labels)
        super().__init__(labels + self._printed.labels)
        self._stacks, self._first_stack = None, len(self.labels)
        first_pieces = [piece for board in boards for piece in board.pieces]
        if words.has_pieces or any(piece.count != 1 or piece.label for piece in first_pieces):
            self._stacks = StackPlanes(words.looks)
            super().__init__([*self.labels, *self._stacks.labels], -MAX_VALUE, MAX_VALUE)
        self._grids = [whole(board.grid) for board in boards]
        self._words = words
        self._height = max(board.grid.height for board in boards)
        self._width = max(board.grid.width for board in boards)
        self.shape = (len(self.labels), self._height, self._width)
        self._cells = lru_cache(maxsize=1024)(self._find_cells)

    def names(self) -> list[str]:
        rows, columns = range(self._height), range(self._width)
        squares = [self._name(x, y) for y in rows for x in columns]
        return [f"{label} {square}" for label in self.labels for square in squares]

    def _name(self, x: int, y: int) -> str:
        grid = next((grid for grid in self._grids if grid.at(x, y)), None)
        if grid:
            return grid.name(grid.at(x, y))
        is_plain = all(type(grid) is Grid and not grid.bottom_up for grid in self._grids)
        return f"{column_name(x)}{y + 1}" if is_plain else f"({x}, {y})"

    def _find_cells(self, mask: int, stride: int) -> NDArray[np.intp]:
        """Where a mask's squares fall in a flat plane."""
        data = np.frombuffer(mask.to_bytes(mask.bit_length() // 8 + 1, "little"), np.uint8)
        rows, columns = np.divmod(np.unpackbits(data, bitorder="little").nonzero()[0], stride)
        return np.asarray(rows * self._width + columns, np.intp)

    def write(self, part: Board, out: Floats) -> None:
        grid = part.grid
        if grid.width > self._width or grid.height > self._height:
            raise RuleError(
                f"The board {part.id} has outgrown its size in the first scene, so observations "
                "can't keep one shape. Draw it at its full size from the start."
            )
        down = grid.steps[2]
        masks = {self.FREE: grid.all & ~grid.blocked} | dict.fromkeys(self._joins, 0)
        planes = out.reshape(len(out), -1)
        ids = self._words.ids.known
        for piece in part.pieces:
            squares = piece.squares & grid.all
            for plane in self._planes(piece):
                masks[plane] = masks.get(plane, 0) | squares
            if not piece.token:
                for plane, step in self._joins.items():
                    masks[plane] |= squares & squares >> grid.steps[step]
            if piece.printed:
                for plane, square, value in self._printed.values(piece.printed, squares):
                    planes[self._first_printed + plane][self._cells(square, down)] = value
            if piece.id in ids:
                planes[self.ID][self._cells(squares, down)] = (ids[piece.id] + 1) / len(ids)
        for plane, mask in masks.items():
            planes[plane][self._cells(mask, down)] = 1
        if self._stacks:
            for plane, mask, value in self._stacks.values(part.pieces, grid.all):
                planes[self._first_stack + plane][self._cells(mask, down)] += value

    def _planes(self, piece: Piece) -> list[int]:
        looks = self._words.looks
        start = self.LOOKS + looks.size * piece.token
        *names, label = _looks_of(piece)
        if piece.count != 1 and not self._stacks:  # it has no plane, so it goes into that code
            label = f"{piece.count} of {label}"
        return [plane for name in (*names, label) for plane in looks.slots(name, start)]
