import io

import attrs
import pytest
from rich.console import Console

import boardkit
from boardkit._display.text.pen import Pen
from boardkit._display.text.table import draw_table


@attrs.define
class Still(boardkit.State):
    pass


@pytest.fixture
def view_of():
    """Seat 0's view of a game whose scene is these parts."""

    def view_of(*parts, looks=()):
        game = boardkit.GameDefinition("still", Still, players=2)

        @game.scene
        def scene(s, seat):
            return parts

        @game.looks
        def declared(game):
            return looks

        @game.action()
        def wait(s, seat):
            pass

        return boardkit.load(game).new_match().view(0)

    return view_of


@pytest.fixture
def in_terminal():
    """A view's lines in a terminal with colour."""

    def in_terminal(view, names=("Ada", "Bo")):
        console = Console(file=io.StringIO(), color_system="truecolor", no_color=False)
        return draw_table(Pen(console, view.game), view, names[: view.game.players], 200)

    return in_terminal
