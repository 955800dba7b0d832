from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import attrs

from boardkit import (
    Bag,
    Bundle,
    EdgedGrid,
    GameDefinition,
    HexGrid,
    Mask,
    Message,
    OneOf,
    Pieces,
    Player,
    Resources,
    Square,
    State,
    Subsets,
    ask,
)
from boardkit.cards import Zone, deal, hide, move, roll, show
from boardkit.scene import Art, Board, Item, Look, Part, Piece, Row, Tokens, group

ISLE = EdgedGrid(HexGrid.hexagon(3))
HEXAGONS = ISLE.split(ISLE.areas)
KINDS = "wood", "brick", "wool", "grain", "ore"
BANK = Resources(dict.fromkeys(KINDS, 19))
LANDS = Bag({"wood": 4, "brick": 3, "wool": 4, "grain": 4, "ore": 3, "desert": 1})
NUMBERS = Bag([2, 12, *[3, 4, 5, 6, 8, 9, 10, 11] * 2])
COSTS = {
    "road": Resources(wood=1, brick=1),
    "village": Resources(wood=1, brick=1, wool=1, grain=1),
    "town": Resources(grain=2, ore=3),
}
HEXAGON = Square(ISLE, what="hexagon", among=ISLE.areas)
CORNER = Square(ISLE, what="corner", among=ISLE.corners)
EDGE = Square(ISLE, what="edge", among=ISLE.edges)
SITE = Square(ISLE, what="place", among=ISLE.corners | ISLE.edges)
GIVE, GET = Bundle("give", KINDS, len(BANK)), Bundle("get", KINDS, len(BANK))


@attrs.define
class Isle(State):
    bank: Zone[str]
    hands: tuple[Zone[str], ...]
    dice: Zone[int]
    pieces: Pieces = attrs.Factory(lambda: Pieces(ISLE))
    lands: tuple[tuple[str, int], ...] = ()  # each hexagon's resource and number
    offers: int = 0  # made in this turn
    phase: str = "lay"


game = GameDefinition("isle", Isle, players=(3, 4), help="Settle an island, and trade to build.")
game.option("offers", 3, "How many offers to the others a player may make in a turn.")
game.zone("bank", BANK, ordered=False)
game.zone("hands", seen_by="owner")
game.zone("dice", faces=range(1, 7))


# Setting up


def unlaid(s: Isle) -> dict[tuple[str, int], int]:
    lands = Resources(LANDS) - [land for land, _ in s.lands]
    numbers = NUMBERS
    for _, number in s.lands:
        numbers = numbers.without(number) if number else numbers
    weights = {("desert", 0): lands["desert"] * max(1, len(numbers))}
    for land in KINDS:
        weights |= {(land, n): lands[land] * numbers.count(n) for n in numbers}
    return weights


@game.chance(OneOf("land", LANDS), OneOf("number", [0, *NUMBERS]), choices=unlaid)
def lay(s: Isle, land: str, number: int) -> None:
    """The hexagons and their numbers are dealt at random. The thief starts in the desert."""
    if land == "desert":
        s.pieces = s.pieces.put(HEXAGONS[len(s.lands)], "thief")
    s.lands += ((land, number),)
    if len(s.lands) == len(HEXAGONS):
        s.phase = "throw"
        ask(s, s.order.snake(), settle)


def houses(s: Isle) -> Mask:
    return s.pieces.occupied & ISLE.corners


def free_corners(s: Isle) -> Mask:
    return ISLE.corners & ~houses(s) & ~ISLE.neighbours(houses(s))


def corner_and_edge(s: Isle, seat: int) -> dict[Mask, Sequence[Mask]]:
    """Choose a corner that is not next to a village, and then an edge beside it."""
    return {at: ISLE.split(ISLE.touching(at) & ISLE.edges) for at in ISLE.split(free_corners(s))}


@game.question(CORNER, EDGE, choices=corner_and_edge)
def settle(s: Isle, seat: int, corner: Mask, edge: Mask) -> None:
    """Place a village, and a road beside it. Everyone does so twice, in snake order."""
    s.pieces = s.pieces.put(corner, "village", seat).put(edge, "road", seat)


# The dice


@game.action(phase="throw")
def throw(s: Isle, seat: int) -> None:
    """Start your turn by throwing two dice."""
    s.phase = "trade"
    roll(s, s.dice, 2, then=harvest)


@game.procedure
def harvest(s: Isle) -> None:
    """Each hexagon with that number pays a village beside it one card, and a town two, unless the
    thief is there. If the bank runs out, seats are paid in turn. A seven brings the thief."""
    if sum(s.dice) == 7:
        ask(s, [seat for seat in s.order.seats if len(s.hands[seat]) > 7], discard)
        ask(s, s.turn, rob)
    for seat in s.turn, *s.order.others(s.turn):
        for hexagon, (land, number) in zip(HEXAGONS, s.lands, strict=True):
            if number == sum(s.dice) and hexagon != s.pieces.where("thief"):
                due = Resources({land: worth(s, seat, ISLE.touching(hexagon))})
                move(s, s.bank, s.hands[seat], due & s.bank)


