from collections.abc import Iterator

import attrs

from boardkit import GameDefinition, OneOf, Player, State
from boardkit.cards import Card, Zone, announce, could_be, deal, move
from boardkit.scene import Counter, Item, Look, Part, Row, Stack, group

COLOURS = {
    "red": "#d1403f",
    "yellow": "#d9a406",
    "green": "#3f9b54",
    "white": "#8a8f99",
    "blue": "#2e76c4",
}
DECK = [
    Card(f"{colour[0].upper()}{rank}", colour=colour, rank=rank, look=colour, corner=str(rank))
    for colour in COLOURS
    for rank in (1, 1, 1, 2, 2, 3, 3, 4, 4, 5)
]
SLOT = OneOf("card", range(1, 6))
CLUES: list[str | int] = [*COLOURS, *range(1, 6)]


@attrs.define
class Fireworks(State):
    deck: Zone
    hands: tuple[Zone, ...]
    played: Zone
    discards: Zone
    clues: int = 8
    lives: int = 3
    last_turns: int = 0  # those taken since the deck ran out


game = GameDefinition(
    "fireworks", Fireworks, players=(2, 5), help="Build five fireworks together, from clues."
)
game.zone("deck", DECK, seen_by="nobody")
game.zone("hands", seen_by="others")
game.zone("played", ordered=False)
game.zone("discards", ordered=False)


@game.setup
def set_up(s: Fireworks) -> None:
    """Deal five cards each, or four with four or more players. You see every hand but your own."""
    deal(s, s.deck, s.hands, 5 if s.game.players < 4 else 4)


def in_hand(s: Fireworks, seat: int) -> range:
    """Name one of your cards by its position, counting from your oldest."""
    return range(1, len(s.hands[seat]) + 1)


@game.action(SLOT, choices=in_hand)
def play(s: Fireworks, seat: int, slot: int) -> None:
    """Play a card and draw. Unless it is next in its colour, lose a life. A 5 wins a clue."""
    card = s.hands[seat][slot - 1]
    fits = card.rank == 1 + sum(each.colour == card.colour for each in s.played)
    move(s, s.hands[seat], s.played if fits else s.discards, at=slot - 1)
    if not fits:
        s.lives -= 1
    elif card.rank == 5:
        s.clues = min(8, s.clues + 1)
    end_turn(s, draws=1)


@game.action(SLOT, choices=in_hand, when=lambda s: s.clues < 8)
def discard(s: Fireworks, seat: int, slot: int) -> None:
    """Discard a card and draw, to win back a clue. You can't while you have all eight."""
    move(s, s.hands[seat], s.discards, at=slot - 1)
    s.clues += 1
    end_turn(s, draws=1)


def true_clues(s: Fireworks, seat: int) -> dict[int, list[str | int]]:
    """Name a partner, and a colour or a number that they hold."""
    return {
        partner: [about for about in CLUES if any(has(card, about) for card in s.hands[partner])]
        for partner in s.order.others(seat)
    }


def has(card: Card, about: str | int) -> bool:
    return about in (card.colour, card.rank)


@game.action(Player(), OneOf("clue", CLUES), choices=true_clues, when=lambda s: s.clues > 0)
def clue(s: Fireworks, seat: int, partner: int, about: str | int) -> None:
    """Spend a clue, to show a partner all their cards of one colour or one number."""
    announce(s, s.hands[partner], which=lambda card: has(card, about))
    s.clues -= 1
    end_turn(s, draws=0)


def end_turn(s: Fireworks, draws: int) -> None:
    if not s.deck:
        s.last_turns += 1
    if s.lives and len(s.played) < 25:
        deal(s, s.deck, s.hands[s.turn], draws)
    s.turn = s.order.after(s.turn)


@game.end
def no_lives(s: Fireworks) -> bool:
    """The show is ruined when the third life is lost."""
    return s.lives == 0


@game.end
def perfect_show(s: Fireworks) -> bool:
    """The game is over when all five fireworks are complete."""
    return len(s.played) == 25


@game.end
def deck_ran_out(s: Fireworks) -> bool:
    """Once the deck is empty, everyone has one more turn."""
    return s.last_turns == s.game.players


@game.scoring(shared=True)
def show(s: Fireworks) -> int:
    """A point for each card in the fireworks, or nothing if all the lives are lost."""
    return len(s.played) if s.lives else 0


def marks(possible: tuple[Card, ...]) -> Iterator[str]:
    """What the clues say of a card: the colours and the numbers that it could still be."""
    colours = dict.fromkeys(card.colour for card in possible)
    ranks = sorted({card.rank for card in possible})
    if len(colours) < 5:
        yield from colours
    if len(ranks) < 5:
        yield "".join(map(str, ranks))


@game.looks
def colours(game: object) -> Iterator[Look]:
    bursts = [  # each has its own shape, for those who can't tell the colours apart
        "M12 1l2.4 6.8L21 5l-3.6 6L23 15l-7 .4L16 23l-4-5.4L8 23l0-7.6L1 15l5.6-4L3 5l6.6 2.8z",
        "M12 0l3 9l9 3l-9 3l-3 9l-3-9l-9-3l9-3z",
        "M12 1q5 4 4 13l5 5l-6-1l-3 6l-3-6l-6 1l5-5q-1-9 4-13z",
        "M2 12a10 10 0 1 0 20 0a10 10 0 1 0-20 0zM12 5l-2 5l-5 2l5 2l2 5l2-5l5-2l-5-2z",
        "M12 1l3 8h9l-7 5.5l2.5 8.5l-7.5-5l-7.5 5L7 14.5L0 9h9z",
    ]
    for (name, colour), burst in zip(COLOURS.items(), bursts, strict=True):
        yield Look(name, colour, name[0].upper(), burst)


@game.scene
def table(s: Fireworks, viewer: int | None) -> Iterator[Part]:
    tops = {card.colour: card for card in s.played}
    yield Counter("clues", s.clues, label="Clues")
    yield Counter("lives", s.lives, label="Lives")
    fireworks = Row("played", map(Item.card, tops.values()), label="Fireworks")
    yield from group(Stack.of(s.deck, "Deck"), fireworks)
    yield Row.piles(s.discards, "Discards")
    for seat, hand in enumerate(s.hands):
        clued = zip(hand, could_be(s, hand, public=True), strict=True)
        items = [
            Item.card(card, str(slot) if seat == viewer else None, marks=marks(possible))
            for slot, (card, possible) in enumerate(clued, 1)
        ]
        yield Row(f"hands-{seat}", items, seat=seat)


@game.box
def tokens(game: object) -> Iterator[Item]:
    yield Item("clue", "clue", token=True, count=8)
    yield Item("life", "life", token=True, count=3)
