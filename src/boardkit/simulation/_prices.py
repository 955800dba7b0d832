"""Finding the cards that are too cheap.

How often a card is bought says little, since a staple is bought all the time at a fair price. So
the learner trains on the game, and then trains on with one card made dearer. It gives up a fair
card, and goes on buying one that was too cheap.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping
from functools import partial
from statistics import fmean
from typing import Any, NamedTuple

from boardkit._engine.engine import engine_of
from boardkit._public.game import Game, check_is_game, with_variants
from boardkit._public.match import log_of
from boardkit._rules.definition import Variant
from boardkit._rules.zones import MEMORY
from boardkit._support.arguments import checked_int, checked_seed
from boardkit._support.errors import IllegalMove, SetupError
from boardkit._support.text import lookup, quote
from boardkit.bots import Weights, play_with_bots
from boardkit.bots._learner.training import Trainer, check_learnable
from boardkit.bots._random import RandomBot
from boardkit.simulation._calls import results_of
from boardkit.simulation._price_results import CardPrice, Prices

GAMES, RUNS = 480, 3
_FEWEST_GAMES = 240  # a learner with less would still buy anything
_MOST_RUNS = 100
_RISE = 3 / 8  # of the highest price
_SPELL = 1 / 12  # of the first training's games
_MOST_SPELLS, _SPELLS_COUNTED = 5, 3
_WORTH_TRYING, _GIVEN_UP = 1.2, 0.7  # purchases by one seat in one game
_OUT_OF_REACH = 1_000
_TRIAL_GAMES, _TRIAL_MOVES = 8, 200

_Purchases = Mapping[str, float]  # of each card, by one seat in one game
_Rises = Mapping[str, float]  # by card


class _Market(NamedTuple):
    """A game's priced cards."""

    game: Game
    column: str
    tables: dict[str, str]  # the component that each card is a row of
    prices: dict[str, float]
    rise: float
    verbs: frozenset[str] = frozenset()  # those that pay a price

    def rise_of(self, card: str) -> float:
        """The dearest card has no rival for a seat's spare money, so it must bear twice as much."""
        return self.rise * (2 if self.prices[card] == max(self.prices.values()) else 1)

    def with_rises(self, rises: _Rises) -> Game:
        variant = Variant("dearer", game=self.game.name)
        for card, rise in rises.items():
            variant.set_component(self.tables[card], partial(self._with_rise, card, rise))
        return with_variants(self.game, variant)

    def _with_rise(self, card: str, rise: float, table: Mapping[str, Any]) -> dict[str, Any]:
        return {**table, card: {**table[card], self.column: self.prices[card] + rise}}


def prices(
    game: Game,
    cost: str = "cost",
    *,
    rise: float | None = None,
    games: int = GAMES,
    runs: int = RUNS,
    seed: int | None = None,
    jobs: int = 1,
    progress: Callable[[float], object] | None = None,
) -> Prices:
    """Say which of a game's cards are too cheap, by whether the learner would pay much more.

    :param cost: the column of the game's components that holds a price.
    :param rise: how much more. By default, three eighths of the highest price.
    :param games: how many each learner trains on, before any price is raised.
    :param runs: how many learners there are, each with a seed of its own.
    :param seed: by default one is drawn, and the results give it.
    :param jobs: how many processes train. 0 is one for each core. The results are the same.
    :param progress: is called now and then, with about what share of the work is done.
    """
    check_is_game(game)
    check_learnable(game)
    games = checked_int("games", games, _FEWEST_GAMES)
    runs = checked_int("runs", runs, 1, _MOST_RUNS)
    seed = checked_seed(seed) if seed is not None else checked_seed(None) % 10**12
    market = _market(game, cost, rise)
    market = market._replace(verbs=_verbs_that_pay(market))
    report = progress or (lambda share: None)
    first_seed = seed * _MOST_RUNS  # so that no two seeds share a learner
    calls = [partial(_train, market, first_seed + run, games) for run in range(runs)]
    learners = results_of(calls, jobs, lambda share: report(0.5 * share))
    test = _Test(market, learners, first_seed, int(games * _SPELL), jobs)
    cards = test.run({card: {} for card in market.prices}, lambda share: report(0.5 + 0.45 * share))
    # A card that is too cheap makes money plentiful, and then dearer ones sell at any price.
    cheap = [card for card in cards.values() if card.verdict == "cheap"]
    doubts = {
        card.name: others
        for card in cheap
        if (others := {other.name: _OUT_OF_REACH for other in cheap if other.price < card.price})
    }
    cards |= test.run(doubts, lambda share: report(0.95 + 0.05 * share))
    return Prices(game, market.column, market.rise, games, runs, seed, tuple(cards.values()))


