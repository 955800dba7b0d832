from collections import Counter as Count
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import attrs

from boardkit import (
    GameDefinition,
    OneOf,
    Points,
    SetupError,
    Several,
    State,
    Subsets,
    ask,
    put,
    read_sheet,
    then,
)
from boardkit.cards import Card, Zone, deal, hide, move, show
from boardkit.scene import Counter, Look, Part, Row, Stack, group

CARD = OneOf[Card]("card", lambda game: game.components.cards)
CARDS = Several(CARD, 0, 60, repeats=True)
KIND_COLOURS = {"money": "#d9a406", "land": "#3f9b54", "action": "#5a7fb5"}


@attrs.define
class Shires(State):
    supply: Zone
    scrap: Zone
    decks: tuple[Zone, ...]
    hands: tuple[Zone, ...]
    discards: tuple[Zone, ...]
    in_play: Zone
    turns: tuple[int, ...]
    targets: tuple[int, ...] = ()  # the rivals that the attack in hand will reach
    actions: int = 1
    buys: int = 1
    coins: int = 0
    phase: str = "act"


def full_text(card: Card) -> str:
    gains = {"card": card.cards, "action": card.actions, "buy": card.buys, "coin": card.coins}
    icons = " ".join(f"+{count} [{icon}]" for icon, count in gains.items() if count)
    return f"{icons}\n{card.text}".strip()


def known_kind(card: Card) -> str:
    if card.kind.lower() not in KIND_COLOURS:
        raise SetupError(f"There is no kind {card.kind!r}. Write money, land or action.")
    return str(card.kind.lower())


def pile_size(card: Card, players: int) -> int:
    sizes = {"Penny": 60 - 7 * players, "Shilling": 40, "Crown": 30, "Blight": 10 * (players - 1)}
    return sizes.get(card, (8 if players == 2 else 12) if card.kind == "land" else 10)


def supply(game: Any) -> list[Card]:
    """A pile has the usual size, unless the table of cards gives it a count above 1."""
    piles = Count(game.components.cards)
    sizes = {card: n if n > 1 else pile_size(card, game.players) for card, n in piles.items()}
    return [card for card, size in sizes.items() for _ in range(size)]


def starting_deck(game: Any) -> list[Card]:
    return [game.components.cards.named("Penny")] * 7 + [game.components.cards.named("Croft")] * 3


game = GameDefinition(
    "shires", Shires, players=(2, 4), help="Build a deck that buys the most land."
)
game.deck(
    "cards", read_sheet(Path(__file__).with_name("shires.csv")), text=full_text, kind=known_kind
)
game.zone("supply", supply, ordered=False)
game.zone("scrap", ordered=False)
game.zone("decks", starting_deck, seen_by="nobody", per_seat=True)
game.zone("hands", seen_by="owner")
game.zone("discards", per_seat=True, ordered=False)
game.zone("in_play")


def draw(s: Shires, seat: int, count: int) -> None:
    deal(s, s.decks[seat], s.hands[seat], count, refill=s.discards[seat])


@game.setup
def set_up(s: Shires) -> None:
    """Each player has a deck of 7 Penny and 3 Croft, and draws five."""
    s.turns = (0,) * s.game.players
    for seat in s.order.seats:
        draw(s, seat, 5)


# A turn


def action_in_hand(s: Shires, seat: int) -> list[Card]:
    """Choose an action card that you hold."""
    return [card for card in dict.fromkeys(s.hands[seat]) if card.kind == "action"]


@game.action(CARD, choices=action_in_hand, phase="act", when=lambda s: s.actions > 0)
def play(s: Shires, seat: int, card: Card) -> None:
    """Spend an action to play an action card. A turn starts with one action and one buy."""
    s.actions -= 1
    move(s, s.hands[seat], s.in_play, card)
    resolve(s, seat, card)


