"""``boardkit site``."""

from __future__ import annotations

import shlex
from pathlib import Path
from typing import Annotated

import typer

from boardkit import Registry
from boardkit._cli.common import (
    GameName,
    NotPlayers,
    Options,
    Seats,
    Seed,
    Start,
    Variants,
    is_game_file,
    load_game,
    split_seats,
    variant_sources,
)
from boardkit._match.language import translator
from boardkit._support.text import printable

app = typer.Typer()


@app.command()
def site(
    game: GameName,
    out: Annotated[Path, typer.Option("--out", metavar="DIR", help="The folder to write.")],
    seats: Seats = None,
    variant: Variants = None,
    option: Options = None,
    start: Start = None,
    seed: Seed = None,
    lang: Annotated[
        str | None,
        typer.Option("--lang", metavar="CODE", help="The language. By default, the browser's."),
    ] = None,
    runtime: Annotated[
        Path | None,
        typer.Option("--runtime", metavar="DIR", help="Copy Pyodide from here, and use no CDN."),
    ] = None,
    players: NotPlayers = None,
) -> None:
    """Write a page for any file host, on which people play with no server.

    It publishes the source of the game and its variants.
    """
    from boardkit._site.build import write_site
    from boardkit._site.bundle import bundle
    from boardkit.hosting._local import default_seats, local_host, read_seat

    registry, given = Registry(), split_seats(seats) if seats is not None else []
    loaded = load_game(game, len(given) or None, variant, option, registry, start)
    seated = [read_seat(each, registry)[0] for each in given or default_seats(loaded)]
    local_host(loaded.new_match(seed), seated, registry, 0)  # refuses now what the page would
    code_of_lang = lang and translator(loaded, lang).lang
    game_file = Path(game) if is_game_file(game) else None
    sources = variant_sources(variant)
    bots = [seat.bot for seat in seated if seat.bot]
    code = bundle(loaded, registry, bots, game_file, sources, seed)
    write_site(out, loaded, seated, code, runtime, code_of_lang)
    as_data = [each for each in sources if isinstance(each, Path) and not is_game_file(str(each))]
    published = ", ".join([*code.published, *map(str, as_data)])
    print(printable(f"Wrote {out}. Put it on any file host, or try it here:"))
    print(
        printable(f"  python -m http.server --bind 127.0.0.1 --directory {shlex.quote(str(out))}")
    )
    print(printable(f"Whoever can open the page can read the source of: {published}."))
