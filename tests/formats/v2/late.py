"""The game of a frozen record. In release 1.1, what a procedure asked for came last."""

import attrs

import boardkit
from boardkit.cards import Zone, deal


@attrs.define
class Late(boardkit.State):
    deck: Zone
    first: Zone
    second: Zone
    third: Zone
    pile: tuple[int, ...] = (1, 2, 3, 4, 5)
    seen_on_top: int = 0


game = boardkit.GameDefinition("late", Late, players=1)
game.zone("deck", "abcdef", seen_by="nobody")
for name in "first", "second", "third":
    game.zone(name)
shuffle = game.shuffler("pile")


@game.procedure
def look(s):
    s.seen_on_top = s.pile[-1]


@game.procedure
def deal_more(s):
    deal(s, s.deck, s.third)


@game.action()
def go(s, seat):
    shuffle(s)
    deal(s, s.deck, s.first, 0, then=look)
    deal(s, s.deck, s.first, then=deal_more)
    deal(s, s.deck, s.second)
