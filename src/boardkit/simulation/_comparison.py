"""What a comparison found."""

from __future__ import annotations

import math
from typing import Any

import attrs

from boardkit.simulation._results import FORMAT, Simulation, finite, flat
from boardkit.simulation._statistics import ALPHA, Estimate


@attrs.frozen
class Difference:
    """One figure in the base game and in the variant. It prints as a sentence."""

    name: str
    """The figure, such as ``win rate of seat 0``."""
    is_rate: bool
    """Whether it is a share from 0 to 1."""
    base: float
    """Its value in the base game, over the seeds on which both games finished."""
    variant: float
    """Its value in the variant, over the same seeds."""
    change: Estimate
    """The variant's less the base game's. The interval is for this figure taken alone."""
    p_value: float
    """The result of its test, adjusted for all the figures that were tested together."""

    @property
    def real(self) -> bool:
        """Whether the change is too large to be noise: :attr:`p_value` is below 0.05."""
        return self.p_value < ALPHA

    def _written(self, value: float, sign: str = "") -> str:
        if not math.isfinite(value):
            return "?"
        if self.is_rate:
            return f"{100 * value:{sign}z.1f}{'' if sign else '%'}"
        return f"{value:{sign}z,.2f}"

    def __str__(self) -> str:
        name = self.name[0].upper() + self.name[1:]
        values = f"from {self._written(self.base)} to {self._written(self.variant)}"
        if self.real:
            return f"{name} {'rises' if self.change.value > 0 else 'falls'} {values}."
        return f"{name} goes {values}, which could be noise."

    def _to_dict(self) -> dict[str, Any]:
        return {
            "name": self.name,
            "is_rate": self.is_rate,
            "base": finite(self.base),
            "variant": finite(self.variant),
            **flat(change=self.change),
            "p_value": self.p_value,
            "real": self.real,
        }


@attrs.frozen(repr=False)
class Comparison:
    """The results of :func:`compare`. It prints as sentences and a table."""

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
            "differences": [difference._to_dict() for difference in self.differences],
            "base": self.base.to_dict(),
            "variant": self.variant.to_dict(),
        }

    def to_html(self) -> str:
        """The results as one self-contained page with plots. It needs ``boardkit[report]``."""
        from boardkit.simulation._report import comparison_page

        return comparison_page(self)

    def __str__(self) -> str:
        from boardkit.simulation._terminal import as_text

        return as_text(self)

    def __repr__(self) -> str:
        real = sum(difference.real for difference in self.differences)
        return f"<Comparison of {self.base.games} games of {self.base.game.name}: {real} real>"
