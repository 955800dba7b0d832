"""Each client has its own language. The tests' own is made up."""

import attrs
import pytest

import boardkit
from boardkit import Message
from boardkit.scene import Note

WORDS = {
    "Counts up.": "XX help",
    "count": "XX title",
    "The total is {total}.": "XX scene {total}",
    "adds one": "XX story",
    "For turning up": "XX score",
    "You may not skip.": "XX refusal",
    "Player {n}": "XX {n}",
    "You can take back only your own last move.": "XX undo",
    "That is no seat's token at this table. Check the link.": "XX token",
}


@attrs.define
class Count(boardkit.State):
    total: int = 0


@pytest.fixture
def server(serve):
    game = boardkit.GameDefinition("count", Count, players=2, help="Counts up.")
    game.translations({"xx": WORDS})

    @game.action(tell=lambda before, after, seat: "adds one")
    def add(s, seat):
        s.total += 1

    @game.action()
    def skip(s, seat):
        pass

    @game.check("skip")
    def never(s, seat):
        """You may not skip."""
        return False

    @game.scoring
    def bonus(s, seat):
        """For turning up"""
        return 1

    game.scene(lambda s, seat: [Note("n", Message("The total is {total}.", total=s.total))])
    return serve(boardkit.Registry(game, installed=False))


def texts(update):
    view = update["view"]
    return [
        update["lang"],
        view["scene"][0]["text"],
        view["score_sheet"][0]["reason"],
        update["events"][0]["text"],
        update["undo_refusal"],
    ]


def test_two_sockets_of_one_seat_each_hear_their_own_language(server):
    table = server.table("count")
    with table.socket(1, lang="xx") as theirs, table.socket(1) as ours:
        table.play("add")
        foreign, english = (hear.first(lambda u: u["events"]) for hear in (theirs, ours))
    assert texts(foreign) == ["xx", "XX scene 1", "XX score", "XX story", "XX undo"]
    assert texts(english)[:4] == ["en", "The total is 1.", "For turning up", "adds one"]
    assert ("XX story" in foreign["story"][0], english["story"]) == (True, ["Player 1 adds one."])
    assert foreign["events"][0]["move"] == "add"
    assert texts(table.request("/view?lang=xx", 1).json()) == texts(foreign)
    table.post("/resign", 0).raise_for_status()
    assert table.request("/steps/1?lang=xx").json()["view"]["scene"][0]["text"] == "XX scene 1"


def test_refusals_are_translated_but_rules_keep_their_names(server):
    table = server.table("count")
    refusal = {"rule": "never", "message": "XX refusal"}
    assert table.post("/moves?lang=xx", 0, move="skip", at=0).json() == refusal
    assert table.post("/why-not?lang=xx", 0, move="skip").json() == {"refusal": refusal}
    assert table.send(0, "skip").json()["message"] == "You may not skip."
    thief = server.find(table.id, ["guess"])
    assert thief.request("/view?lang=xx", 0).json()["message"] == "XX token"
    with thief.socket(0, lang="xx") as hear:
        assert hear()["message"] == "XX token"


def test_the_lobby_is_translated(server):
    (listed,) = server.http.get("api/games?lang=xx").json()["games"]
    assert [listed[key] for key in ("name", "title", "help")] == ["count", "XX title", "XX help"]
    assert listed["preview"]["scene"][0]["text"].startswith("XX scene")
    assert server.http.get("api/games").json()["games"][0]["help"] == "Counts up."
    body = {"game": "count", "seats": [{}, {"name": "count"}]}
    table = server.http.post("api/tables?lang=xx", json=body).json()
    assert [seat["name"] for seat in table["seats"]] == ["XX 1", "count"]
    assert "XX refusal" in [rule["help"] for rule in table["game"]["rules"]]


@pytest.mark.slow
@pytest.mark.parametrize("lang", ["", "qq", "../../etc", "x" * 5000])
def test_a_language_that_the_game_lacks_is_english(server, lang):
    assert server.table("count").request(f"/view?lang={lang}").json()["lang"] == "en"
