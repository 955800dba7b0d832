"""Checks a game's zones, and lays them out in a state."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

from boardkit._components.cards import Card
from boardkit._components.masks import union
from boardkit._components.resources import Resources
from boardkit._components.zones import OWNED, Knowledge, Place, PlacedZone, Pool, placed, recast
from boardkit._engine.assembly import loading
from boardkit._rules.mutable import mutable_part
from boardkit._rules.rule import WHO_SEES, Rule, Secret, ZoneRule
from boardkit._rules.zones import MEMORY, Memory, from_sight_alone, memory_of, read, write
from boardkit._support.errors import SetupError
from boardkit._support.text import listing, quote, unknown

_MOST_ZONES = 1000  # in one field


def zone_rules(rules: Mapping[str, Rule]) -> list[ZoneRule]:
    return [rule for rule in rules.values() if isinstance(rule, ZoneRule)]


def check_zones(rules: Mapping[str, Rule], fields: Sequence[str]) -> None:
    secrets = {rule.field: rule.name for rule in rules.values() if isinstance(rule, Secret)}
    for zone in zone_rules(rules):
        with loading(f"the zone {zone.field}"):
            if zone.field not in fields:
                raise SetupError(f"{unknown('field', zone.field, fields)} A zone needs its field.")
            if zone.field in secrets:
                raise SetupError(f"It says who sees it, so drop the secret {secrets[zone.field]}.")
            if not isinstance(zone.seen_by, str) or zone.seen_by not in WHO_SEES:
                choices = listing(map(quote, WHO_SEES))
                raise SetupError(f"seen_by must be {choices}, not {quote(zone.seen_by)}.")
            if zone.seen_by in OWNED and not zone.per_seat:
                raise SetupError("It is nobody's, so it has no owner. Give it per_seat=True.")
            if zone.count is not None and zone.per_seat:
                raise SetupError("It has a zone for each seat, so leave out count=.")
            if zone.seen_by == "top" and not zone.ordered:
                raise SetupError("Only an ordered zone has a top. Give it ordered=True.")
            _check_values(zone.faces)


def _check_values(values: Iterable[Any]) -> None:
    for value in values:
        if value is None or mutable_part(value):
            raise SetupError(
                f"It can't hold {quote(value)}. Use a Card, or any other value that can't change."
            )


def lay_out(s: Any, rules: Mapping[str, Rule]) -> None:
    """Fill the first state's zones. Everyone knows what each of them starts with."""
    contents: dict[Place, Sequence[Any]] = {}
    alike: dict[Card, Card] = {}
    for zone in zone_rules(rules):
        with loading(f"the zone {zone.field}"):
            for place in _places(zone, s.game, len(contents)):
                own = zone.each(s.game, place.position) if zone.each else ()
                cards = (*zone.function(s.game), *own)
                _check_values(cards)
                _check_alike(cards, alike)
                if zone.faces and (strangers := [die for die in cards if die not in zone.faces]):
                    die = quote(strangers[0])
                    raise SetupError(f"It starts with {die}, which is not in faces=.")
                contents[place] = cards
    cards = tuple(card for place, held in contents.items() if not place.faces for card in held)
    pool = Pool(cards, [place.faces for place in contents if place.faces])
    _write_zones(s, contents, pool)
    for place, held in contents.items():
        if place.is_a_deck:
            write(s, place, held, is_unshuffled=True)
    known = _known_at_first(s, tuple(contents), pool)
    _remember(s, pool, tuple(contents), dict.fromkeys(_viewers(s), known))


def _check_alike(cards: Sequence[Any], first: dict[Card, Card]) -> None:
    """:param first: the first card that has been seen with each name. It is added to."""
    for card in cards:
        if isinstance(card, Card) and vars(first.setdefault(card, card)) != vars(card):
            raise SetupError(
                f"Two cards are called {card}, but their attributes differ. Rename one of them."
            )


