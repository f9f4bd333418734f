"""A channel's mogrifier: an object whose MOGRIFY` attributes reword or block what is said."""

from commands.channels.model import Channel, Channels
from commands.core.mush import Mush
from mush.world import attributes, locks
from mush.world.objects import Obj
from softcode_compat.values import truth


class Mogrifier:
    """For one message. With no mogrifier, or one whose Use lock bars the speaker, it is idle."""

    def __init__(self, game: Mush, channel: Channel, speaker: Obj) -> None:
        self._game, self._speaker = game, speaker
        self._obj = game.world.get(channel.mogrifier)
        if self._obj and not locks.passes(game, speaker, self._obj, "Use"):
            self._obj = None

    def ask(self, name: str, *args: str) -> str:
        """What one attribute gives. It runs on the mogrifier's account."""
        game, obj, name = self._game, self._obj, f"MOGRIFY`{name}"
        if obj is None or "HALT" in obj.flags or not attributes.value(game.world, obj, name):
            return ""
        channels = game.part(Channels)
        channels.running_code = True
        try:
            text = game.runner.on_account(
                obj, lambda: game.evaluate_attribute(obj, name, self._speaker, args)
            )
        finally:
            channels.running_code = False
        return text or ""

    def agrees(self, name: str, *args: str) -> bool:
        answer = self.ask(name, *args)
        return bool(answer) and truth(self._game.runner.frame(self._speaker), answer)
