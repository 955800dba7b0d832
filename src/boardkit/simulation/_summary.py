"""Results as words and tables of text, which the terminal and the report both show."""

from __future__ import annotations

import math
from collections.abc import Iterable, Mapping, Sequence
from itertools import accumulate
from typing import NamedTuple

from boardkit._public.game import Game
from boardkit.simulation._figures import Difference, Figures, Standing, Usage, format_figure
from boardkit.simulation._plan import Plan
from boardkit.simulation._statistics import Estimate, Sample

_TOP_COUNT = 5
_MOST_REAL = 10  # at each end
_MAX_FINDINGS = 5
_ALWAYS_TOLD = ("mean score", "length in moves")
_NOT_A_CAUSE = "A high win rate may be an effect of winning, and not its cause."


class TextTable(NamedTuple):
    title: str
    headings: Sequence[str]
    rows: Sequence[Sequence[str]]
    note: str = ""
    highlighted: Sequence[int] = ()  # row numbers
    minor: Sequence[int] = ()  # rows that a terminal leaves out, if there are many


class Summary(NamedTuple):
    title: str
    facts: Sequence[tuple[str, str]]
    notes: Sequence[str]
    findings: Sequence[str]
    tables: dict[str, TextTable]


def _number(value: float, form: str) -> str:
    return format(value, form) if math.isfinite(value) else "?"


def _cells(estimate: Estimate, form: str = "z,.2f") -> list[str]:
    value, low, high = (_number(each, form) for each in estimate)
    return [value, "?" if "?" in (value, low, high) else f"{low} to {high}"]


def _min_median_max(counts: Mapping[float, int] | Mapping[int, int]) -> str:
    if not counts:
        return "?"
    values, half = list(counts), sum(counts.values()) / 2
    median = next(v for v, n in zip(values, accumulate(counts.values()), strict=True) if n >= half)
    return f"{values[0]:,} / {median:,} / {values[-1]:,}"


def _option_text(value: object) -> str:
    if isinstance(value, tuple):
        return ",".join(map(_option_text, value))
    return str(value).lower() if isinstance(value, bool) else str(value)


def _options_text(game: Game, options: Iterable[str]) -> str:
    return ", ".join(f"{key}={_option_text(game.options[key])}" for key in options)


def rules_text(game: Game, options: Iterable[str]) -> str:
    name = " + ".join([game.name, *(variant.name for variant in game.variants)])
    settings = _options_text(game, options)
    text = f"{name} ({settings})" if settings else name
    return text if game.start is None else f"{text}, from {game.start}"


def _run_facts(plan: Plan) -> list[tuple[str, str]]:
    if plan.records:
        return [("Records", f"{len(plan.records):,} counted, {len(plan.left_out):,} left out")]
    bots = ", ".join(plan.names) + " (rotated)" * plan.rotate
    return [("Bots", bots), ("Seed", str(plan.seed) + ", with --same-luck" * plan.same_luck)]


def _game_count(result: Figures) -> str:
    return f"{result.games:,} game{'s' * (result.games != 1)}"


def _standings_table(title: str, names: Iterable[str], standings: Sequence[Standing]) -> TextTable:
    rows = [
        [name, *_cells(s.win_rate, ".1%"), _cells(s.mean_score)[0], _min_median_max(s.scores)]
        for name, s in zip(names, standings, strict=True)
    ]
    return TextTable(
        title, ["", "Win rate", "95% interval", "Mean score", "Min / median / max"], rows
    )


def _endings_table(result: Figures) -> TextTable:
    finished, rows = result.games - result.cut_off, []
    for rule, games in result.ended_by.items() if finished and len(result.ended_by) > 1 else ():
        share = Sample([(1, games), (0, finished - games)]).rate(anytime=result.anytime)
        rows.append([rule, f"{games:,}", *_cells(share, ".1%")])
    return TextTable("Ended by", ["", "Games", "Share", "95% interval"], rows)


def usage_table(title: str, chosen: Iterable[Usage], result: Figures) -> TextTable:
    finished = result.games - result.cut_off
    rows = [
        [
            f"{usage.action} {usage.component or ''}".strip() + " *" * usage.real,
            _number(usage.times / (finished or math.nan), ",.2f"),
            f"{usage.choosers:,}",
            *(_cells(usage.win_rate, ".1%") if usage.times else ["never chosen", ""]),
        ]
        for usage in chosen
    ]
    return TextTable(title, ["", "A game", "Choosers", "Their win rate", "95% interval"], rows)