@game.action(phase="act")
def shop(s: Shires, seat: int) -> None:
    """Lay out all the money in your hand. You can play no more actions."""
    money = [card for card in s.hands[seat] if card.kind == "money"]
    move(s, s.hands[seat], s.in_play, money)
    s.coins += sum(card.coins for card in money)
    s.phase = "buy"


def for_at_most(s: Shires, seat: int, most: int) -> list[Card]:
    """Choose a card of the supply that is cheap enough."""
    return [card for card in dict.fromkeys(s.supply) if card.cost <= most]


def affordable(s: Shires, seat: int) -> list[Card]:
    """Choose a card of the supply that you can pay for."""
    return for_at_most(s, seat, s.coins)


@game.action(CARD, choices=affordable, phase="buy", when=lambda s: s.buys > 0)
def buy(s: Shires, seat: int, card: Card) -> None:
    """Spend a buy and the card's cost, and put it on your discards."""
    s.buys, s.coins = s.buys - 1, s.coins - card.cost
    move(s, s.supply, s.discards[seat], card)


@game.action(phase=["act", "buy"])
def done(s: Shires, seat: int) -> None:
    """Discard your hand and the cards in play, and draw five. An empty deck takes the discards."""
    move(s, [s.hands[seat], s.in_play], s.discards[seat])
    draw(s, seat, 5)
    s.actions, s.buys, s.coins, s.phase = 1, 1, 0, "act"
    s.turns, s.turn = put(s.turns, seat, s.turns[seat] + 1), s.order.after(seat)


# The action cards


@game.procedure
def resolve(s: Shires, seat: int, card: Card) -> None:
    """An action card gives its cards, actions, buys and coins, and then does what it says."""
    s.actions, s.buys, s.coins = s.actions + card.actions, s.buys + card.buys, s.coins + card.coins
    draw(s, seat, card.cards)
    if card in QUESTIONS:
        ask(s, seat, QUESTIONS[card])
    if card in ATTACKS:
        s.targets = tuple(s.order.others(seat))
        ask(s, s.targets, block)
        then(s, ATTACKS[card])


@game.question(CARDS, choices=lambda s, seat: Subsets(s.hands[seat], 0, 60))
def swap(s: Shires, seat: int, cards: tuple[Card, ...]) -> None:
    """Discard any cards, and draw as many."""
    move(s, s.hands[seat], s.discards[seat], cards)
    draw(s, seat, len(cards))


@game.question(Several(CARD, 0, 4, repeats=True), choices=lambda s, n: Subsets(s.hands[n], 0, 4))
def burn(s: Shires, seat: int, cards: tuple[Card, ...]) -> None:
    """Scrap up to four cards."""
    move(s, s.hands[seat], s.scrap, cards)


@game.question(CARD, choices=lambda s, seat: s.hands[seat])
def scrap(s: Shires, seat: int, card: Card) -> None:
    """Scrap a card, to take one that costs up to 2 more."""
    move(s, s.hands[seat], s.scrap, card)
    ask(s, seat, take, most=card.cost + 2)


@game.question(CARD, choices=for_at_most, prompt="Take a card that costs up to {most}.")
def take(s: Shires, seat: int, card: Card) -> None:
    """Take a card from the supply, onto your discards."""
    move(s, s.supply, s.discards[seat], card)


@game.question(CARD, choices=action_in_hand, optional=True)
def echo(s: Shires, seat: int, card: Card) -> None:
    """Choose an action to play twice."""
    move(s, s.hands[seat], s.in_play, card)
    then(s, resolve, seat, card)
    then(s, resolve, seat, card)


def hedge_in_hand(s: Shires, seat: int) -> list[Card]:
    """Only a Hedge that you hold stops an attack."""
    return [card for card in dict.fromkeys(s.hands[seat]) if card == "Hedge"]


@game.question(CARD, choices=hedge_in_hand, optional=True)
def block(s: Shires, seat: int, hedge: Card) -> None:
    """You are attacked. Show a Hedge, and it passes you by."""
    show(s, s.hands[seat], hedge)
    hide(s, s.hands[seat])
    s.targets = tuple(target for target in s.targets if target != seat)


