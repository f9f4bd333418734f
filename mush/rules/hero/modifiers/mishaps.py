"""What goes wrong with a power: Side Effects, Burnout and Jammed."""

from typing import TYPE_CHECKING, ClassVar, Self

import attrs

from mush.datafile import between
from mush.engine.events import Clearance, Event, secret
from mush.engine.inputs import FighterId, Json, Order
from mush.rules.hero import durations, health
from mush.rules.hero.attack_stats import AttackStats
from mush.rules.hero.bought import Bought
from mush.rules.hero.derived_stats import DerivedStats
from mush.rules.hero.fighter import Fighter
from mush.rules.hero.hooks import Gathered, Hooks
from mush.rules.hero.modifiers import Modifier, modifier
from mush.rules.hero.modifiers.use_limits import SkillRoll
from mush.rules.hero.powers import Power, Weapon
from mush.rules.hero.purchase import Purchase
from mush.rules.hero.using import Use

if TYPE_CHECKING:
    from mush.rules.hero.fight import HeroFight

_ROLLS = ("ACTIVATIONROLL", "REQUIRESASKILLROLL")
# By size: the least active points of the effect, and what the power's own are divided by.
_SIZES = {"MINOR": (15, 4), "MAJOR": (30, 2), "EXTREME": (60, 1)}
_POINTS_PER_DIE, _STANDARD_FACE, _MOST_DICE = 5, 3, 100
BURNT_OUT, JAMMED = "burnt_out", "jammed"


@attrs.define
class Backfired(Event):
    type = "side_effect"

    target: FighterId
    label: str
    outcome: str  # own or other
    stun: int = secret(Clearance.TARGET, 0)


@attrs.define
class BrokeDown(Event):
    type = "broke_down"

    label: str
    outcome: str  # burnt_out or jammed


