"""People and bots at one screen, with no server: in a terminal, a notebook or a static page."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any

from boardkit import BoardkitError, Data, Game, Match, Registry, SetupError
from boardkit._support.text import fold, lookup, printable, quote
from boardkit.bots import make_bot
from boardkit.hosting._host import Host, think
from boardkit.hosting._settings import Seat

PERSON = "you"
_WORDS_FOR_A_PERSON = (PERSON, "human")
_BOT_PAUSE = 0.6  # seconds, so that people can follow


def default_bot(game: Game) -> str:
    return "reflex" if game.is_race else "greedy"


def default_seats(game: Game) -> list[str]:
    return [PERSON] + [default_bot(game)] * (game.players - 1)


def read_seat(given: str, registry: Registry) -> tuple[Seat, str]:
    """A bot, or a person such as ``you:Ann:key=a``. Gives their seat, and their key in a race."""
    kind, *settings = given.split(":")
    if fold(kind) not in _WORDS_FOR_A_PERSON:
        try:
            make_bot(given, registry)
        except SetupError as error:
            is_bot = fold(kind) in map(fold, registry.bots())
            advice = "" if is_bot else f" For a person, write {PERSON} or {PERSON}:NAME."
            raise SetupError(f"{error}{advice}") from None
        return Seat(bot=given), ""
    values: dict[str, str] = {}
    for setting in settings:
        key, equals, value = setting.partition("=")
        if equals:
            values[lookup("setting for a person", key, {"name": "name", "key": "key"})] = value
        else:
            values["name"] = setting
    key = values.get("key", "").lower().replace("space", " ")
    if len(key) > 1 or not key.isprintable():
        raise SetupError(f"A key is one character, or `space`, not {quote(values['key'])}.")
    return Seat(Data(values["name"], "--seats").name(spaces=True) if "name" in values else ""), key


def local_host(match: Match, seats: Sequence[Seat], registry: Registry, now: float) -> Host:
    return Host(match, seats, now=now, bot_pause=_BOT_PAUSE, undo="shared", registry=registry)


def people_of(host: Host) -> list[int]:
    return [number for number, seat in enumerate(host.seats) if seat.bot is None]


def answer_locally(
    host: Host, request: dict[str, Any], clock: Callable[[], float]
) -> dict[str, Any]:
    """Play what is due, and answer a table. A failure's cause is shown, for the game's author."""
    failure = {}
    try:
        # While a bot thinks, people wait. So it does when the table is up and has nothing to ask.
        if request.get("type") == "update" and "since" in request:
            jobs = host.jobs(clock())
            for job in jobs if host.match.game.is_race else jobs[:1]:
                think(host, job)
        host.wake(clock(), think=False, max_moves=1)  # one, so that each move is seen
    except BoardkitError as error:  # the table can still be shown, and a move taken back
        failure = _failure(error)
    try:
        return host.answer(people_of(host), request, now=clock()) | failure
    except BoardkitError as error:
        return _failure(error)


def _failure(error: BoardkitError) -> dict[str, Any]:
    return {"refusal": {"rule": "game-failed", "message": printable(str(error))}}
