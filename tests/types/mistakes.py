"""mypy reads this file. It must object to each line marked "wrong", and to no other."""

from collections.abc import Iterator
from enum import Enum
from random import Random
from typing import Any, assert_type

import attrs

import boardkit as bk
from boardkit_farm import Card, Farm
from boardkit_zoo import Zoo


class Options:
    target: int


class Components:
    deck: tuple[str, ...]


class Colour(Enum):
    RED = 1


@attrs.define
class S(bk.State[Options, Components]):
    n: int = 0


g = bk.GameDefinition("x", S, players=2)
g.option("target", 5)
N = bk.OneOf("n", [1, 2])


def nothing() -> list[int]:
    return []


def letters(s: S, seat: int) -> list[str]:
    return []


g.action(N, choices=nothing)  # wrong: choices take the state and the seat
g.action(N, choices=lambda: 3)  # wrong
g.action(N, choices=lambda s, seat: 3)  # wrong: not a list
g.action(N, choices=letters)  # wrong: not the word's values
g.action(N, when=lambda s: s.nope)  # wrong: no such field
g.action(N, anyone="yes")  # wrong


@g.action(N, choices=lambda s, seat: [s.n], when=lambda s: s.n < 5)
def add(s: S, seat: int, n: int) -> None: ...


@g.action(bk.OneOf("colour", Colour), bk.Square())
def paint(s: S, seat: int, colour: Colour, square: bk.Mask) -> None: ...


@g.action(N, N, N)
def three(s: S, seat: int, a: int, b: int, c: int) -> None: ...


@g.action(N)  # wrong: the state's type, and the number of arguments
def one_argument(s: int) -> str:
    return ""


@g.action(N)  # wrong: no value for the word
def too_few(s: S, seat: int) -> None: ...


@g.action(N)  # wrong: the word is a number
def takes_text(s: S, seat: int, n: str) -> None: ...


@g.action()  # wrong: another game's state
def borrowed(s: Zoo, seat: int) -> None: ...


@g.chance(N)  # wrong: chance has no seat
def throw(s: S, seat: int, n: int) -> None: ...


@g.check("add")
def is_small(s: S, seat: int, n: int) -> bool:
    return n < 2


@g.check("add")  # wrong: no seat
def no_seat(s: S) -> bool:
    return True


@g.scoring  # wrong: no arguments
def no_arguments() -> str:
    return ""


@g.scoring  # wrong: text is no score
def text(s: S, seat: int) -> str:
    return ""


@g.scoring(secret=True)
def lines(s: S, seat: int) -> Iterator[bk.Points]:
    yield bk.Points(1, "why")


@g.validator  # wrong: it must return a Demand
def yes(site: bk.Site) -> bool:
    return True


@g.validator
def anywhere(site: bk.Site[S]) -> bk.Demand:
    assert_type(site.state, S)
    assert_type(site.seat, int)
    return bk.Demand()


@g.scene  # wrong: not parts
def words(s: S, viewer: int | None) -> list[str]:
    return []


@g.procedure
def double(s: S, n: int) -> int:
    return 2 * n


@g.end
def done(s: S) -> bool:
    assert_type(s.game.options.target, int)
    assert_type(s.game.components.deck, tuple[str, ...])
    assert_type(is_small(s, 0, 1), bool)
    assert_type(double(s, 1), int)
    double(s, "1")  # wrong
    print(s.game.options.target > "a")  # wrong: it is a number
    return bool(s.game.options.tragte > "a")  # wrong: misspelt


match = bk.load(g).new_match()
assert_type(match.state, S)
assert_type(match.view(0).state, S)
assert_type(match.game.playout().state, S)
assert_type(match.game.search.settle(match.state, Random())[0], S)
assert_type(bk.load("zoo").new_match().state, Any)

house = bk.Variant[Farm]("house", game="farm")


@house.scoring
def top_cards(s: Farm, seat: int) -> int:
    assert_type(s.game.components.deck, bk.Bag[Card])
    return len(s.pile)  # wrong: misspelt


@house.scoring  # wrong: another game's state
def tiles(s: Zoo, seat: int) -> int:
    return 0


# A game or variant that says nothing of its types is not objected to.
@attrs.define
class Loose(bk.State):
    n: int = 0


@bk.GameDefinition("loose", Loose, players=1).end
def loosely(s: Loose) -> Any:
    return s.game.options.anything


@bk.Variant("loose", game="zoo").scoring
def anything(s: Any, seat: int) -> int:
    return 0


@house.tie_break  # wrong: a count is an int
def by_name(s: Farm, seat: int) -> str:
    return "a"


@house.goal  # wrong: no scores
def reached(s: Farm) -> bool:
    return True


house.teams(0, 1)  # wrong: each team is a group of seats
house.teams((0, 2), range(1, 4, 2))
