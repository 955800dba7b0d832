"""What an app tells a host: who sits where, and how long a turn may take."""

from __future__ import annotations

from collections.abc import Sequence
from numbers import Real
from typing import Any, Literal

import attrs

from boardkit._support import limits
from boardkit._support.errors import SetupError
from boardkit._support.text import listing, names, quote

DEFAULT_BOT = "greedy"
_LATEST = 1e15  # far beyond any date, yet small enough that a second still counts


def _is_within(given: Any, least: float, most: float) -> bool:
    is_number = type(given) is float or (isinstance(given, Real) and not isinstance(given, bool))
    return is_number and least <= given <= most


def checked_time(now: Any) -> float:
    if not _is_within(now, -_LATEST, _LATEST):
        raise SetupError(f"now must be a time in seconds, such as time.time(), not {quote(now)}.")
    return float(now)


def checked_seconds(name: str, given: Any) -> float:
    if not _is_within(given, 0, limits.NUMBER):
        raise SetupError(f"{name} must be from 0 to {limits.NUMBER:,} seconds, not {quote(given)}.")
    return float(given)


def check_one_of(name: str, given: object, *allowed: str) -> None:
    if given not in allowed:
        raise SetupError(f"{name} must be {listing(map(repr, allowed))}, not {quote(given)}.")


def _check_text(name: str, given: object) -> None:
    if not isinstance(given, str):
        raise SetupError(f"{name} must be text, not {quote(given)}.")


@attrs.frozen
class Seat:
    """Who sits in a seat: a person, unless it has a ``bot``."""

    name: str = ""
    """What the table calls them. By default "Player 1" and so on, in each reader's language."""
    bot: str | None = None
    """The bot whose seat it is, as :func:`~boardkit.bots.make_bot` takes it."""
    stand_in: str | None = None
    """The bot that plays for the person until :meth:`Host.hand_back`."""

    def __attrs_post_init__(self) -> None:
        _check_text("A seat's name", self.name)
        for bot in (self.bot, self.stand_in):
            if bot is not None:
                _check_text("A bot's name", bot)
        if self.bot is not None and self.stand_in is not None:
            raise SetupError("Only a person's seat can have a stand-in. Give bot or stand_in.")


def _allowance(given: float) -> float:
    return checked_seconds("A clock", given)


def _moves(given: str | Sequence[str]) -> tuple[str, ...]:
    if not isinstance(given, str | list | tuple):
        raise SetupError(f"A clock's moves must be a list of moves, not {quote(given)}.")
    return names(given)


@attrs.frozen
class Clock:
    """How long a person has, and what is played for them when the time is up."""

    seconds: float = attrs.field(converter=_allowance)
    """The time allowed."""
    per: Literal["turn", "move"] = attrs.field(kw_only=True, default="turn")
    """Whether that is for a whole turn, however many moves it has, or for each move."""
    moves: tuple[str, ...] = attrs.field(kw_only=True, default=(), converter=_moves)
    """Default moves, such as ``("check", "fold")``. The first that is legal is played."""
    bot: str = attrs.field(kw_only=True, default=DEFAULT_BOT)
    """The bot that chooses if none of them is."""

    def __attrs_post_init__(self) -> None:
        if not self.seconds:
            raise SetupError("A clock needs more than 0 seconds. For no clock, pass clock=None.")
        check_one_of("per", self.per, "turn", "move")
        _check_text("A clock's bot", self.bot)
        for move in self.moves:
            _check_text("A default move", move)
