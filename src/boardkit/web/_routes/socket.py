"""The WebSocket: one hello from the client, then an update after every change."""

from __future__ import annotations

import asyncio
import contextlib
import math

from fastapi import WebSocket, WebSocketDisconnect
from pydantic import ValidationError

from boardkit import BoardkitError
from boardkit.hosting._table.wording import translator_for
from boardkit.web._languages import note_table
from boardkit.web._refusal import Refusal, explain
from boardkit.web._routes.schemas import Hello
from boardkit.web._service.host import WebHost
from boardkit.web._service.table import Audience, LiveTable, Watcher

_HELLO_SECONDS = 10
_HELLO = 'Send one message, {"token": TOKEN, "since": REVISION}, and then only listen.'


async def watch(service: WebHost, socket: WebSocket) -> None:
    await socket.accept()
    hello = Hello()
    try:
        hello = await _hello(socket, service.limits.body_bytes)
        table = await service.table(socket.path_params["id"], refresh_first=False)
        note_table(socket.scope, table)
        lang = translator_for(table.game, hello.lang).lang
        seat = await service.admit(table, hello.token)
        watcher = Watcher(Audience(seat, hello.since, hello.display, lang))
        async with service.tables.presence.watching(table, watcher):
            # In a task of its own, so that each update doesn't wake all the middleware above this.
            await asyncio.create_task(_follow(service, socket, table, watcher))
    except (WebSocketDisconnect, TimeoutError):  # it has left, or has stopped reading
        pass
    except BoardkitError as error:
        await refuse(socket, error, hello.lang)


async def refuse(socket: WebSocket, error: BoardkitError, lang: str | None = None) -> None:
    status, body = explain(error, socket.scope, lang)
    # It may have left already.
    with contextlib.suppress(WebSocketDisconnect, RuntimeError, TimeoutError):
        async with asyncio.timeout(_HELLO_SECONDS):
            await socket.send_json({"type": "error", **body})
            await socket.close(4000 + status)


async def _hello(socket: WebSocket, limit: int) -> Hello:
    # The token comes in a message, because a URL would be logged.
    try:
        async with asyncio.timeout(_HELLO_SECONDS):
            message = await socket.receive()
        if message["type"] == "websocket.disconnect":
            raise WebSocketDisconnect
        text = message.get("text") or message.get("bytes") or ""
        if len(text) > limit:
            raise Refusal("too-large", f"A message may have at most {limit:,} bytes.")
        return Hello.model_validate_json(text)
    except (TimeoutError, ValidationError):
        raise Refusal("bad-request", _HELLO) from None


async def _follow(service: WebHost, socket: WebSocket, table: LiveTable, watcher: Watcher) -> None:
    received = asyncio.create_task(socket.receive())
    received.add_done_callback(lambda _: watcher.has_news.set())
    loop, seconds = asyncio.get_running_loop(), service.limits.silent_seconds
    sending_since = math.inf
    timer: asyncio.TimerHandle

    # One slow timer costs less than a timeout around each send.
    def check_for_stall() -> None:
        nonlocal timer
        if loop.time() - sending_since >= seconds:
            patience.reschedule(loop.time())
        else:
            timer = loop.call_later(seconds, check_for_stall)

    async with asyncio.timeout(None) as patience:
        timer = loop.call_later(seconds, check_for_stall)
        try:
            while not received.done():
                watcher.has_news.clear()
                update, revision = await service.update(table, watcher.audience)
                if received.done():
                    break
                seat, _, display, lang = watcher.audience
                watcher.audience = Audience(seat, revision, display, lang)
                sending_since = loop.time()
                await socket.send_text(update.decode())
                sending_since = math.inf
                await watcher.has_news.wait()
            if received.result()["type"] != "websocket.disconnect":
                raise Refusal("bad-request", _HELLO)
        finally:
            timer.cancel()
            received.cancel()
