"""The game of a frozen record. Release 1.1 let it do all these things, which are now refused."""

import attrs

import boardkit
from boardkit.cards import Zone, deal, move, roll

GRID = boardkit.Grid(3, 3)


@attrs.define
class Slips(boardkit.State):
    deck: Zone
    stacked: Zone
    hand: Zone
    pile: Zone
    dice: Zone
    notes: list = attrs.Factory(list)


game = boardkit.GameDefinition("slips", Slips, players=1)
game.zone("deck", "abcdef", seen_by="nobody")
game.zone("stacked", "xyz", seen_by="nobody", ordered=True)
game.zone("hand")
game.zone("pile")
game.zone("dice", faces=range(1, 7))


@game.setup
def set_up(s):
    deal(s, s.stacked, s.hand)
    roll(s, s.dice)


@game.action()
def churn(s, seat):
    deal(s, s.deck, s.hand, 2)
    move(s, s.hand, s.pile)
    s.notes = [*s.notes, len(s.hand)]


@game.action()
def bury(s, seat):
    hand = s.hand
    move(s, s.deck, hand, s.deck.top)
    move(s, hand, s.deck, hand[0], under=True)


@game.end
def churned_twice(s):
    return len(s.notes) == 2


@game.scoring
def points(s, seat):
    return 10 * len(s.pile) + GRID.reach(GRID.mask("a1"), 2).bit_count()
