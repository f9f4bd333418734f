"""Looking up the names that @reference gives."""

from collections.abc import Mapping

from mush.world.objects import Obj
from mush.world.world import World

REFERENCES = "references"  # A note of the world, and a key in an object's `data`.


def held(world: World, holder: Obj | None) -> Mapping[str, str]:
    """Objids by name: an object's own, or with None the whole game's."""
    found: Mapping[str, str] = (
        holder.data.get(REFERENCES, {}) if holder else world.note(REFERENCES, {})
    )
    return found


def resolved(world: World, looker: Obj, text: str) -> str:
    """The objid that #_name stands for. Any other text comes back as it is."""
    if not text.startswith("#_"):
        return text
    return held(world, None if text.startswith("#__") else looker).get(text[2:], text)
