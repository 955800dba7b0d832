"""The bundled bots are a plugin like any other."""

from boardkit import hookimpl
from boardkit._public.bot import Bot
from boardkit.bots._greedy import GreedyBot
from boardkit.bots._learner.bot import LearnerBot
from boardkit.bots._mcts import MctsBot
from boardkit.bots._random import RandomBot
from boardkit.bots._reflex import ReflexBot


@hookimpl
def boardkit_bots() -> list[type[Bot]]:
    return [RandomBot, GreedyBot, MctsBot, ReflexBot, LearnerBot]
