"""The errors for a game whose own code has failed, or whose rule has refused a move."""

from __future__ import annotations

import inspect
from functools import partial
from pathlib import Path
from typing import Any

from boardkit._rules.rule import Action, BuiltInStep, Rule
from boardkit._rules.state import AnyState, State
from boardkit._support.errors import BoardkitError, IllegalMove, RuleError
from boardkit._support.message import Message
from boardkit._support.text import listing, printable, quote

_OUR_FOLDER = Path(__file__).parents[1]
_IN_PLACE = {"append", "extend", "insert", "pop", "remove", "sort", "add", "discard"}


def as_rule_error(error: Exception, doing: str, rule: Rule | None = None) -> BoardkitError:
    """The error to raise when a rule has raised, or gave something that the engine can't use.

    The original stays as its cause.
    """
    if isinstance(error, BoardkitError):
        return error
    if isinstance(error, RecursionError):
        problem = "its procedures call each other for ever (end conditions wait for the step's end)"
    else:
        problem = f"{type(error).__name__}: {error}{_where(error, rule)}"
    failure = RuleError(printable(f"A rule failed while {doing}: {problem}.{_way_out(error)}"))
    failure.__cause__ = error
    return failure


def _way_out(error: Exception) -> str:
    """Advice for the slips that a state's rules invite."""
    if isinstance(error, AttributeError) and (state := _state_that_lacks(error)):
        fields = [name for name in state.__boardkit_fields__ if not name.startswith("_")]
        return f" The state's fields are {', '.join(fields)}."
    is_assignment = isinstance(error, TypeError) and "support item assignment" in str(error)
    if is_assignment or (isinstance(error, AttributeError) and error.name in _IN_PLACE):
        return (
            " A state's values can't be changed in place, so assign a new one, as in "
            "`s.coins = boardkit.put(s.coins, seat, 0)` or `s.cards += (card,)`."
        )
    return ""


def _state_that_lacks(error: AttributeError) -> Any:
    """The state whose field was misspelt, if that is the error. An assignment's has no ``obj``."""
    import traceback

    *_, (frame, _) = traceback.walk_tb(error.__traceback__)
    for value in error.obj, *frame.f_locals.values():
        if isinstance(value, State) and f"'{type(value).__name__}' object has no" in str(error):
            return value
    return None


def _where(error: Exception, rule: Rule | None) -> str:
    """The author's last line to run, or else the rule whose arguments or result were wrong."""
    import traceback

    for frame, line in reversed(list(traceback.walk_tb(error.__traceback__))):
        file = frame.f_code.co_filename
        if file != "<engine>" and not Path(file).is_relative_to(_OUR_FOLDER):
            return f" ({f'in the rule {rule.name}: ' if rule else ''}{file}, line {line})"
    return f". Check the arguments and the result of {described(rule)}" if rule else ""


def described(rule: Rule) -> str:
    """A rule's name, and where its function is written."""
    function = inspect.unwrap(rule.function)
    code = getattr(function.func if isinstance(function, partial) else function, "__code__", None)
    place = f" ({code.co_filename}, line {code.co_firstlineno})" if code else ""
    return printable(f"the rule {rule.name}{place}")


def stuck(state: AnyState) -> RuleError:
    if state.turn not in range(state.game.players):
        return RuleError(
            f"The game is stuck: a rule set `turn` to {quote(state.turn)}, "
            f"but the seats are 0 to {state.game.players - 1}."
        )
    advice = unknown_phase(state) or "It needs a move or an end condition for this position."
    return RuleError(
        f"The game is stuck: it is not over, but nothing can be played in the phase "
        f"{quote(state.phase)}. {advice}"
    )


def unknown_phase(state: AnyState) -> str:
    """What to tell the author if no move names the state's phase, as when one is misspelt."""
    actions = [rule for rule in state.game.rules.values() if isinstance(rule, Action)]
    actions = [rule for rule in actions if not rule.asked]
    if not actions or any(not rule.phase or state.phase in rule.phase for rule in actions):
        return ""
    # Only the zones may set the phases of their own steps.
    own = [rule for rule in actions if not isinstance(rule, BuiltInStep)]
    phases = dict.fromkeys(quote(phase) for rule in own for phase in rule.phase)
    return (
        f"No move has that phase. Set `phase` to {listing(phases) or 'another'}, "
        "or correct a move's phase=."
    )


def endless_chance(state: AnyState) -> RuleError:
    return RuleError(f"Chance never stops in the phase {state.phase}. Its effect must move on.")


def as_refusal(cause: Rule | IllegalMove) -> IllegalMove:
    if isinstance(cause, IllegalMove):
        return cause
    unexplained = Message("The rule {rule} forbids that.", rule=cause.name)
    return IllegalMove(cause.name, Message(cause.help or unexplained))
