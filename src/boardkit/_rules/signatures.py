"""The types with which a type checker checks the functions that a game declares."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Any, Concatenate, Generic, ParamSpec, Protocol, TypeAlias, TypedDict, TypeVar

from boardkit._components.grid import Mask
from boardkit._components.shape import Tile
from boardkit._components.subsets import Subsets
from boardkit._rules.scoring import Points
from boardkit._rules.state import S
from boardkit._support.text import Names

A = TypeVar("A")
B = TypeVar("B")
St = TypeVar("St")  # a state, where the default of S would be in the way
P = ParamSpec("P")
R = TypeVar("R")

Choices: TypeAlias = Callable[[St, int], Iterable[A] | Subsets[str]] | None
PairChoices: TypeAlias = (
    Callable[[St, int], Iterable[tuple[A, B]] | Mapping[Any, Iterable[B] | Subsets[str]]] | None
)
Outcomes: TypeAlias = Callable[[St], Iterable[A]] | None
Shuffled: TypeAlias = Callable[[Iterable[Any]], Iterator[Any]]
Score = TypeVar("Score", bound=float | Iterable[Points | tuple[float, str]])


class Decorator(Protocol[P]):
    """Takes a function with these parameters, and gives it back."""

    def __call__(self, function: Callable[P, R], /) -> Callable[P, R]: ...


class _StepSettings(TypedDict, Generic[S], total=False):
    phase: Names
    seen_by: Callable[[S], Iterable[int | None]] | None


class ChanceSettings(_StepSettings[S], total=False):
    tell: Callable[Concatenate[S, S, ...], str] | None


class PlacementSettings(_StepSettings[S], total=False):
    when: Callable[[S], object] | None
    anyone: bool
    fallback: bool
    reveals: bool | None
    anonymous: bool


class ActionSettings(PlacementSettings[S], ChanceSettings[S], total=False):
    unordered: bool
    lays: Callable[Concatenate[S, int, ...], Mapping[Tile, Mask]] | None


class SealedSettings(TypedDict, Generic[S], total=False):
    phase: Names
    seats: Callable[[S], Iterable[int]] | None
    shown: bool
    tell: Callable[[S, S, Any], str] | None
