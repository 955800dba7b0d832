"""What happened in a match, for the host and as each seat may know it."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import chain
from typing import TYPE_CHECKING, Any, NamedTuple, NoReturn, cast

from boardkit._components.resources import amounts_in_words
from boardkit._components.zones import Place
from boardkit._engine.asking import sealed_choices
from boardkit._engine.dealer import DealerStep
from boardkit._engine.engine import Engine
from boardkit._engine.failures import as_rule_error
from boardkit._engine.verbs import Verb
from boardkit._match.changes import (
    cards_named_in_transfers,
    cards_received,
    gains_and_losses,
    transfers_seen,
    with_changes,
    zone_name,
)
from boardkit._match.language import translator
from boardkit._match.leaks import gives_a_secret_away
from boardkit._match.log import Entry, is_pending_choice
from boardkit._rules.agenda import agenda_of
from boardkit._rules.vocabulary import Amounts, Selections, Vocabulary
from boardkit._rules.words import Bundle, Move, Player, Several, Word
from boardkit._rules.zones import memory_of, read
from boardkit._support.message import Message, reworded
from boardkit._support.old_games import replaying

if TYPE_CHECKING:
    from boardkit.dicts import EventDict

# What each seat is told of a step in a game with zones.


class Dealt(NamedTuple):
    """One step of a deal, a shuffle or a throw, as a listener knows it."""

    kind: str  # as in a Deal
    thing: str  # the card or face, if the listener saw it
    order: int  # where it sorts in its zone
    source: Place
    target: Place
    glimpsed: tuple[Any, ...]  # other cards, which a then= procedure showed
    changes: tuple[Message, ...]  # and what it moved


class DealtText(Message):
    """An event's text that keeps its parts, so that the log can word a whole deal at once."""

    dealt: Dealt


def dealing_as_heard(engine: Engine, entry: Entry, listener: int | None) -> tuple[Move, str]:
    """The move and text of one of the dealer's steps."""
    task, (pool, places, _, handled) = agenda_of(entry.before)[0], memory_of(entry.after)
    source, target = places[task.source], places[task.target]
    # A then= procedure may have named more cards, but the step's own comes first.
    sees = task.kind != "shuffle" and listener in handled.named[0][1]
    thing = str(entry.value) if sees else ""
    told = _in_words(task.kind, thing, source, target)
    glimpsed = cards_glimpsed(entry, listener, [entry.value] if sees else [])
    changes = (*transfers_seen(entry, listener), *gains_and_losses(engine, entry, listener))
    told = with_changes(with_glimpse(told, glimpsed), changes)
    text = reworded(told, told, DealtText)
    order = pool.copies[entry.value] if sees and not target.is_ordered else 0
    text.dealt = Dealt(task.kind, thing, order, source, target, glimpsed, changes)
    return entry.move if sees else Move(entry.verb.name), text


def _in_words(kind: str, thing: str, source: Place, target: Place) -> Message:
    to = zone_name(target, is_short=kind == "deal")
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
    moved = zone_name(source)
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
        # Hide a card that didn't move too, or hiding one would reveal that it had moved.
        found = next((each for each in left if each[0] == card), None)
        if found:
            left.remove(found)
        return found is None or listener not in found[1]

    by_word = cards_in_move(engine, entry, seat, entry.value)
    return [sum(map(is_unseen, cards)) > 0 for cards in by_word]


def move_in_words(entry: Entry, unseen: Sequence[bool] = ()) -> Message:
    """A move as players know it, with "something" for each word that the listener didn't see."""
    verb = entry.verb
    if not verb.rule.words:
        return Message.joined(map(Message.name, entry.move.split()))
    values = verb.arguments(entry.before, entry.seat, entry.value)
    return words_as_shown(verb, entry.seat, values, unseen)


def words_as_shown(
    verb: Verb, seat: int | None, values: Sequence[Any], unseen: Sequence[bool] = ()
) -> Message:
    """The same from a verb and the values of its words."""
    words = zip(verb.rule.words, verb.spelling(seat).vocabularies, values, strict=True)
    told = [
        Message("something") if unseen and unseen[index] else word_as_shown(*each)
        for index, each in enumerate(words)
    ]
    bundles = [n for n, word in enumerate(verb.rule.words) if isinstance(word, Bundle)]
    for n in bundles if len(bundles) > 1 else ():  # or nothing shows where one of them ends
        what = Message.name(verb.rule.words[n].what)
        told[n] = Message("({what} {things})", what=what, things=told[n])
    return Message.joined([Message.name(verb.name), *told])


