"""Who sits where: people and bots."""

from __future__ import annotations

import string
from collections.abc import Sequence

import attrs

from boardkit import Data, Game, Registry, SetupError
from boardkit._text import fold, lookup, quote
from boardkit.bots import Bot, make_bot

PERSON = "you"
_WORDS_FOR_A_PERSON = (PERSON, "human")
_KEYS = "".join(dict.fromkeys("alzmqp" + string.ascii_lowercase + string.digits))


@attrs.frozen
class TerminalSeat:
    spec: str  # as --seats spells it
    name: str
    bot: Bot | None = None
    key: str = ""  # what a person presses in a race


def default_seats(game: Game) -> list[str]:
    return [PERSON] + ["reflex" if game.is_race else "greedy"] * (game.players - 1)


def take_seats(given: Sequence[str], registry: Registry) -> list[TerminalSeat]:
    seats = [_seat(number, words, registry) for number, words in enumerate(given)]
    chosen = [seat.key for seat in seats if seat.key]
    if len(set(chosen)) < len(chosen):
        raise SetupError("Two people have the same key. Give each their own, as in you:key=a.")
    is_alone = sum(seat.bot is None for seat in seats) == 1
    spare = (key for key in " " * is_alone + _KEYS if key not in chosen)
    return [s if s.bot or s.key else attrs.evolve(s, key=next(spare)) for s in seats]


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
    return TerminalSeat(
        given, f"{Data(values['name'], '--seats').name(spaces=True)} ({number})", None, key
    )
