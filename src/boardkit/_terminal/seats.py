"""Who sits where: people and bots."""

from __future__ import annotations

import math
import string
from collections.abc import Sequence

import attrs

from boardkit import Data, Game, Message, Registry, SetupError
from boardkit._text import fold, lookup, quote
from boardkit.bots import Bot, make_bot

PERSON = "you"
_WORDS_FOR_A_PERSON = (PERSON, "human")
# The first seven are far enough apart on English, Czech and Turkish keyboards.
_KEYS = "".join(dict.fromkeys("alcnueg" + string.ascii_lowercase + string.digits))
_KEYBOARD = ("1234567890", "qwertyuiop", "asdfghjkl", "zxcvbnm")
_POSITIONS = {
    key: (column + row / 2, row)  # each row starts half a key further right
    for row, keys in enumerate(_KEYBOARD)
    for column, key in enumerate(keys)
}


@attrs.frozen
class TerminalSeat:
    spec: str  # as --seats spells it
    name: str
    bot: Bot | None = None
    key: str = ""  # what a person presses in a race
    given_name: str = ""  # a person's, without the seat's number


def default_seats(game: Game) -> list[str]:
    return [PERSON] + ["reflex" if game.is_race else "greedy"] * (game.players - 1)


def take_seats(given: Sequence[str], registry: Registry) -> list[TerminalSeat]:
    seats = [_seat(number, words, registry) for number, words in enumerate(given)]
    chosen = [seat.key for seat in seats if seat.key]
    if len(set(chosen)) < len(chosen):
        raise SetupError("Two people have the same key. Give each their own, as in you:key=a.")
    is_alone = sum(seat.bot is None for seat in seats) == 1
    for number, seat in enumerate(seats):
        if not (seat.bot or seat.key):
            chosen.append(" " if is_alone else _spare_key(chosen))
            seats[number] = attrs.evolve(seat, key=chosen[-1])
    return seats


def _spare_key(taken: Sequence[str]) -> str:
    """A free key, and if possible one that can't be hit in reaching for another person's."""
    free = [key for key in _KEYS if key not in taken]
    others = [_POSITIONS[key] for key in taken if key in _POSITIONS]
    apart = (key for key in free if all(math.dist(_POSITIONS[key], at) > 1.2 for at in others))
    return next(apart, free[0])


def _seat(number: int, given: str, registry: Registry) -> TerminalSeat:
    kind, *settings = given.split(":")
    if fold(kind) not in _WORDS_FOR_A_PERSON:
        try:
            bot = make_bot(given, registry)
        except SetupError as error:
            is_bot = fold(kind) in map(fold, registry.bots())
            advice = "" if is_bot else f" For a person, write {PERSON} or {PERSON}:NAME."
            raise SetupError(f"{error}{advice}") from None
        return TerminalSeat(given, f"{bot.name} ({number})", bot)
    values = {"name": fold(kind), "key": ""}
    for setting in settings:
        key, equals, value = setting.partition("=")
        key = lookup("setting for a person", key, {k: k for k in values}) if equals else "name"
        values[key] = value if equals else setting
    key = values["key"].lower().replace("space", " ")
    if len(key) > 1 or not key.isprintable():
        raise SetupError(f"A key is one character, or `space`, not {quote(values['key'])}.")
    name = f"{Data(values['name'], '--seats').name(spaces=True)} ({number})"
    if values["name"] == PERSON:
        # Translators: the name of a person who gave none, as in "player (0) takes a tile".
        name = Message("player ({seat})", seat=number)
    return TerminalSeat(given, name, None, key, values["name"])