class _Test(NamedTuple):
    market: _Market
    learners: list[tuple[Weights, _Purchases]]
    seed: int
    games: int  # in each spell of retraining
    jobs: int

    def run(
        self, cards: Mapping[str, _Rises], tick: Callable[[float], object]
    ) -> dict[str, CardPrice]:
        """Try each card, dearer, on every learner that buys it often.

        :param cards: each with the other prices that are to rise along with its own.
        """
        asked = [
            (
                card,
                partial(_retrain, self.market, card, others, weights, self.seed + run, self.games),
            )
            for card, others in cards.items()
            for run, (weights, bought) in enumerate(self.learners)
            if bought[card] >= _WORTH_TRYING
        ]
        results = results_of([call for _, call in asked], self.jobs, tick)
        dearer: dict[str, list[float]] = {card: [] for card in cards}
        for (card, _), purchases in zip(asked, results, strict=True):
            dearer[card].append(purchases)
        return {card: self._card_price(card, dearer[card]) for card in cards}

    def _card_price(self, card: str, bought_dearer: list[float]) -> CardPrice:
        price, bought = self.market.prices[card], [each[card] for _, each in self.learners]
        raised = price + self.market.rise_of(card)
        return CardPrice(card, price, tuple(bought), raised, tuple(bought_dearer))


def _market(game: Game, cost: object, rise: object) -> _Market:
    """The rows of any component that have a number in that column."""
    numbers: dict[str, dict[str, tuple[str, float]]] = {}  # by column and card
    for name, component in engine_of(game).tables.components.items():
        rows = component.data.items() if isinstance(component.data, Mapping) else ()
        for card, row in rows:
            for column, value in row.items() if isinstance(row, Mapping) else ():
                if type(value) in (int, float):
                    numbers.setdefault(column, {})[card] = name, value
    if not numbers:
        raise SetupError(
            f"No component of {game.name} is a table with a column of numbers. Declare its cards "
            "with game.deck(...), with their prices in a column."
        )
    column = lookup("column of numbers", cost, {each: each for each in numbers})
    tables = {card: table for card, (table, _) in numbers[column].items()}
    costs = {card: price for card, (_, price) in numbers[column].items()}
    are_whole = all(type(price) is int for price in costs.values())
    if rise is None:
        usual = _RISE * max(costs.values())
        rise = max(1, round(usual)) if are_whole else usual
    if not isinstance(rise, int | float) or not 0 < rise < 10**9 or (are_whole and rise % 1):
        kind = "whole number" if are_whole else "number"
        raise SetupError(f"rise must be a {kind} above 0, not {quote(rise)}.")
    return _Market(game, column, tables, costs, int(rise) if are_whole else rise)


def _verbs_that_pay(market: _Market) -> frozenset[str]:
    """Those at which a random game first goes differently, when every card is dearer."""
    game, dearer = market.game, market.with_rises(dict.fromkeys(market.prices, market.rise))
    fields = [field for field in engine_of(game).states.fields if field != MEMORY]
    verbs = set()
    for seed in range(_TRIAL_GAMES):
        match, state = game.new_match(seed), dearer.first_state
        play_with_bots(match, [RandomBot()] * game.players, max_moves=_TRIAL_MOVES)
        for entry in log_of(match).since(0):
            try:
                state = dearer.apply(state, entry.seat, entry.move)
                is_alike = all(getattr(state, f) == getattr(entry.after, f) for f in fields)
            except IllegalMove:
                is_alike = False
            if not is_alike:
                if any(word in entry.move for word in market.prices):
                    verbs.add(entry.verb.name)
                break
    if not verbs:
        raise SetupError(
            f"No move of {game.name} both names a card and pays its {market.column}. Choose "
            "another column, or make the card a word of the move that buys it."
        )
    return frozenset(verbs)


def _train(market: _Market, seed: int, games: int) -> tuple[Weights, _Purchases]:
    # A learner that saw prices would take a high one for a sign of quality.
    trainer = Trainer(market.game, seed, ignored=market.column)
    trainer.train(games - games // 3)
    return trainer.weights, _purchases(market, trainer, games // 3)


def _retrain(
    market: _Market, card: str, others: _Rises, weights: Weights, seed: int, games: int
) -> float:
    """The card's purchases when it is dearer. A habit may take several spells of games to break."""
    game = market.with_rises({**others, card: market.rise_of(card)})
    trainer = Trainer(game, seed, weights, ignored=market.column)
    bought = []
    for _ in range(_MOST_SPELLS):
        bought.append(_purchases(market, trainer, games)[card])
        if bought[-1] < _GIVEN_UP:
            return bought[-1]
    return fmean(bought[-_SPELLS_COUNTED:])


def _purchases(market: _Market, trainer: Trainer, games: int) -> _Purchases:
    """Those made in so many more games of training."""
    trainer.chosen.clear()
    trainer.train(games)
    bought = dict.fromkeys(market.prices, 0.0)
    for (verb, thing), times in trainer.chosen.items():
        if verb in market.verbs and thing in bought:
            bought[thing] += times / games / market.game.players
    return bought
