"""The learner's weights, their file, and how likely they make each move."""

from __future__ import annotations

import json
import math
import os
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any

import attrs

from boardkit import SetupError
from boardkit._support import limits
from boardkit._support.files import as_path, as_text, read_bytes, write_text
from boardkit._support.text import printable, quote

if TYPE_CHECKING:
    from boardkit.bots._learner.features import Decision, Features, Traits

FORMAT = 1
MARK = "boardkit_learner"
_LARGEST = 1e9


@attrs.define(repr=False)
class Weights:
    """What the ``learner`` has learned of one game, from :func:`train`."""

    game: str
    """The game's name."""
    games: int
    """How many games it has trained on."""
    unit: float
    """The change in score that counts as one."""
    by_context: dict[str, dict[str, float]]
    """For each context, the weight of each trait of a move."""

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write them as JSON, for the seat ``learner:weights=FILE``."""
        data = {MARK: FORMAT, "game": self.game, "games": self.games, "unit": self.unit}
        by_context = {
            key: dict(sorted(row.items())) for key, row in sorted(self.by_context.items())
        }
        text = json.dumps(data | {"weights": by_context}, indent=1)
        write_text(as_path(path, SetupError), text + "\n", SetupError)

    @classmethod
    def load(cls, path: str | os.PathLike[str]) -> Weights:
        """Read a file that :meth:`save` or ``boardkit train`` wrote."""
        file = as_path(path, SetupError)
        try:
            data = read_bytes(file, limits.RECORD_BYTES, SetupError)
            return cls._from_data(json.loads(as_text(data, limits.RECORD_BYTES, SetupError)))
        except (ValueError, RecursionError, KeyError, TypeError, AttributeError):
            problem = "It holds no weights, or is damaged. Make it with `boardkit train`."
        except SetupError as error:
            problem = str(error)
        raise SetupError(f"In {printable(str(file))}: {problem}")

    @classmethod
    def _from_data(cls, data: Any) -> Weights:
        if data[MARK] > FORMAT:
            raise SetupError(
                f"It is in format {quote(data[MARK])}, and this boardkit reads format {FORMAT}. "
                "Upgrade boardkit to open it."
            )
        weights = cls(data["game"], data["games"], data["unit"], data["weights"])
        numbers = [each for row in weights.by_context.values() for each in row.values()]
        is_sound = (
            all(abs(each) < _LARGEST for each in numbers) and 1 / _LARGEST < weights.unit < _LARGEST
        )
        if not (is_sound and isinstance(weights.game, str) and isinstance(weights.games, int)):
            raise ValueError
        return weights

    def __repr__(self) -> str:
        return f"<Weights for {self.game}, from {self.games:,} games>"


class _Merits(dict[int, float]):
    """What each set of traits adds up to, in one context."""

    def __init__(self, traits: Sequence[Traits], weights: Mapping[str, float]) -> None:
        self._traits, self._weights = traits, weights

    def __missing__(self, number: int) -> float:
        merit = 0.0
        for trait, strength in self._traits[number]:
            merit += self._weights.get(trait, 0.0) * strength
        self[number] = merit
        return merit


class Policy(dict[str, _Merits]):
    """A softmax over moves. As a dict, it keeps its sums. Clear it when the weights change."""

    def __init__(self, features: Features, weights: Weights) -> None:
        self._traits = features.traits
        self._by_context = weights.by_context

    def __missing__(self, context: str) -> _Merits:
        merits = self[context] = _Merits(self._traits, self._by_context.get(context, {}))
        return merits

    def chances(self, decision: Decision, sharpness: float = 1.0) -> list[float]:
        in_contexts = [self[context] for context in decision.contexts]
        merits = []
        for traits, terms in zip(decision.traits, decision.terms, strict=True):
            merit = 0.0
            for in_context in in_contexts:
                merit += in_context[traits]
            for context, other, factor in terms:
                merit += self[context][other] * factor
            merits.append(merit)
        best = max(merits)
        odds = [math.exp(sharpness * (merit - best)) for merit in merits]
        total = sum(odds)
        return [each / total for each in odds]
