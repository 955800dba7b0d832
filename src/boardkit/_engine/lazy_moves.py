"""A seat's legal moves when they hold a number, a selection or a bundle, and may be millions."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from itertools import islice
from typing import Any, NamedTuple

from boardkit._components.resources import Bundles
from boardkit._components.subsets import Subsets
from boardkit._engine.branches import Branch, Branches
from boardkit._engine.failures import as_rule_error
from boardkit._engine.verbs import Notation, Verb
from boardkit._rules.state import AnyState
from boardkit._rules.vocabulary import OffBoard, Selections, Vocabulary
from boardkit._rules.words import Move
from boardkit._support.errors import IllegalMove

FEW = 300
"""Up to this many moves are written out in a view's JSON, besides being described."""


class Offer(NamedTuple):
    verb: Verb
    values: Sequence[Any]  # for a lazy verb, Branches that its checks have yet to filter


class Form(NamedTuple):
    """Some moves of a lazy verb, described by what each word can be."""

    verb: Verb
    vocabularies: Sequence[Vocabulary]
    branch: Branch

    def to_dict(self) -> dict[str, Any]:
        each = zip(self.verb.rule.words, self.vocabularies, self.branch, strict=True)
        words = [{"what": word.what, **_described(*rest)} for word, *rest in each]
        return {"verb": self.verb.name, "words": words, "checked": self.verb.is_checked}


def _described(vocabulary: Any, choices: Any) -> dict[str, Any]:
    if isinstance(choices, range):
        least, most = sorted((choices[0], choices[-1]))
        return {"kind": "number", "least": least, "most": most, "step": abs(choices.step)}
    if isinstance(choices, Bundles):
        counts = {str(kind): count for kind, count in choices.counts.items()}
        return {"kind": "bundle", "of": counts, "least": choices.least, "most": choices.most}
    if isinstance(choices, Subsets) and isinstance(vocabulary, Selections):
        texts = [vocabulary.write([each]) for each in choices.items]
        return {"kind": "several", "of": texts, "least": choices.least, "most": choices.most}
    return {"kind": "one", "of": [vocabulary.write(each) for each in choices]}


