"""Layer 4: finding games, variants and bots. The only user of pluggy."""
