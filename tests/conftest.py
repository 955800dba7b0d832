import attrs
import pytest

import boardkit


@attrs.define
class Coins(boardkit.State):
    heads: int = 0
    tosses: int = 0


@pytest.fixture
def coins():
    """The game of the frozen samples whose weights are fractions."""
    game = boardkit.GameDefinition("coins", Coins, players=1)
    weights = {"heads": 0.5, "tails": 0.5}

    @game.action()
    def throw(s, seat):
        s.phase = "toss"

    @game.chance(boardkit.OneOf("side", weights), choices=lambda s: weights)
    def toss(s, side):
        s.heads, s.tosses, s.phase = s.heads + (side == "heads"), s.tosses + 1, "play"

    @game.scoring
    def heads(s, seat):
        return s.heads

    @game.end
    def done(s):
        return s.tosses == 40

    return game
