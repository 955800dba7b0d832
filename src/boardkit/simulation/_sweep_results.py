"""What a sweep found, as data, words and a table."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Any

import attrs

from boardkit._support.text import listing
from boardkit.simulation._plan import Plan
from boardkit.simulation._results import FORMAT, Printable, Simulation, with_intervals
from boardkit.simulation._statistics import Estimate
from boardkit.simulation._summary import (
    Summary,
    TextTable,
    _cells,
    _option_text,
    _run_facts,
    rules_text,
)
from boardkit.simulation._sweep_plan import PLAYERS, SweepRow, Target, label

_MAX_LISTED = 7
_MAX_SEATS_SHOWN = 4
_MAX_HEADING = 14  # so that the table fits 80 columns


def ranked(rows: Sequence[SweepRow], target: Target) -> list[SweepRow]:
    """The best setting, and then those level with it."""
    contenders = [row for row in rows if row.status in ("best", "level")]
    return sorted(contenders, key=lambda row: target.distance(row.figure).value)


def _figure_cells(figure: Estimate, target: Target) -> list[str]:
    return _cells(figure, ".1%" if target.is_rate else "z,.1f")


def names_of(rows: Sequence[SweepRow]) -> str:
    """``size=1, 2 and 3``, or with several options ``size=1, wild=true; size=2, wild=true``."""
    shown, more = rows[:_MAX_LISTED], len(rows) - _MAX_LISTED
    rest = [f"{more} more"] if more > 0 else []
    key, *others = rows[0].setting
    if others or isinstance(rows[0].setting[key], tuple):
        return "; ".join([*(label(row.setting) for row in shown), *rest])
    return f"{key}={listing([*(_option_text(row.setting[key]) for row in shown), *rest], 'and')}"


def verdict(rows: Sequence[SweepRow], target: Target) -> Iterator[str]:
    if not (contenders := ranked(rows, target)):
        yield "No setting has had enough of its games end to be the best."
        return
    best, level = contenders[0], [row for row in rows if row.status == "level"]
    value, interval = _figure_cells(best.figure, target)
    sure = all(row.status in ("best", "behind") for row in rows)
    yield (
        f"{'Best' if sure else 'Best so far'} for {target.aim}: {label(best.setting)}. "
        f"{target.heading}: {value}{f' ({interval})' * (interval != '?')}."
    )
    if level:
        yield f"Still level with it, so any of these may be the best: {names_of(level)}."
    elif sure and len(rows) > 1:
        yield "Every other setting is further from the target, by more than luck."
    distances = [(row, target.distance(row.figure)) for row in rows if row in contenders]
    if near := [row for row, distance in distances if distance.high <= row.margin]:
        most = max(row.margin for row in near)
        margin = f"{100 * most:.0f} percentage points" if target.is_rate else f"{most:,.2f}"
        yield f"Within {margin} of the target, allowing for luck: {names_of(near)}."
    elif all(d.low > 0 for _, d in distances) and all(r.status != "unmeasured" for r in rows):
        yield "No setting meets the target exactly. Other values may come closer."


def other_changes(
    rows: Sequence[SweepRow], points: Sequence[Simulation], target: Target
) -> Iterator[str]:
    """Where the seats don't tell the settings apart, say so if their lengths plainly do."""
    both = zip(points, rows, strict=True)
    lengths = [(point.mean_moves, row) for point, row in both if row.status != "unmeasured"]
    if target.kind == "even" and lengths and len(ranked(rows, target)) > 1:
        short, quickest = min(lengths, key=lambda pair: pair[0].value)
        long, slowest = max(lengths, key=lambda pair: pair[0].value)
        if short.high < long.low:
            yield (
                f"The length runs from {short.value:,.0f} ({label(quickest.setting)}) to "
                f"{long.value:,.0f} moves ({label(slowest.setting)}). To choose by that, give a "
                f"target such as moves={(short.value + long.value) / 2:.0f}."
            )


