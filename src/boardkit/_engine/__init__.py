"""Assembles a game from its rules, and lists, samples, checks and applies its moves."""
