"""The JSON API's routes."""

import asyncio
import unicodedata
from functools import cache
from typing import Annotated, Any

from fastapi import Depends, FastAPI, Path, Query, Request, Response
from fastapi.security import HTTPAuthorizationCredentials, HTTPBearer
from pydantic_core import to_json

from boardkit import SetupError
from boardkit._hosting.requests import MoveRequest
from boardkit._limits import NUMBER
from boardkit._text import quote
from boardkit.web import _payloads as payloads
from boardkit.web import _schemas as schemas
from boardkit.web._guard import client_of
from boardkit.web._host import WebHost
from boardkit.web._limits import Allowance
from boardkit.web._refusal import Refusal, explain
from boardkit.web._table import LiveTable

_BEARER = HTTPBearer(auto_error=False, scheme_name="SeatToken", description="A seat's token.")
Token = Annotated[HTTPAuthorizationCredentials | None, Depends(_BEARER)]
Display = Annotated[bool, Query(description="Add `display`, which the server's own page draws.")]

ERRORS: dict[int | str, dict[str, Any]] = {
    status: {"model": schemas.Error, "description": "Refused, and nothing changed."}
    for status in ("4XX", "5XX")
}
_BIDI = frozenset(("LRE", "RLE", "LRO", "RLO", "PDF", "LRI", "RLI", "FSI", "PDI"))


def _json(content: object, status: int = 200) -> Response:
    # FastAPI's own encoder costs more than the move does. The tests hold answers to their models.
    body = content if isinstance(content, bytes) else to_json(content)
    return Response(body, status, media_type="application/json")


def _name(given: str, limit: int) -> str:
    name = " ".join(given.split())
    if len(name) > limit:
        raise SetupError(f"The name {quote(name)} is longer than the limit of {limit} characters.")
    for letter in name:
        if (
            unicodedata.category(letter) in ("Cc", "Cs")
            or unicodedata.bidirectional(letter) in _BIDI
        ):
            raise SetupError(f"The name {quote(name)} holds a control character. Leave it out.")
    return name


def add_routes(api: FastAPI, host: WebHost) -> None:
    limits = host.limits
    new_tables = Allowance("new tables", limits.tables_per_minute / 60, limits.tables_per_minute)

    @cache
    def catalogue() -> bytes:
        games, bots = payloads.catalogue(host.games), host.bots.describe()
        return to_json({"games": games, "bots": bots, "name_length": limits.name_length})

    async def table_and_viewer(id: str, token: Token) -> tuple[LiveTable, int | None]:
        table = await host.table(id)
        return table, table.seat_of(token.credentials if token else None)

    async def table_and_seat(id: str, token: Token) -> tuple[LiveTable, int]:
        table, seat = await table_and_viewer(id, token)
        if seat is None:
            raise Refusal("bad-token", "Only a seat can do that. Send Authorization: Bearer TOKEN.")
        return table, seat

    async def acknowledge(id: str, token: Token, at: int, move: str | None) -> Response:
        table, seat = await table_and_seat(id, token)
        match, repeated = await host.play(table, MoveRequest(at, seat, move))
        return _json({"revision": match.revision, "repeated": repeated})

    @api.get("/api/games", response_model=schemas.Catalogue)
    async def list_games() -> Response:
        """The games, variants and bots that a table can have."""
        return _json(await asyncio.to_thread(catalogue))

    @api.get("/api/games/{name}", response_model=schemas.Game)
    async def describe_game(
        name: str, players: int | None = None, variant: Annotated[tuple[str, ...], Query()] = ()
    ) -> Response:
        """A game's options, rules and looks, as some variants leave them."""
        game = await asyncio.to_thread(host.games.choose, name, players, variant, {})
        return _json(payloads.about_game(game))

    @api.post("/api/tables", response_model=schemas.Created, status_code=201)
    async def create_table(body: schemas.NewTable, request: Request) -> Response:
        """Start a game. The server picks the seed, and keeps it secret until the end."""
        new_tables.spend(client_of(request.scope))
        seats = []
        for number, seat in enumerate(body.seats, 1):
            bot = None if seat.bot is None else host.bots.find(seat.bot)
            default = f"{(bot or 'player').partition(':')[0].capitalize()} {number}"
            seats.append((_name(seat.name, limits.name_length) or default, bot))
        choice = body.game, len(seats), body.variants, body.options
        game = await asyncio.to_thread(host.games.choose, *choice)
        table, tokens = await host.create(game, seats, body.pace)
        return _json({**payloads.about_table(table), "tokens": tokens}, 201)

    @api.get("/api/tables/{id}", response_model=schemas.Table)
    async def describe_table(id: str) -> Response:
        """What never changes at a table: its game and its seats."""
        return _json(payloads.about_table(await host.table(id)))

    @api.get("/api/tables/{id}/view", response_model=schemas.Update)
    async def view(
        id: str,
        token: Token,
        since: Annotated[schemas.Revision, Query()] = 0,
        display: Display = False,
    ) -> Response:
        """The table now, as the token's seat or else a spectator sees it.

        To be sent this after every change, open a WebSocket at `/api/tables/{id}/socket` and send
        `{"token": TOKEN, "since": REVISION}` once. Both keys are optional, as is `"display": true`.
        """
        return _json(payloads.update(*await table_and_viewer(id, token), since, display))

    @api.post("/api/tables/{id}/moves", response_model=schemas.Acknowledged)
    async def play(id: str, token: Token, body: schemas.Play) -> Response:
        """Play a move. It is on disk before the answer. Sent twice, it is played once."""
        return await acknowledge(id, token, body.at, body.move)

    @api.post("/api/tables/{id}/undo", response_model=schemas.Acknowledged)
    async def undo(id: str, token: Token, body: schemas.Undo) -> Response:
        """Take back the seat's last move, if `can_undo`. Sent twice, it is done once."""
        return await acknowledge(id, token, body.at, None)

    @api.post("/api/tables/{id}/why-not", response_model=schemas.Verdict)
    async def why_not(id: str, token: Token, body: schemas.Question) -> Response:
        """Ask which of the game's rules would refuse a move, without playing it."""
        table, seat = await table_and_seat(id, token)
        refusal = table.match.why_not(seat, body.move)
        return _json({"refusal": refusal and explain(refusal)[1]})

    @api.get("/api/tables/{id}/steps/{step}", response_model=schemas.Step)
    async def step(
        id: str, token: Token, step: Annotated[int, Path(ge=0, le=NUMBER)], display: Display = False
    ) -> Response:
        """A finished game after so many moves, as the token's seat or a spectator saw it."""
        return _json(payloads.step(*await table_and_viewer(id, token), step, display))

    @api.get("/api/tables/{id}/record", response_model=dict[str, Any])
    async def record(id: str) -> Response:
        """A finished game's record, which `boardkit replay` opens."""
        response = _json(payloads.finished(await host.table(id)).to_json().encode())
        response.headers["Content-Disposition"] = f'attachment; filename="boardkit-{id}.json"'
        return response
