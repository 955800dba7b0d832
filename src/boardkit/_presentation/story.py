"""What happened, in sentences."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from itertools import groupby

from boardkit._match.events import Event


def narrate(events: Iterable[Event], names: Sequence[str], *, by_turn: bool = True) -> list[str]:
    """A line for each run of moves by one seat, or for each move, with the chance that followed."""
    lines: list[list[Event]] = []
    for event in events:
        first = lines[-1][0] if lines else None
        is_same_turn = first and first.seat == event.seat and first.kind == event.kind == "move"
        if first and (event.kind == "chance" or (by_turn and is_same_turn)):
            lines[-1].append(event)
        else:
            lines.append([event])
    return [_line(line, names) for line in lines]


def _line(events: Sequence[Event], names: Sequence[str]) -> str:
    first = events[0]
    if first.seat is None:
        start = "To start: " if first.revision == 1 else "Chance: "
    elif first.kind == "undo":
        start = f"{names[first.seat]} takes back "
    else:
        start = names[first.seat] + (" " if first.text else ": ")
    runs = [_run(run) for _, run in groupby(events, lambda event: event.kind)]
    leaving = [f" {names[seat]} is out." for event in events for seat in event.out]
    return f"{start}{'; '.join(runs)}.{''.join(leaving)}"


def _run(events: Iterable[Event]) -> str:
    counted = [(told, len(list(same))) for told, same in groupby(e.text or e.move for e in events)]
    return ", ".join(told if times == 1 else f"{told} ({times} times)" for told, times in counted)
