"""The bot that teaches itself a game: what it notices, its weights, and how it trains them."""