@game.procedure
def raid(s: Shires) -> None:
    """Raiders make each rival discard down to three cards."""
    ask(s, [seat for seat in s.targets if len(s.hands[seat]) > 3], discard)
    s.targets = ()


@game.question(CARDS, choices=lambda s, seat: Subsets(s.hands[seat], len(s.hands[seat]) - 3))
def discard(s: Shires, seat: int, cards: tuple[Card, ...]) -> None:
    """Discard down to three cards."""
    move(s, s.hands[seat], s.discards[seat], cards)


@game.procedure
def hex_(s: Shires) -> None:
    """A Hexer gives each rival in turn a Blight, while there are any."""
    for seat in s.targets[: s.supply.count("Blight")]:
        move(s, s.supply, s.discards[seat], "Blight")
    s.targets = ()


QUESTIONS = {"Pantry": "swap", "Bonfire": "burn", "Rebuild": "scrap", "Echo": "echo"}
ATTACKS = {"Raiders": raid, "Hexer": hex_}


# The end


def is_between_turns(s: Shires) -> bool:
    return s.phase == "act" and not s.in_play


@game.end
def no_shires(s: Shires) -> bool:
    """The game is over after the turn in which the Shires run out."""
    return is_between_turns(s) and "Shire" not in s.supply


@game.end
def three_piles(s: Shires) -> bool:
    """The game is over after the turn in which a third pile runs out."""
    return is_between_turns(s) and len({*s.game.components.cards} - {*s.supply}) >= 3


@game.scoring(secret=True)
def land(s: Shires, seat: int) -> Iterator[Points]:
    """Add up the points on all your cards."""
    in_play = s.in_play if seat == s.turn else ()
    for card, count in Count(s.decks[seat] + s.hands[seat] + s.discards[seat] + in_play).items():
        if card.points:
            yield Points(card.points * count, f"{count} {card}")


@game.tie_break(lowest=True)
def fewest_turns(s: Shires, seat: int) -> int:
    """Of those with the most points, whoever had the fewest turns wins."""
    return s.turns[seat]


@game.looks
def icons(game: Any) -> Iterator[Look]:
    disc = "M2 12a10 10 0 1 0 20 0a10 10 0 1 0-20 0z"
    yield Look("coin", "#d9a406", "$", disc + "M8 12a4 4 0 1 0 8 0a4 4 0 1 0-8 0z")
    yield Look("card", "#5a7fb5", "C", "M5 2h14v20H5z")
    yield Look("action", "#c8553d", "A", "M14 1L4 14h6l-1 9l11-14h-7z")
    yield Look("buy", "#8d5bb5", "B", "M3 9h4l3-6h4l3 6h4l-2 12H5zM9.5 9h5L13 5h-2z")
    art = {
        "money": disc + "M12 5l-5 7l5 7l5-7z",
        "land": "M0 22q4-6 9-6V9l5-5l5 5v8q3 1 5 5zM12.5 11v5h3v-5z",
    }
    for card in game.components.cards:
        colour = "#7a4f8f" if card.points < 0 else KIND_COLOURS.get(card.kind, "#8a6d4b")
        yield Look(card, colour, art=art.get(card.kind, ""))


@game.scene
def table(s: Shires, viewer: int | None) -> Iterator[Part]:
    yield Counter("actions", s.actions, "action", label="Actions")
    yield Counter("buys", s.buys, "buy", label="Buys")
    yield Counter("coins", s.coins, "coin", label="Coins")
    yield Row.piles(s.supply, "Supply", s.game.components.cards)
    yield from group(Row.piles(s.in_play, "In play"), Stack.of(s.scrap, "Scrap"))
    for deck, hand, discards in zip(s.decks, s.hands, s.discards, strict=True):
        yield from group(Stack.of(deck, "Deck"), Stack.of(discards, "Discards"), Row.of(hand))
