"""How a fight asks its host for more fighters. They come by `Join`, so a replay needs no host."""

import attrs

from mush.engine.events import Clearance, Event
from mush.engine.inputs import FighterId, Json

# The host's edits. `ARRIVE` is for a being that has joined, with `Summoning.arrival` as its value.
ARRIVE = "arrive"
UNANSWERED = "unanswered"  # For the summoner: the power's key, and one of the reasons below.
NO_TEMPLATE, TOO_STRONG, TOO_MANY = "no_template", "too_strong", "too_many_beings"
NO_PLACE, BOUND, NO_BEINGS = "no_place_to_summon", "summoned_being", "no_beings"


@attrs.define
class Summoning(Event):
    """A power calls for beings, until `most` of them are there."""

    type = "summoning"
    clearance = Clearance.HOST

    who: FighterId
    key: str
    names: list[str]  # What their template may be called, the likeliest first.
    points: int  # The most that each may cost.
    most: int
    side: str
    places: list[str]  # Free tiles near the summoner, on a map.
    arrival: Json
    copy: Json | None = None  # The sheet of a duplicate, which needs no template.


@attrs.define
class Dismissing(Event):
    """A fighter sends away all whom they have summoned."""

    type = "dismissing"
    clearance = Clearance.HOST

    who: FighterId