def word_as_shown(word: Word, vocabulary: Vocabulary, value: Any) -> Message:
    """One word of a move, as players know it."""
    if isinstance(word, Several) and isinstance(vocabulary, Selections):
        return Message.joined([word_as_shown(word.word, vocabulary.names, each) for each in value])
    if isinstance(vocabulary, Amounts):
        return amounts_in_words(vocabulary.amounts(value))
    if isinstance(word, Player) and value is not None:
        return Message.player(value)
    return Message.name(vocabulary.write(value))


class PlainText(Message):
    """An event's text that the engine made up, since the rule has no ``tell``."""

    in_brief: Message  # without "plays", for a log that has put the player's name before it


def _tells_transfers(entry: Entry, listener: int | None, move: Move) -> bool:
    """Where cards went would give away a move's words, or its mover, if those are hidden."""
    rule = entry.verb.rule
    if rule.tell or (rule.anonymous and listener != entry.seat):
        return False
    return rule.shown if rule.sealed else move == entry.move


def _plain_text(engine: Engine, entry: Entry, listener: int | None, move: Move, text: str) -> str:
    """Say what the notation doesn't: players' names, bundles, and what was moved and paid."""
    if is_pending_choice(entry):
        return text
    changes: list[Message] = []
    if engine.has_zones and _tells_transfers(entry, listener, move):
        by_word = cards_in_move(engine, entry, entry.seat, entry.value)
        named = () if entry.verb.rule.sealed else chain.from_iterable(by_word)
        changes += transfers_seen(entry, listener, named)
    elif engine.has_zones and entry.verb.rule.sealed:
        changes += cards_received(entry, listener)
    changes += gains_and_losses(engine, entry, listener)
    if text:
        return with_changes(text, changes)
    if not (changes or (move == entry.move and entry.verb.has_shown_words)):
        return text
    brief = with_changes(_as_told(entry, move), changes)
    told = brief if entry.seat is None else Message("plays {move}", move=brief)
    plain = reworded(told, told, PlainText)
    plain.in_brief = brief
    return plain


def _as_told(entry: Entry, move: Move) -> Message:
    return move_in_words(entry) if move == entry.move else Message.name(move)


# Events

_new = tuple.__new__  # half the cost of calling a named tuple's class


class Step(NamedTuple):
    """One step of a match's history."""

    seat: int | None
    """Who moved, or ``None`` for chance."""
    move: Move
    """What was played, or ``(resigns)``, which :meth:`Match.play` takes as it is given here."""


class Event(NamedTuple):
    """Something that happened, as one seat may know it."""

    revision: int
    """The match's revision just after it."""
    kind: str
    """``"move"``, ``"chance"``, ``"undo"`` or ``"resign"``."""
    seat: int | None
    """Who moved, or whose move was taken back. ``None`` for chance, and for another
    seat's anonymous move."""
    move: Move
    """The move, or only its verb if the rest is hidden."""
    text: str
    """The game's own words for it, without a subject ("turns up goat"). It may be empty."""
    out: tuple[int, ...]
    """The seats that it put out of the game."""
    is_over: bool
    """Whether the game was over after it."""

    def to_dict(self) -> EventDict:
        """The same fields, ready for JSON. Later releases only add keys."""
        plain = {"move": str(self.move), "text": str(self.text), "out": list(self.out)}
        return cast("EventDict", self._asdict() | plain)


class _Unseen:
    """What ``tell`` gets for a value that the listener didn't see.

    It can't be compared, so a ``tell`` that was written for those who see can't say a falsehood.
    """

    def __init__(self, word: str = "") -> None:
        self._word = word or Message("something")

    def __str__(self) -> str:
        return self._word

    __repr__ = __str__

    def __bool__(self) -> bool:
        return False

    def __eq__(self, other: object) -> NoReturn:
        raise TypeError("the listener didn't see this value")


def event(
    engine: Engine, entry: Entry, revision: int, listener: int | None, lang: str | None = None
) -> Event:
    seat, verb, _, move, before, after, _, undoes, _ = entry
    text = ""
    rule = verb.rule
    is_dealing = engine.has_zones and isinstance(rule, DealerStep) and rule.is_in_zones
    kind = "undo" if undoes is not None else "chance" if seat is None else "move"
    if rule.kind == "resign":
        if undoes is None:
            kind, text = "resign", Message("resigns")
    elif seat is None and undoes is not None:  # a draw that was typed in, and may be hidden
        move = Move(verb.name)
    elif rule.sealed:
        move, text = _sealed_as_heard(engine, entry, listener)
    elif is_dealing:
        move, text = dealing_as_heard(engine, entry, listener)
    elif rule.tell or engine.has_secrets or rule.seen_by:
        move, text = _as_heard(engine, entry, listener)
    if engine.has_zones and kind in ("move", "chance") and not is_dealing:
        text = _with_cards_shown(engine, entry, listener, move, text)
    may_say_more = engine.has_zones or engine.resource_fields or verb.has_shown_words
    if may_say_more and kind in ("move", "chance") and not (is_dealing or rule.tell):
        text = _plain_text(engine, entry, listener, move, text)
    if text:
        text = translator(engine.game, lang)(text)
    out: tuple[int, ...] = ()
    if before.order is not after.order and undoes is None:
        out = tuple(sorted({*before.order.seats} - {*after.order.seats}))
    if rule.anonymous and listener != seat:
        seat = None
    return _new(Event, (revision, kind, seat, move, text, out, after.is_over))


