"""The conformance kit."""

from __future__ import annotations

import contextlib
import os
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any

from boardkit._engine.engine import engine_of
from boardkit._public.game import Game
from boardkit._public.load import find_game, load
from boardkit._public.registry import Registry, files_of, or_installed
from boardkit._rules.definition import GameDefinition, Variant
from boardkit._rules.rule import BuiltInStep
from boardkit._support import limits
from boardkit._support.arguments import checked_int, checked_seed
from boardkit._support.errors import SetupError
from boardkit._support.text import listing, lookup, printable, quote
from boardkit.testing._results import CheckReport

MAX_MOVES = 2_000
MAX_EFFORT = 1_000


def check_game(
    game: Game | GameDefinition | str | os.PathLike[str],
    players: int | None = None,
    *,
    variants: Iterable[str | os.PathLike[str] | Variant] = (),
    options: Mapping[str, object] | None = None,
    registry: Registry | None = None,
    seed: int = 0,
    effort: int = 1,
    max_moves: int = MAX_MOVES,
    skip: Iterable[str] = (),
    start: str | None = None,
) -> CheckReport:
    """Play a game many times, looking for faults. Raises :class:`CheckFailed` at the first.

    :param game: a loaded game, which is checked as it is. Or a name, a definition or a path,
        loaded as by :func:`boardkit.load` with ``variants``, ``options``, ``registry`` and
        ``start``.
    :param players: by default, every number that the game takes.
    :param seed: decides which games are played.
    :param effort: multiplies the number of games, and how closely each is looked at.
    :param max_moves: where a game that hasn't ended is cut off. That is reported, not failed.
    :param skip: the names of checks to leave out.
    """
    __tracebackhide__ = True  # pytest shows the failure, and not this function
    from boardkit.testing import _checks, _hash_order, _objective_check, _view_checks
    from boardkit.testing._moment import Subject
    from boardkit.testing._search import FaultSearch, shrink
    from boardkit.testing._walk import CheckedGame

    seed = checked_seed(seed)
    effort = checked_int("effort", effort, 1, MAX_EFFORT)
    max_moves = checked_int("max_moves", max_moves, 1, limits.MAX_MOVES)
    optional = {name: name for name in _checks.NAMES if name != _checks.RULES_RUN}
    skipped = [lookup("check to skip", name, optional) for name in _as_list(skip)]
    checks = tuple(name for name in _checks.NAMES if name not in skipped)
    notes = [f"Skipped: {listing(skipped, 'and')}."] if skipped else []
    sources = _as_list(variants)
    if not isinstance(game, Game):
        game, registry = find_game(game, or_installed(registry))
    games = _load(game, players, sources, options, start, registry, notes)

    walks: list[CheckedGame] = []
    inspected: list[tuple[Game, CheckedGame]] = []
    played: set[str] = set()
    for each in games:
        subject = Subject(each, effort)
        search = FaultSearch(subject, checks, 1 / len(games), first=each is games[0])
        search.run(seed, max_moves)
        if search.walks[-1].failed:
            raise shrink(subject, search.walks[-1], checks, seed)
        if _checks.OBJECTIVE in checks:
            hint = _objective_check.run(each, seed, effort, max_moves)
            notes += [hint] if hint and hint not in notes else []
        walks += search.walks
        played |= subject.played
        if each is games[0] and (reason := subject.possible_moves(0).why_not_listable()):
            notes.append(f"game.all_moves, and so each adapter, refuses this game. {reason}")
        inspected += [(each, walk) for walk in search.inspected]
    if _checks.HASH_ORDER in checks:
        files: dict[GameDefinition | Variant, Path] = {
            variant: Path(source).absolute()
            for each in games
            for variant, source in zip(each.variants, sources, strict=False)
            if isinstance(source, os.PathLike)
        }
        files.update(files_of(registry) if registry else {})
        try:
            if failed := _hash_order.first_difference(inspected, files, effort):
                raise failed
        except _hash_order.CannotStart as error:
            checks = checks[:-1]
            notes.append(f"hash-order was not checked, as no other process could load it: {error}")

    cut_off = sum(not walk.is_over for walk in walks)
    if cut_off == len(walks):
        notes.append(f"No game ended within {max_moves:,} moves, so no ending was checked.")
    notes += _never_played(games[0], played)
    if "picks" in checks:
        notes += _view_checks.unclear_boards(games[-1])
    counts = tuple(each.players for each in games)
    moves = sum(len(walk.moves) for walk in walks)
    names = tuple(variant.name for variant in games[0].variants)
    return CheckReport(
        games[0].name, counts, checks, len(walks), cut_off, moves, tuple(notes), names
    )


def _never_played(game: Game, played: set[str]) -> Iterator[str]:
    """A note for each move that no game reached, as when its phase is misspelt."""
    for rule in engine_of(game).actions:
        if rule.name not in played and not isinstance(rule, BuiltInStep):
            phases = listing(map(quote, rule.phase))
            hint = f" Does the game ever reach its phase, {phases}?" if phases else ""
            yield f"`{printable(rule.name)}` was never played, so it was not checked.{hint}"


def _as_list(given: Any) -> list[Any]:
    if given is None:
        return []
    return [given] if isinstance(given, str) or not isinstance(given, Iterable) else list(given)


def _load(
    game: Game | GameDefinition,
    players: int | None,
    variants: list[Any],
    options: Mapping[str, object] | None,
    start: str | None,
    registry: Registry | None,
    notes: list[str],
) -> list[Game]:
    if isinstance(game, Game):
        if variants or options or start is not None or players not in (None, game.players):
            raise SetupError(
                "A loaded game already has its players, variants, options and start. "
                "Give them to boardkit.load, or check the game by its name or definition."
            )
        return [game]
    games, refusals = [], []
    counts = game.players
    if variants and players is None:
        with contextlib.suppress(SetupError):  # the loop below reports it
            counts = load(game, variants=variants, registry=registry).player_counts
    for count in counts if players is None else [players]:
        try:
            games.append(
                load(
                    game, count, variants=variants, options=options, registry=registry, start=start
                )
            )
        except SetupError as error:  # a deck or a list of boards may suit only some counts
            refusals.append(error)
            notes.append(f"Not checked with {count} players: {error}")
    if not games:
        raise refusals[0]
    return games
