"""Small games that each combine several mechanisms, and the slips that are made in writing them."""

import pickle
import re
from random import Random

import attrs
import pytest

import boardkit
from boardkit import (
    GameDefinition,
    Graph,
    GrowingHexGrid,
    HexShape,
    Layout,
    Number,
    OneOf,
    PrintedTile,
    RuleError,
    SetupError,
    Several,
    Square,
    State,
    Subsets,
    Variant,
    put,
    validators,
)
from boardkit.cards import STANDARD_DECK, Card, Zone, deal, exchange, move, roll, shuffle
from boardkit.testing import CheckFailed, check_game, play

# Whist: partners, a sealed bid, a trump that is turned up, two deals and a tie-break.

HONOURS = [card for card in STANDARD_DECK if card.rank >= 13]


@attrs.define
class Whist(State):
    deck: Zone
    hands: tuple[Zone, ...]
    trump: Zone
    trick: Zone
    bids: tuple[int, ...] = ()
    tricks: tuple[int, ...] = (0, 0, 0, 0)
    exact: tuple[int, ...] = (0, 0, 0, 0)


def whist():
    game = GameDefinition("whist", Whist, players=4)
    game.zone("deck", HONOURS, seen_by="nobody")
    game.zone("hands", seen_by="owner")
    game.zone("trump")
    game.zone("trick")
    game.teams((0, 2), (1, 3))

    @game.setup
    def new_deal(s):
        deal(s, s.deck, s.hands)
        deal(s, s.deck, s.trump)
        s.phase = "bid"

    @game.sealed(Number("tricks", 0, 1), shown=True)
    def bid(s, bids):
        s.bids, s.turn, s.phase = tuple(bids.values()), 0, "play"

    @game.action(OneOf("card", HONOURS), choices=lambda s, seat: s.hands[seat], phase="play")
    def put_down(s, seat, card):
        move(s, s.hands[seat], s.trick, card)
        s.turn = s.order.after(seat)
        if len(s.trick) == 4:
            trump, led = s.trump.top.suit, s.trick[0].suit
            best = max(s.trick, key=lambda c: (c.suit == trump, c.suit == led, c.rank))
            winner = s.trick.index(best)
            s.tricks = put(s.tricks, winner, s.tricks[winner] + 1)
            s.exact = tuple(s.exact[p] + (s.bids[p] == (p == winner)) for p in range(4))
            if sum(s.tricks) < 2:
                shuffle(s, (s.trick, s.trump), into=s.deck)
                new_deal(s)

    @game.end
    def two_deals(s):
        return sum(s.tricks) == 2

    @game.scoring
    def tricks(s, seat):
        return s.tricks[seat]

    @game.tie_break
    def exact_bids(s, seat):
        return s.exact[seat]

    return game


# Draft: a sealed choice from a hidden hand of repeated cards, and then the hands go round.

DISHES = [Card("egg", worth=1), Card("eel", worth=2), Card("squid", worth=3)] * 4


@attrs.define
class Draft(State):
    deck: Zone
    hands: tuple[Zone, ...]
    plates: tuple[Zone, ...]
    phase: str = "pick"


def draft(plates_seen_by="everyone"):
    game = GameDefinition("draft", Draft, players=3)
    game.zone("deck", DISHES, seen_by="nobody")
    game.zone("hands", seen_by="owner")
    game.zone("plates", seen_by=plates_seen_by, per_seat=True)
    game.setup(lambda s: deal(s, s.deck, s.hands, 3))

    @game.sealed(OneOf("card", DISHES), choices=lambda s, seat: s.hands[seat])
    def pick(s, picks):
        for seat, card in picks.items():
            move(s, s.hands[seat], s.plates[seat], card)
        exchange(s, [(hand, s.hands[s.order.after(p)], hand) for p, hand in enumerate(s.hands)])

    @game.end
    def eaten(s):
        return not any(s.hands)

    @game.scoring
    def food(s, seat):
        return sum(card.worth for card in s.plates[seat])

    return game


# Rescue: everyone walks a map by a die, and spends cards to put out fires.

MAP = Graph(["inn mill ford"], {"inn": (0, 0), "mill": (2, 0), "ford": (4, 0)})


