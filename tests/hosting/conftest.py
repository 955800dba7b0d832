import functools

import pytest

import boardkit
from boardkit.hosting import Host, Seat


@pytest.fixture(scope="session")
def game(registry):
    @functools.cache
    def game(name, players=None):
        return boardkit.load(name, players, registry=registry)

    return game


@pytest.fixture
def host(game, registry):
    """Makes a host at time 0. Each seat is a bot's name, or None for a person."""

    def host(name, *bots, seed=1, chance="auto", **settings):
        loaded = game(name, len(bots) or None) if isinstance(name, str) else name
        seats = [Seat(f"Player {n}", bot) for n, bot in enumerate(bots)] or None
        return Host(loaded.new_match(seed, chance), seats, now=0, registry=registry, **settings)

    return host
