"""What a test of prices found."""

from __future__ import annotations

from collections.abc import Sequence
from statistics import fmean, median
from typing import Any, Literal

import attrs

from boardkit._public.game import Game
from boardkit._support.text import listing
from boardkit.simulation._results import Printable
from boardkit.simulation._statistics import Estimate
from boardkit.simulation._summary import Summary, TextTable, rules_text

FORMAT = 1
BOUGHT = 0.5
"""The purchases by one seat in one game below which a learner has no use for a card."""
STILL_BOUGHT = 1.25
"""Those at which it counts as selling well."""
STILL_BOUGHT_BY_ONE = 1.8
"""The same, where it may be the quirk of a single learner."""

_BAR = 10  # characters
_ORDER = "cheap", "fair", "untested"


@attrs.frozen
class CardPrice:
    """How one card sold. Purchases are by one seat in one game."""

    name: str
    """The card's name."""
    price: float
    """Its price as the game has it."""
    bought: tuple[float, ...]
    """Each learner's purchases at that price."""
    raised_price: float
    """The price that it is tried at."""
    bought_dearer: tuple[float, ...]
    """The purchases at the raised price, of each learner that it was tried on."""

    @property
    def verdict(self) -> Literal["cheap", "fair", "untested"]:
        """``cheap`` if its buyers went on buying it, or ``untested`` if none ever took to it."""
        if max(self.bought) < BOUGHT:
            return "untested"
        needed = STILL_BOUGHT if len(self.bought_dearer) > 1 else STILL_BOUGHT_BY_ONE
        return "cheap" if median(self.bought_dearer or [0]) >= needed else "fair"


def spread(purchases: Sequence[float]) -> Estimate:
    """Their mean, the least and the most."""
    return (
        Estimate(fmean(purchases), min(purchases), max(purchases))
        if purchases
        else Estimate(0, 0, 0)
    )


@attrs.frozen(repr=False)
class Prices(Printable):
    """The results of :func:`prices`. It prints as a table."""

    game: Game = attrs.field(eq=False)
    """The game that was tested."""
    column: str
    """The column that holds the prices."""
    rise: float
    """How much dearer each card was made."""
    games: int
    """How many games each learner trained on first."""
    runs: int
    """How many learners there were."""
    seed: int
    """The seed, whether given or drawn."""
    cards: tuple[CardPrice, ...]
    """Every card that has a price, in the game's order."""

    @property
    def cheap(self) -> tuple[str, ...]:
        """The names of the cards that are too cheap."""
        return tuple(card.name for card in self.cards if card.verdict == "cheap")

    def to_dict(self) -> dict[str, Any]:
        """The results, ready for JSON. Later releases only add keys."""
        return {
            "format": FORMAT,
            "game": self.game.name,
            "players": self.game.players,
            "variants": [variant.name for variant in self.game.variants],
            "column": self.column,
            "rise": self.rise,
            "games": self.games,
            "runs": self.runs,
            "seed": str(self.seed),
            "cards": [
                {
                    "name": card.name,
                    "verdict": card.verdict,
                    "price": card.price,
                    "bought": list(card.bought),
                    "raised_price": card.raised_price,
                    "bought_dearer": list(card.bought_dearer),
                }
                for card in self.cards
            ],
        }

    def to_html(self) -> str:
        """The results as one self-contained page with a plot. It needs ``boardkit[report]``."""
        from boardkit.simulation._report import prices_page

        tested = [card for card in self._in_order() if card.bought_dearer]
        series = {
            "at its price": [spread(card.bought) for card in tested],
            "when dearer": [spread(card.bought_dearer) for card in tested],
        }
        return prices_page(self._summary(), [card.name for card in tested], series)

    def _in_order(self) -> list[CardPrice]:
        def place(card: CardPrice) -> tuple[int, float]:
            return _ORDER.index(card.verdict), -spread(card.bought_dearer).value

        return sorted(self.cards, key=place)

    def _summary(self) -> Summary:
        cards = self._in_order()
        most = max(2 * STILL_BOUGHT, *(spread(card.bought_dearer).value for card in cards))
        rows = []
        for card in cards:
            mean, low, high = spread(card.bought_dearer)
            bar = ("#" * round(_BAR * mean / most)).ljust(_BAR, ".")
            dearer = [f"{card.raised_price:g}", f"{mean:.1f}", f"{low:.1f} to {high:.1f}", bar]
            own = [card.name, f"{card.price:g}", f"{fmean(card.bought):.1f}"]
            rows.append([*own, *(dearer if card.bought_dearer else [""] * 4), card.verdict])
        table = TextTable(
            "Card",
            ["", "Price", "Bought", "Tried at", "Then bought", "By learner", "", "Verdict"],
            rows,
            "Purchases are by one seat in one game. A card is untested if no learner took to it "
            "at its own price.",
            [row for row, card in enumerate(cards) if card.verdict == "cheap"],
        )
        verdict = f"No card is too cheap by as much as {self.rise:g}."
        if self.cheap:
            verdict = f"Too cheap: {listing(self.cheap, 'and')}, which still sold when dearer."
        facts = [
            ("Rules", rules_text(self.game, self.game.options)),
            ("Learners", f"{self.runs}, each trained on {self.games:,} games"),
            ("Seed", str(self.seed)),
        ]
        return Summary(f"Prices in {self.game.name}", facts, [verdict], (), {"cards": table})

    def __repr__(self) -> str:
        return f"<Prices in {self.game.name}: {len(self.cheap)} too cheap>"