@attrs.define
class Rescue(State):
    deck: Zone
    hands: tuple[Zone, ...]
    dice: Zone
    pawns: tuple[int, ...] = (MAP.mask("inn"),) * 2
    fires: int = MAP.mask("mill ford")
    phase: str = "walk"


def rescue(in_hand=lambda s, seat: Subsets(s.hands[seat], 1, 2), repeats=True):
    game = GameDefinition("rescue", Rescue, players=2)
    game.zone("deck", ["mill", "ford"] * 3, seen_by="nobody")
    game.zone("hands", seen_by="owner")
    game.zone("dice", faces=(1, 2))

    @game.setup
    def set_up(s):
        deal(s, s.deck, s.hands, 3)
        roll(s, s.dice, 1)

    def in_reach(s, seat):
        return MAP.each(MAP.reach(s.pawns[seat], steps=s.dice[0]))

    @game.action(Square(MAP), choices=in_reach, phase="walk")
    def walk(s, seat, place):
        s.pawns, s.phase = put(s.pawns, seat, place), "spend"

    cards = Several(OneOf("card", ["mill", "ford"]), 1, 2, repeats=repeats)

    @game.action(cards, choices=in_hand, phase="spend")
    def spend(s, seat, cards):
        for card in cards:
            move(s, s.hands[seat], s.deck, card, shown=True)
            s.fires &= ~(MAP.mask(card) & s.pawns[seat])
        s.turn, s.phase = 1 - seat, "walk"
        roll(s, s.dice)

    @game.end
    def over(s):
        return not (s.fires and all(s.hands))

    @game.goal
    def all_out(s, scores):
        return not s.fires

    return game


# Hexes: tiles with a cost, drawn from a bag into a secret hand. The lowest cost wins.

HEXES = [
    PrintedTile(name, HexShape.from_text("#"), edges=list(name), data=cost)
    for name, cost in [("ssswww", 1), ("swswsw", 2)]
]
EMPTY_TABLE = Layout(GrowingHexGrid(limit=3))


@attrs.define
class Hexes(State):
    bag: Zone
    hands: tuple[Zone, ...]
    used: tuple[Zone, ...]
    table: Layout = EMPTY_TABLE


def hexes(in_hand=lambda s, seat: s.hands[seat]):
    game = GameDefinition("hexes", Hexes, players=2)
    game.zone("bag", HEXES * 3, seen_by="nobody")
    game.zone("hands", seen_by="owner")
    game.zone("used", per_seat=True)
    game.add(validators.inside_board(), validators.no_overlap())
    game.add(validators.touching(), validators.matching_edges())
    game.layout(lambda s, seat: s.table)
    game.setup(lambda s: deal(s, s.bag, s.hands, 2))
    game.lowest_wins()

    @game.placement(HEXES, choices=in_hand, named=True)
    def lay(s, seat, placement):
        s.table = s.table.add(placement)
        move(s, s.hands[seat], s.used[seat], placement.tile)
        deal(s, s.bag, s.hands[seat])
        s.turn = 1 - seat

    @game.end
    def four_laid(s):
        return len(s.table.placed) == 4

    @game.scoring
    def cost(s, seat):
        return sum(tile.data for tile in s.used[seat])

    return game


def play_through(game, registry=None):
    match, random = boardkit.load(game, registry=registry).new_match(seed=1), Random(1)
    while not match.is_over:
        match.play(match.turn, random.choice(match.legal_moves(match.turn)))
        match.view(0).to_dict()
    return match


def dealt(game, cards):
    match = boardkit.load(game).new_match(chance="manual")
    return play(match, *(f"deal {card}" for card in cards.split()))


def replaced(game, rule, function):
    slip = Variant("slip", game=game.name)
    slip.replace(rule)(function)
    return boardkit.load(game, variants=[slip])


@pytest.mark.parametrize("make", [whist, draft, rescue, hexes])
def test_a_whole_game_can_be_saved_and_pickled(make):
    game = make()
    registry = boardkit.Registry(game)
    match = play_through(game.name, registry)
    assert boardkit.Match.from_json(match.to_json(), registry=registry).state == match.state
    assert pickle.loads(pickle.dumps(match)).winners == match.winners


