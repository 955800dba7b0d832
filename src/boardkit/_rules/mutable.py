"""Keeping values that can be changed in place out of states."""

from __future__ import annotations

from collections.abc import (
    Callable,
    Iterable,
    Iterator,
    MutableMapping,
    MutableSequence,
    MutableSet,
    Sequence,
)
from enum import Enum
from itertools import repeat
from types import MappingProxyType
from typing import Any, cast

import attrs

from boardkit._components.cards import Card
from boardkit._components.grid import Grid
from boardkit._components.patterns import Pattern, PieceMoves
from boardkit._components.pieces import Pieces
from boardkit._components.resources import Resources
from boardkit._components.shape import Shape, Tile
from boardkit._support.errors import RuleError
from boardkit._support.old_games import refuse_in_new_play

_GROUPS = tuple, frozenset
_ATOMS = (
    int,
    str,
    bool,
    float,
    bytes,
    type(None),
    Enum,
    type,
    Grid,
    Shape,
    Pattern,
    PieceMoves,
    Pieces,
    Resources,
)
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


def new_value_checker(fields: Sequence[str], first_state: Any) -> Callable[[Any, Any], None]:
    """Make ``check(state, earlier)``, which does the same for the fields that a step has changed.

    It runs for every step, so it is generated, which makes it three times as fast as a loop.
    """
    # Most of what a step moves about, such as cards, was seen to be immutable at the start.
    from_start = {
        id(part): part for name in fields for part in all_parts(getattr(first_state, name))
    }
    are_from_start = frozenset(from_start).issuperset

    def is_plain(value: Any, before: Any) -> bool:
        """Whether a tuple holds only what is known to be immutable, such as the items it had."""
        if not isinstance(value, tuple):
            return False
        is_same_size = isinstance(before, tuple) and len(before) == len(value)
        if not is_same_size and are_from_start(map(id, value)):
            return True
        for item, old in zip(value, before if is_same_size else repeat(None)):  # noqa: B905
            if item is old or type(item) in _COMMON or id(item) in from_start:
                continue
            if not is_plain(item, old):
                return False
        return True

    lines = ["def check(state, earlier):", "pass"]
    for name in fields:
        lines += [
            f"value = state.{name}",
            f"if value is not earlier.{name}:",
            "    for item in value if type(value) is tuple else (value,):",
            "        if type(item) not in COMMON:",
            f"            if not is_plain(value, earlier.{name}): check_all([{name!r}], state)",
            "            break",
        ]
    scope = {"COMMON": _COMMON, "is_plain": is_plain, "check_all": check_immutable}
    exec(compile("\n    ".join(lines), "<engine>", "exec"), scope)
    return cast("Callable[[Any, Any], None]", scope["check"])


def all_parts(value: Any) -> Iterator[Any]:
    """A value, and everything in it at any depth."""
    yield value
    for part in parts_of(value) or ():
        yield from all_parts(part)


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
