"""What a comparison found."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import attrs

from boardkit.simulation._figures import Difference
from boardkit.simulation._plan import Plan
from boardkit.simulation._results import FORMAT, Simulation, finite_or_none, with_intervals
from boardkit.simulation._summary import Summary, comparison_summary

if TYPE_CHECKING:
    from rich.console import RenderableType


def _difference_json(difference: Difference) -> dict[str, Any]:
    return {
        "name": difference.name,
        "is_rate": difference.is_rate,
        "base": finite_or_none(difference.base),
        "variant": finite_or_none(difference.variant),
        **with_intervals(change=difference.change),
        "p_value": difference.p_value,
        "real": difference.real,
    }


@attrs.frozen(repr=False)
class Comparison:
    """The results of :func:`compare`. It prints as sentences and a table."""

    _plan: Plan = attrs.field(eq=False)
    base: Simulation
    """The base game's own results."""
    variant: Simulation
    """The variant's, on the same seeds."""
    differences: tuple[Difference, ...]
    """Every figure that was tested, real or not."""
    notes: tuple[str, ...]
    """In plain words, the verdict, and anything that weakens it."""

    @property
    def different(self) -> bool:
        """Whether any difference is real. With no true difference, 1 run in 20 at most says so."""
        return any(difference.real for difference in self.differences)

    def to_dict(self) -> dict[str, Any]:
        """The results, ready for JSON. Later releases only add keys."""
        return {
            "format": FORMAT,
            "games": self.base.games,
            "seed": str(self.base.seed),
            "different": self.different,
            "notes": list(self.notes),
            "differences": [_difference_json(difference) for difference in self.differences],
            "base": self.base.to_dict(),
            "variant": self.variant.to_dict(),
        }

    def to_html(self) -> str:
        """The results as one self-contained page with plots. It needs ``boardkit[report]``."""
        from boardkit.simulation._report import comparison_page

        return comparison_page(self._plan, self._summary(), self.base, self.variant)

    def _summary(self) -> Summary:
        return comparison_summary(self._plan, self.base, self.differences, self.notes)

    def __rich__(self) -> RenderableType:
        from boardkit.simulation._terminal import TerminalSummary

        return TerminalSummary(self._summary())

    def __str__(self) -> str:
        return str(self.__rich__())

    def __repr__(self) -> str:
        real = sum(difference.real for difference in self.differences)
        return f"<Comparison of {self.base.games} games of {self.base.game.name}: {real} real>"
