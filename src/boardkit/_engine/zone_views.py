"""What a seat sees of the zones, and re-dealing what it doesn't."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache, partial
from random import Random
from typing import Any

from boardkit._components.knowledge import ANYTHING, SHOWN, Knowledge, Pool
from boardkit._components.matching import Slots, bit_numbers
from boardkit._components.zone import Place, PlacedZone, placed
from boardkit._rules.rule import Rule, Secret
from boardkit._rules.zone_state import MEMORY, Memory, assigned_to, memory_of, read, write
from boardkit._rules.zones import ZoneRule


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
    return Memory(pool, places, tuple([each for each in knowledge if each[0] == viewer]))


def _field_as_seen(field: str, s: Any, viewer: int | None) -> Any:
    pool, places, knowledge, _ = memory_of(s)
    known = dict(knowledge).get(viewer)
    zones = [_as_seen(read(s, p), pool, known, viewer) for p in places if p.field == field]
    return zones[0] if zones[0].place.position is None else tuple(zones)


def _as_seen(
    zone: PlacedZone, pool: Pool, known: Knowledge | None, viewer: int | None
) -> PlacedZone:
    place = zone.place
    masks = known[place.number] if known else (0,) * len(zone)
    if len(masks) != len(zone):
        raise assigned_to(place)
    if viewer in place.viewers:
        return zone
    cards = [pool.value_of(mask) if mask & SHOWN else None for mask in masks]
    if place.seen_by == "top" and zone:
        cards[-1] = zone[-1]
    return placed(cards, place)


def from_sight_alone(s: Any, places: Sequence[Place], pool: Pool, viewer: int | None) -> Knowledge:
    """The knowledge of a seat that remembers nothing."""
    knowledge = []
    for place in places:
        anything = pool.anything(place.faces)
        seen = _as_seen(read(s, place), pool, None, viewer)
        masks = [anything if card is None else anything & pool.copies[card] for card in seen]
        knowledge.append(tuple(masks if place.is_ordered else sorted(masks)))
    return tuple(knowledge)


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
