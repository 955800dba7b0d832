"""What every request passes through: the limits, and the headers that keep a page private."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable
from urllib.parse import urlsplit

from fastapi import WebSocket
from starlette.types import ASGIApp, Receive, Scope, Send
from starlette.types import Message as Event

from boardkit._support.errors import SetupError
from boardkit._support.message import Message
from boardkit._support.text import quote
from boardkit.web._limits import Allowance
from boardkit.web._refusal import Refusal, respond
from boardkit.web._routes.socket import refuse
from boardkit.web._service.host import WebHost

_POLICY = (
    "default-src 'self'; img-src 'self' data:; base-uri 'none'; form-action 'none'; "
    "frame-ancestors 'self'"
)
_ORIGIN = re.compile(r"\*|https?://(\*\.)?[a-zA-Z0-9.-]+(:([0-9]+|\*))?")
# A page is dozens of files, and a whole club may open it at once from behind one address.
_FILE_COST = 0.05
_HEADERS = (
    (b"referrer-policy", b"no-referrer"),
    (b"x-content-type-options", b"nosniff"),
)


def content_policy(frame_ancestors: Iterable[str]) -> bytes:
    if isinstance(frame_ancestors, str) or not isinstance(frame_ancestors, Iterable):
        raise SetupError('frame_ancestors must be a list, such as ["https://club.example"].')
    origins = [str(origin).removesuffix("/") for origin in frame_ancestors]
    for origin in origins:
        if not _ORIGIN.fullmatch(origin):
            raise SetupError(
                f"{quote(origin)} in frame_ancestors is not an origin. Write a scheme and a host "
                'with no path, as in "https://club.example".'
            )
    return " ".join([_POLICY, *origins]).encode()


def client_of(scope: Scope) -> str:
    return str((scope.get("client") or ("",))[0])


def _too_many_requests(seconds: int) -> Message:
    return Message("Too many requests. Try again in {seconds} s.", seconds=seconds)


def _relative(location: bytes, path: str) -> bytes:
    """The router redirects only to add or drop a final slash. It can't know a proxy's prefix."""
    target = urlsplit(location)
    name = target.path.rstrip(b"/").rpartition(b"/")[2]
    slashes = len(path) - len(path.rstrip("/"))
    relative = b"../" * slashes + name if slashes else b"./%b/" % name
    return relative + b"?" + target.query if target.query else relative


class Guard:
    def __init__(self, app: ASGIApp, service: WebHost, policy: bytes) -> None:
        self._app, self._service, self._limits = app, service, service.limits
        self._headers = (b"content-security-policy", policy), *_HEADERS
        rate = service.limits.requests_per_second
        self._requests = Allowance(_too_many_requests, rate, 5 * rate)
        self._sockets: Counter[str] = Counter()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        self._service.start()
        handle = {"http": self._request, "websocket": self._socket}.get(scope["type"], self._app)
        await handle(scope, receive, send)

    async def _request(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Event) -> None:
            if message["type"] == "http.response.start":
                headers = message.get("headers", ())
                if message["status"] == 307:
                    location = _relative(dict(headers)[b"location"], scope["path"])
                    headers = {**dict(headers), b"location": location}.items()
                is_file = any(name == b"etag" for name, _ in headers)
                caching = b"cache-control", b"no-cache" if is_file else b"no-store"
                message["headers"] = [*headers, *self._headers, caching]
            await send(message)

        async def receive_again() -> Event:
            return unread.pop() if unread else await receive()

        try:
            path = scope["path"].removeprefix(scope.get("root_path", ""))
            self._requests.spend(client_of(scope), _FILE_COST if path.startswith("/static/") else 1)
            if "\0" in scope["path"]:  # an older Starlette's static files would raise
                raise Refusal("not-found", "No path holds a null character.")
            unread = [await self._whole_body(receive)]
        except Refusal as refusal:
            await respond(refusal, scope)(scope, receive, send_with_headers)
        else:
            await self._app(scope, receive_again, send_with_headers)

    async def _whole_body(self, receive: Receive) -> Event:
        # Counted as it comes, because Content-Length may be missing.
        body, limit = b"", self._limits.body_bytes
        while (message := await receive())["type"] == "http.request":
            body += message.get("body", b"")
            if len(body) > limit:
                raise Refusal("too-large", f"A request's body may have at most {limit:,} bytes.")
            if not message.get("more_body"):
                return {"type": "http.request", "body": body}
        return message

    async def _socket(self, scope: Scope, receive: Receive, send: Send) -> None:
        client, limits, sockets = client_of(scope), self._limits, self._sockets
        try:
            self._requests.spend(client)
            if sockets[client] >= limits.sockets_per_client:
                raise Refusal("rate-limit", Message("You have too many tables open. Close some."))
            if sockets.total() >= limits.sockets:
                raise Refusal(
                    "full", Message("This server has too many visitors. Try again later.")
                )
        except Refusal as refusal:
            socket = WebSocket(scope, receive, send)
            await socket.accept()  # a browser can't read why a handshake was refused
            await refuse(socket, refusal)
            return
        sockets[client] += 1
        try:
            await self._app(scope, receive, send)
        finally:
            sockets[client] -= 1
            if not sockets[client]:
                del sockets[client]
