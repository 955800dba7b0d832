"""``boardkit check``."""

from __future__ import annotations

import contextlib
import json
import sys
from pathlib import Path
from typing import Annotated

import typer

from boardkit._cli.common import (
    AsJson,
    GameName,
    Options,
    Start,
    Variants,
    game_name,
    option_values,
    variant_sources,
    warn_of_broken_plugins,
)
from boardkit._cli.terminal.saving import record_at
from boardkit._public.registry import Registry
from boardkit._support.errors import BoardkitError
from boardkit._support.text import printable
from boardkit.testing._kit import MAX_MOVES, check_game
from boardkit.testing._results import CheckFailed

app = typer.Typer()


@app.command()
def check(
    game: GameName,
    variants: Variants = None,
    options: Options = None,
    start: Start = None,
    players: Annotated[
        int | None, typer.Option(metavar="N", help="By default, every number that the game takes.")
    ] = None,
    seed: Annotated[int, typer.Option(metavar="N", help="Decides which games are played.")] = 0,
    effort: Annotated[int, typer.Option(metavar="N", help="Look N times as hard.")] = 1,
    max_moves: Annotated[
        int, typer.Option(metavar="N", help="Cut a game off after so many moves.")
    ] = MAX_MOVES,
    skip: Annotated[
        list[str] | None, typer.Option(metavar="CHECK", help="Leave a check out. Repeatable.")
    ] = None,
    save: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Save a failure as a record.")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Look for faults in a game or its variants, and shrink a failure to a few moves."""
    registry = Registry()
    warn_of_broken_plugins(registry)
    try:
        with contextlib.redirect_stdout(sys.stderr):  # a rule that is being debugged may print
            report = check_game(
                game_name(game, registry),
                players,
                variants=variant_sources(variants),
                options=option_values(options),
                registry=registry,
                seed=seed,
                effort=effort,
                max_moves=max_moves,
                skip=skip or (),
                start=start,
            )
    except CheckFailed as failed:
        saved = _save(failed, save) if save else None
        if as_json:
            print(json.dumps({**failed.to_dict(), "record": saved}))
        else:
            print(failed)
            if saved:
                print(f"Saved as {printable(saved)}, for `boardkit replay` or `play --resume`.")
        raise typer.Exit(1) from None
    print(json.dumps(report.to_dict()) if as_json else report)


def _save(failed: CheckFailed, path: Path) -> str | None:
    # Only warn if the record can't be written, so that the failure is still reported.
    try:
        if failed.match is None:
            raise BoardkitError("The match can't even start.")
        record_at(path)  # refuses to replace anything but a record
        failed.match.save(path)
    except BoardkitError as error:
        print(f"Warning: No record was saved. {error}", file=sys.stderr)
        return None
    return str(path)
