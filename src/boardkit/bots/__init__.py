"""Bots, and running them at a table."""

from boardkit._hosting.bot_turns import Decision, decide
from boardkit._plugins.bot import Bot
from boardkit.bots._seating import make_bot, play_with_bots

__all__ = ["Bot", "Decision", "decide", "make_bot", "play_with_bots"]
