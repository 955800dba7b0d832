"""`boardkit replay`: check a record and show where it ends."""

from __future__ import annotations

from pathlib import Path
from typing import Annotated

import typer

from boardkit import Match, Message, Registry, SetupError
from boardkit._cli.common import AsJson, GameFile, Lang, Variants, game_name, variant_sources
from boardkit._match.language import translator
from boardkit._match.stored_steps import replay_steps, stored_steps
from boardkit._public.match import log_of
from boardkit._support.text import quote

app = typer.Typer()


@app.command()
def replay(
    file: Annotated[str, typer.Argument(metavar="FILE", help="A record from `play --save`.")],
    variant: Variants = None,
    step: Annotated[
        int | None, typer.Option("--step", metavar="N", help="Stop after this many steps.")
    ] = None,
    steps: Annotated[
        bool, typer.Option("--steps", help="List every step, secret ones too.")
    ] = False,
    rescore: Annotated[
        bool, typer.Option("--rescore", help="Show the result that the rules give now.")
    ] = False,
    as_json: AsJson = False,
    game_file: GameFile = None,
    lang: Lang = None,
) -> None:
    """Replay and check a record, and show the table and the score sheet."""
    from boardkit._cli.terminal.pages import print_outcome, show_outcome
    from boardkit._display.text.pen import Pen, make_console, show

    registry = Registry()
    if game_file is not None:
        game_name(game_file, registry)
    variants = variant_sources(variant)
    match = Match.load(Path(file), registry=registry, variants=variants, rescore=rescore)
    translator(match.game, lang)  # refuses an unknown language before anything is printed
    if step is not None:
        match = _match_at_step(match, step)
    history = match.history
    if as_json:
        listed = [{"seat": seat, "move": move} for seat, move in history]
        print_outcome(match, lang, **({"steps": listed} if steps else {}))
        return
    pen = Pen(make_console(), match.game, lang=lang)
    names = [Message("seat {seat}", seat=seat) for seat in range(match.game.players)]
    for number, (seat, move) in enumerate(history if steps else (), 1):
        who = Message("chance") if seat is None else names[seat]
        line = pen.text(f"{number:>{len(str(len(history)))}} ") + pen.text(who)
        show(pen.console, [line + pen.text(f": {move}")])
    show_outcome(pen, match, names)


def _match_at_step(match: Match, step: int) -> Match:
    log = log_of(match)
    if not 0 <= step <= match.revision:
        raise SetupError(f"--step must be from 0 to {match.revision}, not {quote(step)}.")
    earlier = match.game.new_match(match.seed, chance="manual")
    log_of(earlier).old_steps = log.old_steps
    replay_steps(log_of(earlier), stored_steps(log)[:step])
    return earlier
