"""The bot for races."""

from __future__ import annotations

from random import Random

from boardkit import Game, Move, View
from boardkit._hosting.bells import SimplePhase, simple_phases
from boardkit._hosting.races import is_raced
from boardkit.bots._common import setting, some_moves
from boardkit.bots._greedy import GreedyBot
from boardkit.bots._judge import WIN


class ReflexBot(GreedyBot):
    """Goes for any raced move that gains, after a reaction time, and sometimes misreads."""

    name = "reflex"

    def __init__(self, reaction: float = 0.7, error: float = 0.02) -> None:
        super().__init__()
        self.reaction = setting("reflex:reaction", reaction, 0.01, 60.0)
        self.error = setting("reflex:error", error, 0.0, 1.0)

    def understands(self, game: Game) -> bool:
        return game.is_race  # in any other game it plays as greedy does

    def _win_value(self, view: View) -> float:
        return 0.0 if view.game.is_race else WIN  # in a race it goes for points alone

    def choose(self, view: View, random: Random) -> Move | None:
        may_race = view.game.is_race and not view.question
        phase = simple_phases(view.game)[view.state.phase] if may_race else None
        if phase and view.legal_moves:  # as in _shortcut.py, which must draw the same numbers
            if phase.raced_verb is None:
                return view.legal_moves[0]
            if (gains := _ask_hint(phase, view)) is not None:
                misreads = random.random() < self.error
                verb = phase.raced_verb if gains != misreads else phase.turn_verb
                return next((move for move in view.legal_moves if move.verb == verb.name), None)
        move = super().choose(view, random)
        if not view.game.is_race or random.random() >= self.error:
            return move
        # It races when it should hold back, or holds back when it should race.
        races = move is not None and is_raced(view.game, move)
        wrong = [other for other in some_moves(view, random) if is_raced(view.game, other) != races]
        if wrong:
            return random.choice(wrong)
        return move if view.seat == view.turn else None


def _ask_hint(phase: SimplePhase, view: View) -> bool | None:
    try:
        return bool(phase.pays_off(view.state))
    except Exception:  # a variant's rule reads something hidden, so it needs a re-deal
        return None
