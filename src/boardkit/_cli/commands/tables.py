"""``boardkit tables``: an operator's work on the server's database."""

from __future__ import annotations

import json
import os
import sys
import time
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from boardkit import BoardkitError, SetupError
from boardkit._cli.common import AsJson, warn_of_broken_plugins
from boardkit._support.errors import needs
from boardkit._support.files import write_text
from boardkit._support.text import printable

if TYPE_CHECKING:
    from boardkit.web._service.games import Games
    from boardkit.web._storage import StoredTable, TableSummary

app = typer.Typer()
commands = typer.Typer()
app.add_typer(commands, name="tables")

_VARIABLE = "BOARDKIT_DB"
# Turn off -h, since an id can look like a flag.
_TAKES_IDS = {"ignore_unknown_options": True, "help_option_names": ["--help"]}

Db = Annotated[
    str | None,
    typer.Option(
        "--db", metavar="FILE|URL", help=f"The database. By default ${_VARIABLE}, or boardkit.db."
    ),
]
Ids = Annotated[list[str], typer.Argument(metavar="ID...", help="Tables, from `boardkit tables`.")]


def _database(context: typer.Context, db: str | None) -> str:
    """--db may come before the command's name, or after it."""
    given = (db, context.obj, os.environ.get(_VARIABLE) or None)
    return next((each for each in given if each is not None), "boardkit.db")


def _ids(context: typer.Context, given: list[str] | None) -> list[str]:
    if "-h" in (given or ()):
        typer.echo(context.get_help())
        raise typer.Exit
    return list(dict.fromkeys(given or ()))


def _count(number: int) -> str:
    return "1 table" if number == 1 else f"{number:,} tables"


@commands.callback(invoke_without_command=True)
def tables(context: typer.Context, db: Db = None, as_json: AsJson = False) -> None:
    """List, export and delete a server's tables. It is safe while the server runs."""
    with needs("web"):
        import boardkit.web  # noqa: F401
    context.obj = db
    if context.invoked_subcommand is None:
        list_tables(context, db, as_json)
    elif as_json:
        raise SetupError("Put --json last, as in `boardkit tables list --json`.")


@commands.command("list")
def list_tables(context: typer.Context, db: Db = None, as_json: AsJson = False) -> None:
    """List the tables, the most recently played first. `boardkit tables` alone does the same."""
    from boardkit.web._storage import maintenance, queries

    with maintenance.reading(_database(context, db)) as database:
        found = [_facts(summary) for summary in database.read(queries.all_summaries)]
    if as_json:
        print(json.dumps({"tables": found}, indent=2))
    elif found:
        _show(found)
    else:
        print(printable(f"There are no tables in {database.name}."))


def _facts(summary: TableSummary) -> dict[str, Any]:
    from boardkit.hosting._table.wording import seats_as_json, translator_for

    status = summary.status
    state = "finished" if status.closed else "playing"
    return {
        "id": summary.id,
        "game": summary.game,
        "variants": summary.variants,
        "seats": seats_as_json(summary.seats, translator_for(None, None)),
        "state": state if summary.failed is None else "failed",
        "moves": status.moves,
        "waiting": status.waiting,
        "winners": status.winners,
        "created": summary.created,
        "played": summary.used,
        "failure": summary.failed,
        "rematch": summary.rematch,
    }


