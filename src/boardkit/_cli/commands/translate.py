"""`boardkit translate`: writes the catalogue that a translator fills in."""

from __future__ import annotations

from pathlib import Path
from typing import Annotated

import typer

from boardkit import Registry
from boardkit._cli.common import GameName, Variants, load_game
from boardkit._support.errors import needs
from boardkit._support.old_games import replaying
from boardkit._support.text import printable

app = typer.Typer()


@app.command()
def translate(
    game: GameName,
    lang: Annotated[str, typer.Option("--lang", metavar="CODE", help="The language, as in cs.")],
    variant: Variants = None,
    folder: Annotated[
        str | None,
        typer.Option(
            "--folder",
            metavar="PATH",
            help="Where the catalogues are kept. By default `locale`, inside any variant's folder.",
        ),
    ] = None,
) -> None:
    """Start or update a catalogue of a game's texts, or with --variant, of the variants' own."""
    with needs("translating"):
        from boardkit._cli.translating.catalogues import update_catalogue
        from boardkit._cli.translating.texts import texts_to_translate

    registry = Registry()
    # This is no new play. A variant may have only texts so far, or a catalogue that needs mending.
    with replaying():
        loaded = load_game(game, None, variant, None, registry)
        texts = texts_to_translate(loaded, registry)
    project = " + ".join(each.name for each in loaded.variants) or loaded.name
    home = variant[-1] if variant and variant[-1] and Path(variant[-1]).is_dir() else ""
    file, missing = update_catalogue(Path(folder or Path(home, "locale")), lang, texts, project)
    print(printable(f"Wrote {file}. Texts: {len(texts)}. Still to translate: {missing}."))
