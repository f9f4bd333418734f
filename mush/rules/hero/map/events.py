"""What only a Hero fighter on a map is told. The rest is in `mush.ground.events`."""

import attrs

from mush.engine.events import Clearance, Event


@attrs.define
class Strode(Event):
    """A roll to get somewhere."""

    type = "mobility"
    clearance = Clearance.ACTOR

    outcome: str  # See data/hero/map_messages.toml.
    tile: str
    faces: str = ""
    successes: int = 0
    needs: int = 0
