"""What each seat is told of a step in a game with zones."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from boardkit._components.zone import OWNED, Place
from boardkit._engine.engine import Engine
from boardkit._match.log import Entry
from boardkit._message import Message, reworded
from boardkit._rules.agenda import agenda_of
from boardkit._rules.words import Move
from boardkit._rules.zone_state import memory_of, read


class Dealt(NamedTuple):
    """One step of a deal, a shuffle or a throw, as a listener knows it."""

    kind: str  # as in a Deal
    thing: str  # the card or face, if the listener saw it
    order: int  # where it sorts in its zone
    source: Place
    target: Place
    glimpsed: tuple[Any, ...]  # other cards, which a then= procedure showed


class DealtText(Message):
    """An event's text that keeps its parts, so that the log can word a whole deal at once."""

    dealt: Dealt


def zone_name(place: Place, owner: str, *, is_short: bool = False) -> str:
    """A zone in words. The short name of a seat's hand is just its owner's."""
    field = Message.name(place.field.replace("_", " "))
    if place.owner is None:
        return field
    if is_short and place.seen_by in OWNED:
        return owner
    return Message("{owner}'s {zone}", owner=owner, zone=field)


def dealing_as_heard(entry: Entry, listener: int | None) -> tuple[Move, str]:
    """The move and text of one of the dealer's steps."""
    task, (pool, places, _, handled) = agenda_of(entry.before)[0], memory_of(entry.after)
    source, target = places[task.source], places[task.target]
    # A then= procedure may have named more cards, but the step's own comes first.
    sees = task.kind != "shuffle" and listener in handled.named[0][1]
    thing = str(entry.value) if sees else ""
    told = _in_words(task.kind, thing, source, target)
    glimpsed = cards_glimpsed(entry, listener, [entry.value] if sees else [])
    told = with_glimpse(told, glimpsed)
    text = reworded(told, told, DealtText)
    order = pool.copies[entry.value] if sees and not target.is_ordered else 0
    text.dealt = Dealt(task.kind, thing, order, source, target, glimpsed)
    return entry.move if sees else Move(entry.verb.name), text


def _in_words(kind: str, thing: str, source: Place, target: Place) -> Message:
    to = zone_name(target, Message("seat {seat}", seat=target.owner), is_short=kind == "deal")
    card = Message.name(thing) or Message("a card")
    if kind == "deal":
        share = Message("{things} to {player}", things=card, player=to)
        return Message("deal {shares}", shares=share)
    if kind == "roll":
        return Message("throw {dice}", dice=thing or Message("a die"))
    if kind == "arrange":
        return Message("place {card} in {zone}", card=card, zone=to)
    if source == target:
        return Message("shuffle {deck}", deck=to)
    moved = zone_name(source, Message("seat {seat}", seat=source.owner))
    return Message("shuffle {zones} into {deck}", zones=moved, deck=to)


def cards_glimpsed(entry: Entry, listener: int | None, named: Iterable[Any]) -> tuple[Any, ...]:
    """The cards that a listener saw in a step, and that neither its move nor the table shows."""
    _, places, _, handled = memory_of(entry.after)
    seen = [each for each in handled.sightings if listener in each.viewers]
    if not seen or entry.is_undo:
        return ()
    glimpsed = Counter(each.card for each in seen)
    for number in {each.zone for each in seen if each.zone is not None}:
        lying = read(entry.after, places[number])
        in_sight = Counter(lying[-1:] if lying.place.seen_by == "top" else lying)
        glimpsed -= in_sight & Counter(each.card for each in seen if each.zone == number)
    return tuple((glimpsed - Counter(named)).elements())


def with_glimpse(told: str, cards: Sequence[Any]) -> Message:
    if not cards:
        return Message(told)
    names = Message.listing(map(Message.name, cards))
    # Translators: {does} is a phrase with no subject, such as "draws a card".
    return Message("{does}, showing {cards}", does=told, cards=names)


def cards_in_move(engine: Engine, entry: Entry, seat: int | None, value: Any) -> list[list[Any]]:
    """The cards that each word of a step's move names."""
    words = entry.verb.rule.words
    values = entry.verb.arguments(entry.before, seat, value) if words else ()
    return [engine.cards_named(word, each) for word, each in zip(words, values, strict=True)]


def words_unseen(engine: Engine, entry: Entry, listener: int | None) -> list[bool]:
    """For each of a move's values, whether it names a card that the listener didn't see."""
    seat, named = entry.seat, memory_of(entry.after).last_step.named
    if (seat is not None and listener == seat) or all(listener in seers for _, seers in named):
        return []
    if not entry.verb.rule.words:  # a placement's tile is on the board for all to see
        return []
    left = list(named)

    def is_unseen(card: Any) -> bool:
        # A card that didn't move is hidden too. If it weren't, silence would mean "that very card".
        found = next((each for each in left if each[0] == card), None)
        if found:
            left.remove(found)
        return found is None or listener not in found[1]

    by_word = cards_in_move(engine, entry, seat, entry.value)
    return [sum(map(is_unseen, cards)) > 0 for cards in by_word]


def seen_words(entry: Entry, unseen: list[bool]) -> str:
    """A move of several words, with "something" for each that the listener didn't see."""
    vocabularies = entry.verb.spelling(entry.seat).vocabularies
    words = [
        Message("something") if is_unseen else vocabulary.write(value)
        for vocabulary, value, is_unseen in zip(vocabularies, entry.value, unseen, strict=True)
    ]
    return Message("plays {move}", move=Message.joined([entry.verb.name, *words]))
