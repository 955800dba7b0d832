"""The JSON API's routes for choosing a game and starting a table."""

import base64
import hmac
import secrets
import time
import unicodedata
from collections.abc import Mapping, Sequence
from typing import Annotated, Any

from fastapi import FastAPI, Query, Request, Response

from boardkit import Game, SetupError
from boardkit._match.language import Translator
from boardkit._support.message import Message
from boardkit._support.text import quote
from boardkit.hosting._table.wording import translator_for
from boardkit.web._hooks import Visitor
from boardkit.web._limits import Allowance
from boardkit.web._refusal import Refusal
from boardkit.web._routes import descriptions, schemas
from boardkit.web._routes.descriptions import GameList
from boardkit.web._routes.guard import client_of
from boardkit.web._routes.play import Lang, Token, answer, bearer, table_and_seat
from boardkit.web._service.failures import report
from boardkit.web._service.host import WebHost
from boardkit.web._service.reloading import Reloader
from boardkit.web._service.table import LiveTable, hash_token
from boardkit.web._storage import StoredSeat

_BIDI = frozenset(("LRE", "RLE", "LRO", "RLO", "PDF", "LRI", "RLI", "FSI", "PDI"))


def _is_control(letter: str) -> bool:
    is_bidi = unicodedata.bidirectional(letter) in _BIDI
    return is_bidi or unicodedata.category(letter) in ("Cc", "Cs")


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
    if any(map(_is_control, name)):
        raise SetupError(
            Message("The name {name} holds a control character. Leave it out.", name=quote(name))
        )
    return name


def _visitors_name(visitor: Visitor, limit: int) -> str:
    """They didn't type it here, so it is tidied rather than refused."""
    return "".join(c for c in " ".join(visitor.name.split()) if not _is_control(c))[:limit]


def _bots_name(number: int, bot: str, tr: Translator) -> str:
    kind = Message.capitalized(Message.name(bot.partition(":")[0]))
    # Translators: a bot's name at a table, such as "Greedy 2".
    return str(tr(Message("{bot} {number}", bot=kind, number=number)))


def _token_for(invitation: str, key: str) -> str:
    """Derived, so that it can be given again though only its hash is stored."""
    digest = hmac.digest(key.encode(errors="replace"), invitation.encode(), "sha256")
    return base64.urlsafe_b64encode(digest[:24]).decode()


def _visitors_token(settings: Mapping[str, Any], seat: int, visitor: Visitor | None) -> str | None:
    """The same on each of their devices. A table that was made without logins has none."""
    secret = settings.get("secret")
    return _token_for(secret, f"{seat}:{visitor.id}") if secret and visitor else None


def _too_many_tables(seconds: int) -> Message:
    return Message("Too many new tables. Try again in {seconds} s.", seconds=seconds)


