"""Moves as a tree of stages: a player picks the verb, and then one thing at a time."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from boardkit._components.grid import column_name, coordinates
from boardkit._engine.lazy_moves import forms_of
from boardkit._match.picks import holders
from boardkit._presentation.contents import parts_at
from boardkit._presentation.listed import ListedMoves, boards_in
from boardkit._presentation.placing import lay_stage, named_lay_stage
from boardkit._presentation.pointing import Pointing
from boardkit._presentation.shown import ShownView
from boardkit._presentation.stages import Pickable, PickStage, Stage, WordKind, kind_of
from boardkit._presentation.unlisted import UnlistedStages
from boardkit._rules.rule import Action
from boardkit._rules.words import Move
from boardkit.scene import Board, Pick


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
        verbs.sort(key=lambda verb: (isinstance(verb.then, Move), verb.word in laying))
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
