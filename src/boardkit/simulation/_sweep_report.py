"""A sweep as one page of HTML, with its plot."""

from __future__ import annotations

import math
from collections.abc import Sequence

from boardkit._support.text import printable
from boardkit.simulation._report import _INK, _axes, _figure, _label, _page, _percent, _section
from boardkit.simulation._summary import Summary, _option_text
from boardkit.simulation._sweep_plan import SweepRow, Target

_LOOKS = {"best": ("#d55e00", "D"), "level": ("#0072b2", "o"), "behind": ("#8a949e", "x")}


def sweep_page(summary: Summary, rows: Sequence[SweepRow], target: Target) -> str:
    return _page(summary, _section("Settings", [_plot(rows, target)], summary.tables["settings"]))


def _plot(rows: Sequence[SweepRow], target: Target) -> str:
    title = f"{target.heading} by setting"
    with _axes(title, max(2.2, 1.0 + 0.24 * len(rows))) as axes:
        marks = {}
        for place, row in enumerate(rows):
            if row.status in _LOOKS:
                (colour, mark), (value, low, high) = _LOOKS[row.status], row.figure
                if math.isfinite(high):
                    axes.hlines(place, low, high, color=colour, linewidth=2, alpha=0.6)
                (marks[row.status],) = axes.plot(value, place, mark, color=colour, markersize=5.5)
        names = [", ".join(map(_option_text, row.setting.values())) for row in rows]
        axes.set_yticks(range(len(rows)), [_label(name) for name in names])
        axes.set_ylim(len(rows) - 0.4, -0.6)
        axes.set_ylabel(printable(", ".join(rows[0].setting)))
        axes.tick_params(axis="y", length=0)
        axes.grid(axis="x")
        axes.axvline(target.value, color=_INK, linestyle=":", linewidth=1)
        if target.is_rate:
            axes.xaxis.set_major_formatter(_percent)
        axes.set_xlabel(f"{target.heading.lower()} and 95% interval (dotted: the target)")
        return _figure(axes, title, {key: marks[key] for key in _LOOKS if key in marks})
