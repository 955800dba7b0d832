"""Classic games for boardkit."""

import boardkit
from boardkit_classics import (
    breakthrough,
    connect_four,
    corners,
    goofspiel,
    hearts,
    hex,
    kuhn_poker,
    nim,
    nine_mens_morris,
    pig,
    realms,
    reversi,
    roads,
    tic_tac_toe,
    yacht,
)


@boardkit.hookimpl
def boardkit_games() -> list[boardkit.GameDefinition]:
    modules = [
        breakthrough,
        connect_four,
        corners,
        goofspiel,
        hearts,
        hex,
        kuhn_poker,
        nim,
        nine_mens_morris,
        pig,
        realms,
        reversi,
        roads,
        tic_tac_toe,
        yacht,
    ]
    return [module.game for module in modules]
