"""Testing a game: set up a position to test one rule, or run the conformance kit on it all."""

from boardkit.testing._position import play, position

__all__ = ["play", "position"]
