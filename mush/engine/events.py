"""What happened, and who may know it. Every channel renders from `visible_fields` alone."""

import enum
from collections.abc import Callable, Sequence
from functools import cache
from operator import attrgetter
from typing import Any, ClassVar

import attrs

from mush.engine.inputs import FighterId, Json


class Clearance(enum.IntEnum):
    ONLOOKER = 0
    TARGET = 1
    ACTOR = 2
    REFEREE = 3
    HOST = 4  # Never shown to anyone.


# Reading an enum's member is slow, and these are read for every viewer of every event.
_ONLOOKER, _TARGET, _ACTOR = Clearance.ONLOOKER, Clearance.TARGET, Clearance.ACTOR


def secret(clearance: Clearance, default: Any = attrs.NOTHING) -> Any:
    """A field for those with at least this clearance."""
    return attrs.field(default=default, metadata={"clearance": clearance})


# Who perceives an event: groups of fighters, each with the facts that differ for them, such as
# {"who": None} for a shot from the dark. Anyone in no group learns nothing of it.
Fog = Sequence[tuple[Sequence[FighterId], Json]]

# By rule set: the wording that code brings for its own events, laid out as messages.toml is.
WORDINGS: dict[str, list[Json]] = {}
WORDING_LOADERS: dict[str, list[Callable[[], object]]] = {}  # Each imports code that has some.
ROLL_WORDING: Json = {"roll": {"other": "{text}"}}  # Of `Rolled`, in every rule set.

UNSEEN = {"who": "Someone", "target": "someone"}


def through_fog(known: Json, fog: Fog, viewer: FighterId | None) -> Json | None:
    """These facts as one fighter perceives them."""
    redaction = next((redaction for group, redaction in fog if viewer in group), None)
    if redaction is None:
        return None
    seen = known | {name: value for name, value in redaction.items() if name in known}
    for role, name in UNSEEN.items():
        if role in redaction and role in seen:
            seen[role], seen[f"{role}_id"] = name, None
    return seen


@attrs.define
class Event:
    type: ClassVar[str]
    clearance: ClassVar[Clearance] = Clearance.ONLOOKER  # Needed to know of the event at all.
    passive: ClassVar[bool] = False  # It comes of time passing, and is nobody's action.
    aside: ClassVar[bool] = False  # It only explains others, so a replay is true without it.

    who: FighterId | None
    turn: int = attrs.field(init=False, default=0)
    segment: int = attrs.field(init=False, default=0)
    # None if it happens in plain view.
    fog: Fog | None = attrs.field(init=False, default=None, metadata={"clearance": Clearance.HOST})

    def involves(self) -> FighterId | None:
        """The fighter on the receiving end, who has `Clearance.TARGET`."""
        return None

    def clearance_of(self, viewer: FighterId) -> Clearance:
        if viewer == self.who:
            return _ACTOR
        return _TARGET if viewer == self.involves() else _ONLOOKER


@attrs.define
class Refused(Event):
    """An order that cannot be carried out. It cost nothing."""

    type = "refused"
    clearance = Clearance.ACTOR

    outcome: str
    action: str
    target: FighterId | None = None
    argument: str = ""


@attrs.define
class Engaging(Event):
    """An order is due, and waits for the host to bring its target in and send `Proceed`."""

    type = "engaging"
    clearance = Clearance.HOST

    who: FighterId
    target: FighterId
    hostile: bool


@attrs.define
class Departed(Event):
    """A fighter is handed back to the host. `way` is set if they left by their own order."""

    type = "departed"
    clearance = Clearance.HOST

    who: FighterId
    state: Json
    way: str | None = None


@attrs.define
class Began(Event):
    type = "fight_start"


@attrs.define
class DrawnIn(Event):
    """A bystander on a map is now in the fight that is going on there."""

    type = "drawn_in"
    clearance = Clearance.ACTOR  # It may come of a blow that others cannot see.


@attrs.define
class Ended(Event):
    type = "fight_end"

    outcome: str  # won, drawn, quiet, left or stopped
    winner: str | None = None


@attrs.define
class Ruled(Event):
    type = "gm"

    by: str
    text: str


@attrs.define
class Rolled(Event):
    """A roll that someone made in the fight's room. They have been told of it already."""

    type = "roll"

    by: str
    text: str


@attrs.define
class Narrated(Event):
    """A player's own words for an order that has been taken."""

    type = "pose"
    passive = True

    text: str


def is_refusal(events: Sequence[Event], who: FighterId) -> bool:
    """Whether these, the events of an order, say that it was not taken."""
    return bool(events) and type(events[0]) is Refused and events[0].who == who


@attrs.define
class Died(Event):
    type = "died"
    passive = True

    who: FighterId


@cache
def _visible(
    kind: type[Event], clearance: Clearance
) -> tuple[list[str], Callable[[Event], tuple[Any, ...]]]:
    """The fields that this clearance shows, and a quick way to read them all."""
    names = ["type"] + [
        field.name
        for field in attrs.fields(kind)
        if field.metadata.get("clearance", Clearance.ONLOOKER) <= clearance
    ]
    return names, attrgetter(*names)


def visible_fields(
    event: Event,
    clearance: Clearance,
    name_of: Callable[[FighterId], str],
    viewer: FighterId | None = None,
) -> Json | None:
    """The event as JSON for someone with this clearance, or None if they may not know of it.

    `viewer` is the fighter through whose eyes they look, which matters only in fog.
    """
    if clearance < event.clearance:
        return None
    names, read = _visible(type(event), clearance)  # type: ignore[arg-type]
    known: Json = dict(zip(names, read(event), strict=False))
    if (who := known.get("who")) is not None:
        known["who"], known["who_id"] = name_of(who), who
    if (target := known.get("target")) is not None:
        known["target"], known["target_id"] = name_of(target), target
    if event.fog is None or clearance >= Clearance.REFEREE:
        return known
    return through_fog(known, event.fog, viewer)
