"""Layer 1: immutable values for the things in a game box. Useful on their own."""
