"""The ASGI app."""

from __future__ import annotations

import contextlib
import mimetypes
import os
import weakref
from collections.abc import AsyncIterator, Iterable
from functools import partial
from itertools import chain
from pathlib import Path

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import FileResponse
from fastapi.staticfiles import StaticFiles
from starlette.exceptions import HTTPException

from boardkit import BoardkitError, Registry, SetupError
from boardkit._public.load import as_paths, with_files
from boardkit._public.registry import or_installed
from boardkit._support.text import quote
from boardkit.hosting import TABLE_FOLDER
from boardkit.web._hooks import Hooks, Identify, OnEnd
from boardkit.web._languages import check_catalogues
from boardkit.web._limits import Limits
from boardkit.web._refusal import Refusal, respond
from boardkit.web._routes import lobby, page, play
from boardkit.web._routes.guard import Guard, content_policy
from boardkit.web._routes.socket import watch
from boardkit.web._service.bots import Bots
from boardkit.web._service.games import Games
from boardkit.web._service.host import WebHost
from boardkit.web._service.reloading import Reloader
from boardkit.web._storage import Store

_STATIC = Path(__file__).with_name("static")


def create_app(
    database: str | os.PathLike[str],
    *,
    registry: Registry | None = None,
    bots: Iterable[str] | None = None,
    limits: Limits | None = None,
    games: Iterable[str | os.PathLike[str]] = (),
    variants: Iterable[str | os.PathLike[str]] = (),
    identify: Identify | None = None,
    on_end: OnEnd | None = None,
    frame_ancestors: Iterable[str] = (),
    reload: bool = False,
) -> FastAPI:
    """The lobby, the tables and their API. Serve it alone or under any prefix.

    :param database: a SQLite file, made if it is missing, for one process. Or a
        ``postgresql://`` URL, which any number may share. A database that is newer, or another
        program's, is left as it is and refused with a :class:`~boardkit.SetupError`.
    :param registry: the games, variants and bots. By default, the installed plugins.
    :param bots: the only bots that clients may seat, with any settings, as in
        ``["greedy", "mcts:iterations=200"]``. By default, each registered bot with its own
        defaults, and a slower ``reflex``.
    :param limits: by default, ``Limits()``.
    :param games: Python files that each define a game, to offer beside the registry's.
    :param variants: variants to offer: folders, or TOML, Python, CSV or XLSX files.
    :param identify: takes a Starlette ``Request``, and returns its :class:`Visitor` or ``None``.
        With it, only visitors can start a table or accept an invitation. They play under their
        own names, and a table's link gives them their seat on any device. It may be ``async``.
    :param on_end: takes a :class:`FinishedTable`, once a game's end has been stored. It is called
        once, in one process, and not at all if that process dies first. It may be ``async``.
    :param frame_ancestors: other origins whose pages may show these in a frame, as in
        ``["https://club.example"]``.
    :param reload: read those files again when they change, for new tables. The lobby then shows
        any mistake in them to every visitor. By default they are read once, now.
    """
    if not isinstance(limits, Limits | None):
        raise SetupError(f"limits must be a boardkit.web.Limits, not {quote(limits)}.")
    registry, limits = or_installed(registry), limits or Limits()
    paths = as_paths(games), as_paths(variants)
    read = partial(_with_files, registry, *paths)
    reloader = Reloader(chain(*paths), read) if reload else None
    registry = reloader.registry if reloader else read()
    hooks, policy = Hooks(identify, on_end), content_policy(frame_ancestors)
    offered = Bots(registry, bots, limits)
    store = Store(database)
    host = WebHost(store, Games(registry, limits.rule_seconds), offered, limits, hooks)
    # A mounted app is never told to shut down.
    weakref.finalize(host, store.close)
    weakref.finalize(host, offered.stop)

    @contextlib.asynccontextmanager
    async def lifespan(app: FastAPI) -> AsyncIterator[None]:
        yield
        await host.stop()

    app = FastAPI(
        title="boardkit",
        version="1",
        description="Tables for every registered game. Later releases only add routes and keys.",
        lifespan=lifespan,
        responses=play.ERRORS,
        generate_unique_id_function=lambda route: route.name,
        docs_url=None,  # both of FastAPI's pages load from a CDN
        redoc_url=None,
    )
    app.state.database_name = store.name  # for `boardkit serve` to print. It has no password
    app.add_middleware(Guard, service=host, policy=policy)
    for kind in (BoardkitError, RequestValidationError, HTTPException):
        app.add_exception_handler(kind, _refuse)
    app.state.reloader = reloader
    lobby.add_routes(app, host, reloader)
    play.add_routes(app, host)
    page.add_routes(app, host)
    app.router.add_websocket_route("/api/tables/{id}/socket", partial(watch, host))
    for path, file in (("/", "index.html"), ("/docs", "docs.html")):
        app.add_route(path, partial(_page, file), name=file, include_in_schema=False)
    # Windows may call scripts text/plain, and browsers won't run a module of that type.
    mimetypes.add_type("text/javascript", ".js")
    app.mount("/static/table", StaticFiles(directory=TABLE_FOLDER))
    app.mount("/static", StaticFiles(directory=_STATIC))
    return app


def _with_files(registry: Registry, games: list[Path], variants: list[Path]) -> Registry:
    if games or variants:
        registry = with_files(registry, games=games, variants=variants)
    check_catalogues(registry)
    return registry


async def _page(name: str, request: Request) -> Response:
    return FileResponse(_STATIC / name)


async def _refuse(request: Request, error: Exception) -> Response:
    scope = request.scope
    if isinstance(error, RequestValidationError):
        first = error.errors()[0]
        where = ".".join(str(part)[:40] for part in first["loc"])
        is_json = "json" in request.headers.get("content-type", "") or first["loc"][0] != "body"
        advice = "" if is_json else " Send JSON, with Content-Type: application/json."
        if error.body is None and "upgrade" in request.headers:  # uvicorn with httptools drops it
            advice = " If you sent one, it was lost: send it again without the header Upgrade."
        return respond(Refusal("bad-request", f"In {where}: {first['msg']}.{advice}"), scope)
    if isinstance(error, HTTPException):
        rule = {404: "not-found", 405: "bad-method"}.get(error.status_code, "bad-request")
        response = respond(
            Refusal(rule, f"{error.detail}. The page `docs` describes the API."), scope
        )
        response.headers.update(error.headers or {})
        return response
    return respond(error, scope)
