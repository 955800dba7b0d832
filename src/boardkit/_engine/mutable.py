"""Keeping values that can be changed in place out of states."""

from __future__ import annotations

from collections.abc import (
    Iterable,
    Iterator,
    MutableMapping,
    MutableSequence,
    MutableSet,
)
from enum import Enum
from itertools import chain
from types import MappingProxyType
from typing import Any

import attrs

from boardkit._components.card import Card
from boardkit._components.grid import Grid
from boardkit._components.pattern import Pattern
from boardkit._components.piece_moves import PieceMoves
from boardkit._components.shape import Shape, Tile
from boardkit._errors import RuleError
from boardkit._old_games import refuse_in_new_play

_GROUPS = tuple, frozenset
_ATOMS = int, str, bool, float, bytes, type(None), Enum, type, Grid, Shape, Pattern, PieceMoves
_COMMON = frozenset({*_ATOMS, Card, Tile})
_INSTEAD = {
    MutableSequence: "a tuple, and boardkit.put to replace one of its items",
    MutableSet: "a frozenset",
    MutableMapping: "a tuple of pairs, a NamedTuple, or a Bag for counts",
    Iterator: "a tuple",
}


class MutableValue(RuleError):
    """A state holds something that could be changed in place."""


def check_immutable(fields: Iterable[str], state: Any) -> None:
    """Refuse a value that earlier states, undo and other matches would all share a change to."""
    for name in fields:
        if part := _find(getattr(state, name)):
            kinds = (advice for kind, advice in _INSTEAD.items() if issubclass(part, kind))
            instead = next(kinds, "a NamedTuple, or a class with @attrs.frozen")
            refuse_in_new_play(
                MutableValue(
                    f"The field `{name}` holds a {part.__name__}, which can be changed in place. "
                    f"Undo would keep such a change, and other matches could get it. Use {instead}."
                )
            )


def check_new_values(fields: Iterable[str], state: Any, earlier: Any) -> None:
    """The same for the fields that a step has changed. It runs for every step, so it is quick."""
    for name in fields:
        value = getattr(state, name)
        if type(value) in _COMMON or value is getattr(earlier, name):
            continue
        if type(value) is tuple and _COMMON.issuperset(map(type, value)):
            continue
        if not _is_hashable_table(value):
            check_immutable([name], state)


def _is_hashable_table(value: Any) -> bool:
    """Rows of plain values or tuples, such as each seat's pile. A list in those has no hash."""
    if not isinstance(value, tuple):
        return False
    rows = [row for row in value if type(row) not in _COMMON]
    if not all(isinstance(row, tuple) for row in rows):
        return False
    if not all(issubclass(kind, tuple) for kind in {*map(type, chain(*rows))} - _COMMON):
        return False
    try:
        hash(value)
    except TypeError:
        return False
    return True


def mutable_part(value: Any) -> str | None:
    """The name of the type of something in a value that can be changed in place, if any."""
    part = _find(value)
    return part.__name__ if part else None


def _find(value: Any) -> type | None:
    parts = parts_of(value)
    if parts is None:
        return None if isinstance(value, _ATOMS) or _seems_immutable(value) else type(value)
    if not isinstance(value, (*_GROUPS, MappingProxyType)) and not _is_frozen(value):
        return type(value)
    return next(filter(None, (_find(part) for part in parts if type(part) not in _COMMON)), None)


def _seems_immutable(value: Any) -> bool:
    """For a class that we can't look into. One with equality and a hash is taken at its word."""
    kind = type(value)
    if kind.__hash__ is None or isinstance(value, Iterator):
        return False
    has_attributes = hasattr(value, "__dict__") or bool(getattr(kind, "__slots__", ()))
    has_equality = any("__eq__" in vars(base) for base in kind.__mro__[:-1])
    return has_equality or callable(value) or not has_attributes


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


def _is_frozen(record: Any) -> bool:
    for name in _fields(record)[:1]:
        try:
            setattr(record, name, getattr(record, name, None))
        except AttributeError:
            return True
        return False
    return True
