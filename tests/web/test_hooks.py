"""An app's own logins, hearing of finished games, and who may frame the pages."""

import queue

import pytest

from boardkit import SetupError
from boardkit.web import Limits, Visitor, create_app

KEY = "k" * 22


def by_header(request):
    user = request.headers.get("user")
    return Visitor(f"id of {user}", user.title()) if user else None


async def by_header_later(request):
    return by_header(request)


@pytest.fixture
def club(run, database, registry):
    def club(**hooks):
        return run(create_app(database, registry=registry, limits=Limits(bot_pause=0.001), **hooks))

    return club


def as_user(server, user):
    server.http.headers["user"] = user
    return server


@pytest.mark.parametrize("identify", [by_header, by_header_later])
def test_visitors_play_under_their_own_names_and_the_app_hears_who_won(club, identify):
    ended = queue.SimpleQueue()
    server = club(identify=identify, on_end=ended.put)
    seats = [{"name": "Someone else"}, {"invite": True}]
    assert server.ask_for_table(seats=seats).json()["rule"] == "not-signed-in"
    made = as_user(server, "ann").ask_for_table(seats=seats).json()
    invitation = server.find(made["id"], made["invitations"])
    assert invitation.post("/invitation", 1, key=KEY).json()["rule"] == "already-seated"
    as_user(server, "")
    assert invitation.post("/invitation", 1, key=KEY).json()["rule"] == "not-signed-in"
    as_user(server, "bob")
    bobs = invitation.post("/invitation", 1, key=KEY, name="Ann").json()["token"]

    table = server.find(made["id"], [made["tokens"][0], bobs])
    for user, tokens in ("ann", table.tokens[:1]), ("bob", [bobs]), ("eve", []), ("", []):
        as_user(server, user)
        assert table.request("/tokens").json() == {"tokens": tokens}
    assert "id of" not in table.request("").text + table.request("/view?display=true", 0).text

    table.play("place a1", "place b1", "place a2", "place b2", "place a3")
    table.send(0, "place a3", at=4).raise_for_status()  # sent twice
    finished = ended.get(timeout=90)
    assert (finished.id, finished.match.winners) == (table.id, (0,))
    assert (finished.names, finished.visitors) == (("Ann", "Bob"), ("id of ann", "id of bob"))
    rematch = server.find(table.post("/rematch", 0).json()["id"], [])
    as_user(server, "bob")
    assert rematch.request("/tokens").json() == {"tokens": [bobs]}
    server.stop()
    assert ended.empty()


def test_a_game_that_bots_finish_is_heard_of_and_a_failing_hook_is_only_logged(club, caplog, until):
    server = club(on_end=lambda table: 1 / 0)
    table = server.table(seats=["random", "random"])
    until(lambda: f"on_end failed for table {table.id}" in caplog.text)
    assert table.view()["is_over"]


def test_a_friend_names_themselves_and_a_rematch_keeps_that_and_a_stand_in(club):
    server = club()
    made = server.ask_for_table(seats=[{}, {"invite": True}]).json()
    accepted = server.find(made["id"], made["invitations"]).post(
        "/invitation", 1, key=KEY, name="Bo"
    )
    table = server.find(made["id"], [made["tokens"][0], accepted.json()["token"]])
    table.post("/hand-over", 1, bot="random").raise_for_status()
    table.post("/resign", 0).raise_for_status()
    rematch = server.find(table.post("/rematch", 0).json()["id"], table.tokens)
    assert [seat["name"] for seat in rematch.request("?lang=tr").json()["seats"]] == [
        "Oyuncu 1",
        "Bo",
    ]
    assert rematch.update()["stand_ins"] == [None, "random"]


@pytest.mark.parametrize(
    ("origins", "allowed"), [([], "'self'"), (["https://club.test/"], "'self' https://club.test")]
)
def test_only_the_origins_given_may_frame_the_pages(club, origins, allowed):
    policy = club(frame_ancestors=origins).http.get("").headers["Content-Security-Policy"]
    assert policy.endswith(f"frame-ancestors {allowed}")


@pytest.mark.parametrize(
    "wrong",
    [
        {"frame_ancestors": "https://club.test"},
        {"frame_ancestors": ["club.test"]},
        {"frame_ancestors": ["https://club.test; script-src *"]},
        {"identify": "ann"},
    ],
)
def test_a_wrong_setting_is_refused_before_the_database_is_made(database, wrong):
    with pytest.raises(SetupError, match=next(iter(wrong))):
        create_app(database, **wrong)
    assert not database.exists()
