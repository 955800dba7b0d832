"""The routes that only our own page needs. They are no part of the API, and may change."""

import contextlib
from typing import Annotated

from fastapi import FastAPI, Query, Request, Response

from boardkit import BoardkitError
from boardkit.hosting._table.display import sheet
from boardkit.hosting._table.log import earlier_log
from boardkit.hosting._table.wording import seat_names, translator_for, wording
from boardkit.web._routes import schemas
from boardkit.web._routes.play import Token, answer, bearer, table_and_viewer
from boardkit.web._service.host import WebHost


def add_routes(api: FastAPI, service: WebHost) -> None:
    @api.get("/page/wording", include_in_schema=False)
    async def catalogue(lang: str = "", table: str = "") -> Response:
        """The catalogue of a language, with what a table's game and variants add to it."""
        game = None
        if table:
            # A table that can't be opened must still be refused in the visitor's language.
            with contextlib.suppress(BoardkitError):
                game = (await service.table(table, refresh_first=False)).game
        return answer(wording(game, translator_for(game, lang)))

    @api.get("/page/tables/{id}/rules", include_in_schema=False)
    async def rules(id: str, lang: str = "") -> Response:
        """The rules as they are played at a table."""
        table = await service.table(id, refresh_first=False)
        tr = translator_for(table.game, lang)
        return answer(await service.run(sheet, table.game, tr, seat_names(table.seats, tr)))

    @api.get("/page/tables/{id}/log", include_in_schema=False)
    async def log(
        id: str,
        token: Token,
        before: Annotated[schemas.Revision, Query()],
        request: Request,
        lang: str = "",
    ) -> Response:
        """The lines of the log that come before a revision."""
        table, seat = await table_and_viewer(service, request.scope, id, bearer(token))
        tr = translator_for(table.game, lang)
        arguments = table.position.host, seat, before, seat_names(table.seats, tr), tr
        return answer(await service.tables.run_rules(table, earlier_log, *arguments))
