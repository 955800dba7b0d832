from collections.abc import Callable, Iterable, Iterator

import attrs

from boardkit import Game, GameDefinition, Message, OneOf, Points, State, put
from boardkit.scene import Counter, Item, Look, Part, Row

RANKS = "J", "Q", "K"


@attrs.define
class Kuhn(State):
    phase: str = "deal"
    cards: tuple[str | None, ...] = ()
    chips: tuple[int, ...] = (1, 1)  # each seat's stake, ante included
    moves: int = 0


game = GameDefinition("kuhn-poker", Kuhn, players=2, stakes=2, help="Poker with three cards.")


def card_in_deck(s: Kuhn) -> list[str]:
    """That card has been dealt."""
    return [rank for rank in RANKS if rank not in s.cards]


def tell_deal(before: Kuhn, after: Kuhn, card: str) -> str:
    name = Message.player(len(before.cards))
    return Message("deal {card} to {name}", card=card or Message("a card"), name=name)


@game.chance(
    OneOf("card", RANKS), choices=card_in_deck, seen_by=lambda s: [len(s.cards)], tell=tell_deal
)
def deal(s: Kuhn, card: str) -> None:
    """Each player stakes a chip, and gets one of three cards: a jack, a queen or a king."""
    s.cards += (card,)
    if len(s.cards) == 2:
        s.phase = "betting"


@game.action()
def pass_(s: Kuhn, seat: int) -> None:
    """Pass, and add no chip. If the other player has bet, that is a fold."""
    s.moves, s.turn = s.moves + 1, 1 - seat


@game.action()
def bet(s: Kuhn, seat: int) -> None:
    """Bet one more chip, or match the other player's bet."""
    s.chips = put(s.chips, seat, 2)
    s.moves, s.turn = s.moves + 1, 1 - seat


@game.end
def betting_is_done(s: Kuhn) -> bool:
    """The game is over when both have had a turn, and no bet waits for an answer."""
    return s.moves >= 2 and s.chips[s.turn] >= s.chips[1 - s.turn]


def is_showdown(s: Kuhn) -> bool:
    return s.is_over and s.chips[0] == s.chips[1]


@game.scoring
def pot(s: Kuhn, seat: int) -> Iterator[Points]:
    """The higher card wins the other player's stake. A player who folds loses theirs."""
    if s.is_over:
        strength = [
            (chips, RANKS.index(card)) for chips, card in zip(s.chips, s.cards, strict=True)
        ]
        reason = "the showdown" if is_showdown(s) else "a fold"
        yield Points(min(s.chips) * (1 if strength[seat] > strength[1 - seat] else -1), reason)


@game.secret("cards")
def own_card_only(s: Kuhn, seat: int | None) -> tuple[str | None, ...]:
    """A seat sees the other's card only at a showdown."""
    return tuple(card if i == seat or is_showdown(s) else None for i, card in enumerate(s.cards))


@game.redeal
def redeal(s: Kuhn, seat: int | None, shuffled: Callable[[Iterable[str]], Iterator[str]]) -> None:
    unseen = shuffled(card_in_deck(s))
    s.cards = tuple(card or next(unseen) for card in s.cards)


@game.looks
def faces(game: Game) -> list[Look]:
    return [Look(rank) for rank in RANKS]


@game.scene
def table(s: Kuhn, viewer: int | None) -> Iterator[Part]:
    yield Counter("moves", s.moves, label="Moves")
    for seat in (0, 1):
        hand = [Item(card or "?", card or ()) for card in s.cards[seat : seat + 1]]
        yield Row(f"hand-{seat}", hand, label="Card", seat=seat)
        yield Counter(f"stake-{seat}", s.chips[seat], label="Stake", seat=seat)
