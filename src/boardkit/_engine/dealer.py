"""The chance steps that deal, shuffle and roll what a game's rules have put on the agenda."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import attrs

from boardkit._components.turns import put
from boardkit._components.zones import Place, PlacedZone
from boardkit._rules.agenda import Deal, Mix, add_tasks, pile_in
from boardkit._rules.handling import start_handling
from boardkit._rules.rule import Action, BuiltInStep, Function, Rule, ZoneRule, help_of, name_of
from boardkit._rules.tables import RuleTables
from boardkit._rules.words import Number, OneOf, Word
from boardkit._rules.zones import MEMORY, UNTRACKED, Handled, memory_of, read, release, write
from boardkit._support import limits
from boardkit._support.errors import RuleError
from boardkit._support.message import Message
from boardkit._support.old_games import refuse_in_new_play


@attrs.frozen(eq=False, repr=False)
class DealerStep(BuiltInStep):
    kinds: tuple[str, ...] = ()  # those of the tasks that it does

    @property
    def is_in_zones(self) -> bool:
        return "mix" not in self.kinds


def add_dealer_steps(tables: RuleTables) -> None:
    """Add the steps that the zones and shufflers so far need, under names that are still free."""
    rules = list(tables.rules.values())
    zones = [rule for rule in rules if isinstance(rule, ZoneRule)]

    def add(
        kinds: tuple[str, ...], effect: Function, choices: Function, *words: Word, **more: Any
    ) -> None:
        if any(isinstance(rule, DealerStep) and rule.kinds == kinds for rule in rules):
            return
        name = tables.free_name(name_of(effect))
        source, help = f"{name}-choices", more.pop("help", help_of(effect))
        tables.add(Rule(source, "choices", choices))
        more |= {"phase": name, "choices": source, "kinds": kinds}
        tables.add(DealerStep(name, "chance", effect, help, words, **more))

    if not all(zone.faces for zone in zones):
        add(("deal", "arrange"), _deal, _cards_to_deal, OneOf("card", _every_card))
        add(("shuffle",), _shuffle, _one_way)
    if any(zone.faces for zone in zones):
        add(("roll",), _die, _faces_to_roll, OneOf("face", _every_face))
    if tables.shuffled_fields:
        add(
            ("mix",),
            _mix,
            _positions,
            Number("position", 1, limits.COMPONENTS),
            help=Message("Cards are shuffled."),
            seen_by=lambda s: (),
            tell=lambda before, after, position: Message("shuffle"),
        )


def chance_phases(rules: Mapping[str, Rule]) -> dict[str, str]:
    """The phase of the step that does each kind of task."""
    steps = [rule for rule in rules.values() if isinstance(rule, DealerStep)]
    return {kind: step.phase[0] for step in steps for kind in step.kinds}


def keeping_zones(rule: Action, announce: Function) -> Action:
    """The same action, with what a game with zones must do before and after each effect.

    :param announce: runs before the effect of a move that may name cards to other seats.
    """
    effect = rule.function
    announces = (rule.shown or rule.seen_by) and rule.words and rule.kind == "action"

    def effect_in_zones(s: Any, *values: Any) -> None:
        memory = memory_of(s)
        if memory.last_step is UNTRACKED:
            effect(s, *values)
            if s._boardkit_agenda:  # or else no zone is reserved
                release(s)
            return
        if any(memory.last_step):
            setattr(s, MEMORY, memory._replace(last_step=Handled()))
        if announces:
            announce(s, rule, *values)
        effect(s, *values)
        release(s)

    return attrs.evolve(rule, function=effect_in_zones)


def prepare_deal(s: Any, task: Deal) -> bool:
    """Whether the first task can be done. A deal from an empty zone refills it, or is dropped."""
    if task.kind != "deal":
        return True
    if cards := _cards(s, task.source):
        cards.check_shuffled()
        return True
    if task.refill is not None and len(_cards(s, task.refill)) > task.cards:
        add_tasks(s, [Deal("shuffle", task.refill, task.source, cards=task.cards)], first=True)
    else:
        s._boardkit_agenda = s._boardkit_agenda[1:]
    return False


def _due(s: Any) -> Any:
    """The task of the step that is due."""
    if not s._boardkit_agenda:
        raise RuleError(
            f"The phase is {s.phase}, which belongs to the zones. Call deal, shuffle or roll "
            "from boardkit.cards instead, and set the phase to the one that follows."
        )
    return s._boardkit_agenda[0]


def _take_due(s: Any) -> Any:
    """Take that task off the agenda, and go back to the game's own phase."""
    task = _due(s)
    s._boardkit_agenda, s.phase = s._boardkit_agenda[1:], task.phase
    return task


# Zones


def _place(s: Any, number: int) -> Place:
    return memory_of(s).places[number]


def _cards(s: Any, number: int) -> PlacedZone:
    return read(s, _place(s, number))


def _every_card(game: Any) -> list[Any]:
    pool = memory_of(game.first_state).pool
    return [card for card, bits in pool.copies.items() if bits & pool.cards]


def _every_face(game: Any) -> list[Any]:
    return [face for faces in memory_of(game.first_state).pool.dice for face in faces]


