"""Moves as a tree of stages: a player picks the verb, and then one thing at a time."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from boardkit._components.grid import column_name, coordinates
from boardkit._components.shape import Tile
from boardkit._engine.lazy_moves import forms_of, listed
from boardkit._match.picks import holders
from boardkit._match.view import View
from boardkit._presentation.contents import drawn_parts, parts_at
from boardkit._presentation.placing import lay_stage, named_lay_stage, shape_and_handle
from boardkit._presentation.pointing import Pointing
from boardkit._presentation.stages import Pickable, PickStage, Stage, WordKind, kind_of
from boardkit._presentation.unlisted import UnlistedStages
from boardkit._rules.rule import Action
from boardkit._rules.words import Move
from boardkit.scene import Board, Pick


class TileMoves(NamedTuple):
    """The moves that lay one tile."""

    verb: str
    part: str | None
    tile: Tile
    moves: list[Move]


class MoveTree:
    """Some of a view's legal moves, or else the outcomes of chance, arranged for choosing."""

    def __init__(self, view: View, moves: Sequence[Move]) -> None:
        self._view = view
        self._pointing = Pointing(view)
        self._boards = {part.id: part for part in drawn_parts(view) if isinstance(part, Board)}
        # For the listed moves, except placements that are only a verb and squares.
        self.picks: dict[Move, tuple[Pick, ...]] = {}
        self.placements: list[TileMoves] = []
        by_verb: dict[str, list[Move]] = {}
        for move in listed(moves):
            by_verb.setdefault(move.verb, []).append(move)
        verbs = [
            Pickable(verb, UnlistedStages(view, forms).first)
            for verb, forms in forms_of(moves).items()
        ]
        verbs += [Pickable(verb, self._after_verb(verb, some)) for verb, some in by_verb.items()]
        laying = {each.verb for each in self.placements}
        # Front ends start at the first verb. Those with no words, such as a pass, go last.
        verbs.sort(key=lambda verb: (isinstance(verb.then, Move), verb.word in laying))
        self.root = PickStage("", verbs)

    def _after_verb(self, verb: str, moves: list[Move]) -> Move | Stage:
        rule = self._view.game.rules[verb]
        if isinstance(rule, Action) and rule.kind == "placement":
            return self._choose_tile(rule, moves)
        if rule.kind == "chance":
            return _by_name(verb, moves) if moves[0].words else moves[0]
        assert isinstance(rule, Action)
        routes = [(self._view.picks(move), move) for move in moves]
        self.picks.update((move, picks) for picks, move in routes)
        if rule.unordered:
            routes += [(picks[::-1], move) for picks, move in routes]
        return self._choose_word(rule, verb, 0, routes)

    def _choose_word(
        self, rule: Action, so_far: str, index: int, routes: list[tuple[tuple[Pick, ...], Move]]
    ) -> Move | Stage:
        """The stage for one word, among the moves that begin with the same picks."""
        if index == len(rule.words):
            return routes[0][1]
        kind = kind_of(rule.words[index])
        by_pick: dict[Pick, list[tuple[tuple[Pick, ...], Move]]] = {}
        for route in routes:
            by_pick.setdefault(route[0][index], []).append(route)
        options = []
        for pick, some in by_pick.items():
            word = _word_of(pick, kind)
            then = self._choose_word(rule, f"{so_far} {word}", index + 1, some)
            options.append(Pickable(word, then, *self._pointing.where(pick)))
        is_last = index == len(rule.words) - 1
        return PickStage(so_far, options, kind if is_last else None, not rule.unordered)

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
        by_tile: dict[str, TileMoves] = {}
        by_shape: dict[object, TileMoves] = {}  # finding a move's tile is slow in a large hand
        board = self._boards.get(self._view.picks(moves[0])[0].part or "")
        for move in moves:
            shape = (board and shape_and_handle(board.grid, move)[0]) or move
            if shape not in by_shape:
                (pick,) = self._view.picks(move)
                assert pick.tile
                new = TileMoves(verb, pick.part, pick.tile, [])
                by_shape[shape] = by_tile.setdefault(pick.tile.name, new)
            by_shape[shape].moves.append(move)
        return by_tile

    def _choose_tile(self, rule: Action, moves: list[Move]) -> Stage:
        verb = rule.name
        by_tile = self._by_named_tile(rule, moves) if rule.named else self._by_shape(verb, moves)
        self.placements += by_tile.values()
        if rule.named:
            self.picks.update((move, self._view.picks(move)) for move in moves)
        near = parts_at(self._view, None) + parts_at(self._view, self._view.seat)
        # On a board, pointing would mean laying the tile, so it is picked up from elsewhere.
        held_in = holders([part for part in near if not isinstance(part, Board)], self._view.seat)
        options = []
        for name, (_, part, tile, some) in by_tile.items():
            board = self._boards.get(part or "")
            if board and rule.named:
                stage = named_lay_stage(verb, board, tile, [self.picks[move][0] for move in some])
            else:
                stage = lay_stage(verb, board, tile, some) if board else None
            if stage is None:
                return _by_name(verb, moves)
            options.append(Pickable(name, stage, held_in.get(name), name))
        return PickStage(verb, options)


def _by_name(verb: str, moves: Iterable[Move]) -> PickStage:
    """Moves that have no place in the scene."""
    return PickStage(verb, [Pickable(" ".join(move.words), move) for move in moves])


def _word_of(pick: Pick, kind: WordKind) -> str:
    if kind == "column" and (cell := coordinates(pick.squares[0])):
        return column_name(cell[0])
    return pick.squares[0] if pick.item is None else pick.item
