"""The serve command, and the app inside another."""

import logging
import os
import re
import runpy
import signal
import socket
import subprocess
import sys
import warnings
from pathlib import Path
from urllib.parse import urljoin

import attrs
import pytest

import boardkit
from boardkit._cli import main
from boardkit.web import Limits, create_app
from boardkit.web._refusal import STATUS

ROOT = Path(__file__).parents[2]


def fails(monkeypatch, capsys, *words):
    monkeypatch.setattr(sys, "argv", ["boardkit", "serve", *map(str, words)])
    with pytest.raises(SystemExit) as stopped:
        main()
    assert stopped.value.code == 2
    return capsys.readouterr().err


def test_a_busy_port_is_explained_and_leaves_no_database(monkeypatch, capsys, database):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        error = fails(monkeypatch, capsys, "--port", port, "--db", database)
    assert f"Port {port} is in use" in error
    assert not database.exists()


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["--db", "."], "It is a folder"),
        (["--db", "missing/tables.db"], "No such file or directory"),
        (["--proxy", "gateway"], "such as 10.0.0.5"),
        (["--variant", "missing.toml"], "In missing.toml"),
        (["--limit", "table=1"], "Did you mean tables"),
        (["--limit", "tables=many"], "as in tables=10000"),
        (["--limit", "idle_days=never"], "as in idle_days=30"),
        (["--limit", "think-seconds=nan"], "must be a number above 0"),
    ],
)
def test_bad_settings_are_explained(monkeypatch, capsys, tmp_path, words, cause):
    monkeypatch.chdir(tmp_path)
    assert cause in fails(monkeypatch, capsys, "--port", 0, *words)


def test_without_the_extra_the_command_says_what_to_install(monkeypatch, capsys):
    monkeypatch.setitem(sys.modules, "uvicorn", None)
    monkeypatch.delitem(sys.modules, "boardkit.web._serving", raising=False)
    assert "boardkit[web]" in fails(monkeypatch, capsys)


@pytest.mark.slow
@pytest.mark.skipif(os.name != "posix", reason="it sends SIGINT")
def test_ctrl_c_stops_cleanly_and_leaves_one_private_file(command, database, until, capfd):
    server = command()
    assert server.url.startswith("http://127.0.0.1:")
    table = server.table(seats=["random", None])
    until(lambda: table.view()["turn"] == 1)
    with table.socket(1) as hear:
        hear()
        server.process.send_signal(signal.SIGINT)
        assert server.process.wait(90) == 0
    assert capfd.readouterr().err == ""
    assert list(database.parent.iterdir()) == [database]
    assert database.stat().st_mode & 0o077 == 0


@pytest.mark.slow
def test_the_example_works_under_a_prefix_with_no_lifespan(run, database, until, caplog):
    caplog.set_level(logging.INFO)
    make_club = runpy.run_path(str(ROOT / "examples/embed_fastapi.py"))["make_club"]
    server = run(make_club(database), "/games/")
    assert "Games night" in server.http.get("../").text
    assert server.http.get("../games").headers["location"] == server.url
    assert server.http.get("openapi.json").json()["servers"] == [{"url": "/games"}]
    table = server.table("zoo", [None, "greedy"], variants=["open-plan"])
    with table.socket(0) as hear:
        table.play("entrance a1 b1 a2 b2")
        until(lambda: hear()["view"]["phase"] == "take")
    assert f"/games/api/tables/{table.id}/socket" in caplog.text
    assert f"/games/api/tables/{table.id}/moves" in caplog.text
    assert table.tokens[0] not in caplog.text


