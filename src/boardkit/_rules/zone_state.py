"""The two hidden fields that a game with zones has, and reading and writing its zones."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any, Literal, NamedTuple

from boardkit._components.knowledge import Knowledge, Pool
from boardkit._components.turns import put
from boardkit._components.zone import Place, PlacedZone, Viewers, placed
from boardkit._errors import RuleError

MEMORY = "_boardkit_memory"
QUEUE = "_boardkit_queue"


class Memory(NamedTuple):
    """What the seats know of the zones. A view keeps only its own seat's part."""

    pool: Pool
    places: tuple[Place, ...]
    knowledge: tuple[tuple[int | None, Knowledge], ...]
    """For each viewer. One that is missing knows only what it can see."""
    named: tuple[tuple[Any, Viewers], ...] = ()
    """The cards that the last step moved or showed by name, each with those who saw it."""

    def __repr__(self) -> str:
        return f"Memory({dict(self.knowledge)})"

    def __hash__(self) -> int:
        return hash(self.knowledge)  # bots hash every state, and the rest hardly varies


class Job(NamedTuple):
    """One thing that chance has been asked to do. Zones are given by their numbers."""

    kind: Literal["deal", "shuffle", "arrange", "roll", "then"]
    source: int = 0
    target: int = 0
    refill: int | None = None  # what a deal shuffles into its source when that runs out
    cards: int = 0  # how many a shuffle leaves behind, or how many are still to be arranged
    procedure: str = ""


class Queue(NamedTuple):
    """What chance has yet to do. Everyone may know it."""

    jobs: tuple[Job, ...] = ()
    phase: str | None = None
    """While chance is at work, the phase to go back to."""


def memory_of(s: object) -> Memory:
    try:
        memory: Memory = getattr(s, MEMORY)
    except AttributeError:
        raise RuleError(
            "The functions of boardkit.cards take the state first, as in move(s, hand, pile), "
            "and need a game that declares its zones with game.zone(...)."
        ) from None
    return memory


def queue_of(s: object) -> Queue:
    queue: Queue = getattr(s, QUEUE)
    return queue


def add_jobs(s: object, jobs: Iterable[Job], first: bool = False) -> None:
    waiting, phase = queue_of(s)
    setattr(s, QUEUE, Queue((*jobs, *waiting) if first else (*waiting, *jobs), phase))


def read(s: object, place: Place) -> PlacedZone:
    """A zone as it is now."""
    zone = getattr(s, place.field)
    if place.position is not None and isinstance(zone, tuple) and place.position < len(zone):
        zone = zone[place.position]
    if not isinstance(zone, PlacedZone) or zone.place.number != place.number:
        raise assigned_to(place)
    return zone


def check_not_assigned(s: object) -> None:
    for place in memory_of(s).places:
        read(s, place)


def assigned_to(place: Place) -> RuleError:
    return RuleError(
        f"A rule assigned to `{place.field}`, which is a zone, so nobody can tell who saw what. "
        "Change it only with move, deal, shuffle and the other functions of boardkit.cards."
    )


def write(s: object, place: Place, cards: Iterable[Any]) -> None:
    value: Any = placed(cards, place)
    if place.position is not None:
        value = put(getattr(s, place.field), place.position, value)
    setattr(s, place.field, value)
