"""The ``boardkit`` command."""

from __future__ import annotations

import sys

import typer

from boardkit._cli import check, new, serve, simulate
from boardkit._errors import BoardkitError
from boardkit._text import printable

app = typer.Typer(
    help="Play, test and study tabletop games.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)
for module in (simulate, check, new, serve):
    app.add_typer(module.app)


def main() -> None:
    try:
        app(prog_name="boardkit")
    except BoardkitError as error:
        print("Error:", "\n".join(map(printable, str(error).split("\n"))), file=sys.stderr)
        sys.exit(2)
