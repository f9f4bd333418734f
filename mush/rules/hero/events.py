"""What can happen in a Hero fight."""

import attrs

from mush.engine.events import Clearance, Event, secret
from mush.engine.inputs import FighterId


@attrs.define
class Attacked(Event):
    type = "attack"

    who: FighterId
    target: FighterId
    action: str
    label: str
    # blocked, miss, harmless, hit, hit_anywhere (no location), or touch (a `Hindered` follows)
    outcome: str = "miss"
    blocked: bool = False
    hit: bool = False
    location: str | None = None
    block_needs: int | None = secret(Clearance.TARGET, None)
    needs: int = secret(Clearance.TARGET, 0)
    stun: int = secret(Clearance.TARGET, 0)
    body: int = secret(Clearance.TARGET, 0)
    damage: str = secret(Clearance.TARGET, "")
    rolls: dict[str, list[int]] = secret(Clearance.TARGET, attrs.Factory(dict))
    ocv: dict[str, int] = secret(Clearance.ACTOR, attrs.Factory(dict))
    dcv: int = secret(Clearance.REFEREE, 0)
    dcv_parts: dict[str, int] = secret(Clearance.REFEREE, attrs.Factory(dict))

    def involves(self) -> FighterId:
        return self.target


@attrs.define
class Struck(Attacked):
    """An attack that may hit more than once, or do knockback. Its STUN and BODY are totals.

    Its outcome may also be `burst` (several hits) or `through` (one of the two is desolid).
    """

    hits: int = 0
    knockback: int = 0  # In metres.
    force: int | None = secret(Clearance.REFEREE, None)  # Those that do damage. At 0 they fall.
    # For each hit: the STUN and BODY taken, and then those that met the defences.
    harms: list[list[int]] = secret(Clearance.REFEREE, attrs.Factory(list))


@attrs.define
class KnockedBack(Event):
    type = "knockback"

    outcome: str  # flies or slams
    metres: int
    obstacle: str = ""


@attrs.define
class Harmed(Event):
    """Hurt by something other than a fighter, such as a trap."""

    type = "harmed"

    stun: int = secret(Clearance.ACTOR)
    body: int = secret(Clearance.ACTOR)


@attrs.define
class Targeted(Event):
    type = "target"

    target: FighterId = secret(Clearance.ACTOR)


@attrs.define
class Chose(Event):
    """A TARGET that took no Phase."""

    type = "chose"
    clearance = Clearance.ACTOR

    target: FighterId
    outcome: str  # kept, or new in a posed round


@attrs.define
class Defended(Event):
    type = "defend"

    action: str
    label: str
    outcome: str  # block or dodge, or again if it was already in force


@attrs.define
class Handled(Event):
    type = "weapon"

    outcome: str  # draw, sling, setting or power
    label: str
    setting: str = secret(Clearance.ACTOR)
    percent: int = secret(Clearance.ACTOR)


@attrs.define
class Tended(Event):
    type = "paramedics"

    target: FighterId
    outcome: str  # stabilised, begun or again

    def involves(self) -> FighterId:
        return self.target


@attrs.define
class Queued(Event):
    type = "queued"
    clearance = Clearance.ACTOR

    action: str
    outcome: str  # once or standing
    at_segment: int


@attrs.define
class Cancelled(Event):
    type = "cancelled"
    clearance = Clearance.ACTOR

    action: str
    outcome: str  # by_owner, target_gone or done


@attrs.define
class Relaxed(Event):
    type = "relaxed"
    passive = True


@attrs.define
class Stunned(Event):
    type = "stunned"

    who: FighterId
    at_segment: int = secret(Clearance.ACTOR)


@attrs.define
class Steadied(Event):
    """No longer stunned, at the cost of this Phase."""

    type = "steadied"
    passive = True


@attrs.define
class KnockedOut(Event):
    type = "knockout"

    who: FighterId


@attrs.define
class Unconscious(Event):
    """When a fighter will wake, if they are left alone."""

    type = "unconscious"
    passive = True
    clearance = Clearance.ACTOR

    outcome: str  # waking, or lost for one who has no REC
    segments: int


@attrs.define
class Woke(Event):
    type = "woke"
    passive = True


@attrs.define
class Bleeding(Event):
    type = "bleeding"
    passive = True

    outcome: str  # begun or again
    body: int = secret(Clearance.ACTOR)


@attrs.define
class Recovered(Event):
    type = "recovery"
    passive = True
    clearance = Clearance.ACTOR

    stun: int
    end: int
    outcome: str  # stun, end or both


@attrs.define
class Mended(Event):
    type = "mended"
    passive = True
    clearance = Clearance.ACTOR

    body: int


@attrs.define
class Fled(Event):
    type = "fled"


@attrs.define
class Hindered(Event):
    """What an attack that does no damage has done instead."""

    type = "hindered"

    target: FighterId
    outcome: str  # drain, flash, entangle, grab, disarm, or resisted
    amount: int = secret(Clearance.TARGET, 0)  # Points drained, segments blind, an entangle's BODY.
    characteristic: str | None = secret(Clearance.TARGET, None)

    def involves(self) -> FighterId:
        return self.target


@attrs.define
class Supported(Event):
    type = "support"

    target: FighterId
    label: str
    outcome: str  # healing, aid, or nothing
    stun: int = secret(Clearance.TARGET, 0)
    body: int = secret(Clearance.TARGET, 0)
    amount: int = secret(Clearance.TARGET, 0)
    characteristic: str | None = secret(Clearance.TARGET, None)
    rolls: dict[str, list[int]] = secret(Clearance.TARGET, attrs.Factory(dict))

    def involves(self) -> FighterId:
        return self.target


@attrs.define
class Freed(Event):
    type = "freed"

    outcome: str  # released, escaped, struggling, untangled or sight


@attrs.define
class Renewed(Event):
    type = "renewed"
    passive = True
    clearance = Clearance.ACTOR

    outcome: str  # faded or recharged


@attrs.define
class Fizzled(Event):
    type = "fizzled"

    label: str
    outcome: str  # activation, or lost for a delayed blow that cannot land


@attrs.define
class WoundUp(Event):
    type = "wind_up"

    target: FighterId
    label: str

    def involves(self) -> FighterId:
        return self.target


@attrs.define
class Rested(Event):
    """A Phase spent on RECOVER."""

    type = "rest"

    stun: int = secret(Clearance.ACTOR)
    end: int = secret(Clearance.ACTOR)


@attrs.define
class Aborted(Event):
    type = "abort"

    at_segment: int = secret(Clearance.ACTOR)  # The Phase that is lost.


@attrs.define
class Shifted(Event):
    type = "levels"
    clearance = Clearance.ACTOR

    outcome: str  # now or next
    allocation: str
