"""What happened in a match, for the host and as each seat may know it."""

from __future__ import annotations

from itertools import chain
from typing import TYPE_CHECKING, NamedTuple, NoReturn, cast

from boardkit._engine.asking import sealed_choices
from boardkit._engine.dealer import DealerStep
from boardkit._engine.engine import Engine
from boardkit._engine.failures import as_rule_error
from boardkit._language import translator
from boardkit._match.log import Entry, is_pending_choice
from boardkit._match.secret_words import gives_a_secret_away
from boardkit._match.zone_events import (
    cards_glimpsed,
    cards_in_move,
    dealing_as_heard,
    seen_words,
    with_glimpse,
    words_unseen,
)
from boardkit._message import Message
from boardkit._old_games import replaying
from boardkit._rules.words import Move
from boardkit._rules.zone_state import memory_of

if TYPE_CHECKING:
    from boardkit.dicts import EventDict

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
        return cast("EventDict", {**self._asdict(), "move": str(self.move), "out": list(self.out)})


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
        move, text = dealing_as_heard(entry, listener)
    elif rule.tell or engine.has_secrets or rule.seen_by:
        move, text = _as_heard(engine, entry, listener)
    if engine.has_zones and kind in ("move", "chance") and not is_dealing:
        text = _with_cards_shown(engine, entry, listener, move, text)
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
            return move, "" if sees or all(unseen) else seen_words(entry, unseen)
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
    glimpsed = cards_glimpsed(entry, listener, chain.from_iterable(by_word))
    if not glimpsed:
        return text
    return with_glimpse(text or Message("plays {move}", move=move), glimpsed)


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
