"""What each seat knows of a state, and filling in what it doesn't."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache, partial
from random import Random
from typing import Any

from boardkit._components.zones import (
    ANYTHING,
    Knowledge,
    Pool,
    Slots,
    bit_numbers,
)
from boardkit._engine.failures import as_rule_error, described
from boardkit._engine.states import States, as_played
from boardkit._rules.agenda import AGENDA
from boardkit._rules.rule import Rule, Secret, ZoneRule
from boardkit._rules.state import AnyState
from boardkit._rules.zones import (
    MEMORY,
    Memory,
    as_seen,
    from_sight_alone,
    memory_of,
    read,
    write,
)
from boardkit._support.errors import RuleError
from boardkit._support.text import listing

# What a seat sees of the zones, and re-dealing what it doesn't.


def zone_secrets(rules: Mapping[str, Rule]) -> list[Secret]:
    """The secrets that the zones stand for, as a game could have declared them."""
    secrets = [
        Secret(rule.name, "secret", partial(_field_as_seen, rule.field), rule.help, rule.field)
        for rule in rules.values()
        if isinstance(rule, ZoneRule) and rule.seen_by != "everyone"
    ]
    return secrets and [*secrets, Secret(secrets[0].name, "secret", _own_memory, field=MEMORY)]


def _own_memory(s: Any, viewer: int | None) -> Memory:
    pool, places, knowledge, _ = memory_of(s)
    kept = {viewer, None} if any(place.has_public_clues for place in places) else {viewer}
    return Memory(pool, places, tuple([each for each in knowledge if each[0] in kept]))


def _field_as_seen(field: str, s: Any, viewer: int | None) -> Any:
    pool, places, knowledge, _ = memory_of(s)
    known = dict(knowledge).get(viewer)
    zones = [as_seen(read(s, p), pool, known, viewer) for p in places if p.field == field]
    return zones[0] if zones[0].place.position is None else tuple(zones)


def redeal_zones(s: Any, viewer: int | None, random: Random) -> None:
    """Fill in the zones of a draft of a view, with cards that fit all that the viewer knows."""
    pool, places, knowledge, _ = memory_of(s)
    known = dict(knowledge).get(viewer) or from_sight_alone(s, places, pool, viewer)
    dealt = _dealt(known, pool, random)
    for place, masks in zip(places, known, strict=True):
        cards = [pool.values[next(dealt)] for _ in masks]
        if viewer not in place.viewers:
            write(s, place, cards if place.is_ordered else pool.in_order(cards))


def _dealt(known: Knowledge, pool: Pool, random: Random) -> Iterator[int]:
    """A bit for each mask in turn. No two cards get the same one, but dice may."""
    cards = iter(_slots(known, pool.cards).deal(random))
    for masks in known:
        for mask in masks:
            yield next(cards) if mask & pool.cards else random.choice(bit_numbers(mask & ANYTHING))


@lru_cache(64)  # a bot re-deals one view very many times
def _slots(known: Knowledge, cards: int) -> Slots:
    return Slots([mask & cards for masks in known for mask in masks if mask & cards])


# Whole states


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
