"""Any game, in other libraries' terms. Import the one that you need: each has its own extra."""

__all__: list[str] = []
