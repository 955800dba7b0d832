"""Takes a well-formed move straight to its table.

FastAPI's routing and dependencies cost several times what the move does. Anything unusual goes
on to the ordinary route, which words the errors and describes the API.
"""

from __future__ import annotations

import re

from fastapi import Response
from pydantic import ValidationError
from starlette.types import Scope

from boardkit import BoardkitError
from boardkit.web._refusal import respond
from boardkit.web._routes.play import play_move
from boardkit.web._routes.schemas import Play
from boardkit.web._service.host import WebHost

_PATH = re.compile(r"/api/tables/([\w-]+)/moves")
_BEARER = re.compile(rb"Bearer ([\w-]+)")


async def answer_if_a_move(service: WebHost, scope: Scope, body: bytes) -> Response | None:
    path = _PATH.fullmatch(scope["path"].removeprefix(scope.get("root_path", "")))
    if path is None or scope["method"] != "POST":
        return None
    headers = dict(reversed(scope["headers"]))  # of two with one name, the first counts
    token = _BEARER.fullmatch(headers.get(b"authorization", b""))
    if token is None or headers.get(b"content-type") != b"application/json":
        return None
    try:
        move = Play.model_validate_json(body)
    except ValidationError:
        return None
    try:
        return await play_move(service, scope, path[1], token[1].decode(), move)
    except BoardkitError as error:
        return respond(error, scope)
