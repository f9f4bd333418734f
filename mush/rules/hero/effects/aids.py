"""The powers that raise or restore any characteristic or power."""

from typing import TYPE_CHECKING, Any, ClassVar, Self

import attrs

from mush.datafile import between
from mush.engine.inputs import Json
from mush.rules.hero import health
from mush.rules.hero.adjusting import shares
from mush.rules.hero.adjusting.base import MESSAGES, Adjustment, key_of, most_of
from mush.rules.hero.bought import Bought
from mush.rules.hero.catalog import Against, Damage
from mush.rules.hero.damage import DamageDice, dice_for, read_dice
from mush.rules.hero.effects import Support, effect
from mush.rules.hero.effects.tallies import UNTIL_RESTED, set_tally, tally
from mush.rules.hero.events import Supported
from mush.rules.hero.fighter import Fighter
from mush.rules.hero.tables import Tables
from mush.rules.hero.using import Hit

if TYPE_CHECKING:
    from mush.rules.hero.fight import HeroFight


def raised_maximum(bought: Bought) -> int:
    """The points that the 5th edition's Increased Maximum adds."""
    adder = bought.purchase.adder("INCREASEDMAX")
    return adder.levels if adder else 0


@effect("boost")
@attrs.frozen(slots=False, kw_only=True)
class Boost(Adjustment, Support):
    """Raises any characteristic or power, by no more in all than its dice can roll."""

    designer_ids = ("AID", "SUCCOR")
    designer_adders = (*Adjustment.designer_adders, "INCREASEDMAX")
    designer_modifiers = (
        *Adjustment.designer_modifiers,
        *("DELAYEDRETURNRATE", "COSTSENDTOMAINTAIN", "ONLYTOSTARTING"),
    )
    messages = MESSAGES

    more: int = attrs.field(default=0, validator=between(0, 10_000))  # Added to its maximum.
    restores: bool = False  # It only gives back what was lost, and that does not fade.

    @classmethod
    def fields_from(cls, bought: Bought) -> dict[str, Any]:
        restores = bought.modifier("ONLYTOSTARTING") is not None
        return super().fields_from(bought) | {"more": raised_maximum(bought), "restores": restores}

    def apply(self, fight: "HeroFight", patient: Fighter, event: Supported) -> bool:
        user, dice = fight.fighters[event.who or ""], self.dice(fight.book.tables)
        total, key, gained = read_dice(dice, event.rolls["damage"])[0], key_of(user, self), 0
        for subject, points in list(self.portions(patient, total)):
            if self.restores:
                moved = shares.restore(fight, patient, subject, points)
            else:
                share = self.share(user, key, subject, points)
                moved = shares.give(fight, patient, share, most_of(dice) + self.more)
            if moved:
                outcome = "restored" if self.restores else "raised"
                fight.emit(self.event(user, patient, outcome, subject, moved))
            gained += moved
        self.sustain(fight, user, key, patient)
        if not gained:
            fight.emit(event)
        return not gained

    def describe(self, tables: Tables) -> str:
        how = "gives back" if self.restores else "adds"
        return f"{how} {self.dice(tables)} points' worth of {self.affects}"


