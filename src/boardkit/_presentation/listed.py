"""What a player points at to make each move that can be listed."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from boardkit._components.shape import Tile
from boardkit._engine.engine import engine_of
from boardkit._engine.laying import Laying
from boardkit._engine.lazy_moves import listed
from boardkit._presentation.contents import drawn_parts
from boardkit._presentation.placing import shape_and_handle
from boardkit._presentation.shown import ShownView
from boardkit._rules.rule import Action
from boardkit._rules.words import Move
from boardkit.scene import Board, Pick


class TileMoves(NamedTuple):
    """The moves that lay one tile."""

    verb: str
    part: str | None
    tile: Tile
    moves: list[Move]


class ListedMoves:
    """Some of a view's legal moves, or else the outcomes of chance."""

    def __init__(self, view: ShownView, moves: Sequence[Move]) -> None:
        self._view = view
        self.by_verb: dict[str, list[Move]] = {}
        # For all but chance, and placements that are only a verb and squares.
        self.picks: dict[Move, tuple[Pick, ...]] = {}
        self.placements: list[TileMoves] = []
        for move in listed(moves):
            self.by_verb.setdefault(move.verb, []).append(move)
        for verb, some in self.by_verb.items():
            self._add(verb, some)

    def _add(self, verb: str, moves: list[Move]) -> None:
        rule = self._view.game.rules[verb]
        if rule.kind == "chance":
            return
        assert isinstance(rule, Action)
        if rule.kind == "placement":
            found = self._by_named_tile(rule, moves) if rule.named else self._by_shape(verb, moves)
            self.placements += found.values()
            if not rule.named:
                return
        has_words = rule.words or rule.named
        self.picks.update((move, self._view.picks(move) if has_words else ()) for move in moves)

    def _by_named_tile(self, rule: Action, moves: list[Move]) -> dict[str, TileMoves]:
        tiles = {tile.name: tile for tile in rule.every_tile(self._view.game)}
        by_tile: dict[str, TileMoves] = {}
        for move in moves:
            (pick,) = self._view.picks(move)
            assert pick.item
            new = TileMoves(rule.name, pick.part, tiles[pick.item], [])
            by_tile.setdefault(pick.item, new).moves.append(move)
        return by_tile

    def _by_shape(self, verb: str, moves: list[Move]) -> dict[str, TileMoves]:
        (first,) = self._view.picks(moves[0])
        if first.tile and self._holds_one_tile(moves[0]):
            return {first.tile.name: TileMoves(verb, first.part, first.tile, list(moves))}
        by_tile: dict[str, TileMoves] = {}
        by_shape: dict[object, TileMoves] = {}  # finding a move's tile is slow in a large hand
        board = boards_in(self._view).get(first.part or "")
        for move in moves:
            shape = (board and shape_and_handle(board.grid, move)[0]) or move
            if shape not in by_shape:
                (pick,) = self._view.picks(move)
                assert pick.tile
                new = TileMoves(verb, pick.part, pick.tile, [])
                by_shape[shape] = by_tile.setdefault(pick.tile.name, new)
            by_shape[shape].moves.append(move)
        return by_tile

    def _holds_one_tile(self, move: Move) -> bool:
        view, seat = self._view, self._view.seat or 0
        verb, _, _ = engine_of(view.game).notation[seat].read(move)
        return isinstance(verb, Laying) and len(verb.tiles(view.state, seat)) == 1


def boards_in(view: ShownView) -> dict[str, Board]:
    return {part.id: part for part in drawn_parts(view) if isinstance(part, Board)}