@modifier("side_effects")
@attrs.frozen(slots=False, kw_only=True)
class SideEffects(Modifier):
    """Does so many dice of STUN to its user, past all defences, when its roll fails or always."""

    designer_ids = ("SIDEEFFECTS",)
    designer_adders = (
        "ALWAYSOCCURS",
        "PREDEFINEDDAMAGE",
        "AFFECTSBOTH",
        "ONLYAFFECTSRECIPIENT",
        "AFTERUSE",
    )
    example: ClassVar[Json] = {"dice": 3}
    messages: ClassVar[Json] = {
        "side_effect": {
            "own": {
                "actor": "The side effect of {label} costs you {stun} STUN.",
                "other": "{who} suffers a side effect of {label}.",
            },
            "other": {
                "actor": "{target} suffers a side effect of your {label}.",
                "target": "The side effect of {who}'s {label} costs you {stun} STUN.",
                "other": "{target} suffers a side effect of {who}'s {label}.",
            },
        }
    }

    dice: int = attrs.field(validator=between(1, _MOST_DICE))
    always: bool = False
    on_user: bool = True
    on_recipient: bool = False
    standard: bool = False
    when_stopped: bool = False  # For a power that is switched, it comes as that goes off.

    @classmethod
    def from_purchase(cls, written: Purchase, bought: Bought) -> Self | None:
        extras = {extra.xmlid for extra in (*written.adders, *written.modifiers)}
        if written.option not in _SIZES or extras & {"ALWAYSAFTERACT", "ONLYNEARCHARACTER"}:
            return None
        least, share = _SIZES[written.option]
        dice = max(least, int(bought.price.active) // share) // _POINTS_PER_DIE
        rolled = any(map(bought.modifier, _ROLLS))
        return cls(
            dice=min(dice, _MOST_DICE),
            always=bool(extras & {"ALWAYSOCCURS", "AFTERUSE"}) or not rolled,
            on_user="ONLYAFFECTSRECIPIENT" not in extras,
            on_recipient=bool(extras & {"ONLYAFFECTSRECIPIENT", "AFFECTSBOTH"}),
            standard="PREDEFINEDDAMAGE" in extras,
            when_stopped="AFTERUSE" in extras,
        )

    def fits(self, entry: Power | Weapon) -> bool:
        return isinstance(entry, Weapon) or durations.is_started(entry)

    def after_attempt(self, use: Use, worked: bool) -> None:
        if self.when_stopped and use.key in use.user.derived.switched:
            return
        if self.always or not worked or f"{use.key} {BURNT_OUT}" in (use.user.used or ()):
            self._strike(use)

    def on_switch(self, fight: "HeroFight", user: Fighter, key: str, on: bool) -> None:
        if self.when_stopped and not on:
            self._strike(Use(fight, user, key, user.derived.label_of(key), Order(user.id, key)))

    def _strike(self, use: Use) -> None:
        fight, user = use.fight, use.user
        recipient = fight.fighters.get(use.order.target or "", user)
        for victim in dict.fromkeys([user] * self.on_user + [recipient] * self.on_recipient):
            if self.standard:
                stun = self.dice * _STANDARD_FACE
            else:
                stun = sum(fight.dice.roll(user.id, "side_effect", self.dice, 6, use.order.dice))
            outcome = "own" if victim is user else "other"
            fight.emit(Backfired(user.id, victim.id, use.label, outcome, stun))
            health.hurt(fight, victim, stun, 0)


@modifier("breakdown")
@attrs.frozen(slots=False, kw_only=True)
class Breakdown(Modifier):
    """Past that roll it works one last time, or if it `jams` not at all, until its owner rests."""

    designer_ids = _ROLLS
    designer_adders = ("BURNOUT", "JAMMED", *SkillRoll.designer_adders)
    example: ClassVar[Json] = {"roll": 11, "jams": True}
    messages: ClassVar[Json] = {
        "broke_down": {
            BURNT_OUT: {"actor": "Your {label} burns out!", "other": "{who}'s {label} burns out!"},
            JAMMED: {"actor": "Your {label} jams!", "other": "{who}'s {label} jams!"},
        },
        "refused": {
            BURNT_OUT: {"actor": "That has burnt out, until you have rested after the fight."},
            JAMMED: {"actor": "That is jammed, until you have rested after the fight."},
        },
    }

    roll: int = attrs.field(validator=between(3, 18))
    jams: bool = False
    skill: str = ""  # If that is rolled instead.
    penalty: int = 0

    @classmethod
    def from_purchase(cls, written: Purchase, bought: Bought) -> Self | None:
        if not durations.breaks_down(written):
            return None
        jams = written.adder("JAMMED") is not None
        if written.option.isdecimal():
            return cls(roll=int(written.option), jams=jams)
        if (rolled := SkillRoll.from_purchase(written, bought)) is None:
            return None
        return cls(roll=18, jams=jams, skill=rolled.skill or "Power", penalty=rolled.penalty)

    def fits(self, entry: Power | Weapon) -> bool:
        return isinstance(entry, Weapon) or durations.is_started(entry)

    def _needed(self, derived: DerivedStats) -> int:
        if not self.skill:
            return self.roll
        return SkillRoll(skill=self.skill, penalty=self.penalty).needed(derived)

    def modify_attack(self, move: AttackStats, derived: DerivedStats) -> AttackStats:
        plain: Hooks = attrs.evolve(self, roll=self._needed(derived), skill="")
        parts = (plain if part is self else part for part in move.hooks.parts)
        return attrs.evolve(move, hooks=Gathered(*parts))

    def activation_roll(self) -> int:
        return self.roll if self.jams else 18

    def obstacle(self, user: Fighter, key: str) -> str | None:
        return broken(user, key)

    def attempt(self, use: Use) -> bool:
        if use.roll() <= self._needed(use.user.derived):
            return True
        outcome = JAMMED if self.jams else BURNT_OUT
        use.user.note_used(f"{use.key} {outcome}", 1)
        use.fight.emit(BrokeDown(use.user.id, use.label, outcome))
        return not self.jams

    def keep_up(self, fight: "HeroFight", user: Fighter, key: str) -> bool:
        return broken(user, key) is None

    def describe(self) -> str:
        return f"{'jams' if self.jams else 'burns out'} past {self.skill or f'{self.roll}-'}"


def broken(user: Fighter, key: str) -> str | None:
    """How this power has broken down, if it has."""
    return next((how for how in (BURNT_OUT, JAMMED) if f"{key} {how}" in (user.used or ())), None)
