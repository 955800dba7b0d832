"""The JSON API's routes for playing at a table."""

from typing import Annotated, Any

from fastapi import Depends, FastAPI, Path, Query, Request, Response
from fastapi.security import HTTPAuthorizationCredentials, HTTPBearer
from pydantic_core import to_json
from starlette.types import Scope

from boardkit import IllegalMove
from boardkit._support.limits import NUMBER
from boardkit._support.message import Message
from boardkit.hosting import Host
from boardkit.hosting._table.answers import refusal_as_json
from boardkit.hosting._table.updates import not_over
from boardkit.hosting._table.wording import seat_names, translator_for
from boardkit.web._languages import note_table
from boardkit.web._refusal import Refusal
from boardkit.web._routes import schemas
from boardkit.web._service import updates
from boardkit.web._service.driver import Act
from boardkit.web._service.host import WebHost
from boardkit.web._service.table import Audience, LiveTable

_BEARER = HTTPBearer(auto_error=False, scheme_name="SeatToken", description="A seat's token.")
Token = Annotated[HTTPAuthorizationCredentials | None, Depends(_BEARER)]
Display = Annotated[bool, Query(description="Add `display`, which the server's own page draws.")]
Lang = Annotated[str | None, Query(description="A language, such as `cs`. By default, English.")]

ERRORS: dict[int | str, dict[str, Any]] = {
    status: {"model": schemas.Error, "description": "Refused, and nothing changed."}
    for status in ("4XX", "5XX")
}


def answer(content: object, status: int = 200) -> Response:
    # FastAPI's own encoder costs more than the move does. The tests hold answers to their models.
    body = content if isinstance(content, bytes) else to_json(content)
    return Response(body, status, media_type="application/json")


def bearer(token: Token) -> str | None:
    return token.credentials if token else None


async def table_and_viewer(
    service: WebHost, scope: Scope, id: str, token: str | None, refresh_first: bool = True
) -> tuple[LiveTable, int | None]:
    table = await service.table(id, refresh_first)
    note_table(scope, table)
    return table, await service.admit(table, token)


async def table_and_seat(
    service: WebHost, scope: Scope, id: str, token: str | None, refresh_first: bool = True
) -> tuple[LiveTable, int]:
    table, seat = await table_and_viewer(service, scope, id, token, refresh_first)
    if seat is None:
        raise Refusal("bad-token", "Only a seat can do that. Send Authorization: Bearer TOKEN.")
    return table, seat


async def _acknowledge(service: WebHost, table: LiveTable, seat: int, act: Act) -> Response:
    revision, has_changed = await service.change(table, act, seat)
    return answer({"revision": revision, "repeated": not has_changed})


def _check_finished(table: LiveTable) -> None:
    # A failed table may be started again, so its secrets are still secrets.
    if not table.position.status.closed:
        raise Refusal("not-over", not_over())


