"""The chance steps of a game with zones, which do the dealing, shuffling and rolling it asks for.

An effect only adds jobs to a queue. When it returns, the dealer sets the phase to that of the step
for the first job, and so on until the queue is empty and the game's own phase comes back.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any

import attrs

from boardkit import _limits
from boardkit._components.zone import Place, PlacedZone
from boardkit._errors import RuleError
from boardkit._rules.handling import Handling
from boardkit._rules.rule import Action, Function, Rule, help_of, name_of
from boardkit._rules.tables import Tables
from boardkit._rules.words import OneOf
from boardkit._rules.zone_state import (
    MEMORY,
    QUEUE,
    Handled,
    Job,
    Queue,
    add_jobs,
    memory_of,
    queue_of,
    read,
    release,
)
from boardkit._rules.zones import ZoneRule


@attrs.frozen(eq=False, repr=False)
class DealerStep(Action):
    jobs: tuple[str, ...] = ()  # the kinds of job that it does

    @property
    def removable(self) -> bool:
        return False


def add_dealer_steps(tables: Tables) -> None:
    """Add the steps that the zones declared so far need, under names that are still free."""
    rules = list(tables.rules.values())
    zones = [rule for rule in rules if isinstance(rule, ZoneRule)]

    def add(jobs: tuple[str, ...], effect: Function, choices: Function, *words: OneOf) -> None:
        if any(isinstance(rule, DealerStep) and rule.jobs == jobs for rule in rules):
            return
        name = tables.free_name(name_of(effect))
        source, help = f"{name}-choices", help_of(effect)
        tables.add(Rule(source, "choices", choices))
        tables.add(DealerStep(name, "chance", effect, help, words, name, choices=source, jobs=jobs))

    if not all(zone.faces for zone in zones):
        add(("deal", "arrange"), _deal, _cards_to_deal, OneOf("card", _every_card))
        add(("shuffle",), _shuffle, _one_way)
    if any(zone.faces for zone in zones):
        add(("roll",), _die, _faces_to_roll, OneOf("face", _every_face))


class Dealer:
    """:param announce: runs before the effect of a move that may name cards to other seats."""

    def __init__(self, rules: Mapping[str, Rule], announce: Function) -> None:
        self._announce = announce
        steps = [rule for rule in rules.values() if isinstance(rule, DealerStep)]
        self._phase_for = {job: step.phase[0] for step in steps for job in step.jobs}
        self._phases = frozenset(self._phase_for.values())

    def following(self, rule: Action) -> Action:
        """The same action, with the dealer going to work after its effect."""
        effect = rule.function
        announces = (rule.shown or rule.seen_by) and rule.words and rule.kind == "action"

        def effect_and_jobs(s: Any, *values: Any) -> None:
            memory = memory_of(s)
            if any(memory.last_step):
                setattr(s, MEMORY, memory._replace(last_step=Handled()))
            if announces:
                self._announce(s, rule, *values)
            effect(s, *values)
            self.go_on(s)

        return attrs.evolve(rule, function=effect_and_jobs)

    def go_on(self, s: Any) -> None:
        """Set the phase for the next job that needs chance, or back to the game's own."""
        release(s)
        for _ in range(_limits.STEPS):
            jobs, phase = queue_of(s)
            if phase is not None:
                s.phase = phase
                setattr(s, QUEUE, Queue(jobs))
            if not jobs:
                return self._check_phase(s)
            job = jobs[0]
            if job.kind == "then":
                _next_job(s)
                s.game.rules[job.procedure].function(s)
                release(s)
            elif job.kind == "deal" and not _cards(s, job.source):
                if job.refill is not None and len(_cards(s, job.refill)) > job.cards:
                    add_jobs(s, [Job("shuffle", job.refill, job.source, cards=job.cards)], True)
                else:
                    _next_job(s)
            else:
                if job.kind == "deal":
                    _cards(s, job.source).check_shuffled()
                setattr(s, QUEUE, Queue(jobs, s.phase))
                s.phase = self._phase_for[job.kind]
                return None
        raise RuleError("A then= procedure keeps dealing from an empty zone. Make it stop.")

    def _check_phase(self, s: Any) -> None:
        if s.phase in self._phases:
            raise RuleError(
                f"The phase is {s.phase}, which belongs to the zones. Call deal, shuffle or roll "
                "from boardkit.cards instead, and set the phase to the one that follows."
            )


def unless_dealing(is_met: Function) -> Function:
    """An end condition that waits for the dealer: hands that are not yet dealt aren't empty."""
    return lambda s: not queue_of(s).jobs and is_met(s)


def _place(s: Any, number: int) -> Place:
    return memory_of(s).places[number]


def _cards(s: Any, number: int) -> PlacedZone:
    return read(s, _place(s, number))


def _next_job(s: Any) -> Job:
    jobs, phase = queue_of(s)
    setattr(s, QUEUE, Queue(jobs[1:], phase))
    return jobs[0]


def _every_card(game: Any) -> list[Any]:
    pool = memory_of(game.first_state).pool
    return [card for card, bits in pool.copies.items() if bits & pool.cards]


def _every_face(game: Any) -> list[Any]:
    return [face for faces in memory_of(game.first_state).pool.dice for face in faces]


def _cards_to_deal(s: Any) -> Sequence[Any]:
    job = queue_of(s).jobs[0]
    cards = _cards(s, job.source)
    if job.kind == "arrange":
        return cards[: job.cards]
    return cards[-1:] if _place(s, job.source).is_ordered else cards[:]


def _deal(s: Any, card: Any) -> None:
    """One card is dealt."""
    job, handling = _next_job(s), Handling(s)
    source = _place(s, job.source)
    if job.kind == "arrange":  # from the top down, each position gets one of the cards left
        handling.swap(source, _cards(s, job.source).index(card), job.cards - 1)
    else:
        at, target = handling.find(source, [card]), _place(s, job.target)
        handling.lay(handling.lift(source, at, target, is_named=True))
    handling.save()


def _one_way(s: Any) -> tuple[tuple[()]]:
    return ((),)


def _shuffle(s: Any) -> None:
    """Cards are shuffled."""
    job, handling = _next_job(s), Handling(s)
    source, target = _place(s, job.source), _place(s, job.target)
    if target.seen_by == "top":
        raise RuleError(
            f"A rule shuffled {target.name}, whose top card would show as it was shuffled. "
            "Shuffle an ordered zone that nobody sees, and then move all its cards here."
        )
    if job.cards and not source.is_ordered:
        raise RuleError(f"{source.name} has no top cards to keep. Declare it with ordered=True.")
    if source != target:
        positions = range(len(_cards(s, job.source)) - job.cards)
        lifted = handling.lift(source, positions, target, is_named=False)
        handling.lay(lifted)
    handling.mix(target)
    handling.save()
    if target.is_ordered:
        counts = range(len(_cards(s, job.target)), 0, -1)
        add_jobs(s, [Job("arrange", job.target, job.target, cards=n) for n in counts], True)


def _faces_to_roll(s: Any) -> Sequence[Any]:
    return _place(s, queue_of(s).jobs[0].target).faces


def _die(s: Any, face: Any) -> None:
    """One die is thrown."""
    handling = Handling(s)
    handling.add_die(_place(s, _next_job(s).target), face)
    handling.save()
