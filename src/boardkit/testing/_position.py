"""Getting a match to the position that a test is about."""

from __future__ import annotations

import re
from typing import Any, Literal

from boardkit._components.turns import TurnOrder
from boardkit._engine.engine import engine_of
from boardkit._engine.failures import as_rule_error
from boardkit._engine.starts import draft_of_position, take_given_zones
from boardkit._public.game import Game
from boardkit._public.match import Match, match_from
from boardkit._rules.mutable import mutable_part
from boardkit._support.errors import IllegalMove, SetupError
from boardkit._support.text import printable, quote, unknown
from boardkit.testing._moment import play_step

_STEP = re.compile(r"\s*(chance|[0-9]{1,2})\s*:(.*)", re.DOTALL)


def position(
    game: Game,
    /,
    *,
    seed: int | None = None,
    chance: Literal["auto", "manual"] = "auto",
    **fields: Any,
) -> Match:
    """A match that starts from the game's first state with some of its fields changed.

    The end conditions are asked, and any chance that is due plays itself unless it is manual.
    Nothing checks that play could reach the position. The match has no record, but it pickles.

    :param seed: as for :meth:`boardkit.Game.new_match`, and so is ``chance``.
    :param fields: values for the state's fields, such as ``turn=1, phase="take"``. A zone is
        given as a tuple of cards or their names. They leave the other zones, and no deal is made.
    """
    if not isinstance(game, Game):
        raise SetupError(f"A position needs a game from boardkit.load, not {quote(game)}.")
    states, stepper = engine_of(game).states, engine_of(game).stepper
    draft = draft_of_position(states, game.first_state)
    names = [name for name in states.fields if not name.startswith("_boardkit")]
    for name, value in fields.items():
        if name not in names:
            raise SetupError(unknown("field", name, names))
        if kind := mutable_part(value):
            raise SetupError(
                f"{name} holds a {kind}, but a state's values can't change. "
                "Use tuples, frozensets and frozen classes."
            )
        setattr(draft, name, value)
    _check_own_fields(game, draft)
    take_given_zones(draft, fields)
    try:
        stepper.finish(draft)
    except Exception as error:
        raise as_rule_error(error, "asking whether the position is over")  # noqa: B904
    return match_from(states.freeze(draft), seed, chance)


def _check_own_fields(game: Game, draft: Any) -> None:
    if engine_of(game).stepper.seat(draft.turn) is None:
        raise SetupError(f"turn must be a seat, 0 to {game.players - 1}, not {quote(draft.turn)}.")
    if not isinstance(draft.phase, str):
        raise SetupError(f"phase must be a phase's name, not {quote(draft.phase)}.")
    if not isinstance(draft.order, TurnOrder) or draft.order.players != game.players:
        raise SetupError(
            f"order must be a TurnOrder for {game.players}, not {quote(draft.order)}. "
            f"Start from TurnOrder.of({game.players})."
        )


def play(match: Match, *steps: str) -> Match:
    """Play some steps in order, and give the match back.

    A step is a move for whoever is awaited, or for manual chance when that is due. A sealed move
    goes to the first seat that has yet to choose. A step may name its seat as a record does:
    ``"2: ring"``, ``"chance: die 4"``. If one is refused, the
    :class:`~boardkit.IllegalMove` says which, and none of them is played.
    """
    trial = match.copy()
    for number, step in enumerate(steps, 1):
        try:
            _play_written_step(trial, step)
        except IllegalMove as refusal:
            message = f"Step {number}, {quote(step)}, was refused: {printable(str(refusal))}"
            raise IllegalMove(refusal.rule, message) from None
    for step in steps:
        _play_written_step(match, step)
    return match


def _play_written_step(match: Match, step: str) -> None:
    seat, move = match.turn, step
    if named := isinstance(step, str) and _STEP.fullmatch(step):
        seat, move = None if named[1] == "chance" else int(named[1]), named[2]
    play_step(match, seat, move)
