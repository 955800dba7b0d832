"""Moves as a tree of stages: a player picks the verb, and then one thing at a time."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import NamedTuple, TypeAlias

from boardkit._components.grid import column_name, coordinates
from boardkit._components.shape import Tile
from boardkit._display.contents import drawn_parts, parts_at
from boardkit._display.pointing import Pointing
from boardkit._display.shown import ShownView
from boardkit._display.stages import (
    BundleStage,
    Pickable,
    PickStage,
    Stage,
    WordKind,
    kind_of,
    last_word_kind,
    lay_stage,
    named_lay_stage,
    shape_and_handle,
)
from boardkit._display.unlisted import UnlistedStages
from boardkit._display.wording import left_out_label
from boardkit._engine.engine import engine_of
from boardkit._engine.laying import Laying
from boardkit._engine.lazy_moves import forms_of, listed
from boardkit._match.picks import holders
from boardkit._rules.rule import Action
from boardkit._rules.words import Move, Player, is_optional
from boardkit._support.message import Message
from boardkit.scene import Board, Pick

# What a player points at to make each move that can be listed.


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


# The tree

_Route: TypeAlias = tuple[tuple[Pick, ...], Move]


class MoveTree:
    """Some of a view's legal moves, or else the outcomes of chance, arranged for choosing."""

    def __init__(self, view: ShownView, moves: Sequence[Move]) -> None:
        self._view = view
        self._pointing = Pointing(view)
        self._boards = boards_in(view)
        self.listed = ListedMoves(view, moves)
        by_verb = self.listed.by_verb
        verbs = [
            Pickable(verb, UnlistedStages(view, forms).first)
            for verb, forms in forms_of(moves).items()
        ]
        verbs += [Pickable(verb, self._after_verb(verb, some)) for verb, some in by_verb.items()]
        laying = {each.verb for each in self.listed.placements}
        # Front ends start at the first verb. Those with no words, such as a pass, go last.
        # Steppers take much room, so they too wait until they are asked for.
        verbs.sort(
            key=lambda verb: (
                isinstance(verb.then, Move),
                isinstance(verb.then, BundleStage),
                verb.word in laying,
            )
        )
        self.root = PickStage("", verbs)

    def _after_verb(self, verb: str, moves: list[Move]) -> Move | Stage:
        rule = self._view.game.rules[verb]
        if isinstance(rule, Action) and rule.kind == "placement":
            return self._choose_tile(rule, moves)
        if rule.kind == "chance":
            return _by_name(verb, moves) if moves[0].words else moves[0]
        assert isinstance(rule, Action)
        routes = [(self.listed.picks[move], move) for move in moves]
        if rule.unordered:
            routes += [(picks[::-1], move) for picks, move in routes]
        return self._choose_word(rule, verb, 0, routes)

    def _choose_word(
        self, rule: Action, so_far: str, index: int, routes: list[_Route]
    ) -> Move | Stage:
        """The stage for one word, among the moves that begin with the same picks."""
        first_picks, first_move = routes[0]
        if index == len(rule.words) or (len(routes) == 1 and index == len(first_picks)):
            return first_move
        word = rule.words[index]
        if index and is_optional(word) and len(routes) == 1:
            return first_move  # there is nothing to choose
        by_pick: dict[Pick, list[_Route]] = {}
        stops = []
        for picks, move in routes:
            if index < len(picks):
                by_pick.setdefault(picks[index], []).append((picks, move))
            else:
                stops.append(Pickable("", move, shown=left_out_label(word)))
        options = []
        for pick, some in by_pick.items():
            text = _word_of(pick, kind_of(word))
            then = self._choose_word(rule, f"{so_far} {text}", index + 1, some)
            shown = Message.player(int(text)) if isinstance(word, Player) else None
            options.append(Pickable(text, then, *self._pointing.where(pick), shown))
        last_word = last_word_kind(rule.words, index)
        return PickStage(so_far, options + stops, last_word, not rule.unordered)

    def _choose_tile(self, rule: Action, moves: list[Move]) -> Stage:
        verb = rule.name
        tiles = [each for each in self.listed.placements if each.verb == verb]
        near = parts_at(self._view, None) + parts_at(self._view, self._view.seat)
        # On a board, pointing would mean laying the tile, so it is picked up from elsewhere.
        held_in = holders([part for part in near if not isinstance(part, Board)], self._view.seat)
        options = []
        for _, part, tile, some in tiles:
            board = self._boards.get(part or "")
            if board and rule.named:
                picks = [self.listed.picks[move][0] for move in some]
                stage = named_lay_stage(verb, board, tile, picks)
            else:
                stage = lay_stage(verb, board, tile, some) if board else None
            if stage is None:
                return _by_name(verb, moves)
            options.append(Pickable(tile.name, stage, held_in.get(tile.name), tile.name))
        return PickStage(verb, options)


def _by_name(verb: str, moves: Iterable[Move]) -> PickStage:
    """Moves that have no place in the scene."""
    return PickStage(verb, [Pickable(" ".join(move.words), move) for move in moves])


def _word_of(pick: Pick, kind: WordKind) -> str:
    if kind == "column" and (cell := coordinates(pick.squares[0])):
        return column_name(cell[0])
    return pick.squares[0] if pick.item is None else pick.item
