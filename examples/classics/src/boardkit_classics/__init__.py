"""Six classic games for boardkit."""

import boardkit
from boardkit_classics import connect_four, corners, kuhn_poker, pig, reversi, tic_tac_toe


@boardkit.hookimpl
def boardkit_games() -> list[boardkit.GameDefinition]:
    modules = tic_tac_toe, connect_four, reversi, kuhn_poker, pig, corners
    return [module.game for module in modules]
