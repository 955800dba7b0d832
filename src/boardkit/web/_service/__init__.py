"""Runs the tables: keeps them in memory, stores each change, and plays bots and clocks."""
