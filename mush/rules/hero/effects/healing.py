"""The powers that give back STUN and BODY."""

from fractions import Fraction
from math import ceil
from typing import TYPE_CHECKING, Self

import attrs

from mush.datafile import between
from mush.rules.hero import health
from mush.rules.hero.adjusting.shares import DAY, turns_in
from mush.rules.hero.bought import Bought
from mush.rules.hero.damage import read_dice
from mush.rules.hero.effects import Power, Support, effect
from mush.rules.hero.events import Supported
from mush.rules.hero.fighter import Fighter
from mush.rules.hero.tables import Tables

if TYPE_CHECKING:
    from mush.rules.hero.fight import HeroFight


@effect("healing")
class Healing(Support):
    """Gives back STUN and BODY. Only a better roll adds to an earlier one."""

    designer_ids = ("HEALING",)
    heals = True

    def apply(self, fight: "HeroFight", patient: Fighter, event: Supported) -> bool:
        total, body = read_dice(self.dice(fight.book.tables), event.rolls["damage"])
        derived = patient.derived
        if total > patient.healed and not _unhurt(patient):
            share, patient.healed = total - patient.healed, total
            event.stun = min(share, derived.max_stun - patient.stun)
            event.body = min(body * share // total, derived.max_body - patient.body)
            patient.stun += event.stun
            patient.body += event.body
            patient.stabilised = True
        if event.stun or event.body:
            event.outcome = self.name
        fight.emit(event)
        health.refit(fight, patient, derived)
        return _unhurt(patient)

    def describe(self, tables: Tables) -> str:
        return f"heals {self.dice(tables)} of STUN, and BODY as a blow would do it"


def _unhurt(fighter: Fighter) -> bool:
    return fighter.stun >= fighter.derived.max_stun and fighter.body >= fighter.derived.max_body


_TURNS_A_MINUTE = 5  # A point of `mending` is 1 BODY a minute.


@effect("regeneration")
@attrs.frozen(slots=False, kw_only=True)
class Regeneration(Power):
    """Heals BODY as Turns pass, and stops bleeding."""

    designer_ids = ("REGENERATION", "HEALING")
    designer_modifiers = ("REGENEXTRATIME", "SELFONLY")

    # The Turns in which each point heals 1 BODY. Unset, the tables say.
    every: int | None = attrs.field(default=None, validator=between(1, 10**6))

    @classmethod
    def from_purchase(cls, bought: Bought) -> Self | None:
        purchase = bought.purchase
        rate = purchase if purchase.xmlid == "REGENERATION" else bought.modifier("REGENEXTRATIME")
        if rate is None or bought.modifier("RESURRECTIONONLY"):
            return None
        every = 7 * DAY if "WEEK" in rate.option else turns_in(rate.option or "TURN")
        return cls(label=bought.label, amount=purchase.levels, every=every)

    def mending(self) -> float:
        if self.every is None:
            return self.points
        return ceil(Fraction(self.points * _TURNS_A_MINUTE * 10**9, self.every)) / 10**9

    def describe(self, tables: Tables) -> str:
        turns = self.every or tables.mending_per_body
        return f"heals {self.points} BODY every {turns} Turns, and stops bleeding"
