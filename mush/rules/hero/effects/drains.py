"""The powers that lower any characteristic or power, or put a power out."""

import re
from math import ceil
from typing import Any, ClassVar

import attrs

from mush.datafile import between
from mush.engine.inputs import Json
from mush.rules.hero import switching
from mush.rules.hero.adjusting import shares, subjects
from mush.rules.hero.adjusting.base import Adjustment, at_once_of, most_of
from mush.rules.hero.attack_stats import AttackStats
from mush.rules.hero.bought import Bought
from mush.rules.hero.catalog import Stat
from mush.rules.hero.derived_stats import DerivedStats
from mush.rules.hero.effects import Hindrance, effect, lasting
from mush.rules.hero.effects.aids import raised_maximum
from mush.rules.hero.effects.characteristics import by_touch
from mush.rules.hero.events import Hindered
from mush.rules.hero.meeting import effect_through
from mush.rules.hero.modifiers.adjustable import HardToDispel, built_up, spend_build_up
from mush.rules.hero.tables import Tables
from mush.rules.hero.traits import Exotic
from mush.rules.hero.using import Hit


class _Hostile(Adjustment, Hindrance):
    @classmethod
    def fields_from(cls, bought: Bought) -> dict[str, Any]:
        purchase = bought.purchase
        touch = purchase.edition == 5 and purchase.xmlid in ("DRAIN", "TRANSFER")
        return super().fields_from(bought) | {"ranged": not touch}

    def modify_attack(self, move: AttackStats, derived: DerivedStats) -> AttackStats:
        move = super().modify_attack(move, derived)
        return move if self.ranged else by_touch(move, derived)

    def take_option(self, move: AttackStats, option: str) -> AttackStats | None:
        """With a choice of things to act on, a switch names one."""
        names = (name.lower() for name in subjects.names_in(self.affects))
        return move if self.at_once and option in names else None


@effect("weaken")
class Weaken(_Hostile):
    """Lowers any characteristic or power for a while, or for as long as its END is paid."""

    designer_ids: ClassVar[tuple[str, ...]] = ("DRAIN", "SUPPRESS")
    designer_modifiers = (*Adjustment.designer_modifiers, "DELAYEDRETURNRATE", "COSTSENDTOMAINTAIN")

    def on_hit(self, hit: Hit) -> None:
        self.lower(hit)

    def lower(self, hit: Hit) -> int:
        """The points that it took, if it found anything to take them from."""
        fight, user, victim, key = hit.fight, hit.attacker, hit.victim, hit.move.source or ""
        total, taken = effect_through(hit, Exotic.POWER, hit.rolled[0]), dict[str, int]()
        for subject, points in self.portions(victim, total, hit.order.options):
            taken |= dict.fromkeys(subjects.drained_together(victim.derived, subject), points)
        if not (taken and total):
            fight.emit(Hindered(user.id, victim.id, "resisted"))
            return 0
        for subject, points in taken.items():
            lost = shares.take(fight, victim, self.share(user, key, subject, points))
            fight.emit(self.event(user, victim, "lowered", subject, lost))
        fight.stirred_at = fight.now
        self.sustain(fight, user, key, victim)
        return total

    def describe(self, tables: Tables) -> str:
        lasts = "while its END is paid" if self.kept_up else "which comes back"
        return f"takes {self.dice(tables)} points' worth of {self.affects}, {lasts}"


@effect("transfer")
@attrs.frozen(slots=False, kw_only=True)
class Transfer(Weaken):
    """Drains its victim and gives its user the points, up to the most that its dice can roll."""

    designer_ids = ("TRANSFER",)
    designer_adders = (*Adjustment.designer_adders, "INCREASEDMAX")
    designer_modifiers = (*Weaken.designer_modifiers, "DELAYEDRETURNRATE2", "VARIABLEEFFECT2")

    into: str = ""  # What its user gains, if it is not what the victim loses.
    into_at_once: int = attrs.field(default=0, validator=between(0, 99))
    into_every: int = attrs.field(default=1, validator=between(1, shares.DAY))
    more: int = attrs.field(default=0, validator=between(0, 10_000))  # Added to its maximum.

    @classmethod
    def fields_from(cls, bought: Bought) -> dict[str, Any]:
        text, delay = bought.purchase.input, bought.modifier("DELAYEDRETURNRATE2")
        source, *into = re.split(r"-*>|\b(?:in)?to\b", text, maxsplit=1, flags=re.IGNORECASE)
        return super().fields_from(bought) | {
            "affects": re.sub(r"(?i)\bfrom\b", "", source).strip(),
            "into": "".join(into).strip(),
            "into_at_once": at_once_of(bought.modifier("VARIABLEEFFECT2")),
            "into_every": shares.turns_in(delay.option) if delay else 1,
            "more": raised_maximum(bought),
        }

    def __attrs_post_init__(self) -> None:
        self._gain()

    def _gain(self) -> Adjustment:
        """The half of it that acts on its user."""
        Adjustment.__attrs_post_init__(self)
        into, at_once = self.into or self.affects, self.into_at_once
        return Adjustment(label=self.label, affects=into, at_once=at_once, every=self.into_every)

    def on_hit(self, hit: Hit) -> None:
        user, gain, most = hit.attacker, self._gain(), most_of(hit.move.dice) + self.more
        for subject, points in list(gain.portions(user, self.lower(hit))):
            if moved := shares.give(hit.fight, user, gain.share(user, "", subject, points), most):
                hit.fight.emit(self.event(user, user, "gained", subject, moved))

    def describe(self, tables: Tables) -> str:
        into = self.into or self.affects
        return f"moves {self.dice(tables)} points' worth of {self.affects} into its user's {into}"


@effect("dispel")
class Dispel(_Hostile):
    """Switches a power off, or an attack until the Turn ends, if it rolls its active cost."""

    designer_ids = ("DISPEL",)
    example: ClassVar[Json] = {"affects": "Force Field"}
    builds_up: ClassVar[bool] = True

    def on_hit(self, hit: Hit) -> None:
        fight, victim, took = hit.fight, hit.victim, False
        total = built_up(self, hit, effect_through(hit, Exotic.POWER, hit.rolled[0]))
        for key, points in list(self.portions(victim, total, hit.order.options)):
            if key in Stat.__members__ or not (active := shares.level_of(victim, key)):
                continue
            switched = key in victim.derived.switched
            if switched and key not in victim.derived.on:
                continue
            parts = victim.derived.book.powers[key].modifiers
            if points >= active << sum(p.levels for p in parts if isinstance(p, HardToDispel)):
                fight.emit(self.event(hit.attacker, victim, "dispelled", key, active))
                if not (switched and switching.switch_off(fight, victim, [key])):
                    whole = ceil(active * shares.cost_of(victim.derived, key))
                    shares.add(fight, victim, shares.Share(key, -whole, dispelled=True))
                took = True
                for other in fight.roster:
                    for run in lasting.runs_on(other):
                        if (run.by, run.key) == (victim.id, key):
                            lasting.stop(fight, other, run)
        if took:
            spend_build_up(hit)
        else:
            hit.report(False)

    def describe(self, tables: Tables) -> str:
        return f"{self.dice(tables)} against the active cost of {self.affects}, to put it out"
