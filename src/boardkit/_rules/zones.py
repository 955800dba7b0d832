"""Reading and writing a state's zones, and the memory of what each seat knows of them."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, NamedTuple

from boardkit._components.masks import union
from boardkit._components.turns import put
from boardkit._components.zones import (
    SHOWN,
    BusyZone,
    Knowledge,
    Place,
    PlacedZone,
    Pool,
    Viewers,
    place_of,
    placed,
    recast,
)
from boardkit._support.errors import RuleError
from boardkit._support.old_games import is_new_play, refuse_in_new_play

# The hidden field that a game with zones has, and reading and writing its zones.

MEMORY = "_boardkit_memory"


class Sighting(NamedTuple):
    """A hidden card that came into sight."""

    card: Any
    viewers: Viewers
    zone: int | None  # where it was laid for them to see, or None if a rule showed it


class Transfer(NamedTuple):
    """A card that a rule moved."""

    card: Any
    seers: Viewers
    source: int
    target: int


class Handled(NamedTuple):
    """What one step did with cards, from which its event is worded."""

    announced: tuple[tuple[Any, Viewers], ...] = ()
    """The cards that its move names to more seats than the zones would tell, with those seats."""
    named: tuple[tuple[Any, Viewers], ...] = ()
    """The cards that it moved or showed by name, each with those who saw it."""
    sightings: tuple[Sighting, ...] = ()
    transfers: tuple[Transfer, ...] = ()


class Memory(NamedTuple):
    """What the seats know of the zones. A view keeps only its own seat's part."""

    pool: Pool
    places: tuple[Place, ...]
    knowledge: tuple[tuple[int | None, Knowledge], ...]
    """For each viewer. One that is missing knows only what it can see."""
    last_step: Handled = Handled()

    def __repr__(self) -> str:
        return f"Memory({dict(self.knowledge)})"

    def __hash__(self) -> int:
        return hash(self.knowledge)  # bots hash every state, and the rest hardly varies


def memory_of(s: object) -> Memory:
    try:
        memory: Memory = getattr(s, MEMORY)
    except AttributeError:
        raise RuleError(
            "The functions of boardkit.cards take the state first, as in move(s, hand, pile), "
            "and need a game that declares its zones with game.zone(...)."
        ) from None
    return memory


def read(s: object, place: Place) -> PlacedZone:
    """A zone as it is now."""
    zone = getattr(s, place.field)
    try:
        if place.position is not None:
            zone = zone[place.position]
        if zone.place is place or zone.place.number == place.number:
            return zone  # type: ignore[no-any-return]
    except (AttributeError, LookupError, TypeError):
        pass  # it is something else than a zone
    raise assigned_to(place)


def current_place(s: object, zone: object) -> Place:
    """Where a zone that a rule has handed in lies. It must not have changed since it was read."""
    place = zone.place if type(zone) is PlacedZone else place_of(zone)
    if (now := read(s, place)) is not zone and now != zone:
        refuse_in_new_play(
            RuleError(
                f"A rule used {place.name} as it was before its cards last moved. A zone that is "
                f"kept in a variable doesn't change with the state, so write s.{place.name} again."
            )
        )
    return place


def reserve(s: object, place: Place, kind: type[BusyZone]) -> None:
    """Keep the rest of an effect away from a zone that chance is going to change."""
    if not isinstance(zone := read(s, place), kind) and is_new_play():
        _recast(s, zone, kind)


def release(s: object) -> None:
    """After an effect: free the zones that it reserved, and refuse it if it assigned to one."""
    for place in memory_of(s).places:
        if type(zone := read(s, place)) is not PlacedZone:
            _recast(s, zone, PlacedZone)


def assigned_to(place: Place) -> RuleError:
    return RuleError(
        f"A rule assigned to `{place.field}`, which is a zone, so nobody can tell who saw what. "
        "Change it only with move, deal, shuffle and the other functions of boardkit.cards."
    )


def write(
    s: object,
    place: Place,
    cards: Sequence[Any],
    is_unshuffled: bool = False,
    kind: type[PlacedZone] = PlacedZone,
) -> None:
    zone = kind(cards)
    zone.place = place
    if is_unshuffled and len(set(cards)) > 1:
        zone.is_unshuffled = True
    if place.position is None:
        setattr(s, place.field, zone)
    else:
        setattr(s, place.field, put(getattr(s, place.field), place.position, zone))


def _recast(s: object, zone: PlacedZone, kind: type[PlacedZone]) -> None:
    write(s, zone.place, tuple(tuple.__iter__(zone)), zone.is_unshuffled, kind)


def as_seen(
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
        seen = as_seen(recast(read(s, place), PlacedZone), pool, None, viewer)
        masks = [anything if card is None else anything & pool.copies[card] for card in seen]
        knowledge.append(tuple(masks if place.is_ordered else sorted(masks)))
    return tuple(knowledge)


# Keeping track of what seats know is most of a card game's work, and a playout has no use for it.

UNTRACKED = Handled()
"""This very object stands for the last step throughout a playout."""


def stop_tracking(s: object) -> None:
    """Forget what the seats know, unless a card is being shown, which rules can depend on."""
    pool, places, knowledge, _ = memory_of(s)
    hidden = [place.number for place in places if place.seen_by != "top"]
    masks = set().union(*[known[number] for _, known in knowledge for number in hidden])
    kept = knowledge if union(masks) & SHOWN else ()
    setattr(s, MEMORY, Memory(pool, places, kept, UNTRACKED))


def resume_tracking(s: object) -> None:
    """From here on, the seats know what they can see."""
    release(s)
    pool, places, knowledge, _ = memory_of(s)
    setattr(s, MEMORY, Memory(pool, places, knowledge, Handled()))
