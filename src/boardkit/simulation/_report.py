"""Results as one page of HTML, with its plots, that needs no other file."""

from __future__ import annotations

import contextlib
import io
import math
import re
import warnings
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from fractions import Fraction
from html import escape
from importlib import resources
from typing import Any

from boardkit import __version__
from boardkit._support.errors import needs
from boardkit._support.text import printable
from boardkit.simulation import _summary
from boardkit.simulation._figures import Figures
from boardkit.simulation._plan import Plan
from boardkit.simulation._statistics import Estimate, common_step, exact
from boardkit.simulation._summary import Summary, TextTable, _option_text
from boardkit.simulation._sweep_plan import SweepRow, Target

# A report's plots, drawn with matplotlib as SVG to put in the page.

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


def distributions(title: str, unit: str, series: Mapping[str, Mapping[Any, int]]) -> str:
    """A histogram for each series, on bins that each hold as many of the possible values."""
    values = {exact(value) for counts in series.values() for value in counts}
    least, most = min(values), max(values)
    lowest = {name: min(map(exact, counts)) for name, counts in series.items()}
    gaps = (exact(value) - lowest[name] for name, counts in series.items() for value in counts)
    step = common_step(gaps) or 1  # so that no bin must stay empty
    width = step * math.ceil(((most - least) // step + 1) / _MAX_BINS)
    start = least - Fraction(step, 2)
    edges = [float(start + width * i) for i in range((most - start) // width + 2)]
    with _axes(title, 2.7) as axes:
        legend = {}
        for i, (name, counts) in enumerate(series.items()):
            shares, total = [0.0] * (len(edges) - 1), sum(counts.values())
            for value, times in counts.items():
                shares[(exact(value) - start) // width] += times / total
            colour, dashes = _COLOURS[i % len(_COLOURS)], _DASHES[i % len(_DASHES)]
            axes.stairs(shares, edges, fill=True, color=colour, alpha=0.25 / len(series))
            legend[name] = axes.stairs(shares, edges, color=colour, linestyle=dashes, linewidth=1.4)
        axes.xaxis.set_major_locator(MaxNLocator(8, integer=step >= 1, min_n_ticks=1))
        axes.yaxis.set_major_locator(MaxNLocator(5, steps=[1, 2, 5, 10]))
        axes.yaxis.set_major_formatter(_percent)
        axes.grid(axis="y")
        axes.set_xlabel(unit)
        return _figure(axes, title, legend)


# The page


def _tag(name: str, text: str, attributes: str = "") -> str:
    return f"<{name}{attributes}>{escape(printable(text))}</{name}>"


def _table(table: TextTable) -> str:
    head = "".join(_tag("th", text, ' scope="col"') for text in (table.title, *table.headings[1:]))
    body = "\n".join(
        ('<tr class="real">' if number in table.highlighted else "<tr>")
        + _tag("th", name, ' scope="row"')
        + "".join(_tag("td", cell) for cell in cells)
        + "</tr>"
        for number, (name, *cells) in enumerate(table.rows)
    )
    note = _tag("p", table.note, ' class="note"') if table.note else ""
    grid = f"<table><thead><tr>{head}</tr></thead><tbody>{body}</tbody></table>"
    return f'<div class="table">{grid}</div>{note}'


def _section(title: str, plots: Iterable[str], *tables: TextTable | None, more: str = "") -> str:
    drawn, listed = "".join(plots), "".join(_table(table) for table in tables if table)
    if not drawn and not listed:
        return ""
    return f'<section>{_tag("h2", title)}<div class="plots">{drawn}</div>{listed}{more}</section>'


def _collapsed(title: str, tables: Iterable[TextTable]) -> str:
    return f"<details>{_tag('summary', title)}{''.join(map(_table, tables))}</details>"


def _page(summary: Summary, *sections: str) -> str:
    style = resources.files("boardkit.simulation").joinpath("report.css").read_text("utf-8")
    facts = "".join(_tag("dt", name) + _tag("dd", value) for name, value in summary.facts)
    notes = [_tag("p", note) for note in summary.notes]
    if summary.findings:
        notes.insert(1, f"<ul>{''.join(_tag('li', each) for each in summary.findings)}</ul>")
    verdict = f'<div class="verdict">{"".join(notes)}</div>' if notes else ""
    return f"""<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<link rel="icon" href="data:,">
{_tag("title", summary.title)}
<style>{style}</style>
</head>
<body>
<header>{_tag("h1", summary.title)}<dl>{facts}</dl>{verdict}</header>
<main>{"".join(sections)}</main>
<footer>A shared win counts as an equal fraction for each winner. A real choice is a move for which
the seat had something else that it could do. The figures describe these players, and others may
play otherwise. Made by boardkit {__version__}.</footer>
</body>
</html>
"""


def _with_finished_games(**runs: Figures) -> dict[str, Figures]:
    return {name: run for name, run in runs.items() if run.lengths}


def _win_plots(plan: Plan, runs: Mapping[str, Figures]) -> Iterator[str]:
    if not runs:
        return
    groups = {"seat": {name: run.seats for name, run in runs.items()}}
    if plan.rotates_unlike_bots:
        groups["bot"] = {name: run.bots for name, run in runs.items()}
    for kind, by_run in groups.items():
        names = [standing.name for standing in next(iter(by_run.values()))]
        rates = {name: [each.win_rate for each in standings] for name, standings in by_run.items()}
        yield intervals(f"Win rate by {kind}", names, rates, even=1 / len(plan.bots))


def _histograms(plan: Plan, runs: Mapping[str, Figures]) -> Iterator[str]:
    if not runs:
        return
    scores: dict[str, Mapping[float, int]] = {
        name: sum((Counter(seat.scores) for seat in run.seats), Counter[float]())
        for name, run in runs.items()
    }
    if run := runs.get("only"):
        scores = {s.name: s.scores for s in (run.bots if plan.rotates_unlike_bots else run.seats)}
    yield distributions("Final scores", "points", scores)
    lengths = {name: run.lengths for name, run in runs.items()}
    yield distributions("Length of a game", "moves", lengths)


def _points_and_actions_plots(runs: Mapping[str, Figures]) -> Iterator[str]:
    nothing = Estimate(0, 0, 0)
    points = {name: run.points for name, run in runs.items()}
    uses = {
        name: {u.action: Estimate(*[u.times / (run.games - run.cut_off)] * 3) for u in run.actions}
        for name, run in runs.items()
    }
    for title, unit, figures in (
        ("Points by scoring rule", "points a seat", points),
        ("Actions chosen", "times a game", uses),
    ):
        keys = list(dict.fromkeys(key for each in figures.values() for key in each))
        if len(keys) > 1:
            series = {
                name: [own.get(key, nothing) for key in keys] for name, own in figures.items()
            }
            yield intervals(title, keys, series, unit=unit)


def _component_plots(plan: Plan, result: Figures) -> Iterator[str]:
    if shown := _summary.best_and_worst(result):
        yield intervals(
            "Components whose choosers won most and least",
            [f"{usage.action} {usage.component}" for usage in shown],
            {"only": [usage.win_rate for usage in shown]},
            even=1 / len(plan.bots),
        )


def simulation_page(plan: Plan, result: Figures) -> str:
    summary, runs = _summary.simulation_summary(plan, result), _with_finished_games(only=result)
    table = summary.tables.get
    every = _summary.usage_table("Components", result.pooled, result)
    return _page(
        summary,
        _section("Who wins", _win_plots(plan, runs), *map(table, ("teams", "seats", "bots"))),
        _section("How the games go", _histograms(plan, runs), table("games"), table("endings")),
        _section(
            "What scores, and what is chosen",
            [*_points_and_actions_plots(runs), *_component_plots(plan, result)],
            *map(table, ("points", "actions", "components")),
            more=_collapsed("Every component", [every]) if every.rows else "",
        ),
    )


def comparison_page(plan: Plan, summary: Summary, base: Figures, variant: Figures) -> str:
    runs = _with_finished_games(base=base, variant=variant)
    own = "".join(
        _collapsed(
            f"The {name} on its own",
            _summary.simulation_summary(plan.only(side), run).tables.values(),
        )
        for side, name, run in ((0, "base game", base), (1, "variant", variant))
    )
    return _page(
        summary,
        _section(
            "Side by side",
            [*_histograms(plan, runs), *_win_plots(plan, runs), *_points_and_actions_plots(runs)],
        ),
        _section("Every figure", (), summary.tables["differences"], more=own),
    )


_LOOKS = {"best": ("#d55e00", "D"), "level": ("#0072b2", "o"), "behind": ("#8a949e", "x")}


def sweep_page(summary: Summary, rows: Sequence[SweepRow], target: Target) -> str:
    return _page(summary, _section("Settings", [_plot(rows, target)], summary.tables["settings"]))


def prices_page(
    summary: Summary, cards: Sequence[str], purchases: Mapping[str, Sequence[Estimate]]
) -> str:
    unit = "purchases a game (lines: the learners' range)"
    plots = [intervals("What sold", cards, purchases, unit=unit)] if cards else []
    return _page(summary, _section("Cards", plots, summary.tables["cards"]))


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
