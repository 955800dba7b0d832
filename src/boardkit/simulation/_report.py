"""Results as one page of HTML that needs no other file."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from html import escape
from importlib import resources

from boardkit import __version__
from boardkit._text import printable
from boardkit.simulation import _plots, _summary
from boardkit.simulation._figures import Figures
from boardkit.simulation._plan import Plan
from boardkit.simulation._statistics import Estimate
from boardkit.simulation._summary import Summary, TextTable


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
the seat had something else that it could do. The figures describe these bots, and people may play
otherwise. Made by boardkit {__version__}.</footer>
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
        yield _plots.intervals(f"Win rate by {kind}", names, rates, even=1 / len(plan.bots))


def _histograms(plan: Plan, runs: Mapping[str, Figures]) -> Iterator[str]:
    if not runs:
        return
    scores: dict[str, Mapping[int, int]] = {
        name: sum((Counter(seat.scores) for seat in run.seats), Counter[int]())
        for name, run in runs.items()
    }
    if run := runs.get("only"):
        scores = {s.name: s.scores for s in (run.bots if plan.rotates_unlike_bots else run.seats)}
    yield _plots.distributions("Final scores", "points", scores)
    lengths = {name: run.lengths for name, run in runs.items()}
    yield _plots.distributions("Length of a game", "moves", lengths)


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
            yield _plots.intervals(title, keys, series, unit=unit)


def _component_plots(plan: Plan, result: Figures) -> Iterator[str]:
    if shown := _summary.best_and_worst(result):
        yield _plots.intervals(
            "Components whose choosers won most and least",
            [f"{usage.action} {usage.component}" for usage in shown],
            {"only": [usage.win_rate for usage in shown]},
            even=1 / len(plan.bots),
        )


def simulation_page(plan: Plan, result: Figures) -> str:
    summary, runs = _summary.simulation_summary(plan, result), _with_finished_games(only=result)
    table = summary.tables.get
    every = _summary.usage_table("Components", result.components, result)
    return _page(
        summary,
        _section("Who wins", _win_plots(plan, runs), *map(table, ("teams", "seats", "bots"))),
        _section("How the games go", _histograms(plan, runs), table("games")),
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
