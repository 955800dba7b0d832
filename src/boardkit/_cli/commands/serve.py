"""``boardkit serve``."""

from __future__ import annotations

import errno
import os
import socket
import threading
import time
from typing import TYPE_CHECKING, Annotated, Any

import attrs
import typer

from boardkit import Registry, SetupError
from boardkit._cli.common import warn_of_broken_plugins
from boardkit._support.errors import needs
from boardkit._support.text import lookup, printable, quote

if TYPE_CHECKING:
    from boardkit.web import Limits
    from boardkit.web._service.reloading import Reloader

app = typer.Typer()


@app.command()
def serve(
    port: Annotated[
        int,
        typer.Option("--port", metavar="N", min=0, max=65535, help="The port. 0 picks a free one."),
    ] = 8000,
    db: Annotated[
        str,
        typer.Option(
            "--db",
            metavar="FILE|URL",
            envvar="BOARDKIT_DB",
            help="A SQLite file for the tables, or postgresql://...",
        ),
    ] = "boardkit.db",
    host: Annotated[
        str,
        typer.Option("--host", metavar="ADDRESS", help="With 0.0.0.0, other machines can join."),
    ] = "127.0.0.1",
    limit: Annotated[
        list[str] | None,
        typer.Option("--limit", metavar="KEY=VALUE", help="Change a limit. Repeatable."),
    ] = None,
    game: Annotated[
        list[str] | None,
        typer.Option("--game", metavar="FILE", help="Offer a Python file's game. Repeatable."),
    ] = None,
    variant: Annotated[
        list[str] | None,
        typer.Option(
            "--variant",
            metavar="FILE",
            help="Offer a folder, or a .toml, .py, .csv or .xlsx file. Repeatable.",
        ),
    ] = None,
    reload: Annotated[
        bool, typer.Option("--reload", help="Pick up edits to those files, for new tables.")
    ] = False,
    proxy: Annotated[
        list[str] | None,
        typer.Option(
            "--proxy",
            metavar="ADDRESS",
            help="Believe X-Forwarded-For from this address or network. Repeatable.",
        ),
    ] = None,
) -> None:
    """Play in the browser, with friends and bots."""
    with needs("web"):
        from boardkit.web import create_app
        from boardkit.web._serving import Server

    if reload and not (game or variant):
        raise SetupError("--reload watches the files of --variant and --game. Give one of those.")
    limits, proxies, registry = _limits(limit or []), _proxies(proxy or []), Registry()
    with _listen(host, port) as listener:
        site = create_app(
            db,
            registry=registry,
            limits=limits,
            games=game or (),
            variants=variant or (),
            reload=reload,
        )
        server = Server(site, limits, proxies)
        warn_of_broken_plugins(registry)
        address, port = listener.getsockname()[:2]
        shown = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(address, address)
        url = f"http://[{shown}]:{port}/" if ":" in shown else f"http://{shown}:{port}/"
        print(f"Play at {url}", flush=True)
        if shown != address:
            print("For links that friends can open, use this machine's own address instead.")
        kept_in = site.state.database_name
        print(printable(f"Tables are kept in {kept_in}. Ctrl-C stops the server."), flush=True)
        if reload:
            threading.Thread(target=_keep_checking, args=[site.state.reloader], daemon=True).start()
        server.serve_until_stopped(listener)


def _keep_checking(reloader: Reloader) -> None:
    """So that a mistake shows in the terminal as soon as it is saved."""
    while True:
        time.sleep(1)
        reloader.check()


def _proxies(given: list[str]) -> list[str]:
    import ipaddress

    try:
        return [str(ipaddress.ip_network(each, strict=False)) for each in given]
    except ValueError as error:
        raise SetupError(
            printable(
                f"Give --proxy an address or network, such as 10.0.0.5 or 10.0.0.0/8: {error}."
            )
        ) from None


def _limits(settings: list[str]) -> Limits:
    from boardkit.web import Limits

    values: dict[str, Any] = {}
    for setting in settings:
        key, _, text = setting.partition("=")
        field = lookup("limit", key, attrs.fields_dict(Limits))
        try:
            values[field.name] = (float if isinstance(field.default, float) else int)(text)
        except ValueError:
            example = f"{field.name}={field.default or 30}"
            raise SetupError(f"Write a limit as in {example}, not {quote(setting)}.") from None
    return Limits(**values)


def _listen(host: str, port: int) -> socket.socket:
    # With its protocol named, asyncio turns off Nagle's delay on each connection.
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    listener = socket.socket(family, socket.SOCK_STREAM, socket.IPPROTO_TCP)
    try:
        if os.name == "posix":  # to restart at once. On Windows it would share a busy port.
            listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        if family == socket.AF_INET6:  # so that :: takes IPv4 too, on every system
            listener.setsockopt(socket.IPPROTO_IPV6, socket.IPV6_V6ONLY, 0)
        listener.bind((host, port))
        listener.listen()
    except (OSError, TypeError) as error:
        listener.close()
        if getattr(error, "errno", None) == errno.EADDRINUSE:
            raise SetupError(f"Port {port} is in use. Choose another with --port.") from None
        cause = getattr(error, "strerror", error)
        raise SetupError(
            f"Can't listen on {quote(host)}, port {port}: {cause}. Choose another --host or --port."
        ) from None
    return listener
