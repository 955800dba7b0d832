"""Seats that go to whoever first accepts an invitation."""

import secrets
from concurrent.futures import ThreadPoolExecutor

import pytest

from boardkit.web._routes import schemas
from boardkit.web._storage import maintenance

KEY, OTHER_KEY = "k" * 22, "o" * 22


def invite(server):
    """A table whose maker sits in seat 0, and the invitation to seat 1."""
    created = server.ask_for_table("kuhn-poker", [{}, {"invite": True}]).json()
    assert schemas.Created.model_validate(created).model_dump() == created
    assert (created["tokens"][1], created["invitations"][0]) == (None, None)
    return server.find(created["id"], created["tokens"]), created["invitations"][1]


def look(table, invitation):
    return table.server.find(table.id, [invitation]).request("/invitation", 0)


def accept(table, invitation, key=KEY):
    return table.server.find(table.id, [invitation]).post("/invitation", 0, key=key)


def seat_of(table, token):
    answer = table.server.find(table.id, [token]).request("/view", 0).json()
    return answer["view"]["seat"] if "view" in answer else answer["rule"]


def test_only_the_first_to_accept_gets_the_seat(server):
    table, invitation = invite(server)
    assert [look(table, invitation).json() for _ in range(2)] == [
        {"seat": 1, "taken": False, "name": ""}
    ] * 2
    assert seat_of(table, invitation) == "bad-token"
    first, again = accept(table, invitation).json(), accept(table, invitation).json()
    assert first == again
    assert seat_of(table, first["token"]) == first["seat"] == 1
    late = accept(table, invitation, OTHER_KEY)
    assert (late.status_code, late.json()["rule"]) == (409, "seat-taken")
    assert look(table, invitation).json() == {"seat": 1, "taken": True, "name": ""}
    assert seat_of(table, invitation) == "bad-token"


def test_what_is_no_invitation_takes_no_seat(server):
    (table, invitation), (_, elsewhere) = invite(server), invite(server)
    for wrong in table.tokens[0], elsewhere, invitation[:-1]:
        assert accept(table, wrong).json()["rule"] == "bad-token"
    assert table.post("/invitation", None, key=KEY).json()["rule"] == "bad-token"
    assert accept(table, invitation, "guessable").json()["rule"] == "bad-request"
    assert look(table, invitation).json()["taken"] is False
    invited_bot = server.ask_for_table(seats=[None, {"bot": "random", "invite": True}])
    assert invited_bot.json()["rule"] == "setup"


@pytest.mark.slow
def test_of_rivals_at_two_processes_one_gets_the_seat(serve, any_database):
    here, invitation = invite(serve(database=any_database))
    both = [here, serve(database=any_database).find(here.id, here.tokens)]
    both[1].view()
    with ThreadPoolExecutor(6) as pool:
        keys = [secrets.token_urlsafe() for _ in range(6)]
        answers = list(pool.map(accept, both * 3, [invitation] * 6, keys))
    assert sorted(answer.status_code for answer in answers) == [200] + [409] * 5
    (token,) = [answer.json()["token"] for answer in answers if answer.is_success]
    assert [seat_of(table, token) for table in both] == [1, 1]


@pytest.mark.slow
def test_a_new_token_works_at_once_at_another_process(serve, any_database):
    here, invitation = invite(serve(database=any_database))
    there = serve(database=any_database).find(here.id, here.tokens)
    there.view()
    there.tokens[1] = accept(here, invitation).json()["token"]
    assert there.post("/resign", 1).is_success


@pytest.mark.parametrize("where", ["before the rematch", "at the old table", "at the rematch"])
def test_an_invitation_is_accepted_once_for_a_table_and_its_rematch(server, where):
    old, invitation = invite(server)
    if where == "before the rematch":
        accept(old, invitation).raise_for_status()
    old.post("/resign", 0).raise_for_status()
    new = server.find(old.post("/rematch", 0).json()["id"], old.tokens)
    token = accept(new if where == "at the rematch" else old, invitation).json()["token"]
    for table in old, new:
        assert accept(table, invitation, OTHER_KEY).json()["rule"] == "seat-taken"
        assert seat_of(table, token) == 1


def test_invitations_are_not_stored_but_survive_a_copy(serve, database, postgres_url):
    server = serve()
    (taken, used), (waiting, unused) = invite(server), invite(server)
    token = accept(taken, used).json()["token"]
    server.stop()
    stored = database.read_bytes()
    assert [each for each in (used, unused, token, KEY) if each.encode() in stored] == []
    maintenance.copy(str(database), postgres_url)
    taken.server = waiting.server = serve(database=postgres_url)
    assert accept(taken, used).json()["token"] == token
    assert accept(taken, used, OTHER_KEY).json()["rule"] == "seat-taken"
    assert seat_of(waiting, accept(waiting, unused).json()["token"]) == 1
