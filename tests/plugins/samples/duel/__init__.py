"""A whole mode. Fighters take turns to JAB, until one side is left."""

from mush.modes import register_mode

__version__ = "1"

register_mode("duel", f"{__name__}.rules:DuelMode", bots=f"{__name__}.bots")
