"""The two ways in which a run stops early. Both keep what had finished."""

from __future__ import annotations

from typing import TYPE_CHECKING

from boardkit._match.events import Step
from boardkit._support.errors import BoardkitError
from boardkit.simulation._results import Comparison, Simulation

if TYPE_CHECKING:
    from boardkit.simulation._sweep_results import Sweep


class SimulationError(BoardkitError):
    """A run stopped because a bot or a rule raised, its workers were lost or its CSV failed."""

    partial: Simulation | Comparison | Sweep | None = None
    """The results of the games before it."""
    index: int | None = None
    """The index of the game that failed, if one did."""
    record: str | None = None
    """That game up to the failure, for :meth:`boardkit.Match.from_json`."""
    step: Step | None = None
    """The move that raises when played on the record, if a move was the cause."""
    traceback: str = ""
    """Where it failed, as Python prints it, whichever process played the game."""


class Interrupted(KeyboardInterrupt):
    """Ctrl-C stopped a run. Unless it is caught, it stops the program as usual."""

    partial: Simulation | Comparison | Sweep
    """The results of the games that had finished."""

    def __init__(self, partial: Simulation | Comparison | Sweep) -> None:
        super().__init__()
        self.partial = partial
