"""The JSON API's routes for choosing a game and starting a table."""

import base64
import hmac
import secrets
import unicodedata
from collections.abc import Mapping, Sequence
from typing import Annotated

from fastapi import FastAPI, Query, Request, Response

from boardkit import Game, SetupError
from boardkit._match.language import Translator
from boardkit._support.message import Message
from boardkit._support.text import quote
from boardkit.web._languages import translator_for
from boardkit.web._limits import Allowance
from boardkit.web._refusal import Refusal
from boardkit.web._routes import descriptions, schemas
from boardkit.web._routes.descriptions import GameList
from boardkit.web._routes.guard import client_of
from boardkit.web._routes.play import Lang, Token, answer, bearer, table_and_seat
from boardkit.web._service.failures import report
from boardkit.web._service.host import WebHost
from boardkit.web._service.table import LiveTable, hash_token
from boardkit.web._storage import StoredSeat

_BIDI = frozenset(("LRE", "RLE", "LRO", "RLO", "PDF", "LRI", "RLI", "FSI", "PDI"))


def _name(given: str, limit: int) -> str:
    name = " ".join(given.split())
    if len(name) > limit:
        raise SetupError(
            Message.plural(
                "The name {name} is longer than the limit of {n} character.",
                "The name {name} is longer than the limit of {n} characters.",
                limit,
                name=quote(name),
            )
        )
    for letter in name:
        if (
            unicodedata.category(letter) in ("Cc", "Cs")
            or unicodedata.bidirectional(letter) in _BIDI
        ):
            raise SetupError(
                Message(
                    "The name {name} holds a control character. Leave it out.", name=quote(name)
                )
            )
    return name


def _default_name(number: int, bot: str | None, tr: Translator) -> str:
    if bot is None:
        return str(tr(Message("Player {number}", number=number)))
    kind = Message.capitalized(Message.name(bot.partition(":")[0]))
    # Translators: a bot's name at a table, such as "Greedy 2".
    return str(tr(Message("{bot} {number}", bot=kind, number=number)))


def _token_for(invitation: str, key: str) -> str:
    """Derived, so that it can be given again though only its hash is stored."""
    digest = hmac.digest(key.encode(errors="replace"), invitation.encode(), "sha256")
    return base64.urlsafe_b64encode(digest[:24]).decode()


def _too_many_tables(seconds: int) -> Message:
    return Message("Too many new tables. Try again in {seconds} s.", seconds=seconds)


