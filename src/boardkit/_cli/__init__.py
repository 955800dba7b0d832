"""The ``boardkit`` command."""

from __future__ import annotations

import gc
import io
import os
import sys
import warnings
from typing import Annotated

import typer

from boardkit import __version__
from boardkit._cli.commands import (
    check,
    games,
    learn,
    new,
    play,
    printing,
    replay,
    rules,
    serve,
    simulate,
    site,
    tables,
    translate,
)
from boardkit._support.errors import BoardkitError
from boardkit._support.text import printable

_OBJECTS_BETWEEN_COLLECTIONS = 20_000

app = typer.Typer(
    help="Play, test and study tabletop games.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["--help", "-h"]},
)
_FOR_PLAYERS = games, rules, play, replay
_FOR_DESIGNERS = simulate, learn, check, new, translate, printing
for module in *_FOR_PLAYERS, *_FOR_DESIGNERS, site, serve, tables:
    app.add_typer(module.app)


def _show_version(wanted: bool) -> None:
    if wanted:
        print(f"boardkit {__version__}")
        raise typer.Exit


@app.callback()
def _before_any_command(
    version: Annotated[
        bool,
        typer.Option("--version", callback=_show_version, is_eager=True, help="Show the version."),
    ] = False,
) -> None:
    pass


def _plain_warning(message: Warning | str, *where: object, **more: object) -> str:
    """Without the line of our source that raised it, which means nothing to a player."""
    return f"Warning: {printable(str(message))}\n"


def main() -> None:
    # Starting makes many objects that last to the end. Searching them for garbage, again and
    # again, took a seventh of a command's start.
    gc.freeze()
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    # Names may be in any script, and the terminal may not be.
    for stream in (sys.stdin, sys.stdout):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    warnings.formatwarning = _plain_warning
    try:
        try:
            app(prog_name="boardkit")
        finally:
            print(end="", flush=True)  # so that a closed pipe shows here, and not at exit
    except BoardkitError as error:
        print("Error:", "\n".join(map(printable, str(error).split("\n"))), file=sys.stderr)
        sys.exit(2)
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(1)
