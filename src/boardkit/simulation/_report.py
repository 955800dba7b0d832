"""Results as one page of HTML that needs no other file."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from html import escape
from importlib import resources

from boardkit import __version__
from boardkit._text import printable
from boardkit.simulation import _plots, _summary
from boardkit.simulation._comparison import Comparison
from boardkit.simulation._results import Simulation
from boardkit.simulation._statistics import Estimate
from boardkit.simulation._summary import Summary, Table


def _tag(name: str, text: str, attributes: str = "") -> str:
    return f"<{name}{attributes}>{escape(printable(text))}</{name}>"


def _table(table: Table) -> str:
    head = "".join(_tag("th", text, ' scope="col"') for text in (table.title, *table.headings[1:]))
    body = "\n".join(
        ('<tr class="real">' if number in table.strong else "<tr>")
        + _tag("th", name, ' scope="row"')
        + "".join(_tag("td", cell) for cell in cells)
        + "</tr>"
        for number, (name, *cells) in enumerate(table.rows)
    )
    note = _tag("p", table.note, ' class="note"') if table.note else ""
    grid = f"<table><thead><tr>{head}</tr></thead><tbody>{body}</tbody></table>"
    return f'<div class="table">{grid}</div>{note}'


def _section(title: str, plots: Iterable[str], *tables: Table | None, more: str = "") -> str:
    drawn, listed = "".join(plots), "".join(_table(table) for table in tables if table)
    if not drawn and not listed:
        return ""
    return f'<section>{_tag("h2", title)}<div class="plots">{drawn}</div>{listed}{more}</section>'


def _folded(title: str, tables: Iterable[Table]) -> str:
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
the seat had something else that it could do. The figures describe these bots, and people may play
otherwise. Made by boardkit {__version__}.</footer>
</body>
</html>
"""


def _finished(**runs: Simulation) -> dict[str, Simulation]:
    return {name: run for name, run in runs.items() if run.lengths}


def _win_plots(runs: Mapping[str, Simulation]) -> Iterator[str]:
    for first in list(runs.values())[:1]:
        for kind in ("seats", "bots")[: 1 + _summary.shows_bots(first)]:
            yield _plots.intervals(
                f"Win rate by {kind[:-1]}",
                [standing.name for standing in getattr(first, kind)],
                {name: [s.win_rate for s in getattr(run, kind)] for name, run in runs.items()},
                even=1 / first.game.players,
            )


def _shape_plots(runs: Mapping[str, Simulation]) -> Iterator[str]:
    if not runs:
        return
    scores: dict[str, Mapping[int, int]] = {
        name: sum((Counter(seat.scores) for seat in run.seats), Counter[int]())
        for name, run in runs.items()
    }
    if run := runs.get("only"):
        scores = {s.name: s.scores for s in (run.bots if _summary.shows_bots(run) else run.seats)}
    yield _plots.distributions("Final scores", "points", scores)
    lengths = {name: run.lengths for name, run in runs.items()}
    yield _plots.distributions("Length of a game", "moves", lengths)


def _source_plots(runs: Mapping[str, Simulation]) -> Iterator[str]:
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
            yield _plots.intervals(title, keys, series, unit=unit)


def _component_plots(result: Simulation) -> Iterator[str]:
    if shown := _summary.extremes(result):
        yield _plots.intervals(
            "Components whose choosers won most and least",
            [f"{usage.action} {usage.component}" for usage in shown],
            {"only": [usage.win_rate for usage in shown]},
            even=1 / result.game.players,
        )


def simulation_page(result: Simulation) -> str:
    summary, runs = _summary.of_simulation(result), _finished(only=result)
    table = summary.tables.get
    every = _summary.usages("Components", result.components, result)
    return _page(
        summary,
        _section("Who wins", _win_plots(runs), table("seats"), table("bots")),
        _section("How the games go", _shape_plots(runs), table("games")),
        _section(
            "What scores, and what is chosen",
            [*_source_plots(runs), *_component_plots(result)],
            *map(table, ("points", "actions", "components")),
            more=_folded("Every component", [every]) if every.rows else "",
        ),
    )


def comparison_page(result: Comparison) -> str:
    summary = _summary.of_comparison(result)
    runs = _finished(base=result.base, variant=result.variant)
    own = "".join(
        _folded(f"The {name} on its own", _summary.of_simulation(run).tables.values())
        for name, run in (("base game", result.base), ("variant", result.variant))
    )
    return _page(
        summary,
        _section("Side by side", [*_shape_plots(runs), *_win_plots(runs), *_source_plots(runs)]),
        _section("Real or noise", (), summary.tables["differences"], more=own),
    )
