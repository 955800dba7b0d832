"""A table in the browser for every registered game. It needs the extra ``boardkit[web]``."""

from boardkit._support.errors import needs

with needs("web"):
    from boardkit.web._app import create_app
    from boardkit.web._hooks import FinishedTable, Visitor
    from boardkit.web._limits import Limits

__all__ = ["FinishedTable", "Limits", "Visitor", "create_app"]
