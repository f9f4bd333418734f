"""How far a hit throws its target."""

from math import ceil

from mush.engine.dice import Dice, Forced
from mush.rules.hero.attack_stats import AttackStats
from mush.rules.hero.catalog import Damage
from mush.rules.hero.damage import Impact
from mush.rules.hero.events import Struck
from mush.rules.hero.fighter import Fighter
from mush.rules.hero.meeting import defence_of
from mush.rules.hero.motion import airborne, clinging
from mush.rules.hero.physique import physique_of
from mush.rules.hero.traits import Exotic, traits_of

METRES_PER_POINT = 2
_USUAL_DICE = 2


def is_done_by(impact: Impact) -> bool:
    if impact.stopped or not (impact.dice.count or impact.dice.pips):
        return False
    if (chosen := impact.traits.knockback) is not None:
        return chosen
    return impact.does_body and impact.dice.kind is not Damage.MENTAL


def roll(
    dice: Dice,
    attack: Struck,
    move: AttackStats,
    target: Fighter,
    body: int,
    forced: Forced | None,
    aside: str,
) -> None:
    """Roll the knockback of one hit of so much BODY. The event keeps the largest."""
    more = (move.dice.kind is Damage.KILLING) + move.martial + clinging(target) - airborne(target)
    faces = dice.roll(attack.who, "knockback", _USUAL_DICE + more, 6, forced, aside)
    physique, points = physique_of(target.derived), body * traits_of(move.hooks).knockback_times
    resistance = defence_of(target, Exotic.KNOCKBACK).total + physique.knockback_resistance
    force = (ceil(points) - sum(faces)) * METRES_PER_POINT - resistance
    if attack.force is None or force > attack.force:
        attack.rolls["knockback"], attack.force = faces, force
        attack.knockback = force + physique.knockback_extra if force > 0 else 0
