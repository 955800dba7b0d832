"""Every error that boardkit raises, and saying which extra to install when one is missing."""

from __future__ import annotations

import contextlib
from collections.abc import Iterator
from typing import Any

# Every error that boardkit raises.


class BoardkitError(Exception):
    """The base of every error that boardkit raises."""


class SetupError(BoardkitError):
    """A game, option, variant, component or setting is unknown or can't work."""


class RecordError(BoardkitError):
    """A record can't be read or written: it is damaged, newer, or needs a missing plugin."""


class PluginError(BoardkitError):
    """A plugin failed to load or to register."""


class RuleError(BoardkitError):
    """A game's own code failed: a rule raised, or left an unfinished match without a move."""


class IllegalMove(BoardkitError):
    """A move was refused, and nothing changed. ``str()`` gives the message for the player."""

    rule: str
    """The name of the rule that refused."""
    message: str
    """What ``str()`` gives, in the form that :meth:`Game.translate` takes."""

    def __init__(self, rule: str, message: str) -> None:
        super().__init__(message)
        self.rule = rule
        self.message = message

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.rule, self.message)


class StaleMove(IllegalMove):
    """A move was meant for a revision that the match has left. Its rule is ``stale``."""


# Saying which extra to install when one is missing.


class MissingExtra(SetupError, ImportError):
    """Both kinds, so that either ``except`` around an optional import works."""


@contextlib.contextmanager
def needs(extra: str) -> Iterator[None]:
    """Put this around the imports that an extra provides."""
    try:
        yield
    except ModuleNotFoundError as error:
        raise MissingExtra(
            f"This needs {error.name}, which comes with the extra boardkit[{extra}]. "
            f'In boardkit\'s folder, run: pip install ".[{extra}]"'
        ) from None