@attrs.frozen(repr=False)
class Sweep(Printable):
    """The results of :func:`sweep`. It prints as a table and sentences."""

    _plan: Plan = attrs.field(eq=False)  # the first setting's
    _target: Target
    _rows: tuple[SweepRow, ...] = attrs.field(eq=False)
    points: tuple[Simulation, ...]
    """Each setting's own results, in the order of :attr:`settings`."""
    notes: tuple[str, ...]
    """In plain words, the verdict, and anything that weakens it."""

    @property
    def settings(self) -> tuple[dict[str, Any], ...]:
        """The values of what was varied, for every setting."""
        return tuple(dict(row.setting) for row in self._rows)

    @property
    def best(self) -> tuple[dict[str, Any], ...]:
        """The setting that came closest to the target, and then any that are level with it.

        A setting with over 5% of its games cut off is neither.
        """
        return tuple(dict(row.setting) for row in ranked(self._rows, self._target))

    @property
    def games(self) -> int:
        """How many games were counted, for all the settings together."""
        return sum(point.games for point in self.points)

    def to_dict(self) -> dict[str, Any]:
        """The results, ready for JSON. Later releases only add keys."""
        return {
            "format": FORMAT,
            "game": self._plan.games[0].name,
            "seed": str(self._plan.seed),
            "games": self.games,
            "target": self._target._asdict(),
            "best": [_setting_json(setting) for setting in self.best],
            "notes": list(self.notes),
            "points": [
                {
                    "setting": _setting_json(row.setting),
                    "status": row.status,
                    **with_intervals(figure=row.figure),
                    **point.to_dict(),
                }
                for row, point in zip(self._rows, self.points, strict=True)
            ],
        }

    def to_html(self) -> str:
        """The results as one self-contained page with a plot. It needs ``boardkit[report]``."""
        from boardkit.simulation._report import sweep_page

        return sweep_page(self._summary(), self._rows, self._target)

    def _summary(self) -> Summary:
        game, varied = self._plan.games[0], self._rows[0].setting
        facts = dict(_run_facts(self._plan))
        if PLAYERS in varied:
            facts["Bots"] = f"{self._plan.names[0]} in every seat"
        count = len(self.points)
        return Summary(
            f"{count} setting{'s' * (count != 1)} of {game.name}, "
            f"in {self.games:,} game{'s' * (self.games != 1)}",
            [
                ("Rules", rules_text(game, [key for key in game.options if key not in varied])),
                ("Varied", ", ".join(varied)),
                ("Target", self._target.aim),
                *facts.items(),
            ],
            self.notes[:1],
            self.notes[1:],
            {"settings": self._table()},
        )

    def _table(self) -> TextTable:
        target = self._target
        others = [name for name in ("Wins, %", "Moves", "Score") if name != target.heading]
        rows = [
            [
                ", ".join(map(_option_text, row.setting.values())),
                f"{point.games:,}",
                *map(_other_figures(point).__getitem__, others),
                *_figure_cells(row.figure, target),
                row.status,
            ]
            for row, point in zip(self._rows, self.points, strict=True)
        ]
        gap = "The seat gap is the furthest that any seat's win rate is from an even share. "
        varied = ", ".join(self._rows[0].setting)
        return TextTable(
            varied if len(varied) <= _MAX_HEADING else "Setting",
            ["", "Games", *others, target.heading, "95% interval", "Verdict"],
            rows,
            gap
            * (target.kind == "even")
            + "The intervals hold for all settings at once. One that falls behind gets no more "
            "games, so its figures are rough.",
            [number for number, row in enumerate(self._rows) if row.status == "best"],
        )

    def __repr__(self) -> str:
        return f"<Sweep of {len(self.points)} settings of {self._plan.games[0].name}>"


def _setting_json(setting: dict[str, Any]) -> dict[str, Any]:
    return {k: list(v) if isinstance(v, tuple) else v for k, v in setting.items()}


def _other_figures(point: Simulation) -> dict[str, str]:
    if not point.lengths:
        return dict.fromkeys(("Wins, %", "Moves", "Score"), "?")
    wins = [100 * seat.win_rate.value for seat in point.seats]
    score = sum(seat.mean_score.value for seat in point.seats) / len(wins)
    return {
        "Wins, %": " ".join(f"{each:2.0f}" for each in wins)
        if len(wins) <= _MAX_SEATS_SHOWN
        else f"{min(wins):.0f} to {max(wins):.0f}",
        "Moves": f"{point.mean_moves.value:,.1f}",
        "Score": f"{score:z,.1f}",
    }
