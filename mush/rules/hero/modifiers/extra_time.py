"""Extra Time."""

from typing import ClassVar, Self

import attrs

from mush.datafile import between
from mush.engine.inputs import Json
from mush.rules.hero import durations
from mush.rules.hero.attack_stats import AttackStats
from mush.rules.hero.bought import Bought
from mush.rules.hero.derived_stats import DerivedStats
from mush.rules.hero.fighter import Fighter
from mush.rules.hero.modifiers import Modifier, modifier
from mush.rules.hero.powers import Power, Weapon
from mush.rules.hero.purchase import Purchase


@modifier("extra_time")
@attrs.frozen(slots=False, kw_only=True)
class ExtraTime(Modifier):
    """Takes a full Phase, and then so many segments more. -1 is until its owner's next Phase."""

    designer_ids = ("EXTRATIME",)
    designer_adders = ("ACTIVATEONLY", "NOOTHERACTIONS", "DELAYEDPHASE")
    example: ClassVar[Json] = {"segments": 0}

    segments: int = attrs.field(validator=between(durations.NEXT_PHASE, durations.LONGEST))
    only_to_activate: bool = False
    alone: bool = False  # No other action can be taken meanwhile.
    whole_phase: bool = True  # It leaves no half move.

    @classmethod
    def from_purchase(cls, written: Purchase, bought: Bought) -> Self | None:
        option, extras = written.option, {p.xmlid for p in (*written.adders, *written.modifiers)}
        segments = 0 if option in ("PHASE", "FULL") else durations.segments_in(option)
        if segments is None:
            return None
        return cls(
            segments=segments,
            only_to_activate="ACTIVATEONLY" in extras,
            alone="NOOTHERACTIONS" in extras or option == "EXTRA",
            whole_phase=option not in ("PHASE", "SEGMENT"),
        )

    def fits(self, entry: Power | Weapon) -> bool:
        return isinstance(entry, Power) and durations.is_started(entry)

    def preparation(self, user: Fighter, key: str, now: int) -> int:
        return durations.wait_from(user, now, self.segments)

    def modify_attack(self, move: AttackStats, derived: DerivedStats) -> AttackStats:
        return attrs.evolve(move, whole_phase=True) if self.whole_phase else move
