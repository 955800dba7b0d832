"""When a game is over, and which of its end conditions says so."""

from __future__ import annotations

from collections.abc import Mapping
from functools import partial
from typing import Any, NamedTuple, Protocol

from boardkit._engine.failures import as_rule_error, described
from boardkit._engine.states import was_conceded, with_fields
from boardkit._rules.repetition import HISTORY, IS_COUNTED, History, count_position
from boardkit._rules.rule import Action, Ending, Function, Rule
from boardkit._support.errors import RuleError

ROUND = "_boardkit_round"
"""The field of a game with an ending that lets the round be finished: a :class:`RoundWatch`."""

RESIGNATION = "resignation"

_ROUND_FIELDS: dict[str, Any] = {ROUND: None}
_HISTORY_FIELDS: dict[str, Any] = {HISTORY: History(), IS_COUNTED: False}


def forget_the_past(draft: Any) -> None:
    """For a position that play is to start from."""
    for field, first in (_ROUND_FIELDS | _HISTORY_FIELDS).items():
        if hasattr(draft, field):
            setattr(draft, field, first)


class _Steps(Protocol):
    def can_move(self, state: Any) -> bool: ...
    def chance_due(self, state: Any) -> object: ...


class RoundWatch(NamedTuple):
    round: int  # the turn order's, after the last step
    turns: tuple[int, ...] = ()  # the seats that have had the turn in this round, in order
    has_just_ended: bool = False
    triggered: tuple[str, ...] = ()  # the endings that wait for the round's end


def is_last_round(state: Any) -> bool:
    watch: RoundWatch | None = getattr(state, ROUND, None)
    return bool(watch and watch.triggered) and not state.is_over


class Endings:
    stepper: _Steps
    """It is made later, since it needs :attr:`tests`."""

    def __init__(self, rules: Mapping[str, Rule]) -> None:
        self._rules = [rule for rule in rules.values() if rule.kind == "end"]
        declared = [rule for rule in self._rules if isinstance(rule, Ending)]
        self._delayed = [rule for rule in declared if rule.finish_round]
        self.names_winners = any(rule.winners for rule in declared)
        self.waits_for_round = bool(self._delayed)
        self.conditions = [self._condition(rule) for rule in self._rules]
        """Whether each rule ends the game now. They only read the state."""
        pairs = zip(self._rules, self.conditions, strict=True)
        self._plain = [is_met for rule, is_met in pairs if is_met is rule.function]
        moves = [r for r in rules.values() if isinstance(r, Action) and r.kind != "chance"]
        self._is_all_sealed = all(rule.is_question for rule in moves)
        self.counts_positions = any(rule.kind == "position" for rule in rules.values())
        self.fields = dict(_ROUND_FIELDS) if self.waits_for_round else {}
        """What it adds to every state, with the first values."""
        self.tests = list(self.conditions)
        """What to call on a draft after every step. The game is over if any is true."""
        pairs = zip(self._rules, self.conditions, strict=True)
        self.when_stuck = [is_met for rule, is_met in pairs if _ends_with_no_move(rule)]
        """Those of the tests that can be true only if nobody has a move."""
        if self.waits_for_round:
            self.tests.insert(0, self._watch_round)
        if self.counts_positions:
            self.fields |= _HISTORY_FIELDS
            self.tests.insert(0, self._count_position)

    def _count_position(self, s: Any) -> bool:
        if not self.stepper.chance_due(s):
            count_position(s)
        return False

    def _condition(self, rule: Rule) -> Function:
        if isinstance(rule, Ending) and rule.finish_round:
            return partial(_round_is_finished, rule.name)
        return self._trigger(rule)

    def _trigger(self, rule: Rule) -> Function:
        if isinstance(rule, Ending) and rule.no_move:
            return partial(self._has_no_move, rule)
        return rule.function

    def _has_no_move(self, rule: Ending, s: Any) -> bool:
        holds = rule.function(s)
        if (not holds and holds is not None) or self.stepper.can_move(s):
            return False
        if holds is None:
            raise RuleError(
                f"Nobody can move, and {described(rule)} returned nothing. "
                "Make it return True, or a further condition."
            )
        return True

    def _watch_round(self, s: Any) -> bool:
        before: RoundWatch = getattr(s, ROUND) or RoundWatch(s.order.round)
        is_awaited = not self.stepper.chance_due(s)
        if s.order.round:  # the game starts its rounds itself
            has_ended = s.order.round != before.round
        elif self._is_all_sealed or len(s.order.seats) == 1:  # the turn never passes
            has_ended = is_awaited
        else:
            has_ended = s.turn in before.turns[:-1]
        turns = () if has_ended else before.turns
        if is_awaited and s.turn not in turns:
            turns += (s.turn,)
        waiting = [rule for rule in self._delayed if rule.name not in before.triggered]
        new = [rule.name for rule in waiting if self._trigger(rule)(s)]
        setattr(s, ROUND, RoundWatch(s.order.round, turns, has_ended, (*before.triggered, *new)))
        return False

    def is_plainly_over(self, s: Any) -> bool:
        """Whether an ending is met that needs neither the legal moves nor the round's end."""
        return any(is_met(s) for is_met in self._plain)

    def rule_that_ended(self, state: Any) -> Rule | None:
        """The first that is met. There is none if a seat resigned, or an effect ended the game."""
        if not state.is_over or was_conceded(state) or state._boardkit_agenda:
            return None
        as_asked = with_fields(state, is_over=False)
        try:
            for rule, is_met in zip(self._rules, self.conditions, strict=True):
                if is_met(as_asked):
                    return rule
        except Exception as error:
            raise as_rule_error(error, "asking why the game ended", rule)  # noqa: B904
        return None

    def ended_by(self, state: Any) -> str | None:
        if state.is_over and was_conceded(state):
            return RESIGNATION
        rule = self.rule_that_ended(state)
        return rule.name if rule else None


def _ends_with_no_move(rule: Rule) -> bool:
    return isinstance(rule, Ending) and rule.no_move and not rule.finish_round


def _round_is_finished(name: str, s: Any) -> bool:
    watch: RoundWatch = getattr(s, ROUND)
    return watch.has_just_ended and name in watch.triggered
