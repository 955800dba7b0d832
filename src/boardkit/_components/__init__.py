"""Immutable values for the things in a game box. Useful on their own."""
