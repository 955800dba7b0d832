"""Layer 2: what a game or a variant declares."""
