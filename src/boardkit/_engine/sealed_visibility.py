"""Keeping sealed choices secret until all are in."""

from __future__ import annotations

from collections.abc import Mapping
from random import Random
from typing import Any

from boardkit._engine.asking import AskingStepper, sealed_choices, with_sealed_choices
from boardkit._engine.chance import luck_from
from boardkit._engine.states import States
from boardkit._engine.visibility import Visibility
from boardkit._rules.agenda import AGENDA, Task, agenda_of
from boardkit._rules.rule import Rule, Secret
from boardkit._rules.state import AnyState


def _own_choice_only(state: AnyState, seat: int | None) -> tuple[Task, ...]:
    answers = [answer if answer[0] == seat else answer[:1] for answer in sealed_choices(state)]
    return with_sealed_choices(agenda_of(state), answers) if answers else agenda_of(state)


class SealedVisibility(Visibility):
    """Hides the others' sealed choices, and guesses at them in a re-deal."""

    stepper: AskingStepper

    def __init__(self, rules: Mapping[str, Rule], states: States) -> None:
        own = {AGENDA: Secret("sealed-choices", "secret", _own_choice_only, field=AGENDA)}
        super().__init__({**own, **rules}, states)

    def redeal(self, known: AnyState, seat: int | None, random: Random) -> Any:
        # After the game's own re-deal, since a seat chooses from the cards that it was dealt.
        state = super().redeal(known, seat, random)
        if all(len(answer) == 2 for answer in sealed_choices(state)):
            return state
        draft, below = self._states.copy_plain(state), luck_from(random)
        guessed = []
        for chooser, *value in sealed_choices(state):
            value = value or [self.stepper.random_answer(state, chooser, below)[2]]
            guessed.append((chooser, *value))
        draft._boardkit_agenda = with_sealed_choices(agenda_of(state), guessed)
        return self._states.freeze(draft)
