import pytest

import boardkit
from boardkit.testing import position


@pytest.fixture
def farm(registry):
    """``farm(players, **options)`` loads the game."""
    return lambda players=2, **options: boardkit.load(
        "farm", players, options=options, registry=registry
    )


@pytest.fixture
def table(farm):
    """Set up a position from each seat's ``"stack | pile"``, both written from the top down.

    A card is its animals' initials, so ``gcd`` is goat+cow+duck. A seat with no stack is out.
    """

    def set_up(*seats, turn=0, bell="open", **options):
        game = farm(len(seats), **options)
        cards = {"".join(name[0] for name in card.animals): card for card in game.components.deck}
        stacks, piles = (
            tuple(boardkit.Pile(cards[card] for card in reversed(text.split())) for text in texts)
            for texts in zip(*(seat.split("|") for seat in seats), strict=True)
        )
        still_in = tuple(seat for seat, stack in enumerate(stacks) if stack)
        return position(
            game,
            box=boardkit.Bag(),
            stacks=stacks,
            piles=piles,
            order=boardkit.TurnOrder(len(seats), still_in),
            turn=turn,
            phase=f"bell-{bell}",
        )

    return set_up
