import runpy
import warnings
from pathlib import Path

import pytest

fastapi = pytest.importorskip("fastapi")

EXAMPLE = Path(__file__).parents[2] / "examples/embed_fastapi.py"


@pytest.fixture
def client(tmp_path, registry):
    """Makes a client of a new app, as if of another process, on the same database."""
    with warnings.catch_warnings(action="ignore"):  # it would rather have httpx2
        from fastapi.testclient import TestClient

    def client():
        app = fastapi.FastAPI()
        app.include_router(runpy.run_path(str(EXAMPLE))["practice_api"](tmp_path / "db", registry))
        return TestClient(app)

    return client


def test_two_apps_serve_one_game_against_a_bot(client):
    one, other = client(), client()
    id = one.post("/", params={"game": "connect-four"}).json()["id"]
    move = {"move": "drop d", "at": 0}
    answer = other.post(f"/{id}/moves", params=move).json()
    assert [event["seat"] for event in answer["events"]] == [0, 1]
    assert one.post(f"/{id}/moves", params=move).json() == answer
    refused = one.post(f"/{id}/moves", params={"move": "drop a", "at": 0})
    assert (refused.status_code, refused.json()["detail"]["rule"]) == (409, "stale")
    view = one.post(f"/{id}/resignation").json()["view"]
    assert (view["winners"], view["resigned"]) == ([1], [0])
    assert other.get(f"/{id}").json()["ask_again_at"] is None
    assert other.get("/nothing").status_code == 404
    assert other.post("/", params={"game": "no-such-game"}).status_code == 404
    assert "ViewDict" in other.get("/openapi.json").json()["components"]["schemas"]
