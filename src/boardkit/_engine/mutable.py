"""Telling whether a value in a state can change."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, MutableMapping, MutableSequence, MutableSet
from enum import Enum
from types import MappingProxyType
from typing import Any

import attrs

from boardkit._components.grid import Grid
from boardkit._components.pattern import Pattern
from boardkit._components.piece_moves import PieceMoves
from boardkit._components.shape import Shape, Tile
from boardkit._errors import RuleError
from boardkit._rules.rule import Function

_GROUPS = tuple, frozenset
_ATOMS = int, str, bool, float, bytes, type(None), Enum, type, Grid, Shape, Pattern, PieceMoves
_COMMON = frozenset({*_ATOMS, Tile})


def mutable_part(value: Any) -> str | None:
    """The name of the type of something in a value that can be changed in place, if any."""
    parts: Iterable[Any]
    if isinstance(value, _GROUPS):
        parts = [part for part in value if type(part) not in _COMMON]
    elif isinstance(value, _ATOMS):
        return None
    elif isinstance(value, MappingProxyType):
        parts = value.values()
    elif isinstance(value, MutableSequence | MutableMapping | MutableSet | Iterator):
        return type(value).__name__
    elif attrs.has(type(value)) or hasattr(value, "__dataclass_fields__"):
        names = _fields(value)
        if names and not _is_frozen(value, names[0]):
            return f"{type(value).__name__} that is not frozen"
        parts = [getattr(value, name, None) for name in names]
    else:
        # Any other class is taken at its word: one that compares by value and has no hash changes.
        return type(value).__name__ if type(value).__hash__ is None else None
    return next(filter(None, map(mutable_part, parts)), None)


def parts_of(value: Any) -> Iterable[Any] | None:
    """What a group or a record in a state holds. ``None`` for a value that has no parts."""
    if isinstance(value, _GROUPS):
        return value
    if isinstance(value, _ATOMS):
        return None
    if isinstance(value, MappingProxyType):
        return value.values()
    if attrs.has(type(value)) or hasattr(value, "__dataclass_fields__"):
        return [getattr(value, name, None) for name in _fields(value)]
    return None


def _fields(value: Any) -> list[str]:
    # A field that equality ignores is a cache.
    import dataclasses

    if dataclasses.is_dataclass(value):
        return [field.name for field in dataclasses.fields(value) if field.compare]
    return [field.name for field in attrs.fields(type(value)) if field.eq]


def _is_frozen(value: Any, name: str) -> bool:
    try:
        setattr(value, name, getattr(value, name, None))
    except AttributeError:
        return True
    return False


def refusing_changes_in_place(effect: Function, fields: list[str]) -> Function:
    """An effect that is refused, and has no result, if it changes a list, dict or set in place.

    Every match of a game starts from the same state, so such a change would reach them all.
    """

    def guarded(s: Any, *values: Any) -> None:
        held = [(name, part, part.copy()) for name in fields for part in _containers(s, name)]
        try:
            effect(s, *values)
        finally:
            changed = [(name, part, old) for name, part, old in held if part != old]
            for _, part, old in changed:
                part.clear()
                (part.extend if isinstance(part, list) else part.update)(old)
        if changed:
            name, part, _ = changed[0]
            raise RuleError(
                f"A rule changed the {type(part).__name__} in the field `{name}` in place, which "
                "would change earlier states and other matches too. Keep tuples and frozensets "
                f"there, and assign a new value, as in `s.{name} += (item,)`."
            )

    return guarded


def _containers(state: Any, field: str) -> Iterable[Any]:
    """The lists, dicts and sets in a field, at any depth."""
    found: dict[int, Any] = {}
    waiting = [getattr(state, field)]
    while waiting:
        value = waiting.pop()
        if isinstance(value, tuple):
            waiting += value
        elif isinstance(value, list | dict | set) and id(value) not in found:
            found[id(value)] = value
            waiting += value.values() if isinstance(value, dict) else value
    return found.values()
