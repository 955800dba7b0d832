"""Making bots from their names, and letting them play a match on a simulated clock."""

from __future__ import annotations

import inspect
import math
import re
from collections.abc import Sequence
from typing import Any

from boardkit import Game
from boardkit._engine.failures import as_rule_error, stuck
from boardkit._public.bot import Bot, check_plays
from boardkit._public.match import Match, log_of
from boardkit._public.registry import Registry, find
from boardkit._support import limits
from boardkit._support.arguments import checked_move_limit
from boardkit._support.errors import BoardkitError, SetupError
from boardkit._support.text import lookup, printable, quote
from boardkit.bots._asking import Asker, Chooser
from boardkit.bots._common import SAMPLE, once_a_game
from boardkit.bots._random import RandomBot, RandomSeats
from boardkit.bots._reflex import reflex_shortcut

# Playing moves that nobody is listening to, so that no event is worded.


def play_without_events(match: Match, choose: Chooser, most: int) -> None:
    """Play a chooser's moves until the match is over, or up to a limit."""
    log = log_of(match)
    stepper = log.stepper
    for _ in range(most):
        state = log.state
        if state.is_over:
            return
        if log.is_manual and stepper.chance_due(state):
            raise SetupError('Bots don\'t play chance. Start the match without chance="manual".')
        try:
            seat, verb, value, _ = choose(state, len(log.entries))
            move = stepper.notation[seat].moves[verb][value]
        except Exception as error:
            if stepper.turn(state) not in range(match.game.players):
                raise stuck(state) from None
            raise as_rule_error(error, "listing the moves")  # noqa: B904
        log.play((seat, verb, value, move))


# The quickest way to get a table of bots' next move. Studies and `play_with_bots` share it.


@once_a_game
def _random_seats(game: Game) -> RandomSeats:
    return RandomSeats(game, SAMPLE)


def are_all_random(bots: Sequence[Bot]) -> bool:
    """Whether each is the bundled ``random`` as it comes, which remembers nothing."""
    return {*map(type, bots)} == {RandomBot} and not any(map(vars, bots))


def chooser(game: Game, bots: Sequence[Bot], seed: int) -> Chooser:
    """What picks each move of one game. The same seed gives the same picks."""
    if are_all_random(bots):
        return _random_seats(game).chooser(seed, Asker(game, bots, seed).choose)
    return Asker(game, bots, seed, reflex_shortcut(game, bots)).choose


# Making bots, and playing with them

_TYPES = {bool: "true or false", int: "a whole number", float: "a number", str: "text"}
_OPTIONAL = re.compile(r"(\w+) \| None|.*Optional\[(\w+)\]")


def make_bot(seat: str, registry: Registry | None = None) -> Bot:
    """Make a bot from its name and any settings, such as ``mcts:iterations=500:explore=1.2``."""
    if not isinstance(seat, str):
        raise SetupError(f"{quote(seat)} is not a bot's name.")
    name, *settings = seat.split(":")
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


def settings_of(cls: type[Bot]) -> dict[str, Any]:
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


def play_with_bots(
    match: Match,
    bots: Sequence[Bot | str],
    seed: int | None = None,
    max_moves: int = limits.MAX_MOVES,
) -> None:
    """Let a bot play each seat until the match is over, or has had ``max_moves`` more moves.

    Races run on a simulated clock that favours no seat, so nothing really waits.

    :param bots: a bot, or a name for :func:`make_bot`, for each seat.
    :param seed: seeds the bots' choices. By default it follows from the match's seed.
    """
    if len(bots) != match.game.players or isinstance(bots, str):
        raise SetupError(f"Give a list with one bot for each of the {match.game.players} seats.")
    registry = Registry() if any(isinstance(bot, str) for bot in bots) else None
    seated = [make_bot(bot, registry) if isinstance(bot, str) else bot for bot in bots]
    for bot in seated:
        if isinstance(bot, type) or not hasattr(bot, "choose"):
            raise SetupError(f"{quote(bot)} is no bot. Give a bot's name, or an instance of Bot.")
        check_plays(bot, match.game.name)
    max_moves = checked_move_limit(max_moves)
    choose = chooser(match.game, seated, match.seed if seed is None else seed)
    play_without_events(match, choose, max_moves)
