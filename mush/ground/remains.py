"""What lasts of a map from one fight to the next: its wear, and what each side has explored."""

import attrs

from mush.engine.inputs import Json
from mush.ground.field import Field

MOST_SIDES = 100  # Whose explored ground is kept. Those who came longest ago make way.


def take(field: Field, now: int) -> Json:
    """It has no null, so that a scenario file can hold it. Smoke has the segments left to it."""
    present, memories = field.fog.sides(), field.fog.memories()
    sides = sorted(memories, key=present.__contains__)[-MOST_SIDES:]
    return {
        "wear": [[cell, *attrs.astuple(wear)] for cell, wear in sorted(field.wear.items())],
        "surfaces": [list(pair) for pair in sorted(field.surfaces.items())],
        "fading": [list(pair) for pair in sorted(field.fading.items())],
        "smoke": [[cell, until - now] for cell, until in sorted(field.smoke.items())],
        "known": {side: _without_nulls(memories[side].stored()) for side in sides},
    }


def _without_nulls(memory: Json) -> Json:
    return {**memory, "surfaces": [[cell, name or ""] for cell, name in memory["surfaces"]]}


def restore(field: Field, kept: Json, now: int) -> None:
    """Put what was taken on a fresh field of the same layout."""
    field.restore_wear(kept.get("wear", ()))
    field.surfaces = dict(kept.get("surfaces", field.surfaces))
    field.fading = dict(kept.get("fading", ()))
    field.smoke = {cell: now + left for cell, left in kept.get("smoke", ())}
    for side, memory in kept.get("known", {}).items():
        surfaces = [[cell, name or None] for cell, name in memory["surfaces"]]
        field.fog.recall(side, {**memory, "surfaces": surfaces})
