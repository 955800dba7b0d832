"""`boardkit rules`: the rules as they are played, to read or to print."""

from __future__ import annotations

import json
import shutil
from pathlib import Path
from typing import Annotated

import typer

from boardkit import Registry, SetupError
from boardkit._cli.common import AsJson, GameName, Lang, Options, Players, Variants, load_game
from boardkit._support.files import write_text
from boardkit._support.text import printable, quote

app = typer.Typer()

_WIDEST = 100  # longer lines are hard to read


@app.command()
def rules(
    game: GameName,
    players: Players = None,
    variant: Variants = None,
    option: Options = None,
    lang: Lang = None,
    html: Annotated[
        str | None,
        typer.Option("--html", metavar="FILE", help="Write a page with pictures, to print."),
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Show a game's rules as they are played, with what the variants and options change."""
    from boardkit._display.sheet import rules_sheet

    if html is not None and as_json:
        raise SetupError("--html writes a page. Leave out --json.")
    # The page replaces any file of its name, so a slip mustn't cost someone their variant.
    if html is not None and not html.lower().endswith((".html", ".htm")):
        raise SetupError(f"The page's name must end in .html, unlike {quote(html)}.")
    sheet = rules_sheet(load_game(game, players, variant, option, Registry()), lang)
    if html is not None:
        write_text(Path(html), sheet.to_html(), SetupError)
        print(printable(f"Wrote {html}. Open it in a browser to read or print it."))
    elif as_json:
        print(json.dumps(sheet.to_dict(), indent=2))
    else:
        print(sheet.to_text(min(shutil.get_terminal_size().columns - 1, _WIDEST)))
