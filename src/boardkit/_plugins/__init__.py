"""Finding games, variants and bots. The only user of pluggy."""
