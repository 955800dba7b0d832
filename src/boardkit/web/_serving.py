"""The server that ``boardkit serve`` runs: uvicorn, made to drop connections that do nothing."""

from __future__ import annotations

import asyncio
import contextlib
import gc
import ipaddress
import logging
import signal
import socket
import sys
import time
from collections.abc import Sequence
from types import FrameType
from typing import Any

import httptools
import uvicorn
import websockets  # noqa: F401 - without it, uvicorn would refuse every socket
from starlette.types import ASGIApp
from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol

from boardkit.web._limits import Limits

_SPARE_FILES = 200  # for the database, the bots' pipes and the pages
_MOST_FILES = 10_240  # macOS allows no more


class _DeclinesUpgrades(HttpToolsProtocol):
    """Answers in HTTP/1.1 when a request offers another protocol, as Java's client does.

    httptools stops at such a request's body, and uvicorn would drop the rest. So the request is
    parsed again, without the offer.
    """

    def _should_upgrade(self) -> bool:
        # While this holds, uvicorn leaves the request alone.
        return any(name == b"upgrade" for name, _ in self.headers)

    def data_received(self, data: bytes) -> None:
        self._unset_keepalive_if_required()
        while data:
            try:
                self.parser.feed_data(data)
                return
            except httptools.HttpParserError:
                self.logger.warning("Invalid HTTP request received.")
                self.send_400_response("Invalid HTTP request received.")
                return
            except httptools.HttpParserUpgrade as offer:
                if self._get_upgrade() == b"websocket":
                    self.handle_websocket_upgrade()
                    return
                if not self._should_upgrade():  # the method CONNECT, which has no body
                    return
                data = self._head_without_offer() + data[offer.args[0] :]
                self.parser = httptools.HttpRequestParser(self)

    def _head_without_offer(self) -> bytes:
        method, version = self.parser.get_method(), self.parser.get_http_version().encode()
        headers = [b"%b: %b\r\n" % header for header in self.headers if header[0] != b"upgrade"]
        return b"%b %b HTTP/%b\r\n%b\r\n" % (method, self.url, version, b"".join(headers))


class Server(uvicorn.Server):
    def __init__(self, app: ASGIApp, limits: Limits, proxies: Sequence[str]) -> None:
        self._silent_seconds = limits.silent_seconds
        self._most_connections = _allow_files(2 * limits.sockets + _SPARE_FILES) - _SPARE_FILES
        # Connections that owe us a request, and since when. Oldest first.
        self._silent: dict[HttpToolsProtocol, float] = {}
        self._closing: set[Any] = set()
        self._checked_at = time.monotonic()
        config = uvicorn.Config(
            app,
            log_level="warning",
            access_log=False,
            http=self._protocol(),
            forwarded_allow_ips=list(proxies) or None,
            ws="websockets-sansio",
            ws_max_size=2 * limits.body_bytes,  # so the app itself refuses a slightly long one
            ws_per_message_deflate=False,
            ws_ping_interval=limits.silent_seconds,
            ws_ping_timeout=limits.silent_seconds,
            timeout_graceful_shutdown=3,
        )
        config.forwarded_allow_ips = _with_mapped_addresses(config.forwarded_allow_ips)
        config.load()
        super().__init__(config)

    def serve_until_stopped(self, listener: socket.socket) -> None:
        logging.getLogger("uvicorn.error").addFilter(_is_not_a_cancelled_request)
        # Every table waits while the collector runs, and play makes almost no cycles for it to
        # find. So keep its partial collections short, and its full ones rare.
        gc.freeze()
        gc.set_threshold(700, 3, 1000)
        # A commit waits for the GIL after each of its statements, by default for up to 5 ms.
        sys.setswitchinterval(0.001)
        _on_ctrl_c(self.handle_exit)
        try:
            self.run([listener])
        finally:
            _on_ctrl_c(signal.SIG_IGN)  # the process is on its way out

    def handle_exit(self, sig: int, frame: FrameType | None) -> None:
        # At a second Ctrl-C, uvicorn would skip closing the database. Stopping is brief anyway.
        if not self.should_exit:
            super().handle_exit(sig, frame)

    def _protocol(self) -> type[HttpToolsProtocol]:
        """uvicorn itself waits for ever for a request to begin, and for it to end."""
        silent, make_room = self._silent, self._make_room

        class Protocol(_DeclinesUpgrades):
            def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
                super().connection_made(transport)
                silent[self] = time.monotonic()
                make_room()

            def on_message_complete(self) -> None:
                silent.pop(self, None)
                super().on_message_complete()

            def on_response_complete(self) -> None:
                if not self.transport.is_closing():
                    silent.setdefault(self, time.monotonic())
                super().on_response_complete()

            def connection_lost(self, exc: Exception | None) -> None:
                silent.pop(self, None)
                super().connection_lost(exc)

        return Protocol

    def _make_room(self) -> None:
        """Out of files, nobody could connect. So the longest silent connection gives way."""
        if len(self.server_state.connections) > self._most_connections:
            self._drop(next(iter(self._silent)))

    def _drop(self, connection: HttpToolsProtocol) -> None:
        del self._silent[connection]
        connection.transport.abort()

    async def on_tick(self, counter: int) -> bool:
        overdue = time.monotonic() - self._silent_seconds
        while self._silent and self._silent[oldest := next(iter(self._silent))] < overdue:
            self._drop(oldest)
        if self._checked_at < overdue:
            self._checked_at = time.monotonic()
            self._abort_stalled()
        return await super().on_tick(counter)

    def _abort_stalled(self) -> None:
        """A connection closes only once its data is sent, which a stalled reader never allows."""
        closing = {each for each in self.server_state.connections if each.transport.is_closing()}
        for connection in closing & self._closing:
            connection.transport.abort()
        self._closing = closing


def _with_mapped_addresses(proxies: list[str] | str) -> list[str]:
    """On an IPv6 socket, an IPv4 proxy such as 10.0.0.5 appears as ::ffff:10.0.0.5."""
    proxies = proxies.split(",") if isinstance(proxies, str) else proxies
    trusted = [proxy.strip() for proxy in proxies]
    for proxy in tuple(trusted):
        with contextlib.suppress(ValueError):
            network = ipaddress.IPv4Network(proxy)
            trusted.append(f"::ffff:{network.network_address}/{96 + network.prefixlen}")
    return trusted


def _on_ctrl_c(handler: Any) -> None:
    with contextlib.suppress(ValueError):  # only the main thread hears signals
        signal.signal(signal.SIGINT, handler)


def _allow_files(wanted: int) -> int:
    """Raise the limit of open files, which is often 1,024. Gives how many may now be open."""
    if sys.platform == "win32":
        return wanted
    import resource

    allowed, ceiling = resource.getrlimit(resource.RLIMIT_NOFILE)
    if allowed == resource.RLIM_INFINITY:
        return wanted
    for count in (wanted, min(wanted, ceiling), _MOST_FILES):
        with contextlib.suppress(ValueError, OSError):
            if count > allowed:
                resource.setrlimit(resource.RLIMIT_NOFILE, (count, ceiling))
                return count
    return max(allowed, _SPARE_FILES + 20)


def _is_not_a_cancelled_request(record: logging.LogRecord) -> bool:
    """uvicorn says in one line that it cut requests short to stop. That needs no tracebacks."""
    return not (record.exc_info and isinstance(record.exc_info[1], asyncio.CancelledError))
