"""The mental powers whose dice are set against EGO, and breaking out of them."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, ClassVar, Self

import attrs

from mush.datafile import between
from mush.engine.events import Clearance, Event, secret
from mush.engine.inputs import FighterId, Json
from mush.rules.hero.arithmetic import nearest
from mush.rules.hero.attack_stats import AttackStats
from mush.rules.hero.bought import Bought
from mush.rules.hero.catalog import Against, Damage, Stat
from mush.rules.hero.conditions import SOMEONE
from mush.rules.hero.damage import DefenceKind
from mush.rules.hero.derived_stats import DerivedStats, Reach
from mush.rules.hero.effects import Hindrance, TimedCondition, condition, effect
from mush.rules.hero.effects.characteristics import by_touch
from mush.rules.hero.fighter import Fighter
from mush.rules.hero.meeting import effect_through
from mush.rules.hero.modifiers.adjustable import built_up, spend_build_up
from mush.rules.hero.tables import Tables
from mush.rules.hero.using import Hit

if TYPE_CHECKING:
    from mush.rules.hero.fight import HeroFight

LEVELS = (0, 10, 20, 30)
_MANDATORY = {"TEN": 10, "TWENTY": 20, "THRITY": 30, "THIRTY": 30}  # Hero Designer has THRITY.
# The segments from one breakout roll to the next: a Turn, 1, 5 and 20 minutes, and then hours.
_BREAKOUT_WAITS = (12, 60, 300, 1200, 3600)


@attrs.define
class Reached(Event):
    """How far a mental power has got into a mind."""

    type = "mental"

    target: FighterId
    label: str
    outcome: str  # reached or short
    level: int = secret(Clearance.TARGET, 0)  # Above EGO.
    meaning: str = secret(Clearance.TARGET, "")

    def involves(self) -> FighterId:
        return self.target


@attrs.define
class BrokeOut(Event):
    type = "breakout"
    passive = True

    outcome: str  # free, held, or ended by its user's fall
    roll: int = secret(Clearance.ACTOR, 0)
    needs: int = secret(Clearance.ACTOR, 0)


@attrs.frozen(slots=False, kw_only=True)
class Grip(TimedCondition):
    """A mental power's hold. `until` is the victim's next Phase, when they may be due a roll."""

    by: FighterId = SOMEONE
    level: int = 0  # Above EGO.
    penalty: int = 0  # To the breakout roll.
    tries: int = 0
    wait: int = 0  # From `until` to the next roll.
    by_con: bool = False
    stops: str = ""  # The state of its user that ends it: stunned, or out.

    def on_end(self, fight: "HeroFight", fighter: Fighter) -> None:
        user, now, tries = fight.fighters.get(self.by), fight.now, self.tries
        gone = user is None or user.dead or fighter.dead or not fight.raging
        if gone or (user and self.stops and user.state in (self.stops, "out")):
            self.end(fight, fighter, BrokeOut(fighter.id, "ended"))
            return
        if (due := self.until + self.wait) <= now:
            will = fighter.derived.stats[Stat.CON if self.by_con else Stat.EGO]
            needs = 9 + nearest(will, 5) - self.penalty + tries
            roll = sum(fight.dice.roll(fighter.id, "resist", 3, 6, None))
            if roll == 3 or roll <= min(needs, 17):
                self.end(fight, fighter, BrokeOut(fighter.id, "free", roll, needs))
                return
            fight.emit(BrokeOut(fighter.id, "held", roll, needs))
            due, tries = now + _BREAKOUT_WAITS[min(tries, len(_BREAKOUT_WAITS) - 1)], tries + 1
        until = fighter.phase_after(now)
        fighter.put(held := attrs.evolve(self, until=until, wait=due - until, tries=tries))
        held.on_phase(fight, fighter)

    def on_phase(self, fight: "HeroFight", fighter: Fighter) -> None:
        """It still holds as a Phase of the victim's comes."""

    def end(self, fight: "HeroFight", fighter: Fighter, event: Event) -> None:
        fighter.lift(self.name)
        fight.emit(event)

    def undone_to(self, then: Self) -> Self:
        return self

    def detail(self, name_of: Callable[[FighterId], str], time_to: Callable[[int], str]) -> str:
        return f"by {name_of(self.by)}"


@condition("deluded")
class Deluded(Grip):
    """Under a Mental Illusion of a whole new scene."""

    halves_dcv = True