def _as_text(told: object) -> str:
    return told if isinstance(told, Message) else str(told)


def _as_heard(engine: Engine, entry: Entry, listener: int | None) -> tuple[Move, str]:
    """The move and the game's words for it, without what the listener didn't see."""
    seat, verb, known = entry.seat, entry.verb, engine.visibility.known
    seen_by, tell = verb.rule.seen_by, None if entry.is_undo else verb.rule.tell
    sees, unseen = True, []
    knows_who = listener == seat or not verb.rule.anonymous
    try:
        if entry.is_undo:  # it led back to the state in which the move was played
            with replaying(engine.recipe.is_old):
                again = engine.stepper.advance(entry.after, seat, verb, entry.value)
            entry = entry._replace(before=entry.after, after=again)
        before, after = entry.before, entry.after
        if seat is not None and listener == seat:
            pass
        elif seen_by:
            sees = listener in seen_by(before)
        elif gives_a_secret_away(engine, entry, listener):
            sees = False
        elif engine.has_zones:
            unseen = words_unseen(engine, entry, listener)
            sees = not any(unseen)
        move = entry.move if sees else Move(verb.name)
        if tell is None:
            is_partly_seen = not (sees or all(unseen))
            told = is_partly_seen and Message("plays {move}", move=move_in_words(entry, unseen))
            return move, told or ""
        values = list(verb.arguments(before, seat, entry.value))
        for index in range(0 if sees else len(values)):
            if not unseen or unseen[index]:
                values[index] = _Unseen()
        mover = () if seat is None else (seat if knows_who else _Unseen(Message("someone")),)
        told = tell(known(before, listener), known(after, listener), *mover, *values)
        return move, _as_text(told)
    except Exception as error:
        if not (sees and knows_who):  # it needed more than this listener knows
            return move, ""
        raise as_rule_error(error, f"telling of {verb.name}")  # noqa: B904


def _with_cards_shown(
    engine: Engine, entry: Entry, listener: int | None, move: Move, text: str
) -> str:
    """Bots remember each card that they see, however briefly, so people are told of it too."""
    if not memory_of(entry.after).last_step.sightings or is_pending_choice(entry):
        return text
    choices = [(entry.seat, entry.value)] if move == entry.move else []
    if entry.verb.rule.shown:
        choices += sealed_choices(entry.before)
    by_word = [cards for choice in choices for cards in cards_in_move(engine, entry, *choice)]
    named = Counter(chain.from_iterable(by_word))
    if _tells_transfers(entry, listener, move):
        named |= cards_named_in_transfers(entry, listener)
    glimpsed = cards_glimpsed(entry, listener, named.elements())
    if not glimpsed:
        return text
    return with_glimpse(text or Message("plays {move}", move=_as_told(entry, move)), glimpsed)


def _sealed_as_heard(engine: Engine, entry: Entry, listener: int | None) -> tuple[Move, str]:
    """Others learn only that the seat has chosen. The last choice also tells how it came out."""
    verb, rule, known = entry.verb, entry.verb.rule, engine.visibility.known
    move = entry.move if listener == entry.seat else Move(verb.name)
    text = "" if entry.is_undo or listener == entry.seat else Message("has chosen")
    if entry.is_undo or is_pending_choice(entry) or not (rule.shown or rule.tell):
        return move, text
    chosen = dict(
        sorted([*sealed_choices(entry.before), (entry.seat, entry.value)], key=lambda c: c[0])
    )
    if rule.tell is None:
        moves = [engine.notation[seat].moves[verb][value] for seat, value in chosen.items()]
        words = Message.joined((" ".join(each.words) or Message("nothing") for each in moves), ", ")
        text = Message("chooses last. In seat order, the choices were {choices}", choices=words)
        return entry.move, text
    if not rule.shown:
        chosen = {seat: v if seat == listener else _Unseen() for seat, v in chosen.items()}
    try:
        told = rule.tell(known(entry.before, listener), known(entry.after, listener), chosen)
        text = _as_text(told)
    except Exception as error:
        if rule.shown:
            raise as_rule_error(error, f"telling of {verb.name}")  # noqa: B904
        # Otherwise it needed more than this listener knows, and the plain words stand.
    return entry.move if rule.shown else move, text
