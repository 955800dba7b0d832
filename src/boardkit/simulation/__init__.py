"""Playing many games with bots, to learn whether a game is balanced and what a variant changes."""

from boardkit.simulation._errors import Interrupted, SimulationError
from boardkit.simulation._figures import Difference, Standing, Usage
from boardkit.simulation._price_results import CardPrice, Prices
from boardkit.simulation._prices import prices
from boardkit.simulation._records import study
from boardkit.simulation._results import Comparison, Simulation
from boardkit.simulation._statistics import Estimate
from boardkit.simulation._study import compare, simulate
from boardkit.simulation._sweep import sweep
from boardkit.simulation._sweep_results import Sweep
from boardkit.simulation._verdicts import Finding

__all__ = [
    "CardPrice",
    "Comparison",
    "Difference",
    "Estimate",
    "Finding",
    "Interrupted",
    "Prices",
    "Simulation",
    "SimulationError",
    "Standing",
    "Sweep",
    "Usage",
    "compare",
    "prices",
    "simulate",
    "study",
    "sweep",
]
