"""A report's plots, drawn with matplotlib as SVG to put in the page."""

from __future__ import annotations

import contextlib
import io
import math
import re
import warnings
from collections.abc import Iterator, Mapping, Sequence
from html import escape
from typing import Any

from boardkit._extras import needs
from boardkit._text import printable
from boardkit.simulation._statistics import Estimate

with needs("report"):
    import matplotlib.style
    from matplotlib.figure import Figure
    from matplotlib.ticker import MaxNLocator

# Okabe and Ito's colours, which colour-blind readers tell apart. Marks and dashes differ too.
_COLOURS = "#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9"
_MARKS = "os"
_DASHES = "-", "--", "-.", ":"
_INK = "#56606b"
_MAX_BINS = 40
_MAX_LABEL_LENGTH = 28
_STYLE: Any = {
    "svg.fonttype": "none",
    "text.parse_math": False,
    "font.size": 9.5,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.edgecolor": "#c5ccd3",
    "axes.labelcolor": _INK,
    "axes.axisbelow": True,
    "grid.color": "#e9edf0",
    "xtick.color": _INK,
    "ytick.color": _INK,
    "legend.frameon": False,
}


def _percent(share: float, position: int) -> str:
    return f"{round(100 * share, 6):zg}%"


def _label(name: str) -> str:
    name = printable(name)
    return name if len(name) <= _MAX_LABEL_LENGTH else f"{name[: _MAX_LABEL_LENGTH - 1]}…"


@contextlib.contextmanager
def _axes(title: str, height: float) -> Iterator[Any]:
    # The salt gives each plot its own ids, and the same ones every time.
    style = ["default", {**_STYLE, "svg.hashsalt": title}]
    with matplotlib.style.context(style), warnings.catch_warnings():  # type: ignore[arg-type]
        warnings.filterwarnings("ignore", "Glyph")  # the browser's fonts draw the text
        yield Figure(figsize=(5, height), layout="constrained").subplots()


def _figure(axes: Any, title: str, legend: Mapping[str, Any]) -> str:
    if len(legend) > 1:
        names = [_label(name) for name in legend]
        columns = min(len(names), 4 if max(map(len, names)) < 10 else 2)
        axes.figure.legend(legend.values(), names, loc="outside upper right", ncols=columns)
    file = io.StringIO()
    blank = dict.fromkeys(("Creator", "Date", "Format", "Type"))
    axes.figure.savefig(file, format="svg", metadata=blank, transparent=True)
    svg = re.sub(r'<g id="[^"]*"', "<g", file.getvalue().partition("<svg")[2])
    return (
        f"<figure><figcaption>{escape(title)}</figcaption>"
        f'<svg role="img" aria-label="{escape(title)}"{svg}</figure>'
    )


def intervals(
    title: str,
    names: Sequence[str],
    series: Mapping[str, Sequence[Estimate]],
    *,
    even: float | None = None,
    unit: str = "",
) -> str:
    """Each estimate with its interval: dots for rates, given their even share, or else bars."""
    with _axes(title, max(2.0, 0.8 + len(names) * (0.16 + 0.07 * len(series)))) as axes:
        legend = {}
        for i, (name, estimates) in enumerate(series.items()):
            rows = [row + 0.32 * (i - (len(series) - 1) / 2) for row in range(len(names))]
            values, lows, highs = zip(*estimates, strict=True)
            colour = _COLOURS[i]
            if even is None:
                height, hatch = 0.64 / len(series), "////" * i
                look = {"color": colour, "edgecolor": "white", "linewidth": 0, "hatch": hatch}
                legend[name] = axes.barh(rows, values, height, **look)
                axes.hlines(rows, lows, highs, color="black", linewidth=1)
            else:
                axes.hlines(rows, lows, highs, color=colour, linewidth=2, alpha=0.6)
                (legend[name],) = axes.plot(values, rows, _MARKS[i], color=colour, markersize=5.5)
        axes.set_yticks(range(len(names)), [_label(name) for name in names])
        axes.set_ylim(len(names) - 0.4, -0.6)
        axes.tick_params(axis="y", length=0)
        axes.grid(axis="x")
        axes.xaxis.set_major_locator(MaxNLocator(6, steps=[1, 2, 5, 10]))
        if even is not None:
            axes.axvline(even, color=_INK, linestyle=":", linewidth=1)
            axes.xaxis.set_major_formatter(_percent)
        axes.set_xlabel(unit or "win rate and 95% interval (dotted: an even share)")
        return _figure(axes, title, legend)


def distributions(title: str, unit: str, series: Mapping[str, Mapping[int, int]]) -> str:
    """A histogram for each series, on bins of whole numbers."""
    values = {value for counts in series.values() for value in counts}
    least, most = min(values), max(values)
    step = math.gcd(*(value - least for value in values)) or 1  # so that no bin must stay empty
    width = step * math.ceil(((most - least) // step + 1) / _MAX_BINS)
    edges = [least - step / 2 + width * i for i in range((most - least) // width + 2)]
    with _axes(title, 2.7) as axes:
        legend = {}
        for i, (name, counts) in enumerate(series.items()):
            shares, total = [0.0] * (len(edges) - 1), sum(counts.values())
            for value, times in counts.items():
                shares[(value - least) // width] += times / total
            colour, dashes = _COLOURS[i % len(_COLOURS)], _DASHES[i % len(_DASHES)]
            axes.stairs(shares, edges, fill=True, color=colour, alpha=0.25 / len(series))
            legend[name] = axes.stairs(shares, edges, color=colour, linestyle=dashes, linewidth=1.4)
        axes.xaxis.set_major_locator(MaxNLocator(8, integer=True, min_n_ticks=1))
        axes.yaxis.set_major_locator(MaxNLocator(5, steps=[1, 2, 5, 10]))
        axes.yaxis.set_major_formatter(_percent)
        axes.grid(axis="y")
        axes.set_xlabel(unit)
        return _figure(axes, title, legend)
