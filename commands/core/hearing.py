"""Text that objects can hear. All speech and emits go through here; combat lines never do."""

from collections.abc import Collection
from typing import TYPE_CHECKING

from commands.core import patterns
from mush.text import plain
from mush.world import locks
from mush.world.objects import Obj

if TYPE_CHECKING:
    from commands.core.mush import Mush


def notify(game: "Mush", target: Obj, text: str, speaker: Obj) -> None:
    game.post.tell(target, text)
    if target.hears:
        _hear(game, target, text, speaker, in_private=True)


def notify_room(
    game: "Mush", place: int, text: str, speaker: Obj, but: Collection[Obj] = ()
) -> None:
    """The place itself, and all in it."""
    game.post.tell_room(place, text, but)
    if listeners := game.world.attentive(place):
        for obj in [obj for obj in listeners if obj.hears and obj not in but]:
            _hear(game, obj, text, speaker, in_private=False)
    if (holder := game.world.objects.get(place)) and holder not in but:
        if holder in game.post.online:
            game.post.tell(holder, text)
        if holder.hears:
            _hear(game, holder, text, speaker, in_private=False, from_inside=True)


def _hear(
    game: "Mush", obj: Obj, text: str, speaker: Obj, in_private: bool, from_inside: bool = False
) -> None:
    owner = game.world.get(obj.owner)
    if "PUPPET" in obj.flags and owner and (in_private or owner.location != obj.location):
        game.post.tell(owner, f"{obj.name}> {text}")
    heard = plain(text)
    if "MONITOR" in obj.flags:
        for hit in patterns.hits(game, obj, patterns.LISTEN, heard):
            flags = hit.pattern.flags
            wanted = "aahear" in flags or (speaker is obj) == ("amhear" in flags)
            if wanted and locks.passes(game, speaker, obj, "Listen"):
                patterns.run(game, hit, speaker)
    if (listen := obj.attributes.get("LISTEN")) is None:
        return
    fitted = game.runner.on_account(
        obj, lambda: patterns.fit(game, obj, listen.value, listen.flags, heard)
    )
    if fitted and locks.passes(game, speaker, obj, "Listen"):
        for name in ("AMHEAR" if speaker is obj else "AHEAR", "AAHEAR"):
            game.runner.trigger(obj, name, speaker, fitted[0])
        if not from_inside:
            prefix = game.evaluate_attribute(obj, "INPREFIX", speaker, (text,))
            game.post.tell_room(obj.id, f"{prefix} {text}" if prefix else text)
