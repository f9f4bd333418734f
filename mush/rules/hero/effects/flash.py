"""Flash, and the blindness that it leaves."""

from typing import TYPE_CHECKING, ClassVar, Self

import attrs

from mush.engine.inputs import Json
from mush.rules.hero.bought import PART_DIE_ADDERS, Bought
from mush.rules.hero.effects import Hindrance, TimedCondition, condition, effect
from mush.rules.hero.events import Freed, Hindered
from mush.rules.hero.fighter import Fighter
from mush.rules.hero.meeting import effect_through
from mush.rules.hero.physique import (
    SENSE_ADDERS,
    SIGHT,
    group_of,
    physique_of,
    sense_names,
    senses_named,
)
from mush.rules.hero.senses import Dazzled
from mush.rules.hero.tables import Tables
from mush.rules.hero.traits import Exotic
from mush.rules.hero.using import Hit

if TYPE_CHECKING:
    from mush.rules.hero.fight import HeroFight


@condition("blind")
class Blind(TimedCondition):
    blinds = halves_dcv = True

    def on_end(self, fight: "HeroFight", fighter: Fighter) -> None:
        if not fighter.dead:
            fight.emit(Freed(fighter.id, "sight"))


_DEFENCES = {kind.value: kind for kind in Exotic} | {"mental": Exotic.MENTAL_SENSE}


@effect("flash")
@attrs.frozen(slots=False, kw_only=True)
class Flash(Hindrance):
    """Takes away some senses, usually sight, for a segment for each BODY rolled."""

    designer_ids = ("FLASH",)
    designer_adders = (*PART_DIE_ADDERS, *SENSE_ADDERS)
    points_per_die = 5
    messages: ClassVar[Json] = {
        "hindered": {
            "dazzled": {
                "actor": "{target} loses {characteristic} for {amount} segments.",
                "target": "You lose {characteristic} for {amount} segments!",
                "other": "{target} reels.",
            }
        }
    }

    senses: str = attrs.field(default=SIGHT, converter=sense_names)

    @classmethod
    def from_purchase(cls, bought: Bought) -> Self:
        senses = senses_named(bought.purchase)
        return cls(label=bought.label, amount=bought.dice_points(5), senses=senses)

    def on_hit(self, hit: Hit) -> None:
        victim, now, lost = hit.victim, hit.fight.now, {}
        for sense in self.senses.split():
            kind, body = _DEFENCES.get(group_of(sense.upper()) or sense), hit.rolled[1]
            if segments := effect_through(hit, kind, body) if kind else body:
                lost[sense] = segments
        if not lost:
            hit.report(False)
            return
        ends = dict((victim.condition(Dazzled) or Dazzled()).groups)
        ends |= {sense: max(ends.get(sense, 0), now + n + 1) for sense, n in lost.items()}
        aiming = (sense for sense in physique_of(victim.derived).senses if sense.targeting)
        blind_until = min(max(ends.get(s.group, 0), ends.get(s.id, 0)) for s in aiming)
        if blinded := blind_until > now:
            hit.inflict(Blind(until=max((victim.condition(Blind) or Blind()).until, blind_until)))
            victim.maneuver = None if victim.restrained else victim.maneuver
        if (not blinded or ends != {SIGHT: blind_until}) and (left := Dazzled(1, ends).left(now)):
            hit.inflict(left)
        told = Hindered(hit.attacker.id, victim.id, self.name, max(lost.values()))
        if not blinded or lost.keys().isdisjoint((SIGHT, "normalsight")):
            told.outcome, told.characteristic = Dazzled.name, " and ".join(lost)
        hit.fight.emit(told)
        if hit.fight.arena is not None and not blinded:
            hit.fight.arena.look()

    def describe(self, tables: Tables) -> str:
        does = "blinds" if self.senses == SIGHT else f"takes away {self.senses}"
        return f"{self.dice(tables)}, ranged: {does} for a segment for each BODY rolled"
