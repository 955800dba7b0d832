"""A game's actions, joined to their choices and checks, ready to run.

Whatever words a move has, the engine carries them as one value: ``()`` for none, the value
itself for one, a tuple for more, and a mask for a placement.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from functools import cache
from itertools import combinations, product
from typing import TYPE_CHECKING, Any

from boardkit._components.grid import Mask
from boardkit._components.shape import Shape, Tile
from boardkit._errors import IllegalMove, SetupError
from boardkit._rules.placement import Placements, ways_to_lie
from boardkit._rules.rule import Action, Check, Function, Rule
from boardkit._text import fold, unknown

if TYPE_CHECKING:
    from boardkit._match.game import Game


class Verb:
    """A seat's action."""

    def __init__(self, game: Game, rule: Action, checks: Sequence[Check]) -> None:
        self.game = game
        self.rule = rule
        self.name = rule.name
        self.when = rule.when
        self.anyone = rule.anyone
        self.arity = len(rule.words)
        self.checks = tuple(checks)
        self.source = game.rules[rule.choices] if rule.choices else None
        self.every_value = cache(self._every_value)
        self.choices: Function = self._choices()
        self.run: Function = self._run()
        self.is_checked = bool(checks or rule.lays)

    def _choices(self) -> Function:
        return self.source.function if self.source else lambda s, seat: self.every_value(seat)

    def _run(self) -> Function:
        effect = self.rule.function
        return effect if self.arity == 1 else lambda s, seat, value: effect(s, seat, *value)

    def _every_value(self, seat: int | None) -> Sequence[Any]:
        values = [word._words(self.game, seat) for word in self.rule.words]
        if self.rule.unordered:
            return tuple(combinations(sorted(values[0], key=values[0].__getitem__), 2))
        return tuple(values[0] if self.arity == 1 else product(*values))

    def spread(self, s: Any, seat: Any, value: Any) -> tuple[Any, ...]:
        """A value as the arguments that the game's own functions take."""
        return (value,) if self.arity == 1 else value

    def allows(self, s: Any, seat: int, value: Any) -> bool:
        """Whether a value that is among the choices passes the checks."""
        values = self.spread(s, seat, value)
        for check in self.checks:
            if not check.function(s, seat, *values):
                return False
        return self.rule.lays is None or self._bad_layout(s, seat, values) is None

    def accept(self, s: Any, seat: Any, value: Any) -> Any:
        """The value as the choices list it, or raise the first rule that refuses it."""
        choices = self.choices(s, seat)
        if value not in choices:
            if not (self.rule.unordered and value[::-1] in choices):
                raise self._not_a_choice()
            value = value[::-1]
        if self.is_checked:
            self._check(s, seat, self.spread(s, seat, value))
        return value

    def _check(self, s: Any, seat: int, values: tuple[Any, ...]) -> None:
        for check in self.checks:
            if not check.function(s, seat, *values):
                raise _refusal(check)
        if self.rule.lays and (refusal := self._bad_layout(s, seat, values)):
            raise refusal

    def _bad_layout(self, s: Any, seat: int, values: tuple[Any, ...]) -> IllegalMove | None:
        assert self.rule.lays
        moved = self.rule.lays(s, seat, *values)
        return self.game._placer.refusal(s, seat, moved, self.game._layout(s, seat))

    def _not_a_choice(self) -> IllegalMove:
        if self.source and self.source.name != f"{self.name}-choices":
            return _refusal(self.source)
        return IllegalMove("not-now", f"That is not one of the choices for {self.name} just now.")


