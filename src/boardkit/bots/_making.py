"""Making a bot from its name and settings."""

from __future__ import annotations

import inspect
import math
import re
from typing import Any, cast

from boardkit import Game
from boardkit._public.bot import Bot, check_plays
from boardkit._public.registry import Registry, find
from boardkit._support.errors import BoardkitError, SetupError
from boardkit._support.text import lookup, printable, quote

_TYPES = {bool: "true or false", int: "a whole number", float: "a number", str: "text"}
_OPTIONAL = re.compile(r"(\w+) \| None|.*Optional\[(\w+)\]")


def make_bot(seat: str, registry: Registry | None = None) -> Bot:
    """Make a bot from its name and any settings, such as ``mcts:iterations=500:explore=1.2``."""
    if not isinstance(seat, str):
        raise SetupError(f"{quote(seat)} is not a bot's name.")
    name, *settings = re.split(r":(?![\\/])", seat)  # but not at the drive of a Windows path
    cls = find(registry or Registry(), "bot", name)
    kinds = {each.name: _kind(each) for each in _settings(cls)}
    values = {}
    for setting in settings:
        if not kinds:
            raise SetupError(f"The bot {cls.name} has no settings. Leave out {quote(setting)}.")
        key, _, text = setting.partition("=")
        key = lookup(f"{cls.name} setting", key, {each: each for each in kinds})
        if key in values:
            raise SetupError(f"{cls.name}:{key} is set twice. Give it once.")
        values[key] = _read_setting(f"{cls.name}:{key}", text.strip(), kinds[key])
    try:
        bot: Bot = cls(**values)
    except BoardkitError:
        raise
    except Exception as error:
        raise SetupError(printable(f"The bot {seat} can't be made: {error}")) from error
    return bot


def default_settings(cls: type[Bot]) -> dict[str, Any]:
    """A bot's settings, with their defaults."""
    return {each.name: each.default for each in _settings(cls)}


def _settings(cls: type[Bot]) -> list[inspect.Parameter]:
    return [each for each in inspect.signature(cls).parameters.values() if _kind(each) in _TYPES]


def _kind(parameter: inspect.Parameter) -> type:
    # Annotations may be strings, and evaluating them could fail on names kept for type checkers.
    optional = parameter.default is None and _OPTIONAL.fullmatch(str(parameter.annotation))
    named = (kind for kind in _TYPES if optional and kind.__name__ in optional.groups())
    return next(named, type(parameter.default))


def _read_setting(name: str, text: str, kind: type) -> object:
    try:
        if kind is bool:
            return {"true": True, "false": False}[text.lower()]
        value = kind(text) if kind in (int, float) else text
        if not isinstance(value, float) or math.isfinite(value):
            return value
    except (KeyError, ValueError):
        pass
    example = f"{name}={'true' if kind is bool else 1}"
    raise SetupError(f"{name} must be {_TYPES[kind]}, as in {example}, not {quote(text)}.")


def as_bot(given: object, game: Game, registry: Registry | None = None) -> Bot:
    """The bot that a caller gave, or made from its name. It must be able to play the game."""
    bot: Any = make_bot(given, registry) if isinstance(given, str) else given
    if isinstance(bot, type) or not hasattr(bot, "choose"):
        raise SetupError(f"{quote(bot)} is no bot. Give a bot's name, or an instance of Bot.")
    check_plays(bot, game)
    return cast("Bot", bot)
