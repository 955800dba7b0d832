"""Showing and saving what a study found, however the run ended."""

from __future__ import annotations

import contextlib
import json
import sys
import tempfile
from collections.abc import Callable
from importlib import import_module
from pathlib import Path

import typer

from boardkit import SetupError
from boardkit._cli.common import command_to_copy
from boardkit._support.arguments import checked_int
from boardkit._support.files import write_text
from boardkit._support.outputs import writable
from boardkit._support.text import printable
from boardkit.simulation import Comparison, Interrupted, Prices, Simulation, SimulationError, Sweep
from boardkit.simulation._plan import Plan
from boardkit.simulation._play import match_of
from boardkit.simulation._tally import cautions

Result = Simulation | Comparison | Sweep


def _say(message: str) -> None:
    print(printable(message), file=sys.stderr)


def check_report(report: Path | None) -> None:
    """Refuse a missing extra or a bad path before the work, and not after it."""
    if report is not None:
        import_module("boardkit.simulation._report")
        writable(report, "report")


def present(
    study: Callable[..., Result], as_json: bool, csv: Path | None, report: Path | None
) -> None:
    check_report(report)
    if report and csv and csv.resolve() == report.resolve():
        raise SetupError("--csv and --report name the same file. Give each its own.")
    try:
        with contextlib.redirect_stdout(sys.stderr):  # a bot or a rule may print
            result = study(csv=csv, progress=True)
    except Interrupted as stop:
        _show(stop.partial, as_json, report, "No game had finished.")
        raise typer.Exit(130) from None
    except SimulationError as error:
        try:
            if error.partial is not None:
                _show(error.partial, as_json, report, "No game had finished.")
        finally:
            _report_failure(error, None)
        raise typer.Exit(1) from None
    _show(result, as_json, report, "No game had finished. Allow more time, or use quicker bots.")


def _show(result: Result, as_json: bool, report: Path | None, if_no_games: str) -> None:
    if (result.base if isinstance(result, Comparison) else result).games:
        show(result, as_json, report)
    elif as_json:
        show(result, as_json, None)
    else:
        _say(if_no_games)


def show(result: Result | Prices, as_json: bool, report: Path | None) -> None:
    if as_json:
        print(json.dumps(result.to_dict(), indent=2, allow_nan=False))
    else:
        from rich.console import Console

        Console().print(result)
    if report is not None:
        write_text(report, result.to_html(), SetupError)
        _say(f"The report is in {report}.")


def _report_failure(error: SimulationError, save: Path | None) -> None:
    _say(f"Error: {error}")
    if error.record is None:
        return
    try:
        record = _save_failure(error, save or _unused_path(Path(), error.index))
    except SetupError:
        record = _save_failure(
            error, _unused_path(Path(tempfile.mkdtemp(prefix="boardkit-")), error.index)
        )
    _say(f"The game up to there is in {record}, and the traceback in {_traceback_path(record)}.")
    if error.step:
        who = "chance" if error.step.seat is None else f"seat {error.step.seat}"
        _say(f"It fails when {who} then plays `{error.step.move}`.")


def _unused_path(folder: Path, index: int | None) -> Path:
    path, copies = folder / f"failed-game-{index}.json", 1
    while path.exists() or _traceback_path(path).exists():
        copies += 1
        path = folder / f"failed-game-{index}-{copies}.json"
    return path


def _traceback_path(record: Path) -> Path:
    return record.with_name(f"{record.stem}.traceback.txt")


def _save_failure(error: SimulationError, record: Path) -> Path:
    write_text(record, error.record or "", SetupError)
    write_text(_traceback_path(record), error.traceback, SetupError)
    return record


def replay(plan: Plan, index: int, save: Path | None, as_json: bool, flags: list[str]) -> None:
    index = checked_int("--replay", index, 0)
    if save is not None:
        writable(save, "replayed game")
    for caution in cautions(plan, 1, 1):
        _say(caution)
    try:
        with contextlib.redirect_stdout(sys.stderr):
            match = match_of(plan, index)
    except SimulationError as error:
        _report_failure(error, save)
        raise typer.Exit(1) from None
    if save is not None:
        match.save(save)
        command = command_to_copy(["replay", str(save), *flags])
        _say(f"Game {index} is in {save}. To see it: {command}")
    if as_json or save is None:
        print(json.dumps(json.loads(match.to_json()), indent=2))  # ASCII, for any console