def test_exact_bids_part_teams_that_took_a_trick_each():
    match = dealt(whist(), "AC KC KD KS AH")  # nobody has a trump, so the ace that is led wins
    play(match, "bid 0", "bid 0", "bid 1", "bid 0")
    play(match, *(f"put-down {card}" for card in ("AC", "KC", "KD", "KS")), "shuffle", "shuffle")
    play(match, *(f"deal {card}" for card in ("AC", "KH", "KD", "KS", "AH")))  # seat 1 trumps
    play(match, "bid 0", "bid 1", "bid 0", "bid 0")
    play(match, *(f"put-down {card}" for card in ("AC", "KH", "KD", "KS")))
    assert (match.scores, match.winners) == ((1, 1, 0, 0), (1, 3))


def test_a_seat_remembers_the_hand_that_it_passed_on():
    match = dealt(draft(), "egg eel eel egg eel squid squid egg squid")
    play(match, "pick egg", "pick eel", "pick squid")
    guesses = {match.game.redeal(match.view(0), Random(seed)).hands[1] for seed in range(10)}
    assert guesses == {("egg", "squid")}


@pytest.mark.slow
def test_a_misspelt_phase_is_told_the_right_ones():
    game = replaced(whist(), "bid", lambda s, bids: setattr(s, "phase", "paly"))
    advice = "'paly'.* No move has that phase. Set `phase` to 'bid' or 'play', or"
    with pytest.raises(RuleError, match=advice):
        game.playout(seed=1)
    with pytest.raises(CheckFailed, match=advice.replace(" ", r"\s")):
        check_game(game)


def test_a_real_phase_with_nothing_to_play_is_not_called_misspelt():
    with pytest.raises(RuleError, match=r"'spend'\. It needs a move or an end condition"):
        boardkit.load(rescue(in_hand=lambda s, seat: [])).playout(seed=1)


@pytest.mark.parametrize(
    ("make", "rule", "function", "wanted"),
    [
        (whist, "bid", lambda s, seat, bid: None, "(s, chosen)"),
        (whist, "exact-bids", lambda s: 0, "(s, seat)"),
        (rescue, "all-out", lambda s: True, "(s, scores)"),
    ],
)
def test_wrong_parameters_are_refused_at_load(make, rule, function, wanted):
    with pytest.raises(SetupError, match=f"{rule} has the wrong parameters.*{re.escape(wanted)}"):
        replaced(make(), rule, function)


@pytest.mark.parametrize(
    ("effect", "advice"),
    [
        (lambda s, picks: move(s.hands[0], s.deck, picks[0]), "take the state first"),
        (lambda s, picks: move(s, s.deck, s.plates), r"but several.* s\.plates\[0\]"),
        (lambda s, picks: exchange(s, [(s.hands[0], s.deck, picks[0])]), r"For one, write \["),
        (lambda s, picks: (deal(s, s.deck, s.plates), s.plates[0].top), "names with then="),
    ],
)
def test_a_slip_with_zones_names_the_way_out(effect, advice):
    with pytest.raises(RuleError, match=advice):
        replaced(draft(), "pick", effect).playout(seed=1)


@pytest.mark.parametrize(
    ("game", "advice"),
    [
        (draft(plates_seen_by="owner"), r"@game\.scoring\(secret=True\)"),
        (rescue(in_hand=lambda s, seat: s.hands[seat]), "one thing and not a selection"),
        (rescue(repeats=False), "needs repeats=True"),
        (hexes(in_hand=lambda s, seat: s.hands), r"hold .{,70}, which is not one of its tiles"),
    ],
)
def test_a_slip_in_a_declaration_names_the_way_out(game, advice):
    with pytest.raises(RuleError, match=advice):
        play_through(game)


def test_a_zone_that_was_never_declared():
    game = GameDefinition("draft", Draft, players=2)
    game.zone("deck", DISHES)
    game.zone("hands", seen_by="owner")
    with pytest.raises(SetupError, match=r'declare it with game\.zone\("plates"\)'):
        boardkit.load(game)


def test_a_hexagon_that_was_given_no_shape():
    with pytest.raises(SetupError, match="A hexagon needs the shape HexShape"):
        PrintedTile("coast", edges=list("ssswww"))
