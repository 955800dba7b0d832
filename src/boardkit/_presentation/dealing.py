"""Words a run of the dealer's steps as one phrase: a whole deal, shuffle or throw."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from itertools import groupby

from boardkit._components.zone import Place
from boardkit._match.zone_events import Dealt, DealtText, zone_name


def word_dealing(texts: Iterable[DealtText], names: Sequence[str]) -> str:
    phrases = []
    # The steps that fix the order of a shuffled zone are part of its shuffle.
    steps = [text.dealt for text in texts if text.dealt.kind != "arrange"]
    for kind, run in groupby(steps, lambda step: step.kind):
        word = {"deal": _deal, "roll": _throw, "shuffle": _shuffle}[kind]
        phrases.append(word(list(run), names))
    return ", ".join(phrases) or "shuffle"


def _deal(steps: list[Dealt], names: Sequence[str]) -> str:
    return f"deal {_shares(steps, names, 'to', 'a card', 'cards')}"


def _throw(steps: list[Dealt], names: Sequence[str]) -> str:
    if len({step.target for step in steps}) == 1 and steps[0].target.owner is None:
        return f"throw {_things(steps, 'a die', 'dice')}"
    return f"throw {_shares(steps, names, 'for', 'a die', 'dice')}"


def _shuffle(steps: list[Dealt], names: Sequence[str]) -> str:
    moved = dict.fromkeys(_name(s.source, names) for s in steps if s.source != s.target)
    targets = _and(list(dict.fromkeys(_name(step.target, names) for step in steps)))
    return f"shuffle {_and(list(moved))} into {targets}" if moved else f"shuffle {targets}"


def _shares(steps: list[Dealt], names: Sequence[str], to: str, one: str, many: str) -> str:
    """What each zone got. Those that got as many unseen things are named together."""
    by_zone: dict[str, list[Dealt]] = {}
    for step in steps:
        by_zone.setdefault(_name(step.target, names, is_short=True), []).append(step)
    by_share: dict[str, list[str]] = {}
    for zone, some in by_zone.items():
        by_share.setdefault(_things(some, one, many), []).append(zone)
    shares = [f"{got}{' each' * (len(to_) > 1)} {to} {_and(to_)}" for got, to_ in by_share.items()]
    return ", ".join(shares)


def _things(steps: list[Dealt], one: str, many: str) -> str:
    seen = [step.thing for step in sorted(steps, key=lambda step: step.order) if step.thing]
    unseen = len(steps) - len(seen)
    counted = [one if unseen == 1 else f"{unseen} {many}"] if unseen else []
    return _and([" ".join(seen)] * bool(seen) + counted)


def _name(place: Place, names: Sequence[str], *, is_short: bool = False) -> str:
    return zone_name(place, "" if place.owner is None else names[place.owner], is_short=is_short)


def _and(words: list[str]) -> str:
    return f"{', '.join(words[:-1])} and {words[-1]}" if len(words) > 1 else words[0]
