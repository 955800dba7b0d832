from collections.abc import Callable, Iterator, Mapping
from itertools import takewhile

import attrs

from boardkit import GameDefinition, OneOf, Points, Several, State, Subsets
from boardkit.cards import STANDARD_DECK, Card, Zone, announce, deal, exchange, move
from boardkit.scene import Item, Row

CARD = OneOf("card", STANDARD_DECK)
PENALTY = {card: 13 if card == "QS" else int(card.suit == "hearts") for card in STANDARD_DECK}


@attrs.define
class Hearts(State):
    deck: Zone
    hands: tuple[Zone, ...]
    trick: Zone
    won: tuple[Zone, ...]
    phase: str = "pass"


game = GameDefinition("hearts", Hearts, players=4, help="Avoid hearts and the queen of spades.")
game.zone("deck", STANDARD_DECK, seen_by="nobody")
game.zone("hands", seen_by="owner")
game.zone("trick")
game.zone("won", per_seat=True)
game.lowest_wins()


@game.setup
def set_up(s: Hearts) -> None:
    """Deal thirteen cards each. Aces are high, and there are no trumps."""
    deal(s, s.deck, s.hands, 13)


@game.sealed(Several(CARD, 3), choices=lambda s, seat: Subsets(s.hands[seat], 3), phase="pass")
def pass_(s: Hearts, chosen: Mapping[int, tuple[Card, ...]]) -> None:
    """Pass three cards to the left. Then the holder of the two of clubs leads it."""
    exchange(s, [(s.hands[seat], s.hands[(seat + 1) % 4], chosen[seat]) for seat in chosen])
    s.turn, s.phase = next(seat for seat in chosen if "2C" in s.hands[seat]), "play"
    announce(s, s.hands[s.turn], some=lambda card: card == "2C")


def duties(s: Hearts) -> Iterator[Callable[[Card], bool]]:
    """Sorts of card. A seat must play the first sort that it holds."""
    if s.trick:
        yield lambda card: card.suit == s.trick[0].suit
    if not any(s.won):
        yield lambda card: not PENALTY[card] if s.trick else card == "2C"
    elif not s.trick and not any(PENALTY[card] for pile in s.won for card in pile):
        yield lambda card: card.suit != "hearts"
    yield lambda card: True


def follow_suit(s: Hearts, seat: int) -> list[Card]:
    """Play a card of yours, in the suit led if you can. The first trick starts with 2C and takes
    no penalty card, and hearts can't be led until one has fallen, unless you have no choice."""
    return next(cards for duty in duties(s) if (cards := list(filter(duty, s.hands[seat]))))


@game.action(CARD, choices=follow_suit, phase="play")
def play(s: Hearts, seat: int, card: Card) -> None:
    """Play a card, in the suit led if you can. The highest of that suit takes the trick, and leads
    next. Play no penalty card to the first trick, and lead no heart until one has fallen, unless
    you have no choice."""
    for duty in takewhile(lambda duty: not duty(card), duties(s)):
        announce(s, s.hands[seat], none=duty)  # or the seat would have had to play one
    move(s, s.hands[seat], s.trick, card)
    s.turn = (seat + 1) % 4
    if len(s.trick) == 4:
        best = max(s.trick, key=lambda card: (card.suit == s.trick[0].suit, card.rank))
        s.turn = (s.turn + s.trick.index(best)) % 4
        move(s, s.trick, s.won[s.turn])


@game.end
def hands_are_empty(s: Hearts) -> bool:
    """The game is over after thirteen tricks."""
    return not any(s.hands)


@game.scoring
def penalties(s: Hearts, seat: int) -> Iterator[Points]:
    """1 for each heart, and 13 for the queen of spades. Take all, and the others get 26 instead."""
    taken = [sum(map(PENALTY.__getitem__, pile)) for pile in s.won]
    if 26 in taken:
        yield Points(26 - taken[seat], "shooting the moon")
    elif taken[seat]:
        yield Points(taken[seat], "hearts and the queen of spades")


@game.scene
def table(s: Hearts, viewer: int | None) -> Iterator[Row]:
    last = s.won[(s.turn - len(s.trick)) % 4][-4:]  # its winner led this one
    yield Row("last", map(Item.card, last), label="Last trick")
    yield Row.of(s.trick, "This trick")
    yield from map(Row.of, s.hands)