def test_an_app_can_be_tested_with_fastapis_client(database, registry):
    with warnings.catch_warnings(action="ignore"):  # it would rather have httpx2
        from fastapi.testclient import TestClient

    client = TestClient(create_app(database=database, registry=registry))  # a loop a request
    table = client.post("/api/tables", json={"game": "pig", "seats": [{}, {}]}).json()
    with client.websocket_connect(f"/api/tables/{table['id']}/socket") as spectator:
        spectator.send_json({})
        assert spectator.receive_json()["view"]["turn"] == 0
        headers = {"Authorization": f"Bearer {table['tokens'][0]}"}
        move = {"move": "stop", "at": 0}
        client.post(f"/api/tables/{table['id']}/moves", json=move, headers=headers)
        assert spectator.receive_json()["view"]["turn"] == 1


@pytest.mark.slow
def test_bots_go_on_once_the_test_client_has_a_lasting_loop(database, registry, until):
    with warnings.catch_warnings(action="ignore"):
        from fastapi.testclient import TestClient

    client = TestClient(create_app(database, registry=registry, limits=Limits(bot_pause=0.001)))
    body = {"game": "tic-tac-toe", "seats": [{"bot": "random"}, {}]}
    view = f"/api/tables/{client.post('/api/tables', json=body).json()['id']}/view"
    with client:
        until(lambda: client.get(view).json()["view"]["turn"] == 1)


def test_a_broken_rule_tells_the_log_and_not_the_client(serve, caplog):
    broken = boardkit.Variant("broken", game="pig")

    @broken.replace("stop")
    def stop(s, seat):
        raise ValueError("the hidden card is a king")

    table = serve(boardkit.Registry(broken)).table("pig", variants=["broken"])
    answer = table.send(0, "stop")
    assert answer.json()["rule"] == "game-failed"
    assert ("king" in answer.text, "king" in caplog.text) == (False, True)
    assert table.send(0, "roll", at=0).is_success


@pytest.mark.parametrize(
    ("asked", "meant"),
    [
        ("docs/", "docs"),
        ("api/games/?lang=cs", "api/games?lang=cs"),
        ("api/games/pig/", "api/games/pig"),
        ("static", "static/"),
    ],
)
def test_a_redirect_keeps_a_prefix_that_only_the_proxy_knows(server, asked, meant):
    outside = "https://club.test/games/"
    assert urljoin(outside + asked, server.http.get(asked).headers["location"]) == outside + meant


def test_a_body_that_another_server_drops_is_explained(server):
    offer = {"Connection": "Upgrade", "Upgrade": "h2c"}
    answer = server.http.post("api/tables", headers=offer)  # as uvicorn with httptools passes it on
    assert "without the header Upgrade" in answer.json()["message"]


def test_pages_load_nothing_from_elsewhere(server):
    for page in ("", "docs"):
        headers = server.http.get(page).raise_for_status().headers
        assert headers["Content-Security-Policy"].startswith("default-src 'self';")
        assert headers["Referrer-Policy"] == "no-referrer"
    files = [f for f in (Path(boardkit.__file__).parent / "web/static").rglob("*") if f.is_file()]
    urls = {url for f in files for url in re.findall(r"https?://[^\s\"]+", f.read_text("utf-8"))}
    assert urls == {"http://www.w3.org/2000/svg"}  # a namespace, which is never fetched


def test_the_manual_lists_every_route_limit_and_error(server):
    manual = (ROOT / "docs/reference/web.md").read_text("utf-8")
    paths = server.http.get("openapi.json").json()["paths"]
    routes = [f"`{method.upper()} {path}`" for path in paths for method in paths[path]]
    defaults = attrs.asdict(Limits()).items()
    limits = [f"| `{name}` | {f'{value:,g}' if value else 'unset'} |" for name, value in defaults]
    errors = [f"| `{rule}` | {status} |" for rule, status in STATUS.items()]
    assert [each for each in routes + limits + errors if each not in manual] == []


@pytest.mark.slow
def test_the_benchmark_runs():
    words = [sys.executable, ROOT / "benchmarks/web.py", "--tables=3", "--seconds=1", "--warm-up=0"]
    printed = subprocess.run(
        [*words, "--no-display"], capture_output=True, text=True, check=True
    ).stdout
    assert re.search(r"^SQLite +3 ", printed, re.MULTILINE)