@effect("cure")
@attrs.frozen(slots=False, kw_only=True)
class Cure(Adjustment, Support):
    """Gives back what was lost, by no more between rests than its dice can roll."""

    designer_ids = ("HEALING",)
    designer_modifiers = (*Adjustment.designer_modifiers, "DECREASEDREUSE")
    example: ClassVar[Json] = {"affects": "BODY"}
    heals = True

    simplified: bool = False  # The dice are read as a blow's STUN and BODY.
    reuse: int = attrs.field(default=UNTIL_RESTED, validator=between(1, UNTIL_RESTED))  # Turns.

    @classmethod
    def from_purchase(cls, bought: Bought) -> Self | None:
        if bought.modifier("REGENEXTRATIME") or bought.modifier("RESURRECTIONONLY"):
            return None
        fields, text = cls.fields_from(bought), bought.purchase.input.strip()
        if reuse := bought.modifier("DECREASEDREUSE"):
            fields["reuse"] = shares.turns_in(reuse.option)
        if not text or "simpl" in text.lower():
            fields |= {"simplified": True, "affects": "STUN and BODY"}
        return cls(**fields)

    def _allowed(self, patient: Fighter, name: str, points: int, most: int) -> int:
        had = tally(patient, f"healed {name}")
        return max(min(points, most - had), 0)

    def _count(self, patient: Fighter, name: str, points: int) -> None:
        name = f"healed {name}"
        set_tally(patient, name, tally(patient, name) + points, self.reuse)

    def apply(self, fight: "HeroFight", patient: Fighter, event: Supported) -> bool:
        user, dice = fight.fighters[event.who or ""], self.dice(fight.book.tables)
        total, body = read_dice(dice, event.rolls["damage"])
        if self.simplified:
            return self._simply(fight, patient, event, total, body)
        gained = 0
        for subject, rolled in list(self.portions(patient, total)):
            points = self._allowed(patient, subject, rolled, most_of(dice))
            if moved := shares.restore(fight, patient, subject, points):
                self._count(patient, subject, points)
                fight.emit(self.event(user, patient, "restored", subject, moved))
            gained += moved
        if not gained:
            fight.emit(event)
        return not gained

    def _simply(
        self, fight: "HeroFight", patient: Fighter, event: Supported, stun: int, body: int
    ) -> bool:
        derived, dice = patient.derived, self.dice(fight.book.tables)
        most_stun, most_body = read_dice(dice, [6] * dice.count)
        stun = min(stun, derived.max_stun - patient.stun)
        body = min(body, derived.max_body - patient.body)
        event.stun = self._allowed(patient, "simple STUN", stun, most_stun)
        event.body = self._allowed(patient, "simple BODY", body, most_body)
        self._count(patient, "simple STUN", event.stun)
        self._count(patient, "simple BODY", event.body)
        patient.stun += event.stun
        patient.body += event.body
        if helped := bool(event.stun or event.body):
            event.outcome, patient.stabilised = "healing", True
        fight.emit(event)
        health.refit(fight, patient, derived)
        return not helped

    def describe(self, tables: Tables) -> str:
        worth = "of" if self.simplified else "points' worth of"
        return f"heals {self.dice(tables)} {worth} {self.affects}"


@effect("absorption")
@attrs.frozen(slots=False, kw_only=True)
class Absorption(Adjustment):
    """Turns the BODY of an attack that hits its owner into points of a characteristic or power."""

    designer_ids = ("ABSORPTION",)
    designer_adders = Boost.designer_adders
    designer_modifiers = (*Adjustment.designer_modifiers, "DELAYEDRETURNRATE", "INCREASEDMAX")

    rolled: bool = False  # Whether its points are dice, at 10 to a die, or BODY.
    more: int = attrs.field(default=0, validator=between(0, 10**6))  # Added to its maximum.

    @classmethod
    def fields_from(cls, bought: Bought) -> dict[str, Any]:
        purchase = bought.purchase
        against = Against.ENERGY if purchase.option == "ENERGY" else Against.PHYSICAL
        fields = super().fields_from(bought) | {"against": against, "kept_up": False}
        if purchase.edition == 5:
            return fields | {"rolled": True, "more": raised_maximum(bought)}
        doubled = bought.modifier("INCREASEDMAX")
        times = 2 ** min(max(doubled.levels, 1), 8) if doubled else 1
        return fields | {"amount": purchase.levels, "more": 2 * purchase.levels * (times - 1)}

    def _dice(self, tables: Tables) -> DamageDice:
        return dice_for(tables, Damage.NORMAL, self.points, 10)

    def when_struck(self, hit: Hit) -> None:
        fight, owner = hit.fight, hit.victim
        if hit.move.hinders or hit.move.meets is not (self.against or Against.PHYSICAL):
            return
        limit, most = self.points, 2 * self.points
        if self.rolled:
            dice = self._dice(fight.book.tables)
            faces = fight.dice.roll(owner.id, "resist", dice.count, 6, hit.order.dice)
            limit, most = read_dice(dice, faces)[0], most_of(dice)
        body = hit.rolled[hit.move.dice.kind is not Damage.KILLING]
        for subject, points in list(self.portions(owner, min(body, limit))):
            share = self.share(owner, "", subject, points)
            if not owner.dead and (moved := shares.give(fight, owner, share, most + self.more)):
                fight.emit(self.event(owner, owner, "gained", subject, moved))

    def describe(self, tables: Tables) -> str:
        size = self._dice(tables) if self.rolled else self.points
        return f"turns up to {size} {self.against or Against.PHYSICAL} BODY into {self.affects}"
