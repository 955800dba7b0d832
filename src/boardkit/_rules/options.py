"""Typed options, and the read-only mapping that holds a game's options and components."""

from __future__ import annotations

import contextlib
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple, cast

from boardkit._support import limits
from boardkit._support.arguments import as_int
from boardkit._support.errors import RuleError, SetupError
from boardkit._support.text import fold, listing, quote, unknown

_TRUTH = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}


class Typed(str):
    """An option's value as typed on a command line, to be read as the option's own type."""

    __slots__ = ()


class Option(NamedTuple):
    """A setting chosen before a game: true or false, a number, a word, or a list of numbers."""

    name: str
    """What callers and files call it."""
    default: bool | int | float | str | tuple[int, ...]
    """Its value unless chosen, which also fixes its type."""
    help: str = ""
    """What it does."""
    choices: tuple[str, ...] = ()
    """The words that it may be."""
    minimum: float = 0
    """The least that a number may be."""
    maximum: float = limits.NUMBER
    """The most that a number may be."""
    per_seat: bool = False
    """Whether a list with a value for each seat may be given instead of one value."""

    @property
    def allowed(self) -> str:
        """What it may be, in words."""
        if isinstance(self.default, bool):
            one = "true or false"
        elif isinstance(self.default, str):
            one = listing(f'"{choice}"' for choice in self.choices)
        else:
            number = "a number" if isinstance(self.default, float) else "a whole number"
            one = f"{number} from {self.minimum} to {self.maximum}"
            if self.maximum == limits.NUMBER:
                one = f"{number}, {self.minimum} or more"
        if isinstance(self.default, tuple):
            return f"a list, each {one}"
        return f"{one}, or a list with one for each seat" if self.per_seat else one

    def read(self, value: object, players: int) -> Any:
        if isinstance(self.default, tuple):
            return self._read_list(value)
        if self.per_seat and isinstance(value, Typed) and "," in value:
            value = [Typed(each) for each in value.strip("[] ").split(",")]
        if not (self.per_seat and isinstance(value, list | tuple)):
            return self._read_one(value)
        if len(value) != players:
            raise SetupError(
                f"The option {self.name} lists {len(value)} values for {players} players. "
                "Give one value, or one for each seat."
            )
        return tuple(self._read_one(each) for each in value)

    def _read_list(self, given: object) -> tuple[Any, ...]:
        if isinstance(given, Typed):
            given = [Typed(each) for each in given.strip("[]() ").replace(",", " ").split()]
        values = given if isinstance(given, list | tuple) else [given]
        if not 1 <= len(values) <= limits.OPTION_VALUES:
            raise SetupError(
                f"The option {self.name} lists {len(values)} values. "
                f"Give 1 to {limits.OPTION_VALUES}."
            )
        return tuple(map(self._read_one, values))

    def _read_one(self, given: object) -> bool | float | str:
        value = self._from_text(given) if isinstance(given, Typed) else given
        if isinstance(self.default, bool):
            if isinstance(value, bool):
                return value
        elif isinstance(self.default, str):
            for choice in self.choices:
                if isinstance(value, str) and fold(value) == fold(choice):
                    return choice
        elif (number := self._as_number(value)) is not None and self.minimum <= number:
            if number <= self.maximum:
                return float(number) if isinstance(self.default, float) else number
            raise SetupError(
                f"The option {self.name} can't be {quote(given)}. "
                f"It must be from {self.minimum} to {self.maximum:,}."
            )
        raise SetupError(
            f"The option {self.name} can't be {quote(given)}. It must be {self.allowed}."
        )

    def _as_number(self, value: object) -> float | None:
        is_fraction = isinstance(self.default, float) and isinstance(value, float)
        return cast("float", value) if is_fraction else as_int(value)

    def _from_text(self, text: str) -> object:
        word = text.strip().strip("\"'")
        if isinstance(self.default, bool):
            return _TRUTH.get(word.lower())
        if not isinstance(self.default, str):
            with contextlib.suppress(ValueError):
                return float(word) if isinstance(self.default, float) else int(word)
        return word


class Entries(Mapping[str, Any]):
    """A read-only mapping whose entries are attributes too: ``game.options.expert``."""

    def __init__(self, entries: Mapping[str, Any]) -> None:
        vars(self).update(entries)

    def __getitem__(self, name: str) -> Any:
        return vars(self)[name]

    def __getattr__(self, name: str) -> Any:
        raise AttributeError(unknown("entry", name, vars(self)))

    def __setattr__(self, name: str, value: object) -> None:
        raise RuleError(f"A loaded game can't change. Load it again with another {name}.")

    def __iter__(self) -> Iterator[str]:
        return iter(vars(self))

    def __len__(self) -> int:
        return len(vars(self))

    def __repr__(self) -> str:
        return repr(vars(self))
