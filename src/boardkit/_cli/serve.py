"""``boardkit serve``."""

from __future__ import annotations

import contextlib
import errno
import gc
import os
import socket
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import attrs
import typer

from boardkit import Registry, SetupError
from boardkit._cli.common import warn_of_broken_plugins
from boardkit._extras import needs
from boardkit._text import lookup, printable, quote

if TYPE_CHECKING:
    from boardkit.web import Limits

app = typer.Typer()


@app.command()
def serve(
    port: Annotated[
        int,
        typer.Option("--port", metavar="N", min=0, max=65535, help="The port. 0 picks a free one."),
    ] = 8000,
    db: Annotated[
        Path, typer.Option("--db", metavar="FILE", help="The SQLite file that keeps the tables.")
    ] = Path("boardkit.db"),
    host: Annotated[
        str,
        typer.Option("--host", metavar="ADDRESS", help="With 0.0.0.0, other machines can join."),
    ] = "127.0.0.1",
    limit: Annotated[
        list[str] | None,
        typer.Option("--limit", metavar="KEY=VALUE", help="Change a limit. Repeatable."),
    ] = None,
) -> None:
    """Play in the browser, with friends and bots."""
    with needs("web"):
        import uvicorn
        import websockets  # noqa: F401 - without it, uvicorn would refuse every socket

        from boardkit.web import create_app

    limits, registry = _limits(limit or []), Registry()
    with _listen(host, port) as listener:
        config = uvicorn.Config(
            create_app(db, registry=registry, limits=limits),
            log_level="warning",
            ws="websockets-sansio",
            ws_max_size=2 * limits.body_bytes,  # so the app itself refuses a slightly long one
            ws_per_message_deflate=False,
            timeout_graceful_shutdown=3,
        )
        warn_of_broken_plugins(registry)
        address, port = listener.getsockname()[:2]
        shown = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(address, address)
        url = f"http://[{shown}]:{port}/" if ":" in shown else f"http://{shown}:{port}/"
        config.load()
        # Every table waits while the collector runs, and play makes almost no cycles for it to
        # find. So keep its partial collections short, and its full ones rare.
        gc.freeze()
        gc.set_threshold(700, 3, 1000)
        print(f"Play at {url}", flush=True)
        if shown != address:
            print("For links that friends can open, use this machine's own address instead.")
        print(printable(f"Tables are kept in {db}. Ctrl-C stops the server."), flush=True)
        with contextlib.suppress(KeyboardInterrupt):
            uvicorn.Server(config).run([listener])


def _limits(settings: list[str]) -> Limits:
    from boardkit.web import Limits

    values: dict[str, Any] = {}
    for setting in settings:
        key, _, text = setting.partition("=")
        field = lookup("limit", key, attrs.fields_dict(Limits))
        try:
            values[field.name] = (int if isinstance(field.default, int) else float)(text)
        except ValueError:
            raise SetupError(
                f"Write a limit as in {field.name}={field.default}, not {quote(setting)}."
            ) from None
    return Limits(**values)


def _listen(host: str, port: int) -> socket.socket:
    # With its protocol named, asyncio turns off Nagle's delay on each connection.
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    listener = socket.socket(family, socket.SOCK_STREAM, socket.IPPROTO_TCP)
    try:
        if os.name == "posix":  # to restart at once. On Windows it would share a busy port.
            listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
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
