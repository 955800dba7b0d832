"""The errors that clients get, each under a rule's name."""

from __future__ import annotations

import logging

from fastapi.responses import JSONResponse
from starlette.types import Scope

from boardkit._support.errors import BoardkitError, IllegalMove, SetupError
from boardkit._support.message import Message
from boardkit._support.text import printable
from boardkit.web._languages import in_their_words

log = logging.getLogger("boardkit.web")

STATUS = {
    "bad-token": 401,
    "not-signed-in": 403,
    "not-over": 403,
    "record-closed": 403,
    "not-found": 404,
    "bad-method": 405,
    "not-away": 409,
    "seat-taken": 409,
    "already-seated": 409,
    "too-large": 413,
    "bad-request": 422,
    "setup": 422,
    "rate-limit": 429,
    "game-failed": 500,
    "full": 503,
    "storage": 503,
    "cannot-open": 503,
}


class Refusal(BoardkitError):
    """A request that the server, rather than the game, turns down."""

    def __init__(self, rule: str, message: str, retry_after: int | None = None) -> None:
        super().__init__(message)
        self.rule = rule
        self.retry_after = retry_after

    def copy(self) -> Refusal:
        """To keep or raise again. An error that has been raised holds on to its callers' data."""
        return Refusal(self.rule, self.args[0], self.retry_after)


def no_such_table() -> Refusal:
    return Refusal("not-found", Message("There is no such table on this server. Check the link."))


def game_failed() -> Message:
    return Message("The game's own code failed. The server's log has the cause.")


def explain(error: Exception, scope: Scope, lang: str | None = None) -> tuple[int, dict[str, str]]:
    """The status and the body for an error."""
    if isinstance(error, IllegalMove):
        status, rule, message = 409, error.rule, error.message
    elif isinstance(error, Refusal):
        status, rule, message = STATUS[error.rule], error.rule, error.args[0]
    elif isinstance(error, SetupError):
        status, rule, message = STATUS["setup"], "setup", error.args[0] if error.args else ""
    else:
        # Its words may hold a hidden card or a path, so they are for the operator alone.
        log.error("A game's own code failed.", exc_info=error)
        status, rule, message = STATUS["game-failed"], "game-failed", game_failed()
    text = in_their_words(message, scope, lang) if isinstance(message, str) else str(message)
    return status, {"rule": rule, "message": printable(text)}


def respond(error: Exception, scope: Scope) -> JSONResponse:
    status, body = explain(error, scope)
    headers = {"WWW-Authenticate": "Bearer"} if status == 401 else {}
    if isinstance(error, Refusal) and error.retry_after:
        headers["Retry-After"] = str(error.retry_after)
    return JSONResponse(body, status, headers)
