"""What happened, in sentences."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from itertools import groupby
from typing import TypeGuard

from boardkit._engine.dealer import DealerStep
from boardkit._match.events import Event
from boardkit._match.match import Match, log_of
from boardkit._match.zone_events import DealtText
from boardkit._presentation.dealing import word_dealing
from boardkit._presentation.sealed import without_remade


def recently(match: Match, steps: int) -> int:
    """The revision so many steps ago, or an earlier one if that would cut a deal in two."""
    entries, revision = log_of(match).entries, max(0, match.revision - steps)
    while revision and isinstance(entries[revision].verb.rule, DealerStep):
        revision -= 1
    return revision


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
    runs = [_run(run, names) for _, run in groupby(events, lambda event: event.kind)]
    leaving = [f" {names[seat]} is out." for event in events for seat in event.out]
    return f"{start}{'; '.join(runs)}.{''.join(leaving)}"


def _is_dealt(text: str) -> TypeGuard[DealtText]:
    return isinstance(text, DealtText)


def _run(events: Iterable[Event], names: Sequence[str]) -> str:
    texts: list[str] = []
    for _, run in groupby((e.text or e.move for e in events), _is_dealt):
        some = list(run)
        texts += [word_dealing(filter(_is_dealt, some), names)] if _is_dealt(some[0]) else some
    counted = [(told, len(list(same))) for told, same in groupby(texts)]
    return ", ".join(told if times == 1 else f"{told} ({times} times)" for told, times in counted)
