"""The errors that clients get, each under a rule's name."""

from __future__ import annotations

import logging

from fastapi.responses import JSONResponse

from boardkit._errors import BoardkitError, IllegalMove, SetupError
from boardkit._text import printable

log = logging.getLogger("boardkit.web")

STATUS = {
    "bad-token": 401,
    "not-over": 403,
    "not-found": 404,
    "bad-method": 405,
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


def explain(error: Exception) -> tuple[int, dict[str, str]]:
    """The status and the body for an error."""
    if isinstance(error, IllegalMove):
        status, rule, message = 409, error.rule, str(error)
    elif isinstance(error, Refusal):
        status, rule, message = STATUS[error.rule], error.rule, str(error)
    elif isinstance(error, SetupError):
        status, rule, message = STATUS["setup"], "setup", str(error)
    else:
        # Its words may hold a hidden card or a path, so they are for the operator alone.
        log.error("A game's own code failed.", exc_info=error)
        status, rule = STATUS["game-failed"], "game-failed"
        message = "The game's own code failed. The server's log has the cause."
    return status, {"rule": rule, "message": printable(message)}


def respond(error: Exception) -> JSONResponse:
    status, body = explain(error)
    headers = {"WWW-Authenticate": "Bearer"} if status == 401 else {}
    if isinstance(error, Refusal) and error.retry_after:
        headers["Retry-After"] = str(error.retry_after)
    return JSONResponse(body, status, headers)
