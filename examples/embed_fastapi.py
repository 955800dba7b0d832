"""A club's own FastAPI app, with boardkit's tables mounted at /games.

Run it with `python examples/embed_fastapi.py`, and open http://127.0.0.1:8000/.
"""

from pathlib import Path

import uvicorn
from fastapi import FastAPI
from fastapi.responses import HTMLResponse

import boardkit
from boardkit.web import Limits, create_app

# A house rule, which the lobby offers beside zoo's own variants.
open_plan = boardkit.Variant("open-plan", game="zoo", help="Paths needn't join up.")
open_plan.remove("paths-connect")


def make_club(database: str | Path = "club.db") -> FastAPI:
    club = FastAPI()

    @club.get("/", response_class=HTMLResponse)
    def home() -> str:
        return '<h1>Games night</h1> <a href="games/">Find a table</a>'

    tables = create_app(
        database=database,
        registry=boardkit.Registry(open_plan),
        bots=["greedy", "mcts:seconds=1", "reflex:reaction=1.2"],
        limits=Limits(tables=500),
    )
    club.mount("/games", tables)
    return club


if __name__ == "__main__":
    uvicorn.run(make_club(), host="127.0.0.1", port=8000)
