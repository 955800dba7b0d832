"""A game's actions, joined to their choices and checks, ready to run.

A move's words are one value here, as :mod:`boardkit._rules.spelling` describes.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cache
from typing import Any, Protocol

from boardkit._components.cards import Bag, Pile
from boardkit._components.masks import EachSquare
from boardkit._components.patterns import PieceMoves
from boardkit._components.zones import Zone
from boardkit._engine.branches import Branches, is_dependent
from boardkit._engine.failures import as_refusal, described
from boardkit._engine.placer import Placements, Placer
from boardkit._rules.rule import Action, Check, Function, Rule
from boardkit._rules.spelling import Spelling
from boardkit._rules.state import GameInfo
from boardkit._rules.vocabulary import OffBoard
from boardkit._rules.words import Bundle, Move, OnGrid, Player, Several, is_optional
from boardkit._support import limits
from boardkit._support.errors import IllegalMove, RuleError
from boardkit._support.message import Message
from boardkit._support.text import fold, quote, unknown

SEQUENCES = frozenset({tuple, list, range, Bag, Pile, Placements, EachSquare, PieceMoves, Branches})
"""The usual types of choices. Looking one up here is far quicker than ``isinstance``."""


_NO_WORD = (None,)


class Judge(Protocol):
    """A check that plays a move to see what it leads to."""

    rule: Check

    def allows(self, s: Any, seat: int, verb: Verb, value: Any) -> bool: ...


class Verb:
    """A seat's action."""

    choices: Function
    """``choices(s, seat)``: the values on offer, before any check, as the rule gives them."""
    run: Function
    """``run(s, seat, value)``: the effect."""

    def __init__(
        self,
        game: GameInfo,
        rules: Mapping[str, Rule],
        rule: Action,
        placer: Placer,
        spelling: Callable[[Action, int | None], Spelling],
    ) -> None:
        self.rule = rule
        self.name = rule.name
        self.when = rule.when
        self.anyone = rule.anyone
        self.is_lazy = rule.is_lazy
        self.arity = len(rule.words)
        words = [word.word if isinstance(word, Several) else word for word in rule.words]
        self.has_shown_words = any(isinstance(word, Player | Bundle) for word in words)
        """Whether players are shown something other than its notation."""
        self._names_layout_squares = "layout" in rules and any(
            isinstance(word, OnGrid) and word.grid is None for word in words
        )
        self.source = rules[rule.choices] if rule.choices else None
        checks = [
            each for each in rules.values() if isinstance(each, Check) and rule.name in each.actions
        ]
        self.checks = [check for check in checks if not check.after]
        self.later_checks = [check for check in checks if check.after]
        self.judges: list[Judge] = []  # `foresight` makes one for each of the later checks
        self.is_checked = bool(checks or rule.lays)
        # Seats may have different boards, so each has its own spelling and its own values.
        self.spelling: Callable[[int | None], Spelling] = cache(lambda seat: spelling(rule, seat))
        self.every_value: Callable[[int | None], Sequence[Any]] = cache(self._every_value)
        self._game = game
        self._placer = placer
        self._connect(rule.function)

    def _connect(self, effect: Function) -> None:
        """Set ``choices`` and ``run``, to the game's own functions where that saves a call."""
        every_value = self.every_value
        self.choices = self.source.function if self.source else lambda s, seat: every_value(seat)
        if self.source and self.arity > 1 and is_optional(self.rule.words[-1]):
            self.choices = self._padded_choices
        if self.is_lazy:
            self._as_given, self.choices = self.choices, self._branches
        self.run = effect if self.arity == 1 else lambda s, seat, value: effect(s, seat, *value)
        if self.arity == 2:  # as most moves of pieces are. Spelt out, it is twice as quick.

            def run(s: Any, seat: int, value: Any) -> None:
                first, second = value
                effect(s, seat, first, second)

            self.run = run

    def _padded_choices(self, s: Any, seat: int) -> Any:
        """A choice may leave out an optional word, in place of giving ``None`` for it."""
        assert self.source
        choices, short = self.source.function(s, seat), self.arity - 1
        if isinstance(choices, Mapping) or not isinstance(choices, Iterable):
            return choices
        return [v + _NO_WORD if type(v) is tuple and len(v) == short else v for v in choices]

    def _branches(self, s: Any, seat: int) -> Branches:
        words = self.spelling(seat).vocabularies
        if self.source is None:
            return Branches.of_every_value(words)
        choices = self._as_given(s, seat)
        return Branches.of(
            choices if isinstance(choices, Iterable) else self.as_sequence(choices), words
        )

    def _every_value(self, seat: int | None) -> Sequence[Any]:
        return self.spelling(seat).every_value()

    def offered(self, s: Any, seat: int | None) -> Sequence[Any]:
        """The choices, as a sequence whatever the rule gave."""
        values = self.choices(s, seat)
        return values if type(values) in SEQUENCES else self.as_sequence(values)

    def as_sequence(self, values: Any) -> Sequence[Any]:
        """The hottest paths test for :data:`SEQUENCES` and call this themselves, to save a call."""
        if isinstance(values, Zone):  # two alike cards in a hand are one move
            return tuple(dict.fromkeys(values))
        if not isinstance(values, Iterable):
            assert self.source
            raise RuleError(
                f"The choices of {self.name} are {quote(values)}. Make {described(self.source)} "
                "return a list or a tuple, even an empty one."
            )
        words = self.spelling(0).vocabularies if self.arity > 1 else ()
        if words and is_dependent(values, words[0]):
            return [*iter(Branches.of(values, words))]  # list() would count them first
        # With a str, `in` would accept any run of its letters.
        is_fit = isinstance(values, Sequence) and not isinstance(values, str)
        return values if is_fit else tuple(values)  # type: ignore[return-value]

    def arguments(self, s: Any, seat: Any, value: Any) -> tuple[Any, ...]:
        """A value as the arguments that the game's own functions take."""
        return (value,) if self.arity == 1 else value

    def objection(
        self, s: Any, seat: int, value: Any, judges: Sequence[Judge] | None = None
    ) -> Rule | IllegalMove | None:
        """What refuses a value that is among the choices, if anything does.

        :param judges: those to ask, if not all of them.
        """
        values = self.arguments(s, seat, value)
        for check in self.checks:
            if not check.function(s, seat, *values):
                return check  # wording the refusal can wait until someone needs it
        lays = self.rule.lays
        if lays and (refusal := self._placer.refusal(s, seat, lays(s, seat, *values))):
            return refusal
        for judge in self.judges if judges is None else judges:
            if not judge.allows(s, seat, self, value):
                return judge.rule
        return None

    def allows(
        self, s: Any, seat: int, values: tuple[Any, ...], judges: Sequence[Judge] | None = None
    ) -> bool:
        if self.when is not None and not self.when(s):
            return False
        if len(values) == self.arity - 1 and is_optional(self.rule.words[-1]):
            values = (*values, None)
        # A placement's one value is its squares, or its Placement.
        value = values[0] if len(values) == 1 else values
        offered = self.offered(s, seat)
        if self.rule.unordered and value not in offered:
            value = value[::-1]
        return value in offered and self.objection(s, seat, value, judges) is None

    def accept(self, s: Any, seat: Any, value: Any) -> Any:
        """The value as the choices list it, or raise the first rule that refuses it."""
        if self._names_layout_squares:
            self._check_grid(s, seat)
        choices = self.choices(s, seat)
        if type(choices) not in SEQUENCES:
            choices = self.as_sequence(choices)
        if value not in choices:
            if not (self.rule.unordered and value[::-1] in choices):
                hint = choices.hint(value, self.rule.words) if self.is_lazy else ""
                raise self.not_a_choice(hint)
            value = value[::-1]
        if self.is_checked and (objection := self.objection(s, seat, value)):
            raise as_refusal(objection)
        return value

    def _check_grid(self, s: Any, seat: int) -> None:
        """Words are read on the first state's grid. On one of another width they would miss."""
        first = self._placer.layout(s.game.first_state, seat).grid
        if self._placer.layout(s, seat).grid.width != first.width:
            raise RuleError(
                f"{self.name} names squares of the layout's first grid, which a rule has replaced "
                "with one of another width. Start with a GrowingGrid, or with the widest grid."
            )

    def read_off_board(self, s: Any, seat: int, text: str, refusal: OffBoard) -> Any:
        """The value of a move that names a square which the first state lacks, or raise."""
        raise IllegalMove("inside-board", refusal.message)

    def not_a_choice(self, hint: str = "") -> IllegalMove:
        rule = "not-now"
        message: str = Message(
            "That is not one of the choices for {verb} just now.", verb=self.name
        )
        if self.source and self.source.name != f"{self.name}-choices":
            rule, message = self.source.name, as_refusal(self.source).message
        return IllegalMove(rule, Message.joined([message, hint]))


