import json
from urllib.parse import quote

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st
from websockets.sync.client import connect

from boardkit.web._routes import schemas

WORDS = ["zoo", "farm", "pig", "expert", "side", "target", "hard", "x.toml", "skip", "take G01"]
text = st.sampled_from(WORDS) | st.text(st.characters(), max_size=12)
junk = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | text,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(text, inner, max_size=3),
    max_leaves=6,
)


@st.composite
def spoilt(draw, **fields):
    """A body of the right form, often with one key gone wrong, or else anything at all."""
    body = draw(st.fixed_dictionaries(fields))
    body.update(draw(st.dictionaries(st.sampled_from(list(fields)) | text, junk, max_size=1)))
    return draw(st.sampled_from([json.dumps(body).encode()] * 5 + [None])) or draw(st.binary())


tables = spoilt(
    game=st.sampled_from(["zoo", "farm", "pig"]),
    seats=st.lists(st.fixed_dictionaries({"name": text}), min_size=2, max_size=3),
    variants=st.lists(text, max_size=1),
    options=st.dictionaries(text, junk, max_size=1),
    pace=st.floats(0, 10),
)
moves = spoilt(move=st.lists(text, max_size=3).map(" ".join), at=st.integers(-1, 3))


def check(response):
    assert response.status_code < 500, response.text
    if response.is_error:
        schemas.Error.model_validate(response.json())


@pytest.fixture(scope="module")
def table(server):
    table = server.table("zoo")
    table.play("entrance a1 b1 a2 b2")
    return table


@pytest.mark.slow
@settings(max_examples=120)
@given(body=tables)
@example(body=b"[" * 16_000)
@example(body=b'{"game": "pig", "seats": [{}, {}], "options": {"target": %s}}' % (b"9" * 5000))
@example(body=b'{"game": "\\ud800", "seats": [{"bot": "\\ud800"}], "\\ud800": 1}')
@example(body=b'{"game": "pig", "seats": [{}, {}], "options": {"\\ud800": "\\ud800"}}')
@example(body=b'{"game": "pig", "seats": [{}, {}], "pace": NaN}')
def test_new_tables(server, body):
    check(
        server.http.post("api/tables", content=body, headers={"Content-Type": "application/json"})
    )


@pytest.mark.slow
@settings(max_examples=120)
@given(route=st.sampled_from(["moves", "moves", "undo", "why-not"]), body=moves)
@example(route="moves", body=b'{"move": "entrance \\ud800 a99999999999999999999", "at": 0}')
@example(route="why-not", body=b'{"move": "\\ud800"}')
def test_moves(table, route, body):
    headers = {"Content-Type": "application/json", "Authorization": f"Bearer {table.tokens[0]}"}
    check(table.server.http.post(f"api/tables/{table.id}/{route}", content=body, headers=headers))


@pytest.mark.slow
@given(
    path=st.sampled_from(
        ["games/{}", "games/zoo?players={}", "games/zoo?variant={}", "tables/{}/view"]
        + [f"tables/ID/{rest}" for rest in ("view?since={}", "steps/{}")]
    ),
    word=st.binary(max_size=8) | st.integers().map(str),
)
@example(path="../static/{}", word=b"\0")
@example(path="../static/{}", word="x" * 300)
def test_urls(table, path, word):
    check(table.server.http.get("api/" + path.replace("ID", table.id).format(quote(word))))


@settings(max_examples=25)
@given(hello=spoilt(token=st.none() | text, since=st.integers(0, 9)))
def test_hellos(table, hello):
    url = f"{table.server.url}api/tables/{table.id}/socket".replace("http", "ws")
    with connect(url, proxy=None) as socket:
        socket.send(hello)
        answer = json.loads(socket.recv(60))
    assert answer["type"] == "update" or answer["rule"] in ("bad-token", "bad-request")