def add_routes(api: FastAPI, service: WebHost, reloader: Reloader | None) -> None:
    limits, games, catalogue = service.limits, service.games, GameList(service.games)
    rate = limits.tables_per_minute
    new_tables = Allowance(_too_many_tables, rate / 60, rate)

    async def catch_up_with_files() -> None:
        nonlocal catalogue
        if reloader:
            await games.run(reloader.check)
            if reloader.registry is not games.registry:
                games.offer(reloader.registry, since=time.time())
                catalogue = GameList(games)

    async def choose(
        name: str, players: int | None, variants: Sequence[str], options: Mapping[str, object]
    ) -> Game:
        await catch_up_with_files()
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
        await catch_up_with_files()
        listings = await catalogue.listings(lang)
        bots = service.bots.describe(translator_for(None, lang))
        offered = {"games": listings, "bots": bots, "name_length": limits.name_length}
        return answer(offered | {"problem": reloader.problem if reloader else ""})

    @api.get("/api/games/{name}", response_model=schemas.Game)
    async def describe_game(
        name: str,
        players: int | None = None,
        variant: Annotated[tuple[str, ...], Query()] = (),
        options: Annotated[str, Query(description="Values by name, as a JSON object.")] = "{}",
        lang: Lang = None,
    ) -> Response:
        """A game's options, rules and looks, as some variants leave them."""
        game = await choose(name, players, variant, {})
        described = await games.run(descriptions.about_game, game, translator_for(game, lang))
        counts = await games.run(games.working_counts, game, variant, schemas.options_in(options))
        return answer(described | {"player_counts": counts})

    @api.get("/api/visitor", response_model=schemas.Visitor)
    async def describe_visitor(request: Request) -> Response:
        """Who the app's own login says that the client is."""
        visitor = await service.hooks.visitor(request)
        return answer({"name": visitor and _visitors_name(visitor, limits.name_length)})

    @api.post("/api/tables", response_model=schemas.Created, status_code=201)
    async def create_table(body: schemas.NewTable, request: Request, lang: Lang = None) -> Response:
        """Start a game. The server picks the seed, and keeps it secret until the end."""
        new_tables.spend(client_of(request.scope))
        visitor = await service.hooks.player(request)
        game = await choose(body.game, len(body.seats), body.variants, body.options)
        seats, tokens, invitations, tr = [], [], [], translator_for(game, lang)
        settings: dict[str, Any] = body.model_dump(include={"clock", "open_record", "options"})
        if visitor:
            settings["secret"] = secrets.token_urlsafe(24)
        own = next((n for n, seat in enumerate(body.seats) if not (seat.bot or seat.invite)), None)
        for number, seat in enumerate(body.seats):
            bot = None if seat.bot is None else service.bots.find(seat.bot, game)
            holder = visitor if number == own else None
            name = _name(seat.name, limits.name_length)
            if holder:
                name = _visitors_name(holder, limits.name_length)
            elif bot and not name:
                name = _bots_name(number + 1, bot, tr)
            if bot and seat.invite:
                raise SetupError("A bot can't be invited. Give its seat `bot` or `invite`.")
            token = None if bot or seat.invite else secrets.token_urlsafe(24)
            token = _visitors_token(settings, number, holder) or token
            invitation = secrets.token_urlsafe(24) if seat.invite else None
            token_hash, invitation_hash = (s and hash_token(s) for s in (token, invitation))
            seats.append(
                StoredSeat(name, bot, token_hash, invitation_hash, holder.id if holder else None)
            )
            tokens.append(token)
            invitations.append(invitation)
        table = await service.create(game, seats, body.pace, settings)
        created = {**await about(table, lang), "tokens": tokens, "invitations": invitations}
        return answer(created, 201)

    @api.get("/api/tables/{id}/invitation", response_model=schemas.Invitation)
    async def describe_invitation(id: str, token: Token, lang: Lang = None) -> Response:
        """The seat that an invitation is for. Send it in place of a token. This takes no seat."""
        table = await service.table(id)
        seat = table.invited_seat(bearer(token))
        stored = table.seats[seat]
        return answer({"seat": seat, "taken": stored.token_hash is not None, "name": stored.name})

    @api.post("/api/tables/{id}/invitation", response_model=schemas.Accepted)
    async def accept_invitation(
        id: str, token: Token, body: schemas.Acceptance, request: Request, lang: Lang = None
    ) -> Response:
        """Take an invitation's seat, and get its token. Only the first key to be sent ever does."""
        table, invitation = await service.table(id, refresh_first=False), bearer(token) or ""
        seat = table.invited_seat(invitation)
        stored, visitor = table.seats[seat], await service.hooks.player(request)
        own_token = _visitors_token(table.settings, seat, visitor) or _token_for(
            invitation, body.key
        )
        if stored.token_hash is None:
            taken = stored._replace(token_hash=hash_token(own_token))
            if visitor and any(each.visitor == visitor.id for each in table.seats):
                raise Refusal(
                    "already-seated",
                    Message(
                        "You have a seat at this table already. This link is for someone else."
                    ),
                )
            if visitor:
                name = _visitors_name(visitor, limits.name_length)
                taken = taken._replace(name=name, visitor=visitor.id)
            elif name := _name(body.name, limits.name_length):
                taken = taken._replace(name=name)
            await service.store.accept_invitation(taken)
            await service.refresh(table)
        if table.seats[seat].token_hash != hash_token(own_token):
            raise Refusal("seat-taken", Message("Someone has already taken this seat."))
        return answer({"seat": seat, "token": own_token})

    @api.get("/api/tables/{id}/tokens", response_model=schemas.Tokens)
    async def own_tokens(id: str, request: Request, lang: Lang = None) -> Response:
        """The tokens of the seats that the app's own login says are the client's."""
        table, visitor = await service.table(id), await service.hooks.visitor(request)
        own = [n for n, seat in enumerate(table.seats) if visitor and seat.visitor == visitor.id]
        tokens = [_visitors_token(table.settings, seat, visitor) for seat in own]
        return answer({"tokens": [token for token in tokens if token]})

    @api.get("/api/tables/{id}", response_model=schemas.Table)
    async def describe_table(id: str, lang: Lang = None) -> Response:
        """A table's game, seats and settings."""
        return answer(await about(await service.table(id, refresh_first=False), lang))

    @api.post("/api/tables/{id}/rematch", response_model=schemas.Table)
    async def rematch(id: str, token: Token, request: Request, lang: Lang = None) -> Response:
        """The table that follows a finished one, with the same tokens. It is made only once."""
        table, seat = await table_and_seat(service, request.scope, id, bearer(token))
        if table.rematch is None and table.position.has_ended:
            await catch_up_with_files()
            new_tables.spend(client_of(request.scope))
        return answer(await about(await service.rematch(table, seat), lang))

    @api.post("/api/summaries", response_model=schemas.Summaries)
    async def summaries(body: schemas.Wanted, lang: Lang = None) -> Response:
        """A line about each of some tables. It opens none of them, so it is cheap."""
        found = {table.id: table for table in await service.store.summaries(body.tables)}
        tables = [found[id] for id in dict.fromkeys(body.tables) if id in found]
        titles = {name: await catalogue.title(name, lang) for name in {t.game for t in tables}}
        tr = translator_for(None, lang)
        return answer({"tables": [descriptions.summary(t, titles[t.game], tr) for t in tables]})

    @api.get("/api/health", response_model=schemas.Health)
    async def health() -> Response:
        """Whether this process answers and can reach its database."""
        await service.store.check()
        return answer({"status": "ok"})
