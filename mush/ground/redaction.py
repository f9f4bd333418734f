"""What the rule sets share in deciding how much of an event each side perceives."""

from collections.abc import Callable, Mapping

from mush.engine.events import Event, Fog
from mush.engine.inputs import FighterId, Json

ELSEWHERE: Json = {"tile": "a place out of sight", "thing": "thing"}


def fog_by_side(
    event: Event, sides: Mapping[str, list[FighterId]], redaction_of: Callable[[str], Json | None]
) -> Fog | None:
    """Who perceives the event and with which fields replaced, or None if all perceive all of it.

    `redaction_of` answers for a side, with None if it perceives nothing. Fog that the ground has
    already set is used instead, and widened to the fallen, who learn what their side does.
    """
    fog = []
    for side, members in sides.items():
        if event.fog is None:
            redaction = redaction_of(side)
        else:
            ours = (fields for group, fields in event.fog if any(who in group for who in members))
            redaction = next(ours, None)
        if redaction is not None:
            fog.append((members, redaction))
    hidden = len(fog) < len(sides) or any(redaction for _, redaction in fog)
    return fog if hidden else None
