"""The command as people meet it, through a real pseudo-terminal."""

import re
import signal
from pathlib import Path

import pytest

from boardkit import Match

pytestmark = pytest.mark.slow

DOWN, RIGHT = "\x1b[B", "\x1b[C"
COLOURED = re.compile(rb"\x1b\[[0-9;]*48;[25];")


def test_laying_tiles_with_the_keys_then_ctrl_c(terminal, steps, write):
    tiles = "\n".join(f'{name} = {{ face = "grass", shape = "L" }}' for name in "ABC")
    write("ells.toml", f'game = "zoo"\n[components.tiles]\n{tiles}')
    zoo = terminal("play zoo --seats you,you --variant ells.toml")
    zoo.expect("It fits here.")
    zoo.send(DOWN + RIGHT + "\r")
    zoo.expect("must lie at the board's edge")
    zoo.send("\t\r")
    zoo.send("f7 g7 f8 g8\r")  # the f is a square's, though it is also the key that flips
    zoo.expect("Take a tile")
    zoo.send("\rfr" + DOWN * 9 + "\r")
    zoo.expect("player (1)>")
    zoo.send("\x03")
    assert zoo.wait() == 130
    assert "play --resume zoo-1.json --seats you,you" in zoo.text
    played = steps("zoo-1.json")
    assert played[:2] == ["0: entrance g2 h2 g3 h3", "1: entrance f7 g7 f8 g8"]
    assert played[3:] == ["0: place a7 a8 b8 c8", "0: skip"]
    assert COLOURED.search(zoo.raw)


def test_a_whole_game_without_colour_or_utf_8(terminal):
    game = terminal(
        "play connect-four --seats you:Şule,you", NO_COLOR="1", PYTHONIOENCODING="ascii"
    )
    game.expect("drop a")
    game.send(f"\r{RIGHT}\r\x1b[200~a\rdrop b\r\x1b[201~1\rundo\ra\rb\ra\r")
    assert game.wait() == 0
    assert r"Winner: \u015eule (0)." in game.text
    assert game.raw.isascii()
    assert not COLOURED.search(game.raw)


def test_lines_typed_while_a_bot_thinks_wait_their_turn(terminal, steps):
    game = terminal("play connect-four --seats you,random --pace 0.2 --save g.json")
    game.expect("drop a")
    game.send("a\rb\rquit\r")
    assert game.wait() == 0
    assert steps()[::2] == ["0: drop a", "0: drop b"]


def test_people_who_share_a_terminal_keep_their_secrets(terminal, steps):
    poker = terminal("play kuhn-poker --seats you:Ann,you:Bo --save g.json")
    poker.expect("Pass the terminal to Ann")
    ann, bo = (step[-1] for step in steps(chance=True))
    assert not {ann, bo} & {*poker.text.split()}
    poker.send("\r")
    poker.expect("Ann (0)>")
    assert {ann, bo} & {*poker.text.split()} == {ann}
    poker.send("bet\r")
    poker.expect("Pass the terminal to Bo")
    assert bo not in poker.text.split()
    poker.send("\r")
    poker.expect("Bo (1)>")
    assert {ann, bo} & {*poker.text.split()} == {bo}
    poker.send("\x04")
    assert poker.wait() == 0


def test_a_race_flips_by_itself_and_the_space_bar_rings(terminal, steps):
    farm = terminal("play farm --pace 0.6 --seats you,reflex:reaction=9 --save g.json")
    farm.expect("Paused")
    assert steps() == []
    farm.send("\r")
    farm.until(lambda: farm.send(" ") or "0: ring" in steps())
    farm.process.send_signal(signal.SIGTERM)
    assert (farm.wait(), steps()[0]) == (130, "0: flip")
    assert "To resume" in farm.text


def test_a_terminal_that_closes_loses_nothing(terminal, steps):
    game = terminal("play reversi --seats you,you")
    game.expect("place d3")
    game.send("\r")
    game.expect("player (1)>")
    game.hang_up()
    game.wait()
    assert steps("reversi-1.json") == ["0: place d3"]


def test_a_signal_that_comes_while_the_game_is_being_saved_loses_nothing(terminal, steps, write):
    write(
        "house.py",
        """
        import os, signal, boardkit
        from boardkit._cli.terminal.saving import Saver

        house = boardkit.Variant("house", game="reversi")
        house.option("unused", 0)
        save = Saver.save_somewhere
        Saver.save_somewhere = lambda *given: os.kill(os.getpid(), signal.SIGHUP) or save(*given)
        """,
    )
    game = terminal("play reversi --seats you,you --variant house.py")
    game.expect("place d3")
    game.send("\r")
    game.expect("player (1)>")
    game.hang_up()
    game.wait()
    assert steps("reversi-1.json") == ["0: place d3"]


def test_a_rule_that_raises_gives_the_screen_back(terminal, write):
    write(
        "house.py",
        """
        import boardkit
        variant = boardkit.Variant("house", game="pig")

        @variant.replace("die")
        def die(s, number):
            raise KeyError("oops")
        """,
    )
    pig = terminal("play pig --seats you,you --variant house.py")
    pig.expect("roll")
    pig.send("stop\rroll\r")
    assert pig.wait() == 2
    assert b"KeyError" in pig.raw.split(b"\x1b[?1049l")[-1]
    assert Match.load("pig-1.json", variants=[Path("house.py")]).history == ((0, "stop"),)


def test_a_dumb_terminal_plays_by_lines(terminal, steps):
    game = terminal("play kuhn-poker --seats you,you --save g.json", TERM="dumb")
    game.expect("looked away")
    game.send("\rbet\r\rpass\r")
    assert (game.wait(), steps()) == (0, ["0: bet", "1: pass"])
    assert b"\x1b" not in game.raw