class Chance(Verb):
    """A draw or a throw. Its own functions take no seat."""

    outcomes: Function
    """``outcomes(s)``: what can come up, as the rule gives it."""
    draw: Function
    """``draw(s, value)``: the effect."""

    def _connect(self, effect: Function) -> None:
        self.outcomes = self.source.function if self.source else lambda s: self.every_value(None)
        draw = self.draw = effect if self.arity == 1 else lambda s, value: effect(s, *value)
        self.run = lambda s, seat, value: draw(s, value)


# From a move's text to its verb and value, and back, remembering the moves that have been seen.

_REMEMBERED = 50_000

Reading = tuple[Verb, Any, Move]
"""A move's verb, its value and its proper spelling."""


class Notation:
    """One seat's moves. Chance's seat is ``None``."""

    def __init__(self, verbs: Mapping[str, Verb], seat: int | None) -> None:
        self._verbs = verbs
        self._seat = seat
        self._known: dict[str, Reading] = {}
        self.moves = {verb: _Moves(verb, seat, self._known) for verb in verbs.values()}

    def read(self, text: object) -> Reading:
        """The value is an :class:`OffBoard` if the move names a square that is not there."""
        if isinstance(text, str) and text in self._known:
            return self._known[text]
        if isinstance(text, str) and len(text) > limits.MOVE_LENGTH:
            most = f"{limits.MOVE_LENGTH:,}"
            problem = Message("That move is longer than the limit of {most} characters.", most=most)
            raise IllegalMove("notation", problem)
        if not isinstance(text, str):
            problem = Message("{text} is no move. Use one of the legal moves.", text=quote(text))
            raise IllegalMove("notation", problem)
        name = (text.replace(",", " ").split() or [""])[0]
        verb = self._verbs.get(fold(name))
        if verb is None:
            by_chance = self._seat is None
            names = [v.name for v in self._verbs.values() if isinstance(v, Chance) == by_chance]
            raise IllegalMove("notation", unknown(Message("move"), name, names))
        value = verb.spelling(self._seat).parse(text.partition(name)[2])
        move = Move(verb.name) if isinstance(value, OffBoard) else self.moves[verb][value]
        return verb, value, move


class _Moves(dict[Any, Move]):
    """One verb's moves by their values, each written when first needed."""

    def __init__(self, verb: Verb, seat: int | None, known: dict[str, Reading]) -> None:
        self._verb = verb
        self._seat = seat
        self._known = known

    def __missing__(self, value: Any) -> Move:
        if len(self) > _REMEMBERED:
            self.clear()
            self._known.clear()
        move = self[value] = self._verb.spelling(self._seat).write(value)
        self._known[move] = self._verb, value, move
        return move
