"""Results as words and tables of text, which the terminal and the report both show."""

from __future__ import annotations

import math
from collections.abc import Iterable, Mapping, Sequence
from itertools import accumulate
from typing import NamedTuple

from boardkit._match.game import Game
from boardkit.simulation._comparison import Comparison, Difference
from boardkit.simulation._results import Simulation, Standing, Usage
from boardkit.simulation._statistics import Estimate

_ENDS = 5
_NOT_A_CAUSE = "A high win rate may be an effect of winning, and not its cause."


class Table(NamedTuple):
    title: str
    headings: Sequence[str]
    rows: Sequence[Sequence[str]]
    note: str = ""
    strong: Sequence[int] = ()  # the rows to stress


class Summary(NamedTuple):
    title: str
    facts: Sequence[tuple[str, str]]
    notes: Sequence[str]
    findings: Sequence[str]
    tables: dict[str, Table]


def _written(value: float, form: str) -> str:
    return format(value, form) if math.isfinite(value) else "?"


def _cells(estimate: Estimate, form: str = "z,.2f") -> list[str]:
    value, low, high = (_written(each, form) for each in estimate)
    return [value, "?" if "?" in (value, low) else f"{low} to {high}"]


def _spread(counts: Mapping[int, int]) -> str:
    """The least, the median and the most."""
    if not counts:
        return "?"
    values, half = list(counts), sum(counts.values()) / 2
    median = next(v for v, n in zip(values, accumulate(counts.values()), strict=True) if n >= half)
    return f"{values[0]:,} / {median:,} / {values[-1]:,}"


def _typed(value: object) -> str:
    if isinstance(value, tuple):
        return ",".join(map(_typed, value))
    return str(value).lower() if isinstance(value, bool) else str(value)


def _settings(game: Game, options: Iterable[str]) -> str:
    return ", ".join(f"{key}={_typed(game.options[key])}" for key in options)


def _rules(game: Game, options: Iterable[str]) -> str:
    name = " + ".join([game.name, *(variant.name for variant in game.variants)])
    settings = _settings(game, options)
    return f"{name} ({settings})" if settings else name


def _run_facts(result: Simulation) -> list[tuple[str, str]]:
    plan = result._plan
    return [("Bots", ", ".join(plan.names) + " (rotated)" * plan.rotate), ("Seed", str(plan.seed))]


def _games(result: Simulation) -> str:
    return f"{result.games:,} game{'s' * (result.games != 1)}"


def shows_bots(result: Simulation) -> bool:
    return result._plan.rotate and len(result.bots) > 1


def _standings(title: str, names: Iterable[str], standings: Sequence[Standing]) -> Table:
    rows = [
        [name, *_cells(s.win_rate, ".1%"), _cells(s.mean_score)[0], _spread(s.scores)]
        for name, s in zip(names, standings, strict=True)
    ]
    return Table(title, ["", "Win rate", "95% interval", "Mean score", "Min / median / max"], rows)


def usages(title: str, chosen: Iterable[Usage], result: Simulation) -> Table:
    finished = result.games - result.cut_off
    rows = [
        [
            f"{usage.action} {usage.component or ''}".strip(),
            _written(usage.times / (finished or math.nan), ",.2f"),
            f"{usage.choosers:,}",
            *(_cells(usage.win_rate, ".1%") if usage.times else ["never chosen", ""]),
        ]
        for usage in chosen
    ]
    return Table(title, ["", "A game", "Choosers", "Their win rate", "95% interval"], rows)


def extremes(result: Simulation) -> list[Usage]:
    """The components most surely tied to winning, then to losing. Rare ones prove little."""
    # A tile that is taken and then laid is listed once, under its commonest action.
    commonest: dict[str | None, Usage] = {}
    for usage in sorted(result.components, key=lambda usage: -usage.choosers):
        commonest.setdefault(usage.component, usage)
    used = [usage for usage in commonest.values() if usage.times]
    best = sorted(used, key=lambda usage: -usage.win_rate.low)[:_ENDS]
    worst = sorted((u for u in used if u not in best), key=lambda usage: usage.win_rate.high)
    return sorted(best + worst[:_ENDS], key=lambda usage: -usage.win_rate.value)


def of_simulation(result: Simulation) -> Summary:
    plan, seats = result._plan, result.seats
    names = [
        seat.name if shows_bots(result) else f"{seat.name}: {bot}"
        for seat, bot in zip(seats, plan.names, strict=True)
    ]
    tables = {"seats": _standings("By seat", names, seats)}
    if shows_bots(result):
        tables["bots"] = _standings("By bot", (bot.name for bot in result.bots), result.bots)
    tables["games"] = Table(
        "The games",
        ["", "Mean", "95% interval", "Min / median / max"],
        [
            ["length in moves", *_cells(result.mean_moves, ",.1f"), _spread(result.lengths)],
            ["lead changes", *_cells(result.lead_changes), ""],
            ["real choices", *_cells(result.real_choices, ".1%"), ""],
            ["ties", *_cells(result.tie_rate, ".1%"), ""],
            ["cut off", f"{result.cut_off:,}", "", ""],
        ],
    )
    tables["points"] = Table(
        "Points by scoring rule",
        ["", "A seat", "95% interval"],
        [[rule, *_cells(mean)] for rule, mean in result.points.items()],
    )
    tables["actions"] = usages("Actions", result.actions, result)._replace(
        note="Choosers are the seats that chose it, each counted once a game."
    )
    shown = extremes(result)
    note = _NOT_A_CAUSE
    if len(shown) < len(result.components):
        unused = sum(not usage.times for usage in result.components)
        note = (
            f"The best and worst of {len(result.components):,}, with {unused:,} never chosen. "
            f"Among so many, some stand out by luck. {note}"
        )
    tables["components"] = usages("Components", shown, result)._replace(note=note)
    return Summary(
        f"{_games(result)} of {result.game.name}",
        [("Rules", _rules(result.game, result.game.options)), *_run_facts(result)],
        result.notes,
        (),
        {key: table for key, table in tables.items() if table.rows},
    )


def _difference(each: Difference) -> list[str]:
    change, low, high = (each._written(value, "+") for value in each.change)
    same = each.change == (0, 0, 0)
    return [
        each.name,
        each._written(each.base),
        each._written(each.variant),
        "" if same else change,
        "" if same else "?" if low == "?" else f"{low} to {high}",
        "real" if each.real else "same" if same else "noise",
    ]


def of_comparison(result: Comparison) -> Summary:
    base, variant = result.base.game, result.variant.game
    differences = result.differences
    changed = [k for k, value in variant.options.items() if base.options.get(k, ()) != value]
    shared = [key for key in base.options if key not in changed]
    facts = [
        ("Base", _rules(base, [key for key in changed if key in base.options])),
        ("Variant", _rules(variant, changed)),
    ]
    if shared:
        facts.append(("Both", _settings(base, shared)))
    table = Table(
        "Every figure",
        ["", "Base", "Variant", "Change", "95% interval", "Verdict"],
        [_difference(each) for each in differences],
        "A rate's change is in percentage points. Each interval is for its figure alone. The "
        "verdicts allow for testing them all, so a change can be noise though its interval "
        "misses zero.",
        [row for row, each in enumerate(differences) if each.real],
    )
    return Summary(
        f"{_games(result.base)} each of {base.name} and its variant, on the same seeds",
        facts + _run_facts(result.base),
        result.notes,
        [str(each) for each in differences if each.real],
        {"differences": table},
    )
