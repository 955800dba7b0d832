"""Notices a rule that draws its own random numbers, which no record or seed can repeat."""

from __future__ import annotations

import random
from collections.abc import Iterable, Iterator
from functools import partial
from types import CodeType, ModuleType
from typing import Any

from boardkit._engine.engine import Engine
from boardkit._errors import BoardkitError
from boardkit._rules.rule import Function

_SOURCES = frozenset({"random", "secrets", "uuid", "numpy"})
_TRIES = 12  # even a toss of a coin comes out differently in so many, but for 1 time in 4,096


def may_draw_luck(engine: Engine) -> bool:
    """Whether any rule's module has a generator to hand. Most have none, and need no test."""
    if engine.may_draw_luck is None:
        engine.may_draw_luck = _has_a_generator(engine)
    return engine.may_draw_luck


def _has_a_generator(engine: Engine) -> bool:
    functions = [each for rule in engine.rules.values() for each in _unwrapped(rule.function)]
    modules = {id(f.__globals__): f.__globals__ for f in functions if hasattr(f, "__globals__")}
    theirs = [names for names in modules.values() if not _is_ours(names.get("__name__", ""))]
    return any(_is_a_source(value) for names in theirs for value in names.values()) or any(
        not _SOURCES.isdisjoint(_names_in(f.__code__)) for f in functions if hasattr(f, "__code__")
    )


def _unwrapped(function: Function) -> Iterator[Any]:
    while isinstance(function, partial):  # a wrap, round the function that is its first argument
        yield function.func
        function = function.args[0] if function.args else function.func
    yield function


def _is_ours(module: str) -> bool:
    return module.partition(".")[0] == "boardkit"


def _is_a_source(value: Any) -> bool:
    if isinstance(value, ModuleType):
        return value.__name__.partition(".")[0] in _SOURCES
    kind = type(getattr(value, "__self__", value))
    return (
        value is random.Random
        or issubclass(kind, random.Random)
        or kind.__module__.startswith("numpy.random")
    )


def _names_in(code: CodeType) -> Iterator[str]:
    yield from code.co_names
    for inner in code.co_consts:
        yield from _names_in(inner) if isinstance(inner, CodeType) else ()


def slip_in(engine: Engine, entries: Iterable[Any]) -> str | None:
    """What to tell the author, if some step of a log doesn't give the same state each time."""
    for entry in entries if may_draw_luck(engine) else ():
        if not entry.is_undo and not _repeats(engine, entry):
            return (
                f"Playing `{entry.move}` gives another result each time, so a rule draws its own "
                "random numbers, as with random.shuffle. Leave luck to chance: use the rulebook's "
                "shuffler(), or a @chance step."
            )
    return None


def _repeats(engine: Engine, entry: Any) -> bool:
    step = entry.before, entry.seat, entry.verb, entry.value
    try:
        return all(engine.stepper.advance(*step) == entry.after for _ in range(_TRIES))
    except BoardkitError:
        return False
