"""What each seat knows of a state, and filling in what it doesn't."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from random import Random
from typing import Any

from boardkit._engine.failures import as_rule_error, described
from boardkit._engine.states import States, as_played
from boardkit._engine.zone_views import redeal_zones, zone_secrets
from boardkit._errors import RuleError
from boardkit._rules.agenda import AGENDA
from boardkit._rules.rule import Rule, Secret
from boardkit._rules.state import AnyState
from boardkit._text import listing


class Visibility:
    def __init__(self, rules: Mapping[str, Rule], states: States) -> None:
        self.secrets = [rule for rule in rules.values() if isinstance(rule, Secret)]
        self.plain_fields = [rule.field for rule in self.secrets if rule.field in states.own_fields]
        """The secret fields that the game declares itself, which are no zones."""
        self._zones = zone_secrets(rules)
        self.secrets += self._zones
        self._rules = rules
        self._states = states

    def known(self, state: AnyState, seat: int | None) -> Any:
        """The public fields, and what the game says that the seat knows of each secret one."""
        if not self.secrets:
            return state
        draft = self._states.copy_plain(state)
        if state.is_over:  # a game may show its secrets at its own end, but not at a resignation
            state = as_played(state)
        try:
            for secret in self.secrets:
                setattr(draft, secret.field, secret.function(state, seat))
        except Exception as error:
            raise as_rule_error(error, "making a view", secret)  # noqa: B904
        return self._states.freeze(draft)

    def changes_a_secret(self, before: AnyState, after: AnyState) -> bool:
        """Whether any seat sees something else of a secret field after a step."""
        return any(
            secret.function(before, seat) != secret.function(after, seat)
            for secret in self.secrets
            if secret.field != AGENDA  # only a sealed move hides anything there
            for seat in range(before.game.players)
        )

    def redeal(self, known: AnyState, seat: int | None, random: Random) -> Any:
        """A whole state that agrees with what a seat knows."""
        if not self.secrets:
            return known

        def shuffled(items: Iterable[Any]) -> Iterator[Any]:
            mixed = list(items)
            random.shuffle(mixed)
            return iter(mixed)

        rule, draft = self._rules.get("redeal"), self._states.copy(known)
        if self._zones:  # first, so that the game's own re-deal can read the cards
            redeal_zones(draft, seat, random)
        if rule is None:
            return self._states.freeze(draft)
        try:
            rule.function(draft, seat, shuffled)
        except RuleError as error:
            raise RuleError(f"Re-dealing failed in {described(rule)}. {error}") from error
        except Exception as error:
            raise as_rule_error(error, "re-dealing", rule)  # noqa: B904
        return self._states.freeze(draft)

    def doubt_about_redeal(self, known: AnyState, seat: int | None) -> str:
        """What to add to an error in a search, since a bad re-deal makes good rules fail."""
        if not self.secrets or "redeal" not in self._rules:
            return ""
        rule, twin = described(self._rules["redeal"]), self.redeal(known, seat, Random(0))
        seen = self.known(twin, seat)
        if wrong := [f for f in self._states.fields if getattr(seen, f) != getattr(known, f)]:
            return f"Mend {rule} first: it changes what the seat knows of {listing(wrong, 'and')}."
        fields = [secret.field for secret in self.secrets]
        if unfilled := [field for field in fields if _holds_none(getattr(twin, field))]:
            return f"Check {rule} first: it leaves None in {listing(unfilled, 'and')}."
        return f"The bot searches states that {rule} makes, so check that too."


def _holds_none(value: object) -> bool:
    return value is None or (isinstance(value, tuple) and any(map(_holds_none, value)))