def worth(s: Isle, seat: int, places: Mask) -> int:
    return s.pieces.count("village", seat, places) + 2 * s.pieces.count("town", seat, places)


def half_the_hand(s: Isle, seat: int) -> Subsets[str]:
    """Choose half of your cards, rounded down."""
    return Subsets(s.hands[seat], len(s.hands[seat]) // 2)


@game.sealed(Bundle("discard", KINDS, len(BANK)), choices=half_the_hand, shown=True)
def discard(s: Isle, chosen: Mapping[int, Resources]) -> None:
    """On a seven, everyone with more than seven cards discards half, at the same time."""
    for seat, cards in chosen.items():
        move(s, s.hands[seat], s.bank, cards)


def hexagon_and_victim(s: Isle, seat: int) -> Iterator[tuple[Mask, int | None]]:
    """Choose another hexagon, and a rival beside it who has a card, if there is one."""
    for hexagon in ISLE.split(ISLE.areas & ~s.pieces.where("thief")):
        beside = [n for n in s.order.others(seat) if worth(s, n, ISLE.touching(hexagon))]
        victims: list[int | None] = [rival for rival in beside if s.hands[rival]]
        yield from ((hexagon, victim) for victim in victims or [None])


@game.question(HEXAGON, Player(optional=True), choices=hexagon_and_victim)
def rob(s: Isle, seat: int, hexagon: Mask, victim: int | None) -> None:
    """Move the thief, and take a random card from a rival beside that hexagon."""
    s.pieces = s.pieces.move(s.pieces.where("thief"), hexagon)
    if victim is not None:
        deal(s, s.hands[victim], s.hands[seat])


# Building and trading


def sites(s: Isle, seat: int) -> dict[str, Sequence[Mask]]:
    """You need the cost, and a site: a road joins your own, a village stands on your road and not
    next to another, and a town replaces your village."""
    own = s.pieces.where(owner=seat)
    ends = ISLE.touching(own & ISLE.edges) & ISLE.corners
    open_ends = (ends & ~houses(s)) | (own & ISLE.corners)  # a rival's village blocks a road
    places = {
        "road": ISLE.touching(open_ends) & ISLE.edges & s.pieces.empty,
        "village": ends & free_corners(s),
        "town": s.pieces.where("village", seat),
    }
    return {kind: ISLE.split(places[kind]) for kind in COSTS if s.hands[seat] >= COSTS[kind]}


@game.action(OneOf("piece", COSTS), SITE, choices=sites, phase="trade")
def build(s: Isle, seat: int, kind: str, place: Mask) -> None:
    """Build a road for wood and brick, a village for those with wool and grain, or a town for two
    grain and three ore. A road joins your own, a village stands on your road and not next to
    another, and a town replaces your village."""
    move(s, s.hands[seat], s.bank, COSTS[kind])
    s.pieces = s.pieces.remove(place).put(place, kind, seat)


def four_for_one(s: Isle, seat: int) -> dict[str, list[str]]:
    """Name a kind that you have four of, and another that the bank has."""
    spare = [kind for kind in KINDS if s.hands[seat].count(kind) >= 4]
    return {kind: [other for other in KINDS if other != kind and other in s.bank] for kind in spare}


@game.action(OneOf("give", KINDS), OneOf("get", KINDS), choices=four_for_one, phase="trade")
def trade(s: Isle, seat: int, give: str, get: str) -> None:
    """Give the bank four alike cards, for one of another kind."""
    move(s, s.hands[seat], s.bank, Resources({give: 4}))
    move(s, s.bank, s.hands[seat], get)


def any_for_any(s: Isle, seat: int) -> dict[Subsets[str], Subsets[str]]:
    """Offer at least one card that you hold, and ask for at least one."""
    return {Subsets(s.hands[seat], 1, len(BANK)): Subsets(BANK, 1, len(BANK))}


@game.action(
    GIVE, GET, choices=any_for_any, phase="trade", when=lambda s: s.offers < s.game.options.offers
)
def offer(s: Isle, seat: int, give: Resources, get: Resources) -> None:
    """Offer the others any cards for any cards. They all answer at once."""
    s.offers += 1
    show_briefly(s, seat, give)
    ask(s, s.order.others(seat), answer, who=Message.player(seat), give=give, get=get)


def show_briefly(s: Isle, seat: int, cards: Resources) -> None:
    show(s, s.hands[seat], cards)
    hide(s, s.hands[seat])


def yes_if_able(s: Isle, seat: int, get: Resources) -> list[str]:
    """To accept, you must hold what is asked for."""
    return ["yes", "no"] if s.hands[seat] >= get else ["no"]


@game.sealed(
    OneOf("answer", ["yes", "no"]),
    choices=yes_if_able,
    shown=True,
    prompt="Will you take {give} from {who}, for {get}?",
)
def answer(s: Isle, chosen: Mapping[int, str], *, give: Resources, get: Resources) -> None:
    """Accept an offer, or turn it down."""
    willing = tuple(seat for seat in chosen if chosen[seat] == "yes")
    for seat in willing:
        show_briefly(s, seat, get)
    ask(s, s.turn, pick, willing=willing, give=give, get=get)


@game.question(Player(), choices=lambda s, seat, willing: willing)
def pick(s: Isle, seat: int, partner: int, give: Resources, get: Resources) -> None:
    """Trade with one of those who have accepted."""
    move(s, s.hands[seat], s.hands[partner], give, shown=True)
    move(s, s.hands[partner], s.hands[seat], get, shown=True)


@game.action(phase="trade")
def done(s: Isle, seat: int) -> None:
    """End your turn."""
    s.offers, s.turn, s.phase = 0, s.order.after(seat), "throw"


@game.scoring
def buildings(s: Isle, seat: int) -> int:
    """A village is worth one point, and a town two."""
    return worth(s, seat, ISLE.corners)


@game.estimate("buildings")
def prospects(s: Isle, seat: int) -> float:
    """For bots: a rich harvest, a site to build on and the cards for it all bring points nearer."""
    odds = (6 - abs(7 - number) if number else 0 for _, number in s.lands)
    income = sum(
        n * worth(s, seat, ISLE.touching(at)) for at, n in zip(HEXAGONS, odds, strict=False)
    )
    ends = ISLE.touching(s.pieces.where("road", seat)) & ISLE.corners
    reached = free_corners(s) & ends
    site = 0.5 if reached else 0.2 if free_corners(s) & ISLE.neighbours(ends) else 0
    goals = COSTS["town"], COSTS["village" if reached else "road"]
    saved = sum(len(cost & s.hands[seat]) for cost in goals)
    return buildings(s, seat) + income / 20 + site + saved / 20


@game.end
def eight_points(s: Isle) -> bool:
    """The first to have eight points wins."""
    return buildings(s, s.turn) >= 8


@game.looks
def island(game: object) -> Iterator[Look]:
    yield Look("wood", "#3c7d46", "W", "M12 1l6 9h-3l5 8h-6.5v5h-3v-5H4l5-8H6z")
    yield Look("brick", "#b5533c", "B", "M2 6h9v5H2zM13 6h9v5h-9zM6 13h12v5H6z")
    yield Look(
        "wool",
        "#9cc46a",
        "L",
        "M5 16C-1 15 0 7 5 7q5-4 11 0q3-4 6 0l2 5l-4 1q0 3-3 3v5h-2v-4H7v4H5z",
    )
    yield Look(
        "grain",
        "#e0b43a",
        "G",
        "M11 23v-5L6 14v-4l5 4v-3L7 7V3l4 4l1-6l1 6l4-4v4l-4 4v3l5-4v4l-5 4v5z",
    )
    yield Look("ore", "#7d8794", "O", "M1 20L9 5l4 7l3-4l7 12z")
    yield Look(
        "desert", "#e3d3a8", "D", "M0 20q6-11 13-4q5-6 11 4zM14 6a3 3 0 1 0 6 0a3 3 0 1 0-6 0z"
    )
    yield Look("thief", "#30303a", "T", "M12 2a4 4 0 0 1 3 7l4 13H5L9 9a4 4 0 0 1 3-7z")
    yield Look("seat-2", "#f8f6f0")  # since yellow would be lost on grain,
    yield Look("seat-3", "#8d4bc4")  # and green on wood
    yield Look("village", symbol="v", art="M12 3l9 8v10H3V11z")
    yield Look("town", symbol="t", art="M7 2l6 6v3h10v11H1V8z")


@game.scene
def table(s: Isle, viewer: int | None) -> Iterator[Part]:
    laid = zip(HEXAGONS, s.lands, strict=False)
    lands = [Piece(hexagon, land, label=number or "") for hexagon, (land, number) in laid]
    sea = Art("M.25 1.73a2.75 2.65 0 0 1 5.5 0a2.75 2.65 0 0 1-5.5 0z", fill="#8cc4dd")
    yield Board.of(s.pieces, under=lands, art=[sea])
    yield from group(Row.of(s.dice, "Dice"), Tokens.of(s.bank, "Bank", KINDS))
    for hand in s.hands:
        yield Tokens.of(hand, kinds=KINDS)


@game.box
def hexagons_and_pieces(game: Any) -> Iterator[Item | Piece]:
    yield from (Piece(HEXAGONS[0], land) for land in LANDS)
    yield from (Item(str(number), str(number), token=True) for number in NUMBERS)
    yield Item("thief", "thief", token=True)
    # The rules set no limit, but eight points take no more houses than these.
    supply = ("village", ISLE.corners, 8), ("town", ISLE.corners, 4), ("road", ISLE.edges, 30)
    for seat in range(game.players):
        for kind, places, count in supply:
            yield Piece(places, kind, token=True, seat=seat, count=count)
