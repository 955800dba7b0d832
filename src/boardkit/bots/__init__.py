"""Bots, and running them at a table."""

from boardkit._plugins.bot import Bot
from boardkit.bots._host import Decision, decide, make_bot, play_with_bots

__all__ = ["Bot", "Decision", "decide", "make_bot", "play_with_bots"]
