"""The rules, in the rulebook's order. "Ruling" marks what the rulebook leaves open."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any

from boardkit import Bag, OneOf, Pile, SetupError, put
from boardkit_farm._game import Card, Farm, farm
from boardkit_farm._words import tell_deal, tell_flip, tell_ring

CLOSED, OPEN = "bell-closed", "bell-open"
EMPTY: Pile[Card] = Pile()


# The deal


@farm.setup
def set_up(s: Farm) -> None:
    """The whole deck starts in the box."""
    if s.game.players == 1 and "one-seat-left" in s.game.rules:
        raise SetupError(
            "farm would be over at once for 1 player, since it ends when one is left. "
            "Play with 2 or more, or remove the rule one-seat-left and add another ending."
        )
    s.box = s.game.components.deck
    s.stacks = s.piles = (EMPTY,) * s.game.players
    s.phase = "deal"
    deck_can_ring(s)


@farm.procedure
def deck_can_ring(s: Farm) -> None:
    """A deck that can never show every animal is refused."""
    animals, players = s.game.components.animals, s.game.players
    faces = {sum({1 << animals.index(animal) for animal in card.animals}) for card in s.box}
    # With one card each, a flip puts its seat out, and two seats must be left to race.
    tops = players if len(s.box) >= 2 * players else players - 2
    seen = latest = {0}
    for _ in range(tops):
        latest = {showing | face for showing in latest for face in faces} - seen
        seen = seen | latest
    if (1 << len(animals)) - 1 not in seen:
        raise SetupError(
            f"components.deck can never show all {len(animals)} animals to {players} players, so "
            "the bell could never ring. Add cards with more animals, or play with more players."
        )


def card_in_box(s: Farm) -> Bag[Card]:
    """Every copy of that card has been dealt."""
    return s.box


@farm.chance(
    OneOf[Card]("card", lambda game: game.components.deck),
    choices=card_in_box,
    seen_by=lambda s: (),
    tell=tell_deal,
)
def deal(s: Farm, card: Card) -> None:
    """A card goes under each stack in turn. Ruling: what is left over stays in the box."""
    seat, players = s.turn, len(s.stacks)
    s.box = s.box.without(card)
    s.stacks = put(s.stacks, seat, s.stacks[seat].put_under(card))
    s.turn = (seat + 1) % players
    if s.turn == 0 and len(s.box) < players:
        s.phase = CLOSED


# Flipping and ringing


@farm.action(phase=[CLOSED, OPEN], reveals=True, tell=tell_flip)
def flip(s: Farm, seat: int) -> None:
    """Turn the top card of your stack onto your pile. That opens the bell."""
    card, stack = s.stacks[seat].draw()
    s.stacks = put(s.stacks, seat, stack)
    s.piles = put(s.piles, seat, s.piles[seat].cover(card))
    s.phase = OPEN
    pass_turn(s)
    if not stack:
        run_out(s, seat)


@farm.action(phase=OPEN, anyone=True, reveals=False, tell=tell_ring)
def ring(s: Farm, seat: int) -> None:
    """Ring the bell when the piles show every animal."""
    s.phase = CLOSED  # Ruling: one ring closes it until the next flip
    if ring_wins(s, seat):
        collect(s, seat)
    else:
        pay_penalty(s, seat)


@farm.procedure
def ring_wins(s: Farm, seat: int) -> bool:
    """A right ring wins the piles, whoever rang."""
    return ring_is_right(s)


@farm.procedure
def ring_is_right(s: Farm) -> bool:
    """The top cards of all the piles together show every animal."""
    showing: tuple[str, ...] = ()
    for pile in s.piles:
        if pile:
            showing += pile[-1].animals
    wanted = len(s.game.components.animals)
    return len(showing) >= wanted and len({*showing}) == wanted


# A right ring always gains cards and a wrong one always loses some, so bots need not try it.
@farm.pays_off("ring", despite=["ring-is-right", "deck-can-ring", "goal", "setup", "deal"])
def ring_gains(s: Farm) -> bool:
    return ring_is_right(s)


@farm.procedure
def collect(s: Farm, seat: int) -> None:
    """The ringer takes every pile. Ruling: unshuffled, its own first, and it has the turn."""
    won = sum(s.piles[seat:] + s.piles[:seat], ())
    s.stacks = put(s.stacks, seat, s.stacks[seat].put_all_under(won))
    s.piles = (EMPTY,) * len(s.piles)
    s.turn = seat
    if len(s.order.seats) == 2:
        s.collections += 1


@farm.procedure
def pay_penalty(s: Farm, seat: int) -> None:
    """The ringer gives a card to each other player who is in. Ruling: the turn stays put."""
    stacks, own = [*s.stacks], [*s.stacks[seat]]
    for other in s.order.others(seat):
        if own:
            card = own.pop()
        elif any(s.piles):
            card = draw_from_table(s, seat)
        else:  # Ruling: the remaining seats get nothing
            break
        stacks[other] = Pile((card,) + stacks[other])  # put_under, saving a call
    stacks[seat] = Pile(own)
    s.stacks = tuple(stacks)
    if not own:
        run_out(s, seat)


def draw_from_table(s: Farm, seat: int) -> Card:
    """Ruling: from the bottom of the ringer's own pile, then of the piles clockwise."""
    while not s.piles[seat]:
        seat = (seat + 1) % s.game.players
    card, pile = s.piles[seat].draw_bottom()
    s.piles = put(s.piles, seat, pile)
    return card


