"""A club's own FastAPI app: an API of its own on a Host, and boardkit's tables mounted at /games.

Run it with `python examples/embed_fastapi.py`, and open http://127.0.0.1:8000/.
"""

import secrets
import sqlite3
import time
from collections.abc import Callable
from contextlib import closing
from functools import cache
from pathlib import Path

import uvicorn
from fastapi import APIRouter, FastAPI, HTTPException
from fastapi.responses import HTMLResponse
from typing_extensions import TypedDict

import boardkit
from boardkit.dicts import EventDict, ViewDict
from boardkit.hosting import Clock, Host, Restorer, Seat
from boardkit.web import Limits, create_app

# A house rule, which the lobby offers beside zoo's own variants.
open_plan = boardkit.Variant("open-plan", game="zoo", help="Paths needn't join up.")
open_plan.remove("paths-connect")

YOU = 0


class Practice(TypedDict):
    id: str  # whoever knows it may play
    view: ViewDict
    events: list[EventDict]
    ask_again_at: float | None


def practice_api(database: Path, registry: boardkit.Registry) -> APIRouter:
    """Games against bots. Each request stands alone, so any number of processes can serve them."""
    api, restorer = APIRouter(), Restorer(registry)
    load = cache(lambda name: boardkit.load(name, registry=registry))
    database.touch(0o600)  # a stored host holds every secret
    with closing(sqlite3.connect(database)) as db, db:
        db.execute("CREATE TABLE IF NOT EXISTS practice (id TEXT PRIMARY KEY, host TEXT)")

    def answer(id: str, since: int, request: Callable[[Host, float], object]) -> Practice:
        with closing(sqlite3.connect(database)) as db, db:
            db.execute("BEGIN IMMEDIATE")  # one request at a time
            row = db.execute("SELECT host FROM practice WHERE id = ?", (id,)).fetchone()
            if row is None:
                raise HTTPException(404, "There is no such game.")
            host, now = restorer.restore(row[0]), time.time()
            try:
                request(host, now)
            except boardkit.IllegalMove as refusal:
                raise HTTPException(409, {"rule": refusal.rule, "message": str(refusal)}) from None
            host.wake(now)  # the bots' moves, and yours if your time is up
            db.execute("UPDATE practice SET host = ? WHERE id = ?", (host.to_json(), id))
        view, events = host.match.view(YOU), host.match.events(YOU, max(0, since))
        told = [event.to_dict() for event in events]
        return Practice(id=id, view=view.to_dict(), events=told, ask_again_at=host.wake_at)

    @api.post("/")
    def start(game: str) -> Practice:
        if game not in registry.games():
            raise HTTPException(404, f"The games are {', '.join(registry.games())}.")
        match, id = load(game).new_match(), secrets.token_urlsafe()
        seats = [Seat("You"), *[Seat(bot="reflex")] * (match.game.players - 1)]
        host = Host(match, seats, now=time.time(), clock=Clock(120), registry=registry)
        with closing(sqlite3.connect(database)) as db, db:
            db.execute("INSERT INTO practice VALUES (?, ?)", (id, host.to_json()))
        return look(id)

    @api.get("/{id}")
    def look(id: str, since: int = 0) -> Practice:
        return answer(id, since, lambda host, now: None)

    @api.post("/{id}/moves")
    def play(id: str, move: str, at: int) -> Practice:
        return answer(id, at, lambda host, now: host.play(YOU, move, now=now, at=at))

    @api.post("/{id}/resignation")
    def resign(id: str, since: int = 0) -> Practice:
        return answer(id, since, lambda host, now: host.resign(YOU, now=now))

    return api


def make_club(database: str | Path = "club.db") -> FastAPI:
    club, registry = FastAPI(), boardkit.Registry(open_plan)

    @club.get("/", response_class=HTMLResponse)
    def home() -> str:
        return '<h1>Games night</h1> <a href="games/">Find a table</a> <a href="docs">API</a>'

    practice = practice_api(Path(database).with_suffix(".practice.db"), registry)
    club.include_router(practice, prefix="/practice")
    tables = create_app(
        database=database,
        registry=registry,
        bots=["greedy", "mcts:seconds=1", "reflex:reaction=1.2"],
        limits=Limits(tables=500),
    )
    club.mount("/games", tables)
    return club


if __name__ == "__main__":
    # uvicorn's other parser, httptools, loses the body of a request that offers HTTP/2.
    uvicorn.run(make_club(), host="127.0.0.1", port=8000, http="h11")
