"""What can happen in a firefight. data/magnum/messages.toml has the words."""

import attrs

from mush.engine.events import Clearance, Event, secret
from mush.engine.inputs import FighterId


@attrs.define
class PhaseBegan(Event):
    type = "faction"
    passive = True

    side: str


@attrs.define
class Attacked(Event):
    """A shot, a whole burst, a blow, or what a blast does to one unit."""

    type = "attack"

    target: FighterId
    action: str
    label: str
    outcome: str  # hit, miss or stopped (by armour); with burst_ before it for several bullets
    hit: bool
    damage: int
    hits: int = attrs.field(default=attrs.Factory(lambda self: int(self.hit), takes_self=True))
    shots: int = 1
    needs: int = secret(Clearance.ACTOR, 0)
    rolls: dict[str, list[int]] = secret(Clearance.ACTOR, attrs.Factory(dict))

    def involves(self) -> FighterId:
        return self.target


@attrs.define
class Intercepted(Event):
    """`who` acts in the phase of `target`. The shot follows."""

    type = "intercept"
    passive = True

    target: FighterId

    def involves(self) -> FighterId:
        return self.target


@attrs.define
class Readied(Event):
    type = "readied"

    outcome: str  # crouched, stood, reloaded, drew, dropped, watching or passed
    label: str = ""


@attrs.define
class Suffered(Event):
    type = "suffered"
    passive = True

    outcome: str  # bleeding, bled, down, fading, harmed, panicked, rallied or revived
    amount: int = 0


@attrs.define
class Heard(Event):
    """News for one side, of a noise whose maker it does not see."""

    type = "heard"
    passive = True

    outcome: str  # shot, blast, steps, voice or noise
    tile: str


@attrs.define
class Noticed(Event):
    """News for the side of `who`: an enemy in its sight has seen them."""

    type = "noticed"
    passive = True
