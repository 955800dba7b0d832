"""A log's entries as plain values, undos too, and playing those again."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TypeAlias

from boardkit._engine.chance import (
    old_weights_of,
    seeded_number,
    was_drawn_otherwise,
    weighted,
    weights_of,
)
from boardkit._engine.resigning import RESIGNS
from boardkit._engine.stepper import Accepted
from boardkit._engine.verbs import Chance
from boardkit._match.log import Log
from boardkit._support.errors import IllegalMove, RecordError, RuleError
from boardkit._support.old_games import replaying
from boardkit._support.text import quote

StoredStep: TypeAlias = tuple[int | None, str]
"""A seat, or ``None`` for chance, and its move's notation, ``(resigns)`` or ``(undo)``."""

UNDO = "(undo)"


def stored_steps(log: Log, since: int = 0) -> list[StoredStep]:
    """One for each revision after this one."""
    return [
        (entry.seat, str(entry.move) if entry.undoes is None else UNDO)
        for entry in log.entries[since:]
    ]


def replay_steps(log: Log, steps: Iterable[StoredStep]) -> None:
    """Add the steps, with their own draws, or raise :class:`RecordError`. Any undo is allowed."""
    is_manual, log.is_manual = log.is_manual, True
    for seat, move in steps:
        try:
            if move == UNDO:
                _replay_undo(log, seat)
            else:
                replay_step(log, seat, move, is_seeded=not is_manual)
        except (IllegalMove, RuleError) as error:
            raise RecordError(
                f"The stored match fails at {failure(log, seat, move, error)}"
            ) from None
    log.is_manual = is_manual


def _replay_undo(log: Log, seat: int | None) -> None:
    if seat is None:
        log.undo_draw()
        return
    log.undo()
    if log.entries[-1].seat != seat:
        raise IllegalMove("not-now", "The last move was another seat's.")


def replay_step(log: Log, seat: int | None, move: str, is_seeded: bool) -> None:
    """Add a move, a draw or a resignation. The log must not be drawing for itself."""
    if log.is_replaying_old:
        with replaying():
            _add(log, seat, move, is_seeded)
    else:
        _add(log, seat, move, is_seeded)


def _add(log: Log, seat: int | None, move: str, is_seeded: bool) -> None:
    if move == RESIGNS:
        log.resign(seat)
    elif seat is None:
        log.play(_stored_draw(log, move, is_seeded))
    else:
        log.play(log.stepper.accept(log.state, seat, move))


def draw_as_first_release(log: Log) -> None:
    """Make the draws that are due as release 1.0.0 did. Its server stored only the moves."""
    while chance := log.stepper.chance_due(log.state):
        weights = log.stepper.weights(log.state, chance, old_weights_of)
        value = weighted(weights, seeded_number(log.seed, log.draw_count))
        log.play((None, chance, value, log.stepper.notation[None].moves[chance][value]))


def failure(log: Log, seat: int | None, move: str, error: Exception) -> str:
    """Says which step could not be added to the log, and why."""
    who = "chance" if seat is None else f"seat {seat}"
    rule = f" ({error.rule})" if isinstance(error, IllegalMove) else ""
    return f"step {len(log.entries) + 1}, {quote(move)} by {who}{rule}: {error}"


def _stored_draw(log: Log, move: str, is_seeded: bool) -> Accepted:
    state, stepper, is_old = log.state, log.stepper, log.is_replaying_old
    step = stepper.accept_chance(state, move, old_weights_of if is_old else weights_of)
    _, chance, value, _ = step
    assert isinstance(chance, Chance)
    # Old formats don't say which release made a draw, so where releases differ it is trusted.
    if is_seeded and not (is_old and was_drawn_otherwise(chance.outcomes(state))):
        number = seeded_number(log.seed, log.draw_count)
        if value != weighted(stepper.weights(state, chance), number):
            raise IllegalMove("not-now", "That is not what the record's seed draws.")
    return step
