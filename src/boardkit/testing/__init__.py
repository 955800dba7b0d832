"""Testing a game: set up a position to test one rule, or run the conformance kit on it all.

Only :func:`check_game` needs the extra ``boardkit[testing]``.
"""

from boardkit.testing._kit import check_game
from boardkit.testing._position import play, position
from boardkit.testing._results import CheckFailed, CheckReport

__all__ = ["CheckFailed", "CheckReport", "check_game", "play", "position"]
