"""Limits on when a power can be used, and on how long it stays on."""

from typing import ClassVar, Self

import attrs

from mush.engine.inputs import Json
from mush.names import NoMatch
from mush.rules.hero import durations, rolls
from mush.rules.hero.attack_stats import AttackStats
from mush.rules.hero.bought import Bought
from mush.rules.hero.catalog import Stat
from mush.rules.hero.derived_stats import DerivedStats
from mush.rules.hero.fighter import Fighter
from mush.rules.hero.hooks import Gathered
from mush.rules.hero.meeting import ALWAYS
from mush.rules.hero.modifiers import Modifier, modifier
from mush.rules.hero.modifiers.activation import Activation, is_started
from mush.rules.hero.powers import Power, Weapon
from mush.rules.hero.purchase import Purchase
from mush.rules.hero.tables import Location
from mush.rules.hero.using import Use


class _OfPurchase(Modifier):
    @classmethod
    def from_purchase(cls, written: Purchase, bought: Bought) -> Self | None:
        return cls()

    def fits(self, entry: Power | Weapon) -> bool:
        return True


@modifier("restrainable")
class Restrainable(_OfPurchase):
    """Cannot be used or switched on while its owner is grabbed or entangled."""

    designer_ids = ("RESTRAINABLE", "GESTURES")

    @classmethod
    def from_purchase(cls, written: Purchase, bought: Bought) -> Self | None:
        return None if written.adder("NOTVSGRABORENTANGLE") else cls()

    def obstacle(self, user: Fighter, key: str) -> str | None:
        return "restrained" if user.restrained else None


@modifier("self_only")
class SelfOnly(_OfPurchase):
    """Helps only its owner."""

    designer_ids = ("SELFONLY", "ONLYSELF")
    messages: ClassVar[Json] = {"refused": {"self_only": {"actor": "That works only on you."}}}

    def fits(self, entry: Power | Weapon) -> bool:
        return entry.is_support

    def target_obstacle(self, user: Fighter, target: Fighter | None) -> str | None:
        return None if target is user else "self_only"


@modifier("others_only")
class OthersOnly(_OfPurchase):
    """Never helps its owner."""

    designer_ids = ("OTHERSONLY", "ONLYOTHERS")
    messages: ClassVar[Json] = {"refused": {"others_only": {"actor": "That works only on others."}}}

    def fits(self, entry: Power | Weapon) -> bool:
        return entry.is_support

    def target_obstacle(self, user: Fighter, target: Fighter | None) -> str | None:
        return "others_only" if target is user else None


@modifier("duration")
class Duration(_OfPurchase):
    """Marks a purchase as Always On, Persistent or Nonpersistent."""

    designer_ids = ("ALWAYSON", "PERSISTENT", "NONPERSISTENT")

    def fits(self, entry: Power | Weapon) -> bool:
        return isinstance(entry, Power) and durations.is_passive(entry)


@modifier("costs_end")
class CostsEnd(_OfPurchase):
    """Marks a purchase as costing more END. Its price has the figure."""

    designer_ids = ("COSTSEND", "INCREASEDEND", "COSTSENDONLYTOACTIVATE")

    def fits(self, entry: Power | Weapon) -> bool:
        return isinstance(entry, Power) and (entry.bought is None or durations.spends_end(entry))


@modifier("lockout")
class Lockout(_OfPurchase):
    """Marks a purchase that cannot be in use along with its owner's other powers."""

    designer_ids = ("LOCKOUT",)

    def fits(self, entry: Power | Weapon) -> bool:
        return isinstance(entry, Power)


@modifier("skill_roll")
@attrs.frozen(slots=False, kw_only=True)
class SkillRoll(_OfPurchase):
    """Works only if its owner makes that roll, at a penalty. Without it, Power or INT is rolled."""

    designer_ids = ("REQUIRESASKILLROLL",)
    example: ClassVar[Json] = {"skill": "DEX"}

    skill: str
    penalty: int = 0

    @classmethod
    def from_purchase(cls, written: Purchase, bought: Bought) -> Self | None:
        option = written.option
        if option.isdecimal() or option.startswith(("ATTACK", "TWO")) or "LUCK" in option:
            return None
        per = next(
            (n for n in (5, 20) if option.endswith(f"PER{n}") or written.adder(f"MINUS1PER{n}")), 10
        )
        named = "PER" if option.startswith("PER") else written.text("COMMENTS")
        penalty = 0 if written.adder("NOAPPENALTY") else int(bought.price.active) // per
        return cls(skill=named or written.option_alias, penalty=penalty)

    designer_adders = ("NOAPPENALTY", "MINUS1PER5", "MINUS1PER20")

    def fits(self, entry: Power | Weapon) -> bool:
        return is_started(entry) or (isinstance(entry, Power) and entry.is_defence)

    def cover(
        self, owner: Fighter, key: str, words: frozenset[str] | None, place: Location | None
    ) -> int:
        """A defence is rolled for against each hit."""
        return self.needed(owner.derived) if owner.derived.powers[key].is_defence else ALWAYS

    def modify_attack(self, move: AttackStats, derived: DerivedStats) -> AttackStats:
        """For one sheet it is a plain activation roll, which odds and bots can count."""
        plain = Activation(roll=self.needed(derived))
        parts = (plain if part is self else part for part in move.hooks.parts)
        return attrs.evolve(move, hooks=Gathered(*parts))

    def attempt(self, use: Use) -> bool:
        return use.roll() <= self.needed(use.user.derived)

    def needed(self, derived: DerivedStats) -> int:
        try:
            target = rolls.find_roll(derived, self.skill.removesuffix(" Roll")).target
        except NoMatch:
            power = rolls.skill_roll(derived, "POWERSKILL")
            target = power or rolls.characteristic_roll(derived, Stat.INT)
        return min(max(target - self.penalty, 3), 17)