class LazyMoves(Sequence[Move]):
    """Each move is written only when it is read.

    Where a check filters a lazy verb, ``len`` and indexing have to try every choice, once.
    """

    def __init__(self, notation: Notation, state: AnyState, seat: int, offers: list[Offer]) -> None:
        self._notation = notation
        self._state = state
        self._seat = seat
        self._offers = offers

    def checked_in(self, known: AnyState) -> LazyMoves:
        """The same moves, keeping only what the seat knows of the state, for a view."""
        return LazyMoves(self._notation, known, self._seat, self._offers)

    def of_verbs(self, is_wanted: Callable[[str], bool]) -> LazyMoves:
        offers = [offer for offer in self._offers if is_wanted(offer.verb.name)]
        return LazyMoves(self._notation, self._state, self._seat, offers)

    @property
    def listed(self) -> tuple[Move, ...]:
        """The moves of the verbs that are not lazy."""
        return tuple(self._written(offer for offer in self._offers if not offer.verb.is_lazy))

    @property
    def forms(self) -> list[Form]:
        """The other moves, before any check."""
        return [
            Form(verb, verb.spelling(self._seat).vocabularies, branch)
            for verb, values in self._offers
            if isinstance(values, Branches)
            for branch in values.branches
        ]

    @property
    def extremes(self) -> tuple[Move, ...]:
        """The first and the last move on offer, if they are legal. No other is checked."""
        offers = [offer for offer in self._offers if offer.values]
        first = [Offer(verb, [values[0]]) for verb, values in offers[:1]]
        last = [Offer(verb, [values[len(values) - 1]]) for verb, values in offers[-1:]]
        return tuple(self._written(first + last))

    @property
    def are_few(self) -> bool:
        return sum(values.size for _, values in self._offers if isinstance(values, Branches)) <= FEW

    def _passes(self, verb: Verb, value: Any) -> bool:
        if not (verb.is_lazy and verb.is_checked):
            return True
        try:
            return verb.objection(self._state, self._seat, value) is None
        except Exception as error:
            raise as_rule_error(error, "listing the moves")  # noqa: B904

    def _written(self, offers: Any) -> Iterator[Move]:
        for verb, values in offers:
            moves = self._notation.moves[verb]
            yield from (moves[value] for value in values if self._passes(verb, value))

    @cached_property
    def _legal(self) -> list[Offer]:
        return [
            Offer(verb, [value for value in values if self._passes(verb, value)])
            if verb.is_lazy and verb.is_checked
            else Offer(verb, values)
            for verb, values in self._offers
        ]

    def __iter__(self) -> Iterator[Move]:
        return self._written(self._offers)

    def __bool__(self) -> bool:
        return next(iter(self), None) is not None

    def __len__(self) -> int:
        return sum(len(values) for _, values in self._legal)

    def __getitem__(self, index: Any) -> Any:
        index = range(len(self))[index]
        if isinstance(index, range):
            return tuple(self[each] for each in index)
        for verb, values in self._legal:
            if index < len(values):
                return self._notation.moves[verb][values[index]]
            index -= len(values)

    def __contains__(self, text: object) -> bool:
        try:
            verb, value, move = self._notation.read(text)
        except IllegalMove:
            return False
        if move != text or isinstance(value, OffBoard):
            return False
        if not verb.is_lazy:
            return move in self.listed
        offered = any(each is verb and value in values for each, values in self._offers)
        return offered and self._passes(verb, value)

    def __eq__(self, other: object) -> bool:
        if isinstance(other, LazyMoves) and not (self.are_few and other.are_few):
            return self._outline() == other._outline()
        return isinstance(other, tuple | LazyMoves) and tuple(other) == tuple(
            islice(self, len(other) + 1)
        )

    def _outline(self) -> object:
        return self.listed, [form.to_dict() for form in self.forms]

    def __repr__(self) -> str:
        first = [repr(str(move)) for move in islice(self, 4)]
        return f"<Moves {', '.join(first[:3])}{', ...' * (len(first) > 3)}>"

    def __reduce__(self) -> tuple[Any, ...]:
        return self._state.game.legal_moves, (self._state, self._seat)


def has_several(moves: Sequence[object]) -> bool:
    """Whether there is a real choice, found without checking a million moves."""
    return len(moves if type(moves) is tuple else [*islice(moves, 2)]) > 1


def sole_move(moves: Sequence[Move]) -> Move | None:
    """The move, if there is exactly one."""
    return None if has_several(moves) else next(iter(moves), None)


def listed(moves: Sequence[Move]) -> Sequence[Move]:
    """The moves that hold no number, no several and no bundle."""
    return moves.listed if isinstance(moves, LazyMoves) else moves


def written_out(moves: Sequence[Move]) -> Sequence[Move]:
    """The listed moves, and the others too if they are few."""
    return tuple(iter(moves)) if isinstance(moves, LazyMoves) and moves.are_few else listed(moves)


def forms_of(moves: Sequence[Move]) -> dict[str, list[Form]]:
    """The forms of each lazy verb that has a legal move."""
    if not isinstance(moves, LazyMoves):
        return {}
    by_verb: dict[str, list[Form]] = {}
    for form in moves.forms:
        by_verb.setdefault(form.verb.name, []).append(form)
    if not moves.are_few:  # it could take a million tries to find that a check refuses them all
        return by_verb
    return {verb: forms for verb, forms in by_verb.items() if moves.of_verbs(verb.__eq__)}


def of_verbs(moves: Sequence[Move], is_wanted: Callable[[str], bool]) -> Sequence[Move]:
    """The moves of some verbs. If they were lazy, they still are."""
    if isinstance(moves, LazyMoves):
        return moves.of_verbs(is_wanted)
    return [move for move in moves if is_wanted(move.verb)]