def _show(found: list[dict[str, Any]]) -> None:
    """One line for each table, however narrow the terminal, so that ids can be copied."""
    from rich.cells import cell_len, set_cell_size

    rows = [["ID", "GAME", "STATE", "MOVES", "LAST PLAYED", "SEATS"]]
    for table in found:
        game = "+".join([table["game"], *table["variants"]])
        played = time.strftime("%Y-%m-%d %H:%M", time.localtime(table["played"]))
        seats = ", ".join(seat["name"] + " (bot)" * bool(seat["bot"]) for seat in table["seats"])
        cells = table["id"], game, table["state"], f"{table['moves']:5}", played, seats
        rows.append([printable(cell) for cell in cells])
    widths = [max(map(cell_len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        print("  ".join(map(set_cell_size, row, widths)).rstrip())
    for table in found:
        if table["failure"] is not None:
            print(printable(f"{table['id']} failed: {table['failure']}"))


@commands.command(context_settings=_TAKES_IDS)
def export(
    context: typer.Context,
    ids: Annotated[
        list[str] | None, typer.Argument(metavar="ID", help="By default, every table.")
    ] = None,
    to: Annotated[
        Path | None,
        typer.Option("--to", metavar="FOLDER", help="Write boardkit-ID.json there for each."),
    ] = None,
    db: Db = None,
    game: Annotated[
        list[str] | None,
        typer.Option("--game", metavar="FILE", help="As given to `serve`. Repeatable."),
    ] = None,
    variant: Annotated[
        list[str] | None,
        typer.Option("--variant", metavar="FILE", help="As given to `serve`. Repeatable."),
    ] = None,
) -> None:
    """Write tables as records, which `boardkit replay` opens. One table's can be printed."""
    from boardkit._public.load import with_files
    from boardkit.web._service.games import Games
    from boardkit.web._storage import maintenance, queries

    ids = _ids(context, ids)
    if to is None and len(ids) != 1:
        raise SetupError("Name one table to print its record, or give a folder with --to.")
    with maintenance.reading(_database(context, db)) as database:
        maintenance.require(database, ids)
        ids = ids or [summary.id for summary in database.read(queries.all_summaries)]
        games = Games(with_files(None, games=game or (), variants=variant or ()))
        warn_of_broken_plugins(games.registry)
        if to is not None:
            _make_folder(to)
        written = 0
        for id in ids:
            if (text := _record(games, id, database.read(queries.table, database, id, 0))) is None:
                continue
            if to is None:
                typer.echo(text.encode(), nl=False)  # a record is UTF-8, whatever the terminal is
            else:
                _write_privately(to / f"boardkit-{id}.json", text)
            written += 1
    if to is not None:
        print(printable(f"Exported {_count(written)} to {to}."))
    if written < len(ids):
        raise SetupError(f"{_count(len(ids) - written)} could not be exported.")


def _make_folder(folder: Path) -> None:
    try:
        folder.mkdir(0o700, parents=True, exist_ok=True)  # records hold seeds and hidden cards
    except OSError as error:
        raise SetupError(
            printable(f"Can't make the folder {folder}: {error.strerror}. Choose another.")
        ) from None


def _write_privately(file: Path, text: str) -> None:
    usual = os.umask(0o077)
    try:
        write_text(file, text, SetupError)
    finally:
        os.umask(usual)


def _record(games: Games, id: str, stored: StoredTable | None) -> str | None:
    """A table that can't be opened is reported, and does not stop the others."""
    from boardkit.web._service.games import keeps_its_result, record_as_stored

    try:
        if stored is None:
            raise SetupError("It has just been deleted.")
        return games.replay(stored).to_json()
    except (BoardkitError, SystemExit) as error:  # a game's rule may call sys.exit
        print(printable(f"{id}: {error}"), file=sys.stderr)
    if stored is None or not keeps_its_result(stored):
        return None
    print(printable(f"{id}: Its record is written as it was played."), file=sys.stderr)
    return record_as_stored(stored)


@commands.command(context_settings=_TAKES_IDS)
def delete(context: typer.Context, ids: Ids, db: Db = None) -> None:
    """Delete tables for good. If one does not exist, none is deleted."""
    from boardkit.web._storage import maintenance

    ids = _ids(context, ids)
    maintenance.delete(_database(context, db), ids)
    print(f"Deleted {_count(len(ids))}.")


@commands.command(context_settings=_TAKES_IDS)
def retry(context: typer.Context, ids: Ids, db: Db = None) -> None:
    """Let failed tables go on, once their game is mended."""
    from boardkit.web._storage import maintenance

    ids = _ids(context, ids)
    maintenance.retry(_database(context, db), ids)
    print(f"{_count(len(ids))} can go on.")


@commands.command()
def copy(
    context: typer.Context,
    file: Annotated[str, typer.Argument(metavar="FILE", help="A SQLite file. It is not changed.")],
    url: Annotated[
        str | None,
        typer.Argument(metavar="URL", help=f"A PostgreSQL database. By default ${_VARIABLE}."),
    ] = None,
) -> None:
    """Copy a SQLite file's tables to PostgreSQL, all or none. Stop the file's server first."""
    from boardkit.web._storage import maintenance

    count, name = maintenance.copy(file, _database(context, url))
    print(printable(f"Copied {_count(count)} to {name}."))