def add_routes(api: FastAPI, service: WebHost) -> None:
    limits, games, catalogue = service.limits, service.games, GameList(service.games)
    rate = limits.tables_per_minute
    new_tables = Allowance(_too_many_tables, rate / 60, rate)

    async def choose(
        name: str, players: int | None, variants: Sequence[str], options: Mapping[str, object]
    ) -> Game:
        try:
            return await games.run(games.choose, name, players, variants, options)
        except SetupError:  # nothing has been dealt yet, so it holds no secret
            raise
        except Exception as error:
            raise report(error, f"the loading of {quote(name)}") from None

    async def about(table: LiveTable, lang: str | None) -> dict[str, object]:
        tr = translator_for(table.game, lang)
        return await service.tables.run_rules(table, descriptions.about_table, table, tr)

    @api.get("/api/games", response_model=schemas.Catalogue)
    async def list_games(lang: Lang = None) -> Response:
        """The games, variants and bots that a table can have."""
        listings = await catalogue.listings(lang)
        bots = service.bots.describe(translator_for(None, lang))
        return answer({"games": listings, "bots": bots, "name_length": limits.name_length})

    @api.get("/api/games/{name}", response_model=schemas.Game)
    async def describe_game(
        name: str,
        players: int | None = None,
        variant: Annotated[tuple[str, ...], Query()] = (),
        lang: Lang = None,
    ) -> Response:
        """A game's options, rules and looks, as some variants leave them."""
        game = await choose(name, players, variant, {})
        return answer(await games.run(descriptions.about_game, game, translator_for(game, lang)))

    @api.post("/api/tables", response_model=schemas.Created, status_code=201)
    async def create_table(body: schemas.NewTable, request: Request, lang: Lang = None) -> Response:
        """Start a game. The server picks the seed, and keeps it secret until the end."""
        new_tables.spend(client_of(request.scope))
        game = await choose(body.game, len(body.seats), body.variants, body.options)
        seats, tokens, invitations, tr = [], [], [], translator_for(game, lang)
        for number, seat in enumerate(body.seats, 1):
            bot = None if seat.bot is None else service.bots.find(seat.bot, game)
            name = _name(seat.name, limits.name_length) or _default_name(number, bot, tr)
            if bot and seat.invite:
                raise SetupError("A bot can't be invited. Give its seat `bot` or `invite`.")
            token = None if bot or seat.invite else secrets.token_urlsafe(24)
            invitation = secrets.token_urlsafe(24) if seat.invite else None
            hashes = (secret and hash_token(secret) for secret in (token, invitation))
            seats.append(StoredSeat(name, bot, *hashes))
            tokens.append(token)
            invitations.append(invitation)
        settings = {"clock": body.clock, "open_record": body.open_record, "options": body.options}
        table = await service.create(game, seats, body.pace, settings)
        created = {**await about(table, lang), "tokens": tokens, "invitations": invitations}
        return answer(created, 201)

    @api.get("/api/tables/{id}/invitation", response_model=schemas.Invitation)
    async def describe_invitation(id: str, token: Token, lang: Lang = None) -> Response:
        """The seat that an invitation is for. Send it in place of a token. This takes no seat."""
        table = await service.table(id)
        seat = table.invited_seat(bearer(token))
        return answer({"seat": seat, "taken": table.seats[seat].token_hash is not None})

    @api.post("/api/tables/{id}/invitation", response_model=schemas.Accepted)
    async def accept_invitation(
        id: str, token: Token, body: schemas.Acceptance, lang: Lang = None
    ) -> Response:
        """Take an invitation's seat, and get its token. Only the first key to be sent ever does."""
        table, invitation = await service.table(id, refresh_first=False), bearer(token) or ""
        seat = table.invited_seat(invitation)
        own_token = _token_for(invitation, body.key)
        if table.seats[seat].token_hash is None:
            await service.store.accept_invitation(hash_token(invitation), hash_token(own_token))
            await service.refresh(table)
        if table.seats[seat].token_hash != hash_token(own_token):
            raise Refusal("seat-taken", Message("Someone has already taken this seat."))
        return answer({"seat": seat, "token": own_token})

    @api.get("/api/tables/{id}", response_model=schemas.Table)
    async def describe_table(id: str, lang: Lang = None) -> Response:
        """A table's game, seats and settings."""
        return answer(await about(await service.table(id, refresh_first=False), lang))

    @api.post("/api/tables/{id}/rematch", response_model=schemas.Table)
    async def rematch(id: str, token: Token, request: Request, lang: Lang = None) -> Response:
        """The table that follows a finished one, with the same tokens. It is made only once."""
        table, _ = await table_and_seat(service, request.scope, id, bearer(token))
        if table.rematch is None and table.position.has_ended:
            new_tables.spend(client_of(request.scope))
        return answer(await about(await service.rematch(table), lang))

    @api.post("/api/summaries", response_model=schemas.Summaries)
    async def summaries(body: schemas.Wanted, lang: Lang = None) -> Response:
        """A line about each of some tables. It opens none of them, so it is cheap."""
        found = {table.id: table for table in await service.store.summaries(body.tables)}
        tables = [found[id] for id in dict.fromkeys(body.tables) if id in found]
        titles = {name: await catalogue.title(name, lang) for name in {t.game for t in tables}}
        return answer({"tables": [descriptions.summary(t, titles[t.game]) for t in tables]})

    @api.get("/api/health", response_model=schemas.Health)
    async def health() -> Response:
        """Whether this process answers and can reach its database."""
        await service.store.check()
        return answer({"status": "ok"})