@attrs.frozen(slots=False, kw_only=True)
class MentalPower(Hindrance):
    """A power whose dice, less Mental Defense, must beat EGO by the level wanted."""

    damage = Damage.MENTAL
    points_per_die = 5
    builds_up: ClassVar[bool] = True
    meanings: ClassVar[tuple[str, ...]] = ()  # Of each level.
    usual: ClassVar[int | None] = None  # The level wanted unless one is named. None: the highest.
    designer_modifiers: ClassVar[tuple[str, ...]] = (
        *("MANDATORYEFFECT", "BASEDONCON", "EYECONTACTREQUIRED", "SKINCONTACTREQUIRED"),
    )

    least: int = attrs.field(default=0, validator=between(0, 30))
    most: int = attrs.field(default=30, validator=between(0, 30))
    by_con: bool = False  # It is aimed as a shot is, and meets CON and `against`.
    contact: str = attrs.field(default="", validator=attrs.validators.in_(("", "eye", "skin")))
    stops: str = attrs.field(default="", validator=attrs.validators.in_(("", "stunned", "out")))

    @classmethod
    def from_purchase(cls, bought: Bought) -> Self:
        return cls(**cls.fields_from(bought))

    @classmethod
    def fields_from(cls, bought: Bought) -> dict[str, Any]:
        has = bought.modifier
        mandatory, con = has("MANDATORYEFFECT"), has("BASEDONCON")
        eye = "eye" if has("EYECONTACTREQUIRED") else ""
        return {
            "label": bought.label,
            "amount": bought.dice_points(5),
            "least": _MANDATORY.get(mandatory.option, 30) if mandatory else 0,
            "most": 0 if has("SURFACEONLY") else 30,
            "by_con": con is not None,
            "against": Against.ENERGY if con and con.option == "ED" else None,
            "contact": "skin" if has("SKINCONTACTREQUIRED") else eye,
            "stops": "stunned" if has("STOPSWHENSTUNNED") else "out" if has("STOPSWHENKOD") else "",
        }

    def modify_attack(self, move: AttackStats, derived: DerivedStats) -> AttackStats:
        move = super().modify_attack(move, derived)
        if self.by_con or self.contact == "skin":
            parts = {**move.ocv_parts, "OCV": derived.ocv}
            move = attrs.evolve(move, reach=Reach.RANGED, ocv_parts=parts)
        return by_touch(move, derived) if self.contact == "skin" else move

    def take_option(self, move: AttackStats, option: str) -> AttackStats | None:
        """The level wanted, such as /20."""
        level = _level_in(option)
        return move if level is not None and self.least <= level <= self.most else None

    def on_hit(self, hit: Hit) -> None:
        user, victim = hit.attacker, hit.victim
        named = (level for level in map(_level_in, hit.order.options) if level is not None)
        wanted = next(named, self.usual)
        kind: DefenceKind = (self.against or Against.PHYSICAL) if self.by_con else Damage.MENTAL
        averted = self.contact == "eye" and (user.blind or victim.blind or not victim.up)
        total = 0 if averted else built_up(self, hit, effect_through(hit, kind, hit.rolled[0]))
        above = total - victim.derived.stats[Stat.CON if self.by_con else Stat.EGO]
        level = above // 10 * 10 if wanted is None else wanted
        level = min(max(level, self.least), self.most)
        if above < level or not total:
            hit.fight.emit(Reached(user.id, victim.id, self.label, "short", level))
            return
        spend_build_up(hit)
        meaning = self.meanings[min(level // 10, len(self.meanings) - 1)]
        hit.fight.emit(Reached(user.id, victim.id, self.label, "reached", level, meaning))
        until = victim.phase_after(hit.fight.now)
        grip = {"by": user.id, "level": level, "penalty": (above - level) // 5, "until": until}
        self.take_hold(hit, grip | {"by_con": self.by_con, "stops": self.stops})

    def take_hold(self, hit: Hit, grip: Json) -> None:
        """It has reached its level. `grip` has the fields of a `Grip`."""

    def describe(self, tables: Tables) -> str:
        return f"{self.dice(tables)} {self.name.replace('_', ' ')}, against EGO"


def _level_in(option: str) -> int | None:
    return next((n for n in LEVELS if option.removeprefix("ego").lstrip("+") == str(n)), None)


@effect("telepathy")
class Telepathy(MentalPower):
    """Reads a mind, and tells both parties how deeply."""

    designer_ids = ("TELEPATHY",)
    designer_modifiers = (*MentalPower.designer_modifiers, "SURFACEONLY")
    meanings = ("surface thoughts", "hidden thoughts", "memories", "the subconscious")
    messages: ClassVar[Json] = {
        "mental": {
            "style": "magenta",
            "reached": {
                "actor": "Your {label} reaches EGO+{level} in {target}: {meaning}.",
                "target": "{who}'s {label} reaches EGO+{level} in you: {meaning}.",
                "other": "{target} falters.",
            },
            "short": {
                "actor": "Your {label} falls short of EGO+{level}.",
                "target": "You withstand {who}'s {label}.",
                "other": "Nothing comes of it.",
            },
        },
        "breakout": {
            "style": "cyan",
            "free": {
                "actor": "Your mind breaks free, with {roll} against {needs}!",
                "other": "{who} comes to their senses.",
            },
            "held": {
                "actor": "Your mind fails to break free, with {roll} against {needs}.",
                "other": "{who} stares blankly.",
            },
            "ended": {"actor": "Your mind is your own.", "other": "{who} comes to their senses."},
        },
    }


@effect("mind_scan")
class MindScan(MentalPower):
    """Finds a mind, and tells both parties how closely."""

    designer_ids = ("MINDSCAN",)
    designer_adders = (*MentalPower.designer_adders, "ECVBONUS")
    meanings = ("direction", "a link for mental attacks", "exact place")

    @classmethod
    def fields_from(cls, bought: Bought) -> dict[str, Any]:
        bonus = bought.purchase.adder("ECVBONUS")
        return super().fields_from(bought) | {"ocv": min(bonus.levels, 20) if bonus else 0}


@effect("mental_illusions")
class MentalIllusions(MentalPower):
    """Changes what a mind perceives. From EGO+20 its victim is at half DCV until breaking out."""

    designer_ids = ("MENTALILLUSIONS",)
    designer_modifiers = (*MentalPower.designer_modifiers, "STOPSWHENSTUNNED", "STOPSWHENKOD")
    meanings = ("cosmetic changes", "major changes", "a whole new scene", "cut off from reality")
    usual = 10

    def take_hold(self, hit: Hit, grip: Json) -> None:
        if grip["level"] >= 20:
            hit.inflict(Deluded(**grip))