def best_and_worst(result: Figures) -> list[Usage]:
    """The components whose effect is real, and then those whose choosers won most and least."""
    # A tile that is taken and then laid is listed once, under its commonest action.
    commonest: dict[str | None, Usage] = {}
    for usage in sorted(result.pooled, key=lambda usage: (not usage.real, -usage.choosers)):
        commonest.setdefault(usage.component, usage)
    used = [usage for usage in commonest.values() if usage.times]
    real = _extremes([usage for usage in used if usage.real], _MOST_REAL)
    others = _extremes([u for u in used if not u.real], max(0, _TOP_COUNT - len(real) // 2))
    return real + others


def _extremes(usages: list[Usage], count: int) -> list[Usage]:
    """So many from each end, by their intervals to allow for luck."""
    best = sorted(usages, key=lambda usage: -usage.win_rate.low)[:count]
    worst = sorted((u for u in usages if u not in best), key=lambda usage: usage.win_rate.high)
    return sorted(best + worst[:count], key=lambda usage: -usage.win_rate.value)


def simulation_summary(plan: Plan, result: Figures) -> Summary:
    game, seats = plan.games[0], result.seats
    names = [
        seat.name if plan.rotates_unlike_bots or plan.records else f"{seat.name}: {bot}"
        for seat, bot in zip(seats, plan.names, strict=True)
    ]
    tables = {
        "teams": _standings_table("By team", (team.name for team in result.teams), result.teams),
        "seats": _standings_table("By seat", names, seats)._replace(
            note="Here and below, partners split each win between them." * bool(result.teams)
        ),
    }
    if plan.rotates_unlike_bots:
        tables["bots"] = _standings_table("By bot", (bot.name for bot in result.bots), result.bots)
    tables["games"] = TextTable(
        "The games",
        ["", "Mean", "95% interval", "Min / median / max"],
        [
            [
                "length in moves",
                *_cells(result.mean_moves, ",.1f"),
                _min_median_max(result.lengths),
            ],
            ["lead changes", *_cells(result.lead_changes), ""],
            ["real choices", *_cells(result.real_choices, ".1%"), ""],
            ["ties", *_cells(result.tie_rate, ".1%"), ""],
            ["cut off", f"{result.cut_off:,}", "", ""],
        ],
    )
    tables["endings"] = _endings_table(result)
    tables["points"] = TextTable(
        "Points by scoring rule",
        ["", "A seat", "95% interval"],
        [[rule, *_cells(mean)] for rule, mean in result.points.items()],
    )
    tables["actions"] = usage_table("Actions", result.actions, result)._replace(
        note="Choosers are the seats that chose it, each counted once a game."
    )
    shown = best_and_worst(result)
    real = [row for row, usage in enumerate(shown) if usage.real]
    notes = [
        "Those marked * stand out by more than luck."
        if real
        else "None stands out by more than luck."
    ]
    if len(shown) < len(result.pooled):
        unused = sum(not usage.times for usage in result.pooled)
        notes.insert(
            0, f"The best and worst of {len(result.pooled):,}, with {unused:,} never chosen."
        )
    if len(result.pooled) < len(result.components):
        notes.append("Copies, joined by +, count as one.")
    table = usage_table("Components", shown, result)
    tables["components"] = table._replace(note=" ".join([*notes, _NOT_A_CAUSE]), highlighted=real)
    return Summary(
        f"{_game_count(result)} of {game.name}",
        [("Rules", rules_text(game, game.options)), *_run_facts(plan)],
        result.notes,
        (),
        {key: table for key, table in tables.items() if table.rows},
    )


def main_changes(differences: Sequence[Difference]) -> list[str]:
    """A few sentences: the score and length if they moved, and then the largest real changes."""
    first = [d for d in differences if d.name in _ALWAYS_TOLD and abs(d.change.value) > 0]
    real = [d for d in differences if d.real and d not in first]
    real.sort(
        key=lambda d: (not d.name.startswith("win rate"), -abs(d.change.value) / (d.margin or 1))
    )
    return [str(each) for each in [*first, *real][:_MAX_FINDINGS]]


def _counts_an_action(each: Difference) -> bool:
    return each.name.startswith("number of ") and each.name.endswith(" moves")


def _verdict_cell(each: Difference) -> str:
    if each.real:
        return "real"
    if each.games_needed:
        return f"needs {each.games_needed:,}"
    if each.verdict == "undecided":
        return "undecided"
    return f"within {format_figure(each.margin, each.is_rate, '+').lstrip('+')}"


def _difference_row(each: Difference) -> list[str]:
    change, low, high = (format_figure(value, each.is_rate, "+") for value in each.change)
    same = each.change == (0, 0, 0)
    return [
        each.name,
        format_figure(each.base, each.is_rate),
        format_figure(each.variant, each.is_rate),
        "" if same else change,
        "" if same else "?" if low == "?" else f"{low} to {high}",
        _verdict_cell(each),
    ]


def comparison_summary(
    plan: Plan, of_base: Figures, differences: Sequence[Difference], notes: Sequence[str]
) -> Summary:
    base, variant = plan.games
    changed = [k for k, value in variant.options.items() if base.options.get(k, ()) != value]
    shared = [key for key in base.options if key not in changed]
    facts = [
        ("Base", rules_text(base, [key for key in changed if key in base.options])),
        ("Variant", rules_text(variant, changed)),
    ]
    if shared:
        facts.append(("Both", _options_text(base, shared)))
    note = (
        "Within: too small to matter. Needs: undecided until about that many games. Rates change "
        "in percentage points. Only the verdicts allow for testing so many figures."
    )
    has_chance = any(rule.kind == "chance" for rule in base.rules.values())
    if has_chance and not plan.same_luck and any(each.games_needed for each in differences):
        note += " --same-luck may need fewer games."
    table = TextTable(
        "Figure",
        ["", "Base", "Variant", "Change", "95% interval", "Verdict"],
        [_difference_row(each) for each in differences],
        note,
        [row for row, each in enumerate(differences) if each.real],
        [row for row, each in enumerate(differences) if _counts_an_action(each) and not each.real],
    )
    return Summary(
        f"{_game_count(of_base)} each of {base.name} and its variant, on the same seeds",
        facts + _run_facts(plan),
        notes,
        main_changes(differences),
        {"differences": table},
    )
