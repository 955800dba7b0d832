"""What happened, in sentences."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from itertools import groupby
from typing import TypeGuard

from boardkit._display.looks import display_name, display_words
from boardkit._engine.dealer import DealerStep
from boardkit._engine.resigning import RESIGNS
from boardkit._match.changes import unseen_things, with_changes, zone_name
from boardkit._match.events import Dealt, DealtText, Event, PlainText, with_glimpse
from boardkit._match.log import Log, without_remade
from boardkit._support.message import Message, with_names

# Words a run of the dealer's steps as one phrase: a whole deal, shuffle or throw.


def word_dealing(texts: Iterable[DealtText]) -> Message:
    phrases = []
    # The steps that fix the order of a shuffled zone are part of its shuffle.
    dealt = [text.dealt for text in texts]
    steps = [step for step in dealt if step.kind != "arrange"]
    for kind, run in groupby(steps, lambda step: step.kind):
        word = {"deal": _deal, "roll": _throw, "shuffle": _shuffle}[kind]
        phrases.append(word(list(run)))
    told = Message.joined(phrases, ", ") if phrases else Message("shuffle")
    told = with_glimpse(told, [card for step in dealt for card in step.glimpsed])
    return with_changes(told, [change for step in dealt for change in step.changes])


def _deal(steps: list[Dealt]) -> Message:
    shares = [
        # Translators: who was dealt what, as in "13 cards each to Ada and Bo".
        Message("{things} each to {players}", things=got, players=Message.listing(zones))
        if len(zones) > 1
        else Message("{things} to {player}", things=got, player=zones[0])
        for got, zones in _shares(steps).items()
    ]
    # Translators: {shares} lists who got what, as in "3 cards to Ada, a card to Bo".
    return Message("deal {shares}", shares=Message.joined(shares, ", "))


def _throw(steps: list[Dealt]) -> Message:
    if len({step.target for step in steps}) == 1 and steps[0].target.owner is None:
        return Message("throw {dice}", dice=_things(steps))
    shares = [
        # Translators: whose dice were thrown, as in "5 dice each for Ada and Bo".
        Message("{things} each for {players}", things=got, players=Message.listing(zones))
        if len(zones) > 1
        else Message("{things} for {player}", things=got, player=zones[0])
        for got, zones in _shares(steps).items()
    ]
    return Message("throw {dice}", dice=Message.joined(shares, ", "))


def _shuffle(steps: list[Dealt]) -> Message:
    moved = dict.fromkeys(zone_name(s.source) for s in steps if s.source != s.target)
    targets = Message.listing(dict.fromkeys(zone_name(step.target) for step in steps))
    if moved:
        return Message("shuffle {zones} into {deck}", zones=Message.listing(moved), deck=targets)
    return Message("shuffle {deck}", deck=targets)


def _shares(steps: list[Dealt]) -> dict[Message, list[str]]:
    """The zones by what they got. Those that got as many unseen things are named together."""
    by_zone: dict[str, list[Dealt]] = {}
    for step in steps:
        by_zone.setdefault(zone_name(step.target, is_short=True), []).append(step)
    by_share: dict[Message, list[str]] = {}
    for zone, some in by_zone.items():
        by_share.setdefault(_things(some), []).append(zone)
    return by_share


def _things(steps: list[Dealt]) -> Message:
    in_order = sorted(steps, key=lambda step: step.order)
    seen = [display_name(step.thing) for step in in_order if step.thing]
    separator = ", " if any(" " in name for name in seen) else " "
    things = [Message.joined(seen, separator)] if seen else []
    if unseen := len(steps) - len(seen):
        things.append(unseen_things(unseen, are_dice=steps[0].kind == "roll"))
    return Message.listing(things)


# Sentences


def recently(log: Log, steps: int) -> int:
    """The revision so many steps ago, or an earlier one if that would cut a deal in two."""
    entries, revision = log.entries, max(0, len(log.entries) - steps)
    while revision and isinstance(entries[revision].verb.rule, DealerStep):
        revision -= 1
    return revision


def narrate(events: Iterable[Event], names: Sequence[str], *, join_moves: bool = True) -> list[str]:
    """A line for each move, or each run of moves by one seat, with the chance that followed."""
    return [line_for(line, names) for line in in_lines(events, join_moves=join_moves)]


def in_lines(events: Iterable[Event], *, join_moves: bool) -> list[list[Event]]:
    lines: list[list[Event]] = []
    for event in without_remade(events, lambda event: event.kind == "undo"):
        last = lines[-1][-1] if lines and lines[-1][-1].kind in ("move", "chance") else None
        is_same_mover = last and event.kind == "move" and event.seat == last.seat is not None
        if last and (event.kind == "chance" or (join_moves and is_same_mover)):
            lines[-1].append(event)
        else:
            lines.append([event])
    return lines


def line_for(events: Sequence[Event], names: Sequence[str]) -> Message:
    leaving = [
        Message("{name} is out.", name=names[seat])
        for event in events
        for seat in event.out
        if not (event.kind == "resign" and seat == event.seat)
    ]
    sentence = _sentence(events, names)
    line: Message = with_names(Message.joined([sentence, *leaving]) if leaving else sentence, names)
    return line


def _sentence(events: Sequence[Event], names: Sequence[str]) -> Message:
    first = events[0]
    name = Message("Someone") if first.seat is None else names[first.seat]  # it may be anonymous
    if first.kind == "resign":
        return Message("{name} resigns.", name=name)
    if first.kind == "undo" and first.move == RESIGNS:
        return Message("{name} plays on after all.", name=name)
    told = _joined([_run(run) for _, run in groupby(events, lambda each: each.kind)], "; ")
    if first.kind == "undo" and first.seat is None:  # an anonymous move, or a draw typed by hand
        return Message("Taken back: {move}.", move=told)
    if first.kind == "undo":
        return Message("{name} takes back {move}.", name=name, move=told)
    if first.kind == "chance" and first.revision == 1:
        return Message("To start: {what}.", what=told)
    if first.kind == "chance":
        return Message("Chance: {what}.", what=told)
    if first.text and not isinstance(first.text, PlainText):
        # Translators: {does} is a phrase with no subject, such as "turns up goat".
        return Message("{name} {does}.", name=name, does=told)
    return Message("{name}: {move}.", name=name, move=told)


def _is_dealt(text: str) -> TypeGuard[DealtText]:
    return isinstance(text, DealtText)


def _run(events: Iterable[Event]) -> str:
    texts: list[str] = []
    for _, run in groupby(map(_phrase, events), _is_dealt):
        some = list(run)
        texts += [word_dealing(filter(_is_dealt, some))] if _is_dealt(some[0]) else some
    return _joined([_repeated(told, len(list(same))) for told, same in groupby(texts)], ", ")


def _phrase(event: Event) -> Message:
    """A move that the game has no words for is told as its buttons read."""
    if isinstance(event.text, PlainText):
        return event.text.in_brief
    return Message(event.text) if event.text else display_words(event.move)


def _repeated(told: str, times: int) -> str:
    if times == 1 or told == "shuffle":  # one shuffle takes a step for each card
        return told
    return Message.plural("{what} ({n} time)", "{what} ({n} times)", times, what=told)


def _joined(texts: Sequence[str], separator: str) -> str:
    return texts[0] if len(texts) == 1 else Message.joined(texts, separator)
