"""What programs hold: a game, a match, a view, a bot and the registry, and ``load``."""
