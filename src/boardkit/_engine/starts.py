"""Starting from a position that is not the game's own first one."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from boardkit._engine.endings import forget_the_past
from boardkit._engine.failures import as_refusal, as_rule_error
from boardkit._engine.states import States
from boardkit._engine.stepper import Stepper
from boardkit._engine.zone_setup import rearrange, zone_rules
from boardkit._rules.agenda import Deal, Mix, agenda_of
from boardkit._rules.rule import Rule
from boardkit._support import limits
from boardkit._support.errors import SetupError
from boardkit._support.text import printable, quote


def draft_of_position(states: States, first: Any) -> Any:
    """A draft of the first state, in the game's own phase, for a position to be set up in."""
    draft = states.copy(first)
    draft.is_over = False
    tasks = agenda_of(draft)
    if tasks and isinstance(tasks[0], Deal | Mix):  # chance has its own phase until it is done
        draft.phase = tasks[0].phase
        draft._boardkit_agenda = (tasks[0]._replace(phase=None), *tasks[1:])
    forget_the_past(draft)
    return draft


def take_given_zones(draft: Any, first: Any, given: Mapping[str, Any]) -> None:
    """The set-up's agenda stands, unless some of these fields are zones."""
    if zone_rules(draft.game.rules) and rearrange(draft, first, given):
        draft._boardkit_agenda = tuple(task for task in agenda_of(draft) if isinstance(task, Mix))


def read_start(
    rules: Mapping[str, Rule], states: States, stepper: Stepper, first: Any, text: object
) -> Any:
    """The state that a game's own text for a position stands for."""
    name = first.game.name
    if "read-position" not in rules:
        raise SetupError(f"{name} can't start from a text, since it has no @game.read_position.")
    if not isinstance(text, str) or len(text) > limits.START_LENGTH:
        most = f"{limits.START_LENGTH:,}"
        raise SetupError(f"A start is a text of at most {most} characters, not {quote(text)}.")
    draft = draft_of_position(states, first)
    try:
        rules["read-position"].function(draft, text.strip())
        fields = {field: getattr(draft, field) for field in states.own_fields}
        changed = {field: new for field, new in fields.items() if new is not getattr(first, field)}
        take_given_zones(draft, first, changed)
        if stepper.seat(draft.turn) is None:
            raise SetupError(f"There is no seat {quote(draft.turn)} to have the turn.")
        for rule in rules.values():
            if rule.kind == "invariant" and not rule.function(draft):
                raise SetupError(as_refusal(rule).message)
        stepper.finish(draft)
    except Exception as error:  # a reader need not foresee every way in which a text can be wrong
        cause = f" {printable(str(error))}" if isinstance(error, SetupError) else ""
        example = ""
        if "write-position" in rules:
            example = f" The usual start is written `{printable(position_text(rules, first))}`."
        raise SetupError(f"{quote(text)} is no position of {name}.{cause}{example}") from error
    return states.freeze(draft)


def position_text(rules: Mapping[str, Rule], state: Any) -> str:
    if (rule := rules.get("write-position")) is None:
        raise SetupError(f"{state.game.name} has no @game.write_position. Declare one.")
    try:
        return str(rule.function(state))
    except Exception as error:
        raise as_rule_error(error, "writing the position", rule)  # noqa: B904
