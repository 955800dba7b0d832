"""What the author of a game or a variant declares."""
