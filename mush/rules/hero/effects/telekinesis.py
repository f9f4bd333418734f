"""Telekinesis: STR that is used at range."""

from typing import Self

import attrs

from mush.rules.hero import health, motion
from mush.rules.hero.attack_stats import AttackStats
from mush.rules.hero.bought import Bought
from mush.rules.hero.conditions import Held, Holding
from mush.rules.hero.effects import Attack, effect
from mush.rules.hero.effects.prone import knock_down
from mush.rules.hero.tables import Tables
from mush.rules.hero.using import Hit

GRAB, THROW = "grab", "throw"
_GRAB_OCV = -1


@effect("telekinesis")
class Telekinesis(Attack):
    """Strikes at range with its points as STR. With /GRAB it holds, and /THROW hurls one held."""

    designer_ids = ("TELEKINESIS",)

    @classmethod
    def from_purchase(cls, bought: Bought) -> Self:
        return cls(label=bought.label, amount=bought.purchase.levels)

    def take_option(self, move: AttackStats, option: str) -> AttackStats | None:
        if option == GRAB:
            parts = {**move.ocv_parts, "maneuver": _GRAB_OCV}
            return attrs.evolve(move, ocv_parts=parts, hinders=GRAB)
        return move if option == THROW and not move.hinders else None

    def on_hit(self, hit: Hit) -> None:
        fight, user, victim = hit.fight, hit.attacker, hit.victim
        if hit.move.hinders == GRAB:
            if victim.up:
                health.untangle(fight, victim)
                health.let_go(fight, user)
                user.put(Holding(victim.id))
                user.hold_dice = hit.move.dice.count
                victim.put(Held(user.id))
            hit.report(victim.up)
        elif THROW in hit.order.options and user.holding == victim.id:
            health.let_go(fight, user)
            motion.push(fight, victim, user, 2 * hit.move.dice.count)
            knock_down(fight, victim, order=hit.order)

    def describe(self, tables: Tables) -> str:
        return f"STR {self.points} at range, to strike, /GRAB or /THROW"
