"""Reads games and variants from files: Python, TOML and spreadsheets."""
