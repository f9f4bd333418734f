"""The options that PennMUSH and TinyMUX games set, by those servers' own names."""

from mush.world.objects import Obj
from mush.world.world import World

_SAVED = "options"  # A note of the world's.
YES = ("yes", "true", "1", "on", "enabled")


def save_option(world: World, name: str, value: str) -> None:
    """Store an option with the game. The value is as a configuration file has it."""
    world.set_note(_SAVED, {**world.note(_SAVED, {}), name.lower(): value})


class Options:
    """A running game's options."""

    def __init__(self, world: World) -> None:
        self._world = world

    def text(self, name: str) -> str:
        return str(self._world.note(_SAVED, {}).get(name, ""))

    def on(self, name: str) -> bool:
        return self.text(name).lower() in YES

    def obj(self, name: str) -> Obj | None:
        """The object that an option names, if it exists."""
        return self._world.by_ref(f"#{self.text(name).removeprefix('#')}")
