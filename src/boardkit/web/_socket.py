"""The WebSocket: one hello from the client, then an update after every change."""

from __future__ import annotations

import asyncio
import contextlib

from fastapi import WebSocket, WebSocketDisconnect
from pydantic import ValidationError

from boardkit import BoardkitError
from boardkit.web import _payloads as payloads
from boardkit.web._host import WebHost
from boardkit.web._refusal import Refusal, explain
from boardkit.web._schemas import Hello
from boardkit.web._table import LiveTable, Watcher

_HELLO_SECONDS = 10
_HELLO = 'Send one message, {"token": TOKEN, "since": REVISION}, and then only listen.'


async def watch(host: WebHost, socket: WebSocket) -> None:
    await socket.accept()
    try:
        hello = await _hello(socket, host.limits.body_bytes)
        table = await host.table(socket.path_params["id"])
        await _follow(socket, table, Watcher(table.seat_of(hello.token)), hello)
    except WebSocketDisconnect:
        pass
    except BoardkitError as error:
        await refuse(socket, error)


async def refuse(socket: WebSocket, error: BoardkitError) -> None:
    status, body = explain(error)
    with contextlib.suppress(WebSocketDisconnect, RuntimeError):  # it may have left already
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


async def _follow(socket: WebSocket, table: LiveTable, watcher: Watcher, hello: Hello) -> None:
    since = hello.since
    received = asyncio.create_task(socket.receive())
    received.add_done_callback(lambda _: watcher.has_news.set())
    table.watchers.add(watcher)
    if watcher.seat is not None:
        table.notify()
    try:
        while not received.done():
            watcher.has_news.clear()
            message = payloads.update(table, watcher.seat, since, hello.display)
            since = table.match.revision
            await socket.send_text(message.decode())
            await watcher.has_news.wait()
        if received.result()["type"] != "websocket.disconnect":
            raise Refusal("bad-request", _HELLO)
    finally:
        received.cancel()
        table.watchers.discard(watcher)
        if watcher.seat is not None:
            table.notify()
