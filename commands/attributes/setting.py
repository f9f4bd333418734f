"""Setting and clearing attributes."""

from typing import TYPE_CHECKING

from commands.core.call import DENIED, Call, Refusal
from commands.core.registry import command
from mush.text import plain
from mush.world import attributes, permissions
from mush.world.objects import Obj

if TYPE_CHECKING:
    from commands.core.mush import Mush

_STAFF_ROOM = 4  # A wizard's objects hold this many times as much.


def write_attribute(game: "Mush", who: Obj, obj: Obj, name: str, text: str | None) -> None:
    """The one way for commands and functions to set an attribute, or with None to clear it."""
    if not permissions.can_write(game, who, obj, name):
        raise Refusal(DENIED)
    if text is None:
        attributes.remove(game.world, obj, name)
        return
    limits = game.settings.building
    times = _STAFF_ROOM if permissions.owner_of(game, obj).is_wizard else 1
    most = (limits.attributes * times, limits.attribute_characters * times)
    attributes.store(game.world, obj, name, text[: game.engine.limits.buffer], who.owner, most)


@command("&", "<attribute> <object>=<value>\n<attribute> <object>")
def set_attribute(call: Call) -> None:
    """Set an attribute, as in &hp me=30, or with no = clear it.

    Typed, the value is stored as it is. Run from code, it is evaluated first.
    """
    written, _, call.raw = call.raw.partition(" ")
    name, obj = plain(call.evaluate(written)).upper(), call.find(call.left)
    text = call.raw_right if call.session or call.raw_right is None else call.right
    write_attribute(call.game, call.actor, obj, name, text)
    call.confirm(f"{obj.title}/{name} - {'Cleared' if text is None else 'Set'}.", "Set.", obj)
