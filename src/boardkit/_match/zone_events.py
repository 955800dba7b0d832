"""What each seat is told of a step in a game with zones."""

from __future__ import annotations

from typing import Any, NamedTuple

from boardkit._components.knowledge import Pool
from boardkit._components.zone import OWNED, Place
from boardkit._engine.engine import Engine
from boardkit._match.log import Entry
from boardkit._message import Message, reworded
from boardkit._old_games import replaying
from boardkit._rules.words import Move, OneOf, Several, Word
from boardkit._rules.zone_state import memory_of, queue_of


class Dealt(NamedTuple):
    """One step of a deal, a shuffle or a throw, as a listener knows it."""

    kind: str  # as in a Job
    thing: str  # the card or face, if the listener saw it
    order: int  # where it sorts in its zone
    source: Place
    target: Place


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
    job, (pool, places, _, named) = queue_of(entry.before).jobs[0], memory_of(entry.after)
    source, target = places[job.source], places[job.target]
    # A then= procedure may have named more cards, but the step's own comes first.
    sees = job.kind != "shuffle" and listener in named[0][1]
    thing = str(entry.value) if sees else ""
    told = _in_words(job.kind, thing, source, target)
    text = reworded(told, told, DealtText)
    order = pool.copies[entry.value] if sees and not target.is_ordered else 0
    text.dealt = Dealt(job.kind, thing, order, source, target)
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


def words_unseen(engine: Engine, entry: Entry, listener: int | None) -> list[bool]:
    """For each of a move's values, whether it names a card that the listener didn't see."""
    seat, verb, before, after = entry.seat, entry.verb, entry.before, entry.after
    if entry.is_undo:  # it led back to the state in which the move was played
        with replaying():
            before, after = after, engine.stepper.advance(after, seat, verb, entry.value)
    pool, _, _, named = memory_of(after)
    if (seat is not None and listener == seat) or all(listener in seers for _, seers in named):
        return []
    if not verb.rule.words:  # a placement's tile is on the board for all to see
        return []
    left = list(named)

    def is_unseen(card: Any) -> bool:
        # A card that didn't move is hidden too. If it weren't, silence would mean "that very card".
        found = next((each for each in left if each[0] == card), None)
        if found:
            left.remove(found)
        return found is None or listener not in found[1]

    values = verb.arguments(before, seat, entry.value)
    return [
        sum(map(is_unseen, _cards_in(engine, pool, word, value))) > 0
        for word, value in zip(verb.rule.words, values, strict=True)
    ]


def seen_words(entry: Entry, unseen: list[bool]) -> str:
    """A move of several words, with "something" for each that the listener didn't see."""
    vocabularies = entry.verb.spelling(entry.seat).vocabularies
    words = [
        Message("something") if is_unseen else vocabulary.write(value)
        for vocabulary, value, is_unseen in zip(vocabularies, entry.value, unseen, strict=True)
    ]
    return Message("plays {move}", move=Message.joined([entry.verb.name, *words]))


def _cards_in(engine: Engine, pool: Pool, word: Word, value: Any) -> list[Any]:
    """The cards that one word of a move names."""
    if isinstance(word, Several):
        return [card for each in value for card in _cards_in(engine, pool, word.word, each)]
    if not isinstance(word, OneOf) or value not in pool.copies:
        return []
    # Cards may be numbers, and so may seats. A word is for cards if it can name nothing else.
    if isinstance(value, int) and not engine.names(word).texts.keys() <= pool.copies.keys():
        return []
    return [value]
