"""What can happen only in a posed fight."""

import attrs

from mush.engine.events import Clearance, Event, secret
from mush.engine.inputs import FighterId


@attrs.define
class Paced(Event):
    type = "pace"
    passive = True

    outcome: str  # posed or timed


@attrs.define
class RoundOpened(Event):
    type = "round"
    passive = True

    number: int
    outcome: str = "opened"


@attrs.define
class Awaited(Event):
    type = "awaited"
    passive = True

    outcome: str  # first, or again after a void order


@attrs.define
class Declared(Event):
    """All that others learn of an order."""

    type = "declared"
    passive = True

    outcome: str  # given or withdrawn


@attrs.define
class Noted(Event):
    type = "noted"
    clearance = Clearance.ACTOR

    outcome: str  # order or held
    action: str


@attrs.define
class Detailed(Event):
    """One part of the order that has just been noted."""

    type = "noted_part"
    clearance = Clearance.ACTOR
    aside = True

    outcome: str  # target, to, argument, options, repeat, or a clause's word
    value: str = ""
    target: FighterId | None = None


@attrs.define
class Defaulted(Event):
    type = "defaulted"
    passive = True

    outcome: str  # order or held, which the others soon see for themselves
    action: str = secret(Clearance.ACTOR)


@attrs.define
class FellBack(Event):
    """A condition has changed an order."""

    type = "fell_back"
    clearance = Clearance.ACTOR

    outcome: str  # else, nearest, heal, target, position or pursuit
    target: FighterId | None = None


@attrs.define
class AimOwed(Event):
    type = "aim_owed"
    clearance = Clearance.ACTOR

    at_segment: int


@attrs.define
class Marked(Event):
    type = "marked"

    outcome: str  # set, sprung or lost
    target: FighterId = secret(Clearance.ACTOR)
    action: str = secret(Clearance.ACTOR)
