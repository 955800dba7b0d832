from collections.abc import Iterator
from typing import Any

import attrs

from boardkit import Bag, GameDefinition, Message, OneOf, State, put
from boardkit.scene import Item, Part, Row, Stack


@attrs.define
class Goofspiel(State):
    prizes: Bag[int]  # those still face down
    hands: tuple[Bag[int], ...]
    won: tuple[int, ...]
    prize: int = 0  # the one being bid for


game = GameDefinition("goofspiel", Goofspiel, players=(2, 4), help="Bid in secret for each prize.")
game.option("cards", 13, "How many prizes there are, and cards in a hand.", minimum=1, maximum=99)
SUITS = "spades", "hearts", "clubs", "diamonds"
CARD = OneOf[int]("card", lambda game: range(1, game.options.cards + 1))


@game.setup
def set_up(s: Goofspiel) -> None:
    """Everyone holds the same cards, numbered from 1. So does a face-down pile of prizes."""
    s.prizes, s.phase = Bag(range(1, s.game.options.cards + 1)), "prize"
    s.hands, s.won = (s.prizes,) * s.game.players, (0,) * s.game.players


@game.chance(CARD, choices=lambda s: s.prizes)
def prize(s: Goofspiel, card: int) -> None:
    """Turn up a prize. It is worth its number."""
    s.prizes, s.prize, s.phase = s.prizes.without(card), card, "bid"


def highest(bids: dict[int, int]) -> list[int]:
    return [seat for seat in bids if bids[seat] == max(bids.values())]


def tell_bids(before: Goofspiel, after: Goofspiel, bids: dict[int, int]) -> str:
    first, *tied = highest(bids)
    taker = Message("nobody") if tied else Message.player(first)
    each = [Message("{card} by {name}", card=bids[s], name=Message.player(s)) for s in bids]
    return Message(
        "chooses last. The bids are {bids}, so {taker} takes the {prize}",
        bids=Message.listing(each),
        taker=taker,
        prize=before.prize,
    )


@game.sealed(CARD, choices=lambda s, seat: s.hands[seat], shown=True, tell=tell_bids)
def bid(s: Goofspiel, bids: dict[int, int]) -> None:
    """Everyone bids a card. The highest takes the prize, and a tie discards it."""
    s.hands = tuple(hand.without(bids[seat]) for seat, hand in enumerate(s.hands))
    first, *tied = highest(bids)
    s.won = put(s.won, first, s.won[first] + (0 if tied else s.prize))
    s.prize, s.phase = 0, "prize"


@game.end
def no_cards_left(s: Goofspiel) -> bool:
    """The game is over when every card has been bid."""
    return not s.hands[0]


@game.scoring
def prizes(s: Goofspiel, seat: int) -> int:
    """The prizes won."""
    return s.won[seat]


@game.scene
def table(s: Goofspiel, viewer: int | None) -> Iterator[Part]:
    prize = [Item(str(s.prize), "diamonds", corner=str(s.prize))] if s.prize else []
    yield Stack("prizes", len(s.prizes), label="Left")
    yield Row("prize", prize, label="Prize")
    for seat, hand in enumerate(s.hands):
        cards = [Item(str(card), SUITS[seat], corner=str(card)) for card in hand]
        yield Row(f"hand-{seat}", cards, seat=seat, fan=True)


@game.box
def suits(game: Any) -> Iterator[Item]:
    for suit in (*SUITS[: game.players], "diamonds"):
        yield from (Item(str(n), suit, corner=str(n)) for n in range(1, game.options.cards + 1))
