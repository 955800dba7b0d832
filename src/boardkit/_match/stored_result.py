"""The scores and winners that a record or a stored host keeps, to check its replay against."""

from __future__ import annotations

from typing import Any, NamedTuple

from boardkit import _limits
from boardkit._engine.states import as_played
from boardkit._errors import RecordError, RuleError
from boardkit._match.log import Log
from boardkit._rules.data import Data
from boardkit._text import listing, quote


class StoredResult(NamedTuple):
    is_over: bool
    scores: list[float]
    winners: list[int]

    def __str__(self) -> str:
        scores = f"the scores {', '.join(map(str, self.scores))}"
        if not self.is_over:
            return f"an unfinished game with {scores}"
        if not self.winners:
            return f"no winner and {scores}"
        seats = "seat" if len(self.winners) == 1 else "seats"
        return f"a win for {seats} {listing(self.winners, 'and')} with {scores}"


def result_of(log: Log) -> StoredResult:
    engine, state = log.engine, log.state
    scores, winners = engine.scorer.scores(as_played(state)), engine.results.winners(state)
    # A rule may give any type of number, and JSON holds only these two.
    plain: list[float] = [score if isinstance(score, int) else float(score) for score in scores]
    return StoredResult(bool(state.is_over), plain, list(winners))


def result_as_data(log: Log) -> dict[str, Any] | None:
    """``None`` if a scoring rule fails, since that must not keep the steps from being saved."""
    try:
        return result_of(log)._asdict()
    except RuleError:
        return None


def read_result(data: Data) -> StoredResult | None:
    if data.value is None:
        return None
    result = data.fields("is_over", "scores", "winners")
    if not isinstance(result["is_over"].value, bool):
        result["is_over"].fail(f"Expected true or false, not {quote(result['is_over'].value)}.")
    scores = result["scores"].each()
    for score in scores:
        if type(score.value) not in (int, float):
            score.fail(f"Expected a number, not {quote(score.value)}.")
    winners = [seat.number(0, _limits.PLAYERS - 1) for seat in result["winners"].each()]
    return StoredResult(result["is_over"].value, [score.value for score in scores], winners)


def check_result(log: Log, stored: StoredResult | None, advice: str) -> None:
    """Refuse a replayed game whose result is not the one that it was stored with."""
    if stored is None:
        return
    try:
        now: object = result_of(log)
    except RuleError as error:
        now = f"an error ({error})"
    if now != stored:
        raise RecordError(
            f"It was stored as {stored}, but its steps now give {now}. A rule has been changed "
            f"since, or draws its own random numbers. Put the rules back as they were, or {advice}"
        )
