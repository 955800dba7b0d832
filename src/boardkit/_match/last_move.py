"""The squares that the latest move named, as far as a viewer saw them."""

from __future__ import annotations

from typing import Any, NamedTuple

from boardkit._components.grid import Mask
from boardkit._components.masks import union
from boardkit._engine.laying import Laying
from boardkit._match.events import event
from boardkit._match.log import Log
from boardkit._match.picks import board_of
from boardkit._rules.words import OnGrid, Several


class SquaresNamed(NamedTuple):
    board: str | None  # None for the mover's own, or else the first
    seat: int
    squares: Mask


def last_move(log: Log, revision: int, viewer: int | None) -> tuple[SquaresNamed, ...]:
    """Of the latest seat's move that stood at a revision."""
    moves = (n for n in log.standing_backwards(revision) if log.entries[n].seat is not None)
    index = next(moves, None)
    if index is None:
        return ()
    rule = log.entries[index].verb.rule
    words = [word.word if isinstance(word, Several) else word for word in rule.words]
    has_squares = rule.kind == "placement" or any(isinstance(word, OnGrid) for word in words)
    if not has_squares or rule.sealed or rule.anonymous:
        return ()
    entry = log.entry(index)
    seat, verb, value, move, before = entry[:5]
    assert seat is not None
    may_be_hidden = viewer != seat and (log.engine.has_secrets or rule.seen_by)
    if may_be_hidden and event(log.engine, entry, index + 1, viewer).move != move:
        return ()
    if isinstance(verb, Laying):
        return (SquaresNamed(None, seat, verb.placement(before, seat, value).squares),)
    known = log.engine.visibility.known(before, viewer)
    return tuple(
        SquaresNamed(board_of(word, known, seat), seat, _as_mask(each))
        for word, each in zip(words, verb.arguments(before, seat, value), strict=True)
        if isinstance(word, OnGrid) and each
    )


def _as_mask(value: Any) -> Mask:
    return union(value) if isinstance(value, tuple) else int(value)
