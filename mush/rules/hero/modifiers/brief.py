"""The limitations that switch a power off after a time."""

import re
from typing import TYPE_CHECKING, ClassVar, Self

import attrs

from mush.datafile import between
from mush.engine.count import SEGMENTS_PER_TURN
from mush.engine.inputs import Json
from mush.rules.hero import durations
from mush.rules.hero.bought import Bought
from mush.rules.hero.fighter import Fighter
from mush.rules.hero.modifiers import Modifier, modifier
from mush.rules.hero.powers import Power, Weapon
from mush.rules.hero.purchase import Purchase

if TYPE_CHECKING:
    from mush.rules.hero.fight import HeroFight

_SEGMENTS = {"segment": 1, "second": 1, "turn": SEGMENTS_PER_TURN, "minute": 60, "hour": 3600}
_SEGMENTS |= {"day": 86_400, "week": 604_800}
_TIME = re.compile(rf"(\d{{1,3}})?\s*(phase|{'|'.join(_SEGMENTS)})")


@modifier("time_limit")
@attrs.frozen(slots=False, kw_only=True)
class TimeLimit(Modifier):
    """Goes off with its owner's first action after it has been on for so many segments."""

    designer_ids = ("INSTANT", "TIMELIMIT")
    example: ClassVar[Json] = {"segments": 60}

    segments: int = attrs.field(validator=between(1, 10**9))

    @classmethod
    def from_purchase(cls, written: Purchase, bought: Bought) -> Self | None:
        if written.xmlid == "INSTANT":
            return cls(segments=1)
        text = " ".join((written.input, written.option_alias, written.text("COMMENTS")))
        if (time := _TIME.search(text.lower())) is None:
            return None
        return cls(segments=int(time[1] or 1) * _SEGMENTS.get(time[2], 1))

    def fits(self, entry: Power | Weapon) -> bool:
        return isinstance(entry, Power) and durations.is_passive(entry)

    def on_switch(self, fight: "HeroFight", user: Fighter, key: str, on: bool) -> None:
        user.set_timer(f"limit {key}", None)

    def keep_up(self, fight: "HeroFight", user: Fighter, key: str) -> bool:
        """Its time runs from its owner's first action with it."""
        ends = (user.timers or {}).get(f"limit {key}", fight.now + self.segments)
        user.set_timer(f"limit {key}", ends)
        return fight.now < ends

    def describe(self) -> str:
        return "instant" if self.segments == 1 else f"lasts {self.segments} segments"
