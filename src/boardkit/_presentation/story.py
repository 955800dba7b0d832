"""What happened, in sentences."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from itertools import groupby

from boardkit._match.events import Event
from boardkit._presentation.sealed import without_remade


def narrate(events: Iterable[Event], names: Sequence[str], *, join_moves: bool = True) -> list[str]:
    """A line for each move, or each run of moves by one seat, with the chance that followed."""
    lines: list[list[Event]] = []
    for event in without_remade(events):
        last = lines[-1][-1] if lines and lines[-1][-1].kind != "undo" else None
        is_same_mover = last and event.kind == "move" and event.seat == last.seat is not None
        if last and (event.kind == "chance" or (join_moves and is_same_mover)):
            lines[-1].append(event)
        else:
            lines.append([event])
    return [_line(line, names) for line in lines]


def _line(events: Sequence[Event], names: Sequence[str]) -> str:
    first = events[0]
    nobody = "Chance" if first.kind == "chance" else "Someone"  # a move may be anonymous
    name = nobody if first.seat is None else names[first.seat]
    if first.kind == "undo":
        start = f"{name} takes back "
    elif first.kind == "chance":
        start = "To start: " if first.revision == 1 else f"{name}: "
    else:
        start = f"{name} " if first.text else f"{name}: "
    runs = [_run(run) for _, run in groupby(events, lambda event: event.kind)]
    leaving = [f" {names[seat]} is out." for event in events for seat in event.out]
    return f"{start}{'; '.join(runs)}.{''.join(leaving)}"


def _run(events: Iterable[Event]) -> str:
    counted = [(told, len(list(same))) for told, same in groupby(e.text or e.move for e in events)]
    return ", ".join(told if times == 1 else f"{told} ({times} times)" for told, times in counted)
