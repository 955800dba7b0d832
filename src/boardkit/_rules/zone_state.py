"""The hidden field that a game with zones has, and reading and writing its zones."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any, NamedTuple

from boardkit._components.knowledge import Knowledge, Pool
from boardkit._components.turns import put
from boardkit._components.zone import BusyZone, Place, PlacedZone, Viewers, place_of, placed, recast
from boardkit._errors import RuleError
from boardkit._old_games import is_new_play, refuse_in_new_play

MEMORY = "_boardkit_memory"


class Sighting(NamedTuple):
    """A hidden card that came into sight."""

    card: Any
    viewers: Viewers
    zone: int | None  # where it was laid for them to see, or None if a rule showed it


class Handled(NamedTuple):
    """What one step did with cards, from which its event is worded."""

    announced: tuple[tuple[Any, Viewers], ...] = ()
    """The cards that its move names to more seats than the zones would tell, with those seats."""
    named: tuple[tuple[Any, Viewers], ...] = ()
    """The cards that it moved or showed by name, each with those who saw it."""
    sightings: tuple[Sighting, ...] = ()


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
    if place.position is not None and isinstance(zone, tuple) and place.position < len(zone):
        zone = zone[place.position]
    if not isinstance(zone, PlacedZone) or zone.place.number != place.number:
        raise assigned_to(place)
    return zone


def current_place(s: object, zone: object) -> Place:
    """Where a zone that a rule has handed in lies. It must not have changed since it was read."""
    place = place_of(zone)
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
    zone = read(s, place)
    if not isinstance(zone, kind) and is_new_play():
        _store(s, recast(zone, kind))


def release(s: object) -> None:
    """After an effect: free the zones that it reserved, and refuse it if it assigned to one."""
    for place in memory_of(s).places:
        if type(zone := read(s, place)) is not PlacedZone:
            _store(s, recast(zone, PlacedZone))


def assigned_to(place: Place) -> RuleError:
    return RuleError(
        f"A rule assigned to `{place.field}`, which is a zone, so nobody can tell who saw what. "
        "Change it only with move, deal, shuffle and the other functions of boardkit.cards."
    )


def write(s: object, place: Place, cards: Iterable[Any], is_unshuffled: bool = False) -> None:
    zone = placed(cards, place)
    if is_unshuffled and len(set(zone)) > 1:
        zone.is_unshuffled = True
    _store(s, zone)


def _store(s: object, zone: PlacedZone) -> None:
    place = zone.place
    value = zone if place.position is None else put(getattr(s, place.field), place.position, zone)
    setattr(s, place.field, value)
