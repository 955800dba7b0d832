"""Looks for an objective that a game's ``winners`` rule implies, but that it has not declared."""

from __future__ import annotations

from contextlib import suppress
from random import Random
from typing import NamedTuple

from boardkit._public.game import Game
from boardkit._support.errors import RuleError
from boardkit._support.text import listing
from boardkit.testing._checks import OBJECTIVE
from boardkit.testing._results import failure

_GAMES, _MOVES = 1_000, 30_000  # the most to play at effort 1: random play may seldom win
_ENOUGH = 10  # the decided games that make a pattern worth a note


class Ending(NamedTuple):
    scores: tuple[float, ...]
    winners: tuple[int, ...]
    payoff: float  # seat 0's


def run(game: Game, seed: int, effort: int, max_moves: int) -> str | None:
    """Raises if a declaration is plainly missing. Gives a note if one only seems to be."""
    endings = _random_endings(game, seed, effort, max_moves)
    if problem := _problem(game, endings):
        raise failure(OBJECTIVE, problem, game, seed, [], game.new_match(seed))
    return _hint(game, endings)


def _random_endings(game: Game, seed: int, effort: int, max_moves: int) -> list[Ending]:
    """How some random games end, if the game names its own winners and so may mislead."""
    if "winners" not in game.rules or game.objective.is_cooperative:
        return []
    endings, random, moves_left = [], Random(seed), _MOVES * effort
    with suppress(RuleError):  # the other checks look for rules that fail, and show how
        for _ in range(_GAMES * effort):
            scores, cut_off, moves, state = game.playout(random.getrandbits(64), max_moves)
            if not cut_off:
                endings.append(Ending(scores, game.winners(state), game.payoffs(state)[0]))
            if (moves_left := moves_left - moves) <= 0:
                break
    return endings


def _problem(game: Game, endings: list[Ending]) -> str | None:
    """What is wrong if the seats win or lose as one, and winning is worth no more."""
    won = [each.payoff for each in endings if len(each.winners) == game.players]
    lost = [each.payoff for each in endings if not each.winners]
    if not won or not lost or len(won) + len(lost) < len(endings) or max(won) > min(lost):
        return None
    who = "everyone wins or nobody does" if game.players > 1 else "the player wins or loses"
    lowest = ", or game.lowest_wins() if a low score is the aim" * (max(won) < max(lost))
    return (
        f"In {len(endings):,} random games {who}, yet a win pays no more than a loss, so bots "
        f"and learning agents won't try to win. Declare game.cooperative(){lowest}."
    )


def _hint(game: Game, endings: list[Ending]) -> str | None:
    """A declaration that seems to be missing, where the games don't prove that it is."""
    decided = [each for each in endings if 0 < len(each.winners) < game.players]
    if game.players > 1 and endings and not decided:
        return (
            "No random game had both a winner and a loser. "
            "If the players win or lose together, declare game.cooperative()."
        )
    if len(decided) < _ENOUGH or game.objective.has_teams:
        return None
    groups = sorted({each.winners for each in decided})
    seats = sorted(seat for group in groups for seat in group)
    if seats == list(range(game.players)) and len(groups) < game.players:
        return (
            f"The winners are always {listing(groups)}, and a shared win is shown as a tie. "
            f"If they are partners, declare game.teams({', '.join(map(str, groups))})."
        )
    low = [all(scores[s] == min(scores) < max(scores) for s in won) for scores, won, _ in decided]
    if all(low) and not game.objective.lowest_wins:
        return (
            "The lowest score always wins, which bots and studies can't be sure of. "
            "Declare game.lowest_wins()."
        )
    return None
