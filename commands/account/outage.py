"""Says why play is paused, to those online and to those who come later."""

from typing import TYPE_CHECKING

from commands.core import extensions
from mush.world.objects import Obj
from mush.world.saved import Contents

if TYPE_CHECKING:
    from commands.core.mush import Mush


@extensions.part
class Outage:
    def __init__(self, game: "Mush", _contents: Contents) -> None:
        self._game = game
        self._reason = ""

    def begin(self, reason: str) -> None:
        self._reason = reason
        for player in self._game.sessions.online:
            self.explain(player)

    def explain(self, player: Obj) -> None:
        cause = f" The cause: {self._reason}" if player.is_wizard else ""
        self._game.sessions.announce(player, f"The game cannot save, so play is paused.{cause}")
