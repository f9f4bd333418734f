"""What the rule sets share in deciding how much of an event each side perceives."""

from collections.abc import Collection

from mush.engine.events import Fog
from mush.engine.inputs import FighterId, Json

ELSEWHERE: Json = {"tile": "a place out of sight", "thing": "thing"}


def redaction_for(fog: Fog, side: Collection[FighterId]) -> Json | None:
    """The ground knows only those on their feet, but the fallen learn what their side does."""
    return next((redaction for group, redaction in fog if any(who in group for who in side)), None)
