"""What happened, in sentences."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from itertools import groupby
from typing import TypeGuard

from boardkit._engine.dealer import DealerStep
from boardkit._engine.resigning import RESIGNS
from boardkit._match.events import Event
from boardkit._match.log import Log, without_remade
from boardkit._match.zone_events import DealtText
from boardkit._message import Message
from boardkit._presentation.dealing import word_dealing
from boardkit._presentation.names import display_words


def recently(log: Log, steps: int) -> int:
    """The revision so many steps ago, or an earlier one if that would cut a deal in two."""
    entries, revision = log.entries, max(0, len(log.entries) - steps)
    while revision and isinstance(entries[revision].verb.rule, DealerStep):
        revision -= 1
    return revision


def narrate(events: Iterable[Event], names: Sequence[str], *, join_moves: bool = True) -> list[str]:
    """A line for each move, or each run of moves by one seat, with the chance that followed."""
    lines: list[list[Event]] = []
    for event in without_remade(events, lambda event: event.kind == "undo"):
        last = lines[-1][-1] if lines and lines[-1][-1].kind in ("move", "chance") else None
        is_same_mover = last and event.kind == "move" and event.seat == last.seat is not None
        if last and (event.kind == "chance" or (join_moves and is_same_mover)):
            lines[-1].append(event)
        else:
            lines.append([event])
    return [_line(line, names) for line in lines]


def _line(events: Sequence[Event], names: Sequence[str]) -> Message:
    leaving = [
        Message("{name} is out.", name=names[seat])
        for event in events
        for seat in event.out
        if not (event.kind == "resign" and seat == event.seat)
    ]
    sentence = _sentence(events, names)
    return Message.joined([sentence, *leaving]) if leaving else sentence


def _sentence(events: Sequence[Event], names: Sequence[str]) -> Message:
    first = events[0]
    name = Message("Someone") if first.seat is None else names[first.seat]  # it may be anonymous
    if first.kind == "resign":
        return Message("{name} resigns.", name=name)
    if first.kind == "undo" and first.move == RESIGNS:
        return Message("{name} plays on after all.", name=name)
    told = _joined([_run(run, names) for _, run in groupby(events, lambda each: each.kind)], "; ")
    if first.kind == "undo" and first.seat is None:  # an anonymous move, or a draw typed by hand
        return Message("Taken back: {move}.", move=told)
    if first.kind == "undo":
        return Message("{name} takes back {move}.", name=name, move=told)
    if first.kind == "chance" and first.revision == 1:
        return Message("To start: {what}.", what=told)
    if first.kind == "chance":
        return Message("Chance: {what}.", what=told)
    if first.text:
        # Translators: {does} is a phrase with no subject, such as "turns up goat".
        return Message("{name} {does}.", name=name, does=told)
    return Message("{name}: {move}.", name=name, move=told)


def _is_dealt(text: str) -> TypeGuard[DealtText]:
    return isinstance(text, DealtText)


def _run(events: Iterable[Event], names: Sequence[str]) -> str:
    texts: list[str] = []
    # A move that the game has no words for is told as its buttons read.
    told = (Message(each.text) if each.text else display_words(each.move) for each in events)
    for _, run in groupby(told, _is_dealt):
        some = list(run)
        texts += [word_dealing(filter(_is_dealt, some), names)] if _is_dealt(some[0]) else some
    return _joined([_repeated(told, len(list(same))) for told, same in groupby(texts)], ", ")


def _repeated(told: str, times: int) -> str:
    if times == 1 or told == "shuffle":  # one shuffle takes a step for each card
        return told
    return Message.plural("{what} ({n} time)", "{what} ({n} times)", times, what=told)


def _joined(texts: Sequence[str], separator: str) -> str:
    return texts[0] if len(texts) == 1 else Message.joined(texts, separator)
