"""Which moves seats race for, and who was first where there is no clock."""

from collections.abc import Mapping, Sequence
from random import Random

from boardkit._engine.engine import engine_of
from boardkit._engine.lazy_moves import of_verbs
from boardkit._match.game import Game
from boardkit._match.match import Match
from boardkit._rules.state import State
from boardkit._rules.words import Move


def raced_verbs(game: Game) -> tuple[str, ...]:
    """The verbs that any seat may play, whoever has the turn."""
    return engine_of(game).raced


def is_raced(game: Game, move: str) -> bool:
    """Whether seats race for a move, given in its proper spelling."""
    return Move(move).verb in raced_verbs(game)


def raced_moves(match: Match, seat: int | None) -> Sequence[Move]:
    raced = raced_verbs(match.game)
    return of_verbs(match.legal_moves(seat), lambda verb: verb in raced)


def own_moves(match: Match, seat: int | None) -> Sequence[Move]:
    """The legal moves that are a seat's alone, because it has the turn."""
    raced = raced_verbs(match.game)
    return of_verbs(match.legal_moves(seat), lambda verb: verb not in raced)


def contenders(game: Game, moves: Mapping[int, str]) -> dict[int, str]:
    """Of moves chosen at the same time, those to draw lots among. Raced moves beat the turn's."""
    return {seat: move for seat, move in moves.items() if len(moves) == 1 or is_raced(game, move)}


def seeded_lot(match: Match, seats: Sequence[int]) -> int:
    """One of the seats, by a lot that the match's seed decides. Seeded episodes depend on it."""
    if len(seats) == 1:
        return seats[0]
    return seats[int(Random(f"lot:{match.seed}:{match.revision}").random() * len(seats))]


def first_by_lot(game: Game, state: State, random: Random) -> int:
    """For a search: the seat that gets to choose first, of those that can move."""
    return random.choice(game.to_move(state) or (state.turn,))
