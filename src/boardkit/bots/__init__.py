"""Bots, and running them at a table."""

from boardkit._public.bot import Bot
from boardkit.bots._asking import Decision, decide
from boardkit.bots._learner.bot import train
from boardkit.bots._learner.policy import Weights
from boardkit.bots._making import make_bot
from boardkit.bots._seating import play_with_bots

__all__ = ["Bot", "Decision", "Weights", "decide", "make_bot", "play_with_bots", "train"]
