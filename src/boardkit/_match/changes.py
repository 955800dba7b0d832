"""Telling what a step did with zones and resources, for a rule that has no ``tell``."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from boardkit._components.resources import Resources, amounts_in_words
from boardkit._components.zones import OWNED, Place
from boardkit._engine.engine import Engine
from boardkit._match.log import Entry
from boardkit._rules.zones import Transfer, memory_of
from boardkit._support.message import Message

_MOST_NAMED = 5  # sorts of card. More than that are only counted


def zone_name(place: Place, *, is_short: bool = False) -> Message:
    """A zone in words. The short name of a seat's hand is just its owner's."""
    if place.owner is not None and is_short and place.seen_by in OWNED:
        return Message.player(place.owner)
    return _field_name(place.field, place.owner)


def _field_name(field: str, owner: int | None) -> Message:
    name = Message.name(field.replace("_", " "))
    if owner is None:
        return name
    return Message("{owner}'s {zone}", owner=Message.player(owner), zone=name)


def unseen_things(count: int, *, are_dice: bool) -> Message:
    if are_dice:
        return Message("a die") if count == 1 else Message.plural("{n} die", "{n} dice", count)
    return Message("a card") if count == 1 else Message.plural("{n} card", "{n} cards", count)


def with_changes(told: str, changes: Sequence[str]) -> Message:
    if not changes:
        return Message(told)
    return Message("{does} ({changes})", does=told, changes=Message.joined(changes, "; "))


def _by_way(entry: Entry, listener: int | None) -> Iterator[tuple[int, int, Counter[Any], int]]:
    """For each source and target: the cards to name to a listener, and how many moved in all."""
    pool, _, _, handled = memory_of(entry.after)
    by_way: dict[tuple[int, int], list[Transfer]] = {}
    for transfer in handled.transfers:
        by_way.setdefault((transfer.source, transfer.target), []).append(transfer)
    for (source, target), some in by_way.items():
        seen = Counter(pool.in_order([each.card for each in some if listener in each.seers]))
        yield source, target, seen if len(seen) <= _MOST_NAMED else Counter(), len(some)


def cards_named_in_transfers(entry: Entry, listener: int | None) -> Counter[Any]:
    return sum((seen for _, _, seen, _ in _by_way(entry, listener)), Counter())


def transfers_seen(
    entry: Entry, listener: int | None, named: Iterable[Any] = ()
) -> Iterator[Message]:
    """A phrase for each way that cards went.

    :param named: the cards that the move itself names. Moving just those is no news.
    """
    places, told_already = memory_of(entry.after).places, Counter(named)
    for source, target, seen, count in _by_way(entry, listener):
        if seen.total() == count and seen <= told_already:
            told_already -= seen
            continue
        things = [amounts_in_words(seen.items())] if seen else []
        if unseen := count - seen.total():
            things.append(unseen_things(unseen, are_dice=bool(places[source].faces)))
        yield Message(
            "{things} from {source} to {target}",
            things=Message.listing(things),
            source=zone_name(places[source], is_short=True),
            target=zone_name(places[target], is_short=True),
        )


def cards_received(entry: Entry, listener: int | None) -> Iterator[Message]:
    """What came into a listener's own hand. Where it came from may be another's secret."""
    pool, places, _, handled = memory_of(entry.after)
    got = [
        each.card
        for each in handled.transfers
        if listener in each.seers
        and places[each.target].owner == listener != places[each.source].owner
    ]
    if got and listener is not None:
        things = amounts_in_words(Counter(pool.in_order(got)).items())
        yield Message("{player} gets {things}", player=Message.player(listener), things=things)


def gains_and_losses(engine: Engine, entry: Entry, listener: int | None) -> Iterator[Message]:
    """A phrase for each change to a plain field of resources, going by the listener's views."""
    if not engine.resource_fields:
        return
    before, after = (engine.visibility.known(s, listener) for s in (entry.before, entry.after))
    for field in engine.resource_fields:
        old, new = getattr(before, field), getattr(after, field)
        if isinstance(old, tuple) and isinstance(new, tuple):
            is_per_seat = len(old) == engine.game.players
            for index, pair in enumerate(zip(old, new, strict=False)):
                yield from _difference(_field_name(field, index if is_per_seat else None), *pair)
        else:
            yield from _difference(_field_name(field, None), old, new)


def _difference(holder: Message, old: object, new: object) -> Iterator[Message]:
    if not (isinstance(old, Resources) and isinstance(new, Resources)):  # it is secret
        return
    if lost := old.beyond(new):
        yield Message(
            "{things} from {source}", things=amounts_in_words(lost.items()), source=holder
        )
    if gained := new.beyond(old):
        yield Message(
            "{things} to {player}", things=amounts_in_words(gained.items()), player=holder
        )
