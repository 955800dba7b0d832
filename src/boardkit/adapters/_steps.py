"""Making a move in steps, where its verb has too many moves for each to have an id.

A step gives one word its value, adds one thing to a ``Several`` or a ``Bundle``, or ends such a
word. Things are added in the word's own order, so each move is made in exactly one way.
"""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator, Sequence
from itertools import count
from typing import Any, NamedTuple

from boardkit._components.resources import Resources
from boardkit._components.subsets import Subsets
from boardkit._engine.branches import Branch
from boardkit._engine.failures import as_rule_error
from boardkit._engine.verbs import Verb
from boardkit._rules.state import State
from boardkit._rules.vocabulary import Amounts, Selections, Vocabulary, every_value
from boardkit._rules.words import Move
from boardkit._support import limits
from boardkit._support.errors import RuleError

END: Any = ...  # not None, which is the value of a word that is left out


class MoveStep(NamedTuple):
    verb: Verb
    word: int  # its place in the move
    value: Any


def is_made_in_steps(verb: Verb, seat: int) -> bool:
    """Whether its moves are too many to list, and steps would be few enough."""
    words = verb.spelling(seat).vocabularies if verb.is_lazy else ()
    single = [word for word in words if not isinstance(word, Selections | Amounts)]
    return (
        len(single) < len(words)
        and math.prod(word.count() for word in words) > limits.LISTED_MOVES
        and all(word.count() <= limits.LISTED_MOVES for word in single)
    )


def every_step(verb: Verb, seat: int) -> Iterator[tuple[MoveStep, str]]:
    """Each step that a verb can ever take, with its notation, such as ``offer give: wood``."""
    whats = [word.what for word in verb.rule.words]
    for place, word in enumerate(verb.spelling(seat).vocabularies):
        what = whats[place] if whats.count(whats[place]) == 1 else f"{whats[place]} {place + 1}"
        names = _names_of_things(word)
        for value in every_value(names):
            text = names.write(value) or "(none)"
            yield MoveStep(verb, place, value), f"{verb.name} {what}: {text}"
        if names is not word:
            yield MoveStep(verb, place, END), f"{verb.name} {what}: (end)"


def _names_of_things(word: Vocabulary) -> Vocabulary:
    if isinstance(word, Selections):
        return word.names
    return word.kinds if isinstance(word, Amounts) else word


def most_steps(verb: Verb, seat: int) -> int:
    words = verb.spelling(seat).vocabularies
    return sum(w.values.most + 1 if isinstance(w, Selections | Amounts) else 1 for w in words)


def steps_of(verb: Verb, seat: int, value: Any) -> Iterator[MoveStep]:
    """The steps that make one move."""
    words = verb.spelling(seat).vocabularies
    values = (value,) if verb.arity == 1 else value
    for place, (word, given) in enumerate(zip(words, values, strict=True)):
        parts = (*word.in_order(given), END) if isinstance(word, Selections | Amounts) else [given]
        yield from (MoveStep(verb, place, part) for part in parts)


class HalfMadeMove(NamedTuple):
    verb: Verb
    seat: int
    values: tuple[Any, ...] = ()  # of the words that are finished
    things: tuple[Any, ...] = ()  # in the word that is being made

    @classmethod
    def of(cls, seat: int, steps: Sequence[MoveStep]) -> HalfMadeMove:
        move = cls(steps[0].verb, seat)
        for step in steps:
            move = move.plus(step.value)
        return move

    @property
    def is_finished(self) -> bool:
        return len(self.values) == self.verb.arity

    @property
    def _value(self) -> Any:
        return self.values[0] if self.verb.arity == 1 else self.values

    @property
    def _word(self) -> Vocabulary:
        return self.verb.spelling(self.seat).vocabularies[len(self.values)]

    def written(self) -> Move:
        return self.verb.spelling(self.seat).write(self._value)

    def plus(self, value: Any) -> HalfMadeMove:
        word = self._word
        if isinstance(word, Selections | Amounts):
            if value is not END:
                return self._replace(things=(*self.things, value))
            value = Resources(self.things) if isinstance(word, Amounts) else self.things
        return self._replace(values=(*self.values, value), things=())

    def legal_steps(self, state: State, branches: Sequence[Branch]) -> list[MoveStep]:
        """The steps after which a legal move can still be finished.

        :param branches: the choices that the verb offers in that state.
        """
        values, tries = self.offered(branches), count()
        if self.verb.is_checked:
            values = [v for v in values if self.plus(v).can_pass(state, branches, tries)]
        return [MoveStep(self.verb, len(self.values), value) for value in values]

    def offered(self, branches: Sequence[Branch]) -> list[Any]:
        word = self._word
        found: list[Any] = []
        for branch in branches:
            if all(value in choices for value, choices in zip(self.values, branch, strict=False)):
                choices = branch[len(self.values)]
                if not isinstance(word, Selections | Amounts):
                    found += choices
                elif isinstance(choices, Subsets):
                    found += _next_in_subsets(self.things, choices)
                else:
                    found += _next_in_list(self.things, map(word.in_order, choices))
        return list(dict.fromkeys(found))

    def can_pass(self, state: State, branches: Sequence[Branch], tries: Iterator[int]) -> bool:
        """Whether some way to finish it passes the verb's checks."""
        waiting = [self]
        while waiting:
            move = waiting.pop()
            if not move.is_finished:
                waiting += map(move.plus, reversed(move.offered(branches)))
            elif next(tries) > limits.LISTED_MOVES:
                raise RuleError(
                    f"The checks of {self.verb.name} refuse over {limits.LISTED_MOVES:,} of its "
                    "choices, so its legal actions can't be found. Offer fewer choices."
                )
            elif move.passes(state):
                return True
        return False

    def passes(self, state: State) -> bool:
        try:
            return self.verb.objection(state, self.seat, self._value) is None
        except Exception as error:
            raise as_rule_error(error, "listing the moves")  # noqa: B904


def _next_in_subsets(things: tuple[Any, ...], subsets: Subsets[Any]) -> Iterator[Any]:
    later = iter(subsets.items)
    if len(things) > subsets.most or not all(thing in later for thing in things):
        return
    rest, missing = list(later), subsets.least - len(things)  # `in` has used up the earlier ones
    if missing <= 0:
        yield END
    if len(things) < subsets.most:
        yield from (item for place, item in enumerate(rest) if len(rest) - place >= missing)


def _next_in_list(things: tuple[Any, ...], choices: Iterable[tuple[Any, ...]]) -> Iterator[Any]:
    return ((*each, END)[len(things)] for each in choices if each[: len(things)] == things)
