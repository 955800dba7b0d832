"""Moves as a tree of stages: a player picks the verb, and then one thing at a time."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import chain, islice, repeat
from typing import Any, NamedTuple

from boardkit._components.grid import column_name, coordinates
from boardkit._components.shape import Tile
from boardkit._components.subsets import Subsets
from boardkit._display.contents import drawn_parts, parts_at
from boardkit._display.shown import ShownView
from boardkit._display.stages import (
    BLANK,
    Markable,
    NumberStage,
    Pickable,
    PickStage,
    Pointing,
    SeveralStage,
    Span,
    Stage,
    WordKind,
    kind_of,
    lay_stage,
    named_lay_stage,
    shape_and_handle,
)
from boardkit._engine.branches import Branch
from boardkit._engine.engine import engine_of
from boardkit._engine.laying import Laying
from boardkit._engine.lazy_moves import Form, forms_of, listed
from boardkit._match.picks import Picks, holders
from boardkit._rules.rule import Action
from boardkit._rules.vocabulary import Selections, how_many, in_words
from boardkit._rules.words import Move, Number, Several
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


# Stages for moves that hold a number or several things, made without listing those moves.

_RANGES_NAMED = 6


class UnlistedStages:
    """The stages of one verb, from its forms.

    They can offer a move that a check refuses. Playing it gives the player the reason.
    """

    def __init__(self, view: ShownView, forms: Sequence[Form]) -> None:
        self._picks = Picks(engine_of(view.game), view.state, view.seat, view.scene, ())
        self._pointing = Pointing(view)
        self._words = forms[0].verb.rule.words
        self._vocabularies = forms[0].vocabularies
        self.first = self._stage(forms[0].verb.name, 0, [form.branch for form in forms])

    def _stage(self, so_far: str, index: int, branches: list[Branch]) -> Move | Stage:
        if index == len(self._words):
            return Move(so_far)
        if isinstance(word := self._words[index], Several):
            return self._several(so_far, word, [branch[index] for branch in branches])
        if isinstance(word, Number):
            return self._number(so_far, index, branches)
        return self._one(so_far, index, branches)

    def _one(self, so_far: str, index: int, branches: list[Branch]) -> PickStage:
        word, vocabulary = self._words[index], self._vocabularies[index]
        by_value: dict[Any, list[Branch]] = {}
        for branch in branches:
            for value in branch[index]:
                by_value.setdefault(value, []).append(branch)
        options = []
        for value, some in by_value.items():
            text, pick = vocabulary.write(value), self._picks.of_word(word, vocabulary, value)
            then = self._stage(f"{so_far} {text}", index + 1, some)
            options.append(Pickable(text, then, *self._pointing.where(pick)))
        return PickStage(so_far, options, kind_of(word) if index == len(self._words) - 1 else None)

    def _number(self, so_far: str, index: int, branches: list[Branch]) -> NumberStage:
        is_last = index == len(self._words) - 1
        spans = []
        for some in [branches] if is_last else _overlapping(branches, index):
            then = self._stage(f"{so_far} {BLANK}", index + 1, some)
            spans += [Span(numbers, then) for numbers in _as_ranges(b[index] for b in some)]
        allowed = numbers_in_words(branch[index] for branch in branches)
        return NumberStage(so_far, Message.name(self._words[index].what), spans, allowed)

    def _several(self, so_far: str, word: Several[Any], choices: list[Any]) -> SeveralStage:
        vocabulary = self._vocabularies[-1]
        assert isinstance(vocabulary, Selections)
        offered = pooled(choices)
        things: list[Markable] = []
        for value, count in Counter(offered.items).items():
            text = vocabulary.names.write(value)
            pick = self._picks.of_word(word.word, vocabulary.names, value)
            shown = self._pointing.copies(text, pick)
            things += islice(chain(shown, repeat(Markable(text))), count)
        things.sort(key=self._pointing.order)
        least, most = offered.least, offered.most
        what = Message.name(word.what)
        return SeveralStage(so_far, what, things, least, most, how_many(least, most))


def pooled(choices: Iterable[Any]) -> Subsets[Any]:
    """Subsets that take in all of these choices, each of which is subsets or a list of sets."""
    copies: Counter[Any] = Counter()
    sizes: list[int] = []
    for each in choices:
        for some in [each] if isinstance(each, Subsets) else [Subsets(s, len(s)) for s in each]:
            copies |= Counter(some.items)
            sizes += some.least, some.most
    return Subsets(copies.elements(), min(sizes), max(sizes))


def numbers_in_words(choices: Iterable[Sequence[int]]) -> str:
    """``from 1 to 7``, or ``3, 5 or from 10 to 20``."""
    ranges = _as_ranges(choices)
    if len(ranges) == 1:
        return in_words(ranges[0])
    if len(ranges) > _RANGES_NAMED:
        least, most = ranges[0][0], max(each[-1] for each in ranges)
        return Message("some of the numbers from {least} to {most}", least=least, most=most)
    return Message.listing([in_words(each) if len(each) > 1 else each[0] for each in ranges], "or")


def _as_ranges(choices: Iterable[Sequence[int]]) -> list[range]:
    """Ranges and lists of numbers as rising ranges, joined where one runs on from another."""
    pieces: set[range] = set()
    for each in choices:
        if isinstance(each, range) and len(each) > 1:
            pieces.add(each if each.step > 0 else each[::-1])
        else:
            pieces.update(range(int(number), int(number) + 1) for number in each)
    joined: list[range] = []
    for piece in sorted(pieces, key=lambda piece: (piece[0], piece[-1], piece.step)):
        if joined and joined[-1].step == piece.step == 1 and piece.start <= joined[-1].stop:
            joined[-1] = range(joined[-1].start, max(joined[-1].stop, piece.stop))
        else:
            joined.append(piece)
    return joined


def _overlapping(branches: list[Branch], index: int) -> list[list[Branch]]:
    """Branches in groups, so that no number for this word belongs to two groups."""

    def ends(branch: Branch) -> tuple[int, int]:
        numbers = branch[index]
        some = (numbers[0], numbers[-1]) if isinstance(numbers, range) else numbers
        return min(some), max(some)

    groups: list[list[Branch]] = []
    reached = 0
    for branch in sorted(branches, key=ends):
        least, most = ends(branch)
        if not groups or least > reached:
            groups.append([])
            reached = most
        groups[-1].append(branch)
        reached = max(reached, most)
    return groups


def describe(form: Form) -> Message:
    """Some moves in a line, such as ``take 2 COUNT: COUNT is from 1 to 3``."""
    words, meanings = [form.verb.name], []
    for word, vocabulary, choices in zip(
        form.verb.rule.words, form.vocabularies, form.branch, strict=True
    ):
        name = word.what.upper()
        if isinstance(vocabulary, Selections) and isinstance(choices, Subsets):
            things = " ".join(map(vocabulary.names.write, choices.items))
            words.append(f"{name} ...")
            count = how_many(choices.least, choices.most)
            # Translators: as in "any 1 to 3 of 2C 5D KH".
            meanings.append(Message("any {count} of {things}", count=count, things=things))
        elif len(choices) == 1:
            words.append(vocabulary.write(choices[0]))
        elif isinstance(word, Number):
            words.append(name)
            allowed = numbers_in_words([choices])
            # Translators: as in "COUNT is from 1 to 3".
            meanings.append(Message("{word} is {allowed}", word=name, allowed=allowed))
        else:
            words.append(name)
            texts = [vocabulary.write(each) or Message("nothing") for each in choices]
            things = Message.joined(texts, ", ")
            meanings.append(Message("{word} is one of {things}", word=name, things=things))
    return Message.joined([" ".join(words).strip(), Message.joined(meanings, "; ")], ": ")


# The tree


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
