import attrs
import pytest

import boardkit
from boardkit import GameDefinition, OneOf, State, Variant, put


@attrs.define
class Fixed(State):
    done: bool = False


@pytest.fixture
def ending():
    """Makes a game of one move, which ends with the given scores."""

    def make(*scores, stakes=None):
        game = GameDefinition("ending", Fixed, players=len(scores), stakes=stakes)

        @game.action()
        def stop(s, seat):
            s.done = True

        @game.end
        def stopped(s):
            return s.done

        @game.scoring
        def points(s, seat):
            return scores[seat]

        return game

    return make


@pytest.fixture
def house():
    return lambda name="house": Variant(name, game="ending")


@pytest.fixture
def finish():
    """Plays that one move, and gives the match."""

    def play(definition, *variants):
        match = boardkit.load(definition, variants=variants).new_match(1)
        match.play(0, "stop")
        return match

    return play


@attrs.define
class Bomb(State):
    cut: int = 0
    blown: bool = False


@pytest.fixture
def bomb():
    """Six safe wires win for everyone, and a live one loses. It is not declared co-operative."""
    game = GameDefinition("bomb", Bomb, players=(1, 2))

    @game.action(OneOf("wire", ["safe", "live"]))
    def cut(s, seat, wire):
        s.blown = wire == "live"
        s.cut += not s.blown
        s.turn = s.order.after(seat)

    @game.end
    def done(s):
        return s.blown or s.cut == 6

    @game.scoring
    def wires(s, seat):
        return s.cut

    @game.winners
    def together(s, scores):
        return () if s.blown else range(s.game.players)

    return game


@attrs.define
class Tally(State):
    points: tuple = (0, 0, 0, 0)
    moves: int = 0


def add(s, seat, points):
    s.points = put(s.points, seat, s.points[seat] + points)
    s.moves, s.turn = s.moves + 1, s.order.after(s.turn)


def tally_game(name, players, length):
    game = GameDefinition(name, Tally, players=players)
    game.option("length", length)

    @game.end
    def done(s):
        return s.moves == s.game.options.length

    @game.scoring
    def points(s, seat):
        return s.points[seat]

    return game


@pytest.fixture
def pairs():
    """Each seat takes 1 point, or gives 3 to the seat opposite. No teams are declared."""
    game = tally_game("pairs", 4, 20)

    @game.action()
    def take(s, seat):
        add(s, seat, 1)

    @game.action()
    def give(s, seat):
        add(s, (seat + 2) % 4, 3)

    return game


@pytest.fixture
def golf():
    """Each seat takes 1, 2 or 3 strokes in turn. It doesn't say that the lowest score wins."""
    game = tally_game("golf", (1, 4), 12)

    @game.action(OneOf("strokes", [1, 2, 3]))
    def hit(s, seat, strokes):
        add(s, seat, strokes)

    return game
