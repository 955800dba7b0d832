"""The routes that give our own page its words. They are no part of the API, and may change."""

import contextlib

from fastapi import FastAPI, Response
from pydantic_core import to_json

from boardkit import BoardkitError
from boardkit._match.language import languages
from boardkit.web._languages import for_the_page, translator_for
from boardkit.web._service.display import sheet
from boardkit.web._service.host import WebHost


def add_routes(api: FastAPI, service: WebHost) -> None:
    @api.get("/page/wording", include_in_schema=False)
    async def wording(lang: str = "", table: str = "") -> Response:
        """The catalogue of a language, with what a table's game and variants add to it."""
        game = None
        if table:
            # A table that can't be opened must still be refused in the visitor's language.
            with contextlib.suppress(BoardkitError):
                game = await service.game_of_table(table)
        tr = translator_for(game, lang)
        messages, plurals = for_the_page(tr)
        answer = {
            "lang": tr.lang,
            "languages": languages(game),
            "messages": messages,
            "plurals": plurals,
        }
        return Response(to_json(answer), media_type="application/json")

    @api.get("/page/tables/{id}/sheet", include_in_schema=False)
    async def rules_sheet(id: str, lang: str = "") -> Response:
        """The rules as they are played at a table."""
        game = await service.game_of_table(id)
        answer = await service.run(sheet, game, translator_for(game, lang))
        return Response(to_json(answer), media_type="application/json")