def _cards_to_deal(s: Any) -> Sequence[Any]:
    task = _due(s)
    cards = _cards(s, task.source)
    if task.kind == "arrange":
        return cards[: task.cards]
    return cards[-1:] if _place(s, task.source).is_ordered else cards[:]


def _deal(s: Any, card: Any) -> None:
    """One card is dealt."""
    task, handling = _take_due(s), start_handling(s)
    source = _place(s, task.source)
    if task.kind == "arrange":  # from the top down, each position gets one of the cards left
        handling.swap(source, _cards(s, task.source).index(card), task.cards - 1)
    else:
        at, target = handling.find(source, [card]), _place(s, task.target)
        handling.lay(handling.lift(source, at, target, is_named=True))
    handling.save()


def deals_as_built(rules: Mapping[str, Rule]) -> bool:
    """Whether the game has the step that deals, and no variant has changed it."""
    functions = [rule.function for rule in rules.values()]
    return _deal in functions and _cards_to_deal in functions


def deal_at_once(s: Any, numbers: Iterator[int]) -> int:
    """For a playout: do the first tasks that deal from one zone, or arrange it. Gives how many.

    It takes one number for each, and picks the cards that those steps would, one at a time.
    """
    tasks, (pool, places, knowledge, _) = s._boardkit_agenda, memory_of(s)
    first = tasks[0]
    if knowledge or s.is_over or type(first) is not Deal or first.kind not in ("deal", "arrange"):
        return 0
    kind, source = first.kind, places[first.source]
    zone = read(s, source)
    if zone.is_unshuffled and kind == "deal":
        return 0
    cards, done = list(zone), 0
    dealt: dict[int, list[Any]] = {}
    for task in tasks:
        if not (cards and type(task) is Deal and task.kind == kind and task.source == first.source):
            break
        if kind == "arrange":
            one, other = cards.index(cards[next(numbers) % task.cards]), task.cards - 1
            cards[one], cards[other] = cards[other], cards[one]
        elif task.target == task.source:
            break
        else:
            number = next(numbers)
            card = cards.pop(-1 if source.is_ordered else number % len(cards))
            dealt.setdefault(task.target, []).append(card)
        done += 1
    if done:
        write(s, source, cards)
    for number, new in dealt.items():
        target = places[number]
        together = [*read(s, target), *new]
        write(s, target, together if target.is_ordered else pool.in_order(together))
    s._boardkit_agenda = tasks[done:]
    return done


def _one_way(s: Any) -> tuple[tuple[()]]:
    return ((),)


def _shuffle(s: Any) -> None:
    """Cards are shuffled."""
    task, handling = _take_due(s), start_handling(s)
    source, target = _place(s, task.source), _place(s, task.target)
    if target.seen_by == "top":
        raise RuleError(
            f"A rule shuffled {target.name}, whose top card would show as it was shuffled. "
            "Shuffle an ordered zone that nobody sees, and then move all its cards here."
        )
    if task.cards and not source.is_ordered:
        raise RuleError(f"{source.name} has no top cards to keep. Declare it with ordered=True.")
    if source != target:
        positions = range(len(_cards(s, task.source)) - task.cards)
        lifted = handling.lift(source, positions, target, is_named=False)
        handling.lay(lifted)
    handling.mix(target)
    handling.save()
    if target.is_ordered:
        counts = range(len(_cards(s, task.target)), 0, -1)
        steps = [Deal("arrange", task.target, task.target, cards=n) for n in counts]
        add_tasks(s, steps, first=True)


def _faces_to_roll(s: Any) -> Sequence[Any]:
    return _place(s, _due(s).target).faces


def _die(s: Any, face: Any) -> None:
    """One die is thrown."""
    handling = start_handling(s)
    handling.add_die(_place(s, _take_due(s).target), face)
    handling.save()


# Plain piles, which get a Fisher-Yates shuffle, one position at a time


def checked_mix(s: Any, task: Mix) -> Mix:
    """The task without its cards, which every seat could read there."""
    if not task.cards:
        return task
    if pile_in(s, task.field, task.seat)[task.start : task.stop] != task.cards:
        refuse_in_new_play(
            RuleError(
                f"A rule took cards from {task.field}, or moved them, after shuffling it. Chance "
                "shuffles only once the effect has returned, so shuffle last."
            )
        )
    return task._replace(cards=())


def _positions(s: Any) -> range:
    field, seat, start, stop, _, _ = _due(s)
    if stop > len(pile_in(s, field, seat)):
        raise RuleError(f"A rule took cards from {field} after shuffling it. Shuffle last.")
    if stop - start > limits.COMPONENTS:
        raise RuleError(f"A rule shuffled more cards than the limit of {limits.COMPONENTS:,}.")
    return range(1, stop - start + 1)


def _mix(s: Any, position: int) -> None:
    field, seat, start, stop, _, _ = _take_due(s)
    pile = pile_in(s, field, seat)
    cards, chosen, last = list(pile), start + position - 1, stop - 1
    cards[chosen], cards[last] = cards[last], cards[chosen]
    pile = type(pile)(cards)
    setattr(s, field, pile if seat is None else put(getattr(s, field), seat, pile))
    if last - start > 1:
        add_tasks(s, [Mix(field, seat, start, last)], first=True)