class Placement(Verb):
    """An action that lays a tile where the validators let it."""

    def _choices(self) -> Function:
        assert self.source
        held = self.held = self.source.function
        game = self.game

        def placements(s: Any, seat: int) -> Placements:
            layout = game._layout(s, seat)
            tiles = held(s, seat)
            if len(tiles) == 1:
                return game._placer.placements(s, seat, tiles[0], layout)
            ways = []
            seen: set[Shape] = set()
            for tile in tiles:
                shapes = tile.shape.orientations(tile.flip)
                fits = game._placer.placements(s, seat, tile, layout).ways
                if not seen.isdisjoint(shapes):  # an earlier tile of this shape is the one laid
                    fits = [way for way in fits if self.tile(s, seat, Placements([way])[0]) == tile]
                seen.update(shapes)
                ways += fits
            return Placements(ways)

        return placements

    def _run(self) -> Function:
        effect = self.rule.function
        return lambda s, seat, squares: effect(s, seat, self.tile(s, seat, squares), squares)

    def _every_value(self, seat: int | None) -> Sequence[Mask]:
        grid = self.game._layout_grid(seat)
        given = self.rule.tiles
        tiles = given(self.game) if callable(given) else given or ()
        shapes = {(tile.shape, tile.flip): tile for tile in tiles}.values()
        ways = dict.fromkeys(way for tile in shapes for way in ways_to_lie(grid, tile))
        return tuple(Placements(list(ways)))

    def tile(self, s: Any, seat: int, squares: Mask) -> Any:
        """The tile that would be laid on squares that have the shape of one."""
        tiles = self.held(s, seat)
        return tiles[0] if len(tiles) == 1 else self._matching(s, seat, squares)

    def _matching(self, s: Any, seat: int, squares: Mask) -> Tile | None:
        grid = self.game._layout(s, seat).grid
        return next((tile for tile in self.held(s, seat) if tile.can_cover(grid, squares)), None)

    def spread(self, s: Any, seat: Any, value: Any) -> tuple[Any, ...]:
        return self.tile(s, seat, value), value

    def accept(self, s: Any, seat: Any, value: Any) -> Any:
        tile = self._matching(s, seat, value)
        if tile is None:
            raise self._not_a_choice()
        layout = self.game._layout(s, seat)
        if refusal := self.game._placer.refusal(s, seat, {tile: value}, layout):
            raise refusal
        self._check(s, seat, (tile, value))
        return value


class Chance(Verb):
    """A draw or a throw. Its functions take no seat."""

    def _choices(self) -> Function:
        outcomes = self.source.function if self.source else lambda s: self.every_value(None)
        self.outcomes: Function = outcomes
        return lambda s, seat: self.weights(s)

    def _run(self) -> Function:
        effect = self.rule.function
        draw: Function = effect if self.arity == 1 else lambda s, value: effect(s, *value)
        self.draw = draw
        return lambda s, seat, value: draw(s, value)

    def weights(self, s: Any) -> dict[Any, int]:
        """Each outcome, in the order in which it first appears, with its weight."""
        outcomes = self.outcomes(s)
        if isinstance(outcomes, Mapping):
            return {value: weight for value, weight in outcomes.items() if weight > 0}
        weights: dict[Any, int] = {}
        for value in outcomes:
            weights[value] = weights.get(value, 0) + 1
        return weights


def _refusal(rule: Rule) -> IllegalMove:
    return IllegalMove(rule.name, rule.help or f"The rule {rule.name} forbids that.")


def build_verbs(game: Game, removed: Mapping[str, object]) -> dict[str, Verb]:
    """Each of a game's actions, under its name as typed."""
    actions = {name: rule for name, rule in game.rules.items() if isinstance(rule, Action)}
    checks = [rule for rule in game.rules.values() if isinstance(rule, Check)]
    checkable = [name for name, rule in actions.items() if rule.kind != "chance"]
    for check in checks:
        for name in check.actions:
            if name not in checkable and name not in removed:
                raise SetupError(f"The check {check.name}: {unknown('action', name, checkable)}")
    kinds = {"action": Verb, "placement": Placement, "chance": Chance}
    return {
        fold(name): kinds[rule.kind](game, rule, [c for c in checks if name in c.actions])
        for name, rule in actions.items()
    }
