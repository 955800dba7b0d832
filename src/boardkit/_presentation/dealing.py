"""Words a run of the dealer's steps as one phrase: a whole deal, shuffle or throw."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from itertools import groupby

from boardkit._components.zone import Place
from boardkit._match.zone_events import Dealt, DealtText, with_glimpse, zone_name
from boardkit._message import Message
from boardkit._presentation.names import display_name


def word_dealing(texts: Iterable[DealtText], names: Sequence[str]) -> Message:
    phrases = []
    # The steps that fix the order of a shuffled zone are part of its shuffle.
    dealt = [text.dealt for text in texts]
    steps = [step for step in dealt if step.kind != "arrange"]
    for kind, run in groupby(steps, lambda step: step.kind):
        word = {"deal": _deal, "roll": _throw, "shuffle": _shuffle}[kind]
        phrases.append(word(list(run), names))
    told = Message.joined(phrases, ", ") if phrases else Message("shuffle")
    return with_glimpse(told, [card for step in dealt for card in step.glimpsed])


def _deal(steps: list[Dealt], names: Sequence[str]) -> Message:
    shares = [
        # Translators: who was dealt what, as in "13 cards each to Ada and Bo".
        Message("{things} each to {players}", things=got, players=Message.listing(zones))
        if len(zones) > 1
        else Message("{things} to {player}", things=got, player=zones[0])
        for got, zones in _shares(steps, names).items()
    ]
    # Translators: {shares} lists who got what, as in "3 cards to Ada, a card to Bo".
    return Message("deal {shares}", shares=Message.joined(shares, ", "))


def _throw(steps: list[Dealt], names: Sequence[str]) -> Message:
    if len({step.target for step in steps}) == 1 and steps[0].target.owner is None:
        return Message("throw {dice}", dice=_things(steps))
    shares = [
        # Translators: whose dice were thrown, as in "5 dice each for Ada and Bo".
        Message("{things} each for {players}", things=got, players=Message.listing(zones))
        if len(zones) > 1
        else Message("{things} for {player}", things=got, player=zones[0])
        for got, zones in _shares(steps, names).items()
    ]
    return Message("throw {dice}", dice=Message.joined(shares, ", "))


def _shuffle(steps: list[Dealt], names: Sequence[str]) -> Message:
    moved = dict.fromkeys(_name(s.source, names) for s in steps if s.source != s.target)
    targets = Message.listing(dict.fromkeys(_name(step.target, names) for step in steps))
    if moved:
        return Message("shuffle {zones} into {deck}", zones=Message.listing(moved), deck=targets)
    return Message("shuffle {deck}", deck=targets)


def _shares(steps: list[Dealt], names: Sequence[str]) -> dict[Message, list[str]]:
    """The zones by what they got. Those that got as many unseen things are named together."""
    by_zone: dict[str, list[Dealt]] = {}
    for step in steps:
        by_zone.setdefault(_name(step.target, names, is_short=True), []).append(step)
    by_share: dict[Message, list[str]] = {}
    for zone, some in by_zone.items():
        by_share.setdefault(_things(some), []).append(zone)
    return by_share


def _things(steps: list[Dealt]) -> Message:
    in_order = sorted(steps, key=lambda step: step.order)
    seen = [display_name(step.thing) for step in in_order if step.thing]
    things = [Message.joined(seen)] if seen else []
    if unseen := len(steps) - len(seen):
        things.append(_dice(unseen) if steps[0].kind == "roll" else _cards(unseen))
    return Message.listing(things)


def _cards(count: int) -> Message:
    return Message("a card") if count == 1 else Message.plural("{n} card", "{n} cards", count)


def _dice(count: int) -> Message:
    return Message("a die") if count == 1 else Message.plural("{n} die", "{n} dice", count)


def _name(place: Place, names: Sequence[str], *, is_short: bool = False) -> str:
    return zone_name(place, "" if place.owner is None else names[place.owner], is_short=is_short)
