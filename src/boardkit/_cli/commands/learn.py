"""``boardkit train`` and ``prices``."""

from __future__ import annotations

import contextlib
import sys
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Annotated

import typer

from boardkit import Registry
from boardkit._cli.commands.simulate import Report
from boardkit._cli.common import (
    AsJson,
    GameName,
    Options,
    Players,
    Seed,
    Start,
    Variants,
    load_game,
)
from boardkit._support.text import printable

app = typer.Typer()


@contextlib.contextmanager
def _progress(work: str) -> Iterator[Callable[[float], object]]:
    """Gives a function to tell what share is done. Without a terminal, it writes tenths."""
    from rich.console import Console
    from rich.progress import Progress

    console, told = Console(stderr=True), 0

    def write_tenths(share: float) -> None:
        nonlocal told
        if int(10 * share) > told:
            told = int(10 * share)
            print(f"{work}: {share:.0%}", file=sys.stderr)

    with contextlib.redirect_stdout(sys.stderr):  # a rule may print
        if not console.is_interactive:
            yield write_tenths
            return
        with Progress(console=console, transient=True, redirect_stdout=False) as bar:
            task = bar.add_task(work, total=1)
            yield lambda share: bar.update(task, completed=share)


@app.command()
def train(
    game: GameName,
    out: Annotated[Path, typer.Option("--out", metavar="FILE", help="Where to write the weights.")],
    games: Annotated[
        int, typer.Option("--games", metavar="N", help="How many games to play.")
    ] = 3000,
    seed: Annotated[
        int, typer.Option("--seed", metavar="N", help="The same gives the same file.")
    ] = 0,
    players: Players = None,
    variant: Variants = None,
    option: Options = None,
    start: Start = None,
) -> None:
    """Let the learner teach itself a game, and keep what it learns."""
    from boardkit import bots
    from boardkit._support.outputs import writable

    loaded = load_game(game, players, variant, option, Registry(), start)
    writable(out, "set of weights")
    with _progress("Training") as report:
        weights = bots.train(loaded, games, seed=seed, progress=lambda done: report(done / games))
    weights.save(out)
    print(
        printable(f"Trained on {games:,} games of {loaded.name}. Seat it as learner:weights={out}")
    )


@app.command()
def prices(
    game: GameName,
    cost: Annotated[
        str, typer.Option("--cost", metavar="COLUMN", help="The column that holds the prices.")
    ] = "cost",
    rise: Annotated[
        float | None,
        typer.Option(
            "--rise",
            metavar="N",
            help="How much dearer to make each card. By default, 3/8 of the highest price.",
        ),
    ] = None,
    games: Annotated[
        int,
        typer.Option("--games", metavar="N", help="How many games each learner trains on first."),
    ] = 480,
    runs: Annotated[int, typer.Option("--runs", metavar="N", help="How many learners to ask.")] = 3,
    seed: Seed = None,
    players: Players = None,
    variant: Variants = None,
    option: Options = None,
    jobs: Annotated[
        int,
        typer.Option("--jobs", metavar="N", help="Processes to train in. 0 is one for each core."),
    ] = 0,
    as_json: AsJson = False,
    report: Report = None,
) -> None:
    """Say which cards are too cheap."""
    from boardkit import simulation
    from boardkit._cli.commands.study_output import check_report, show

    loaded = load_game(game, players, variant, option, Registry())
    check_report(report)
    with _progress("Trying prices") as progress:
        result = simulation.prices(
            loaded, cost, rise=rise, games=games, runs=runs, seed=seed, jobs=jobs, progress=progress
        )
    show(result, as_json, report)
