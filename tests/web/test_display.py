"""What the server's own page is told, where it needs the players' names."""

import attrs

import boardkit
from boardkit import Message


def test_a_prompt_names_the_player_who_asks(serve):
    @attrs.define
    class Dance(boardkit.State):
        pass

    game = boardkit.GameDefinition("dance", Dance, players=2)

    @game.question(boardkit.OneOf("answer", ["yes", "no"]), prompt="Dance with {who}?")
    def reply(s, seat, answer):
        pass

    @game.action()
    def invite(s, seat):
        boardkit.ask(s, 1, reply, who=Message.player(seat))

    server = serve(boardkit.Registry(game, installed=False))
    table = server.table("dance", [{"name": "Ada {x}"}, {"name": "Bo"}])
    table.play("invite")
    display = table.request("/view?display=true", 1).json()["display"]
    assert display["prompt"] == "Dance with Ada {x}?"
