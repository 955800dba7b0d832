"""Starting from a position that is not the game's own first one."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping
from typing import Any

from boardkit._engine.endings import forget_the_past
from boardkit._engine.failures import as_refusal, as_rule_error
from boardkit._engine.states import States
from boardkit._engine.zone_setup import rearrange, zone_rules
from boardkit._rules.agenda import Deal, Mix, agenda_of
from boardkit._rules.rule import Rule
from boardkit._rules.zones import memory_of, read, release
from boardkit._support import limits
from boardkit._support.errors import BoardkitError, RuleError, SetupError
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


def take_given_zones(draft: Any, given: Mapping[str, Any], own_tasks: int = 0) -> None:
    """The set-up's agenda stands, unless some of these fields are zones.

    :param own_tasks: how many tasks at the agenda's end are the position's own, which always stand.
    """
    if zone_rules(draft.game.rules) and rearrange(draft, given):
        tasks = agenda_of(draft)
        first_own = len(tasks) - own_tasks
        mixes = [task for task in tasks[:first_own] if isinstance(task, Mix)]
        draft._boardkit_agenda = (*mixes, *tasks[first_own:])


def read_start(rules: Mapping[str, Rule], states: States, first: Any, text: object) -> Any:
    """A draft of the state that a game's own text for a position stands for."""
    name = first.game.name
    if "read-position" not in rules:
        raise SetupError(f"{name} can't start from a text, since it has no @game.read_position.")
    if not isinstance(text, str) or len(text) > limits.START_LENGTH:
        most = f"{limits.START_LENGTH:,}"
        raise SetupError(f"A start is a text of at most {most} characters, not {quote(text)}.")
    draft = draft_of_position(states, first)
    try:
        rules["read-position"].function(draft, text.strip())
        if zone_rules(rules):
            _settle_zones(draft, first)
        if draft.turn not in range(first.game.players):
            raise SetupError(f"There is no seat {quote(draft.turn)} to have the turn.")
        for rule in rules.values():
            if rule.kind == "invariant" and not rule.function(draft):
                raise SetupError(as_refusal(rule).message)
    except Exception as error:  # a reader need not foresee every way in which a text can be wrong
        cause = f" {printable(str(error))}" if isinstance(error, BoardkitError) else ""
        example = ""
        if "write-position" in rules:
            example = f" The usual start is written `{printable(position_text(rules, first))}`."
        raise SetupError(f"{quote(text)} is no position of {name}.{cause}{example}") from error
    return draft


def _settle_zones(draft: Any, first: Any) -> None:
    """Take the plain tuples that a reader has put in zones' fields as their cards."""
    pool, places, _, _ = memory_of(first)
    given = {}
    for place in places:
        try:
            read(draft, place)
        except RuleError:  # it was assigned to
            given[place.field] = getattr(draft, place.field)
    take_given_zones(draft, given, len(agenda_of(draft)) - len(agenda_of(first)))
    release(draft)
    held = Counter(card for place in places if not place.faces for card in read(draft, place))
    for card, count in held.items():
        if count > (most := (pool.copies[card] & pool.cards).bit_count()):
            raise SetupError(f"It has {count} of {card}, but the game has only {most}.")


def position_text(rules: Mapping[str, Rule], state: Any) -> str:
    if (rule := rules.get("write-position")) is None:
        raise SetupError(f"{state.game.name} has no @game.write_position. Declare one.")
    try:
        return str(rule.function(state))
    except Exception as error:
        raise as_rule_error(error, "writing the position", rule)  # noqa: B904
