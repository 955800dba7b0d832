"""Telling whether a value in a state can change."""

from __future__ import annotations

import dataclasses
from collections.abc import Iterable, Iterator, MutableMapping, MutableSequence, MutableSet
from enum import Enum
from types import MappingProxyType
from typing import Any

import attrs

from boardkit._components.grid import Grid
from boardkit._components.shape import Shape, Tile

_GROUPS = tuple, frozenset
_ATOMS = int, str, bool, float, bytes, type(None), Enum, type, Grid, Shape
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
    elif attrs.has(type(value)) or dataclasses.is_dataclass(value):
        names = _fields(value)
        if names and not _is_frozen(value, names[0]):
            return f"{type(value).__name__} that is not frozen"
        parts = [getattr(value, name, None) for name in names]
    else:
        # Any other class is taken at its word: one that compares by value and has no hash changes.
        return type(value).__name__ if type(value).__hash__ is None else None
    return next(filter(None, map(mutable_part, parts)), None)


def _fields(value: Any) -> list[str]:
    # A field that equality ignores is a cache.
    if dataclasses.is_dataclass(value):
        return [field.name for field in dataclasses.fields(value) if field.compare]
    return [field.name for field in attrs.fields(type(value)) if field.eq]


def _is_frozen(value: Any, name: str) -> bool:
    try:
        setattr(value, name, getattr(value, name, None))
    except AttributeError:
        return True
    return False
