"""Reorders an observation so that seats are counted from the observer's."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence

import numpy as np
from numpy.typing import NDArray

from boardkit.adapters._sections import Section
from boardkit.scene import Part

_PER_SEAT = "turn", "asker", "out", "scores"  # `seat` stays, so that an agent knows where it sits
_SEAT_LOOK = re.compile(r"(?<!\bid)=seat-([0-9]+)(?= |$)")


def like_parts(first: Mapping[str, Sequence[Part]], players: int) -> list[list[str]]:
    """The groups of parts of which each seat has one, such as hands, as names in seat order.

    :param first: each part of the first scene, as each viewer sees it.
    """
    owners: dict[str, int] = {}
    for name, seen in first.items():
        seat = seen[0].seat
        # A part whose seat depends on the viewer is the viewer's own already.
        if seat is not None and all(part.seat == seat for part in seen):
            owners[name] = seat

    def without_number(name: str) -> str:
        return "".join(name.rsplit(str(owners[name]), 1))

    def kind(name: str) -> str:
        return name.partition(":")[0]

    groups: list[list[str]] = []
    for key in without_number, kind:  # hand-0 and hand-1, and then such as white and black
        found: dict[str, list[list[str]]] = {}
        for name, seat in owners.items():
            if seat in range(players):
                found.setdefault(key(name), [[] for _ in range(players)])[seat].append(name)
        for by_seat in found.values():
            if len({len(names) for names in by_seat}) == 1:
                groups += map(list, zip(*by_seat, strict=True))
        grouped = {name for group in groups for name in group}
        owners = {name: seat for name, seat in owners.items() if name not in grouped}
    return groups


def order_for(
    seat: int,
    players: int,
    sections: Mapping[str, Section],
    spans: Mapping[str, slice],
    groups: Sequence[Sequence[str]],
) -> NDArray[np.intp]:
    """For each place in the seat's observation, the place in the plain one that fills it."""
    source = {
        name: group[(seat + after) % players]
        for group in groups
        for after, name in enumerate(group)
    }

    def actual_look(found: re.Match[str]) -> str:
        after = int(found[1])
        return f"=seat-{(seat + after) % players}" if after < players else found[0]

    order: list[int] = []
    for name, section in sections.items():
        start, labels = spans[source.get(name, name)].start, section.names()
        if name in _PER_SEAT:
            order += [start + (seat + after) % players for after in range(players)]
            continue
        places = {label: place for place, label in enumerate(labels) if "=seat-" in label}
        own = list(range(start, start + len(labels)))
        for label, place in places.items():
            own[place] = start + places.get(_SEAT_LOOK.sub(actual_look, label), place)
        order += own
    return np.array(order, np.intp)