def add_routes(api: FastAPI, service: WebHost) -> None:
    limits, run_rules = service.limits, service.tables.run_rules

    @api.get("/api/tables/{id}/view", response_model=schemas.Update)
    async def view(
        id: str,
        token: Token,
        request: Request,
        since: Annotated[schemas.Revision, Query()] = 0,
        display: Display = False,
        lang: Lang = None,
    ) -> Response:
        """The table now, as the token's seat or else a spectator sees it.

        To be sent this after every change, open a WebSocket at `/api/tables/{id}/socket` and send
        `{"token": TOKEN, "since": REVISION}` once. Both keys are optional, as are `"lang"` and
        `"display": true`.
        """
        table, seat = await table_and_viewer(service, request.scope, id, bearer(token))
        audience = Audience(seat, since, display, translator_for(table.game, lang).lang)
        update, _ = await service.update(table, audience)
        return answer(update)

    @api.post("/api/tables/{id}/moves", response_model=schemas.Acknowledged)
    async def play(
        id: str, token: Token, body: schemas.Play, request: Request, lang: Lang = None
    ) -> Response:
        """Play a move. It is on disk before the answer. Sent twice, it is played once."""
        table, seat = await table_and_seat(
            service, request.scope, id, bearer(token), refresh_first=False
        )

        def act(copy: Host, now: float) -> bool:
            return copy.play(seat, body.move, now=now, at=body.at)

        return await _acknowledge(service, table, seat, act)

    @api.post("/api/tables/{id}/undo", response_model=schemas.Acknowledged)
    async def undo(
        id: str, token: Token, body: schemas.Undo, request: Request, lang: Lang = None
    ) -> Response:
        """Take back the seat's last move, if `can_undo`. Sent twice, it is done once."""
        table, seat = await table_and_seat(
            service, request.scope, id, bearer(token), refresh_first=False
        )

        def act(copy: Host, now: float) -> bool:
            if copy.undo(seat, now=now, at=body.at) is None:
                return False
            if table.position.undos >= limits.moves:
                raise IllegalMove("not-now", updates.too_many_undos())
            return True

        return await _acknowledge(service, table, seat, act)

    @api.post("/api/tables/{id}/resign", response_model=schemas.Acknowledged)
    async def resign(id: str, token: Token, request: Request, lang: Lang = None) -> Response:
        """Give up. If more than one side is left, the seat's turns get default moves."""
        table, seat = await table_and_seat(
            service, request.scope, id, bearer(token), refresh_first=False
        )
        return await _acknowledge(service, table, seat, lambda h, now: h.resign(seat, now=now))

    @api.post("/api/tables/{id}/hand-over", response_model=schemas.Acknowledged)
    async def hand_over(
        id: str, token: Token, body: schemas.HandOver, request: Request, lang: Lang = None
    ) -> Response:
        """Let a bot play for a person: for oneself, or for someone who is `away`."""
        table, asker = await table_and_seat(
            service, request.scope, id, bearer(token), refresh_first=False
        )
        await service.refresh(table)  # who is away
        seat = asker if body.seat is None else body.seat
        bot = (
            service.bots.stand_in(table.game)
            if body.bot is None
            else service.bots.find(body.bot, table.game)
        )

        def act(copy: Host, now: float) -> bool:
            if seat != asker and seat < len(copy.seats) and copy.seats[seat].stand_in:
                return False  # someone else was quicker
            if seat != asker and seat not in table.away(limits.away_seconds):
                message = Message("Only the seat of a person who is away can be given to a bot.")
                raise Refusal("not-away", message)
            return copy.hand_to_bot(seat, bot, now=now)

        return await _acknowledge(service, table, asker, act)

    @api.post("/api/tables/{id}/reclaim", response_model=schemas.Acknowledged)
    async def reclaim(id: str, token: Token, request: Request, lang: Lang = None) -> Response:
        """Take one's seat back from the bot that is standing in."""
        table, seat = await table_and_seat(
            service, request.scope, id, bearer(token), refresh_first=False
        )
        return await _acknowledge(service, table, seat, lambda h, now: h.hand_back(seat, now=now))

    @api.post("/api/tables/{id}/why-not", response_model=schemas.Verdict)
    async def why_not(
        id: str, token: Token, body: schemas.ProposedMove, request: Request, lang: Lang = None
    ) -> Response:
        """Ask which of the game's rules would refuse a move, without playing it."""
        table, seat = await table_and_seat(service, request.scope, id, bearer(token))
        table.check_not_failed()
        refusal = await run_rules(table, table.position.match.why_not, seat, body.move)
        tr = translator_for(table.game, lang)
        return answer(
            {"refusal": refusal and refusal_as_json(refusal, seat_names(table.seats, tr), tr)}
        )

    @api.get("/api/tables/{id}/steps/{step}", response_model=schemas.Replayed)
    async def step(
        id: str,
        token: Token,
        step: Annotated[int, Path(ge=0, le=NUMBER)],
        request: Request,
        display: Display = False,
        lang: Lang = None,
    ) -> Response:
        """A finished game after so many moves, as the token's seat or a spectator saw it."""
        table, seat = await table_and_viewer(service, request.scope, id, bearer(token))
        _check_finished(table)
        audience = Audience(seat, 0, display, translator_for(table.game, lang).lang)
        return answer(await service.step(table, step, audience))

    @api.get("/api/tables/{id}/record", response_model=dict[str, Any])
    async def record(id: str, lang: Lang = None) -> Response:
        """A finished game's record, which `boardkit replay` opens."""
        table = await service.table(id)
        _check_finished(table)
        position = table.position
        if not await run_rules(table, table.has_open_record, position):
            raise Refusal("record-closed", Message("This table keeps its record closed."))
        response = answer((await run_rules(table, position.match.to_json)).encode())
        response.headers["Content-Disposition"] = f'attachment; filename="boardkit-{id}.json"'
        return response
