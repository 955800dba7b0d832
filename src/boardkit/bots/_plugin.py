"""The bundled bots are a plugin like any other."""

from boardkit._plugins.hooks import hookimpl
from boardkit.bots._bot import Bot
from boardkit.bots._random import RandomBot


@hookimpl
def boardkit_bots() -> list[type[Bot]]:
    return [RandomBot]
