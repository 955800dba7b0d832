"""``boardkit print``."""

from __future__ import annotations

import contextlib
import re
import sys
from pathlib import Path
from typing import Annotated

import typer

from boardkit import Game, Registry, SetupError
from boardkit._cli.common import GameName, Lang, Options, Variants, load_game
from boardkit._engine.engine import engine_of
from boardkit._support.files import write_bytes
from boardkit._support.text import fold, listing, lookup, printable, quote

app = typer.Typer()

# In millimetres.
_PAPERS = {"a4": (210.0, 297.0), "letter": (215.9, 279.4)}
_CARDS = {"poker": (63.5, 88.9), "bridge": (57.15, 88.9), "mini": (44, 63), "tarot": (70, 120)}
_SQUARES, _CARD_SIDES = (5, 100), (20, 180)


@app.command("print")
def print_(
    game: GameName,
    out: Annotated[
        Path | None, typer.Option("--out", metavar="FILE.pdf", help="The PDF to write.")
    ] = None,
    variant: Variants = None,
    option: Options = None,
    players: Annotated[
        int | None, typer.Option("--players", metavar="N", help="By default, the most.")
    ] = None,
    square: Annotated[
        float, typer.Option("--square", metavar="MM", help="The width of a board's square.")
    ] = 20,
    card: Annotated[
        str,
        typer.Option("--card", metavar="SIZE", help="poker, bridge, mini, tarot, or as in 60x90."),
    ] = "poker",
    paper: Annotated[str, typer.Option("--paper", metavar="SIZE", help="a4 or letter.")] = "a4",
    only_changed: Annotated[
        bool, typer.Option("--only-changed", help="Only what the variants add or alter.")
    ] = False,
    images: Annotated[
        Path | None,
        typer.Option("--images", metavar="DIR", help="Write the cards for a virtual tabletop."),
    ] = None,
    lang: Lang = None,
) -> None:
    """Write the boards, tiles, cards, tokens and rules, to cut out and play at a real table."""
    from boardkit._printing.cutouts import Sizes
    from boardkit._printing.kit import Kit
    from boardkit._printing.tabletop import write_images
    from boardkit._support.outputs import writable

    if out is None and images is None:
        raise SetupError("Say where to write: --out kit.pdf, --images DIR, or both.")
    if out and out.suffix.lower() != ".pdf":
        raise SetupError(f"The name must end in .pdf, unlike {quote(str(out))}.")
    if not _SQUARES[0] <= square <= _SQUARES[1]:
        raise SetupError(f"--square is from {_SQUARES[0]} to {_SQUARES[1]} millimetres.")
    sizes = Sizes(square, _card_size(card), lookup("paper", paper, _PAPERS))
    if out:
        writable(out, "kit")
    loaded = load_game(game, players, variant, option, Registry())
    with contextlib.redirect_stdout(sys.stderr):  # a rule may print
        kit = Kit(loaded if players else _for_the_most(loaded), sizes, lang, only_changed)
        pdf = kit.pdf() if out else b""
    for sheet in write_images(kit, images) if images else ():
        layout = "{columns} across, {rows} down, {cards} cards".format_map(sheet)
        print(printable(f"Wrote {Path(images or '', sheet['file'])}: {layout}."))
    if out:
        write_bytes(out, pdf, SetupError)
        print(printable(f"Wrote {out}. Its first page says how to print it."))


def _card_size(given: str) -> tuple[float, float]:
    if fold(given) in _CARDS:
        return _CARDS[fold(given)]
    found = re.fullmatch(r"([0-9]+(?:\.[0-9]+)?) ?[x\u00d7] ?([0-9]+(?:\.[0-9]+)?)", given.lower())
    least, most = _CARD_SIDES
    if not found or not least <= float(found[1]) <= float(found[2]) <= most:
        raise SetupError(
            f"There is no card size {quote(given)}. Give {listing(_CARDS)}, or a width and a "
            f"height from {least} to {most} millimetres, as in 60x90."
        )
    return float(found[1]), float(found[2])


def _for_the_most(game: Game) -> Game:
    """The same for as many players as it can be set up for, since a box must serve them all."""
    recipe = engine_of(game).recipe
    # Options that were left alone may depend on the number of players.
    given = {c.name: game.options[c.name] for c in engine_of(game).tables.changes if not c.variant}
    for players in reversed(game.player_counts):
        with contextlib.suppress(SetupError):
            return Game(recipe._replace(players=players, options=given))
    return game