def _places(zone: ZoneRule, game: Any, first: int) -> Iterator[Place]:
    seats = frozenset(range(game.players))
    count = zone.count(game) if callable(zone.count) else zone.count
    if count is not None and not (isinstance(count, int) and 1 <= count <= _MOST_ZONES):
        raise SetupError(f"count must be a number from 1 to {_MOST_ZONES:,}, not {quote(count)}.")
    if zone.per_seat:
        count = game.players
    for index in range(count or 1):
        viewers: frozenset[int | None] = frozenset()
        if zone.seen_by == "everyone":
            viewers = seats | {None}
        elif zone.seen_by == "owner":
            viewers = frozenset([index])
        elif zone.seen_by == "others":  # not a spectator, whose screen the owner could open
            viewers = seats - {index}
        position, owner = index if count else None, index if zone.per_seat else None
        yield Place(
            first + index,
            zone.field,
            position,
            owner,
            zone.seen_by,
            viewers,
            zone.ordered,
            zone.faces,
        )


def _write_zones(s: Any, contents: Mapping[Place, Sequence[Any]], pool: Pool) -> None:
    fields: dict[str, Any] = {}
    for place, cards in contents.items():
        zone = placed(cards if place.is_ordered else pool.in_order(cards), place)
        is_alone = place.position is None
        fields[place.field] = zone if is_alone else (*fields.get(place.field, ()), zone)
    for name, value in fields.items():
        setattr(s, name, value)


def _known_at_first(s: Any, places: Sequence[Place], pool: Pool) -> Knowledge:
    """Each zone has the pool's next few bits, so two alike decks are never mixed up."""
    knowledge, first = [], 1
    for place in places:
        cards = read(s, place)
        own = pool.dice[place.faces] if place.faces else (1 << len(cards)) - 1 << first
        first += 0 if place.faces else len(cards)
        masks = [pool.copies[card] & own for card in cards]
        if not (place.is_ordered or place.faces or place.viewers):
            masks = [union(masks)] * len(masks)  # it says the same, and is quicker to deal from
        knowledge.append(tuple(masks if place.is_ordered else sorted(masks)))
    return tuple(knowledge)


def _viewers(s: Any) -> list[int | None]:
    return [*range(s.game.players), None]


def _remember(
    s: Any, pool: Pool, places: tuple[Place, ...], knowledge: Mapping[int | None, Knowledge]
) -> None:
    is_secret = any(place.seen_by != "everyone" for place in places)
    setattr(s, MEMORY, Memory(pool, places, tuple(knowledge.items()) if is_secret else ()))


def rearrange(s: Any, given: Mapping[str, Any]) -> bool:
    """Take plain tuples that were put in a first state's zone fields as a position to play from.

    Their cards leave the other zones, and seats know only what they see. Gives whether any were.
    """
    pool, places, _, _ = memory_of(s)
    if not any(place.field in given for place in places):
        return False
    contents = {p: _as_given(given[p.field], p, places, pool) for p in places if p.field in given}
    moved = Counter(card for place, held in contents.items() if not place.faces for card in held)
    for place in places:
        if place not in contents:
            contents[place] = []
            for card in recast(read(s, place), PlacedZone):  # it may be waiting for a deal
                if moved[card] and not place.faces:
                    moved[card] -= 1
                else:
                    contents[place].append(card)
    cards = [card for place in places if not place.faces for card in contents[place]]
    pool = Pool(pool.in_order(cards), pool.dice)
    _write_zones(s, {place: contents[place] for place in places}, pool)
    _remember(s, pool, places, {v: from_sight_alone(s, places, pool, v) for v in _viewers(s)})
    return True


def _as_given(value: Any, place: Place, places: Sequence[Place], pool: Pool) -> list[Any]:
    """One zone's part of a field's value, with each name as the card that it names."""
    if place.position is not None:
        count = sum(other.field == place.field for other in places)
        if not isinstance(value, tuple) or len(value) != count:
            raise SetupError(f"{place.field} must be {count} tuples of cards, not {quote(value)}.")
        value = value[place.position]
    if not isinstance(value, tuple | Resources):
        raise SetupError(f"{place.name} must be a tuple of cards, not {quote(value)}.")
    for card in value:
        if card not in (place.faces or pool.copies):
            raise SetupError(f"In {place.name}: {unknown('card', card, map(str, pool.copies))}")
    return [pool.value_of(pool.copies[card]) for card in value]