@farm.procedure
def pass_turn(s: Farm) -> None:
    """The turn passes to the next player clockwise who is still in."""
    s.turn = s.order.after(s.turn)


@farm.procedure
def run_out(s: Farm, seat: int) -> None:
    """A player with no stack is out at once. Ruling: their pile stays, and still counts."""
    s.order = s.order.without(seat)
    if s.turn == seat:
        pass_turn(s)


# The end


@farm.end
def one_seat_left(s: Farm) -> bool:
    """The game is over when only one player is left."""
    return len(s.order.seats) < 2


@farm.end
def short_game(s: Farm) -> bool:
    """With the option short, the game is over when a player goes out."""
    return s.game.options.short and len(s.order.seats) < s.game.players


@farm.end
def final_collections(s: Farm) -> bool:
    """The game is over after so many right rings while exactly two players were in."""
    return s.collections > 0 and s.collections == s.game.options.final_collections


@farm.scoring
def cards(s: Farm, seat: int) -> int:
    """A point for each card in your stack."""
    return len(s.stacks[seat])


@farm.invariant
def nothing_is_lost(s: Farm) -> bool:
    """Every card is in exactly one place."""
    return s.box.add(*sum(s.stacks + s.piles, ())) == s.game.components.deck


# What nobody may look at


@farm.secret("box")
def box_is_shut(s: Farm, seat: int | None) -> Pile[Any]:
    """Nobody sees the cards that were not dealt."""
    return Pile(s.box).face_down()


@farm.secret("stacks")
def stacks_face_down(s: Farm, seat: int | None) -> tuple[Pile[Any], ...]:
    """Nobody may look at a stack, its owner included."""
    return tuple([stack.face_down() for stack in s.stacks])


@farm.secret("piles")
def piles_face_up(s: Farm, seat: int | None) -> tuple[Pile[Any], ...]:
    """Only the top card of a pile shows."""
    return tuple([pile.face_up() for pile in s.piles])


@farm.redeal
def redeal(s: Farm, seat: int | None, shuffled: Callable[[Iterable[Card]], Iterator[Card]]) -> None:
    """Any card that doesn't show could be anywhere that can't be seen."""
    unseen = s.game.components.deck
    for card in filter(None, sum(s.stacks + s.piles, tuple(s.box))):
        unseen = unseen.without(card)
    cards = shuffled(unseen)
    s.stacks = tuple([stack.fill(cards) for stack in s.stacks])
    s.piles = tuple([pile.fill(cards) for pile in s.piles])
    s.box = Bag(Pile(s.box).fill(cards))
