"""The modifiers that change what an attack's dice do."""

from fractions import Fraction
from typing import ClassVar, Self

import attrs

from mush.datafile import between
from mush.engine.inputs import Json
from mush.rules.hero.attack_stats import AttackStats
from mush.rules.hero.bought import Bought
from mush.rules.hero.catalog import Damage
from mush.rules.hero.derived_stats import DerivedStats
from mush.rules.hero.modifiers import Modifier, modifier
from mush.rules.hero.powers import Attack, Hindrance, Power, Weapon
from mush.rules.hero.purchase import Purchase
from mush.rules.hero.traits import ANY_EFFECT, Traits, keywords

_SHOTS = {"TWO": 2, "THREE": 3, "FIVE": 5}
_MOST_SHOTS = 1000


class _OnDamage(Modifier):
    """It goes on attacks that do damage."""

    def fits(self, entry: Power | Weapon) -> bool:
        return entry.is_attack and not isinstance(entry, Hindrance)


class _Flag(_OnDamage):
    """It has no figures, and sets some traits."""

    sets: ClassVar[Json]

    @classmethod
    def from_purchase(cls, written: Purchase, bought: Bought) -> Self | None:
        return cls()

    def modify_traits(self, traits: Traits) -> Traits:
        return traits._replace(**self.sets)


class _FlagOnAny(_Flag):
    """It goes on hindrances too."""

    def fits(self, entry: Power | Weapon) -> bool:
        return entry.is_attack


@modifier("stun_only")
class StunOnly(_Flag):
    """Does no BODY and no knockback."""

    designer_ids = ("STUNONLY",)
    sets: ClassVar[Json] = {"stun_only": True}


@modifier("does_body")
class DoesBody(_Flag):
    """Lets a mental attack, or one against an unusual defence, do BODY."""

    designer_ids = ("DOESBODY",)
    sets: ClassVar[Json] = {"does_body": True}


@modifier("reduced_penetration")
class ReducedPenetration(_Flag):
    """Each half of its dice meets the whole defence, for BODY alone."""

    designer_ids = ("REDUCEDPENETRATION",)
    sets: ClassVar[Json] = {"split": True}


@modifier("no_knockback")
class NoKnockback(_Flag):
    """Does no knockback."""

    designer_ids = ("NOKB",)
    sets: ClassVar[Json] = {"knockback": False}


@modifier("does_knockback")
class DoesKnockback(_FlagOnAny):
    """Does knockback, although it does no BODY."""

    designer_ids = ("DOESKB",)
    sets: ClassVar[Json] = {"knockback": True}


@modifier("affects_desolid")
class AffectsDesolidified(_FlagOnAny):
    """Hits those who are desolid."""

    designer_ids = ("AFFECTSDESOLID",)
    sets: ClassVar[Json] = {"affects_desolid": True}


@modifier("affects_physical_world")
class AffectsPhysicalWorld(_FlagOnAny):
    """Hits those who are solid while its user is desolid."""

    designer_ids = ("AFFECTSPHYSICALWORLD",)
    sets: ClassVar[Json] = {"affects_solid": True}


@modifier("can_be_deflected")
class CanBeDeflected(_FlagOnAny):
    """Can be deflected, although it is mental or fills an area."""

    designer_ids = ("CANBEMISSILEDEFLECTED",)
    sets: ClassVar[Json] = {"deflectable": True}


@modifier("damage_shield")
class DamageShield(_Flag):
    """Strikes whoever hits its owner hand to hand, with no roll."""

    designer_ids = ("DAMAGESHIELD", "AOE")
    designer_adders = ("DAMAGESHIELD",)
    sets: ClassVar[Json] = {"shield": True, "unlocated": True}

    @classmethod
    def from_purchase(cls, written: Purchase, bought: Bought) -> Self | None:
        shield = written.xmlid == "DAMAGESHIELD" or written.adder("DAMAGESHIELD")
        return cls() if shield else None


@modifier("knockback_times")
@attrs.frozen(slots=False, kw_only=True)
class DoubleKnockback(Modifier):
    """Multiplies the BODY that counts for knockback."""

    designer_ids = ("DOUBLEKB",)

    times: Fraction = attrs.field(default=Fraction(2), validator=between(1, 10))

    @classmethod
    def from_purchase(cls, written: Purchase, bought: Bought) -> Self:
        return cls(times=Fraction(3, 2)) if written.option == "ONEANDAHALFTIMES" else cls()

    def modify_traits(self, traits: Traits) -> Traits:
        return traits._replace(knockback_times=self.times)

    def describe(self) -> str:
        return f"x{float(self.times):g} knockback"


@modifier("stun_multiplier")
@attrs.frozen(slots=False, kw_only=True)
class StunMultiplier(Modifier):
    """Adds to the multiplier that gives a killing attack's STUN, or takes from it."""

    designer_ids = ("INCREASEDSTUNMULTIPLIER", "DECREASEDSTUNMULTIPLIER")
    example: ClassVar[Json] = {"levels": 1}

    levels: int = attrs.field(validator=between(-100, 100))

    @classmethod
    def from_purchase(cls, written: Purchase, bought: Bought) -> Self:
        levels = max(abs(written.levels), 1)
        return cls(levels=levels if written.xmlid.startswith("INCREASED") else -levels)

    def fits(self, entry: Power | Weapon) -> bool:
        if isinstance(entry, Weapon):
            return Damage.KILLING in entry.settings.values()
        return isinstance(entry, Attack) and entry.damage is Damage.KILLING

    def modify_traits(self, traits: Traits) -> Traits:
        return traits._replace(stun_multiplier=traits.stun_multiplier + self.levels)

    def describe(self) -> str:
        return f"{self.levels:+} STUN multiplier"


@modifier("autofire")
@attrs.frozen(slots=False, kw_only=True)
class Autofire(_OnDamage):
    """Fires that many shots, paying for each. One more hits for each 2 that the roll is made by."""

    designer_ids = ("AUTOFIRE",)
    designer_adders = ("DOUBLE", "ODDPOWER")
    example: ClassVar[Json] = {"shots": 3}

    shots: int = attrs.field(validator=between(2, _MOST_SHOTS))

    @classmethod
    def from_purchase(cls, written: Purchase, bought: Bought) -> Self:
        doubled = written.adder("DOUBLE")
        times = 2 ** min(max(doubled.levels, 1), 10) if doubled else 1
        return cls(shots=min(_SHOTS.get(written.option, 5) * times, _MOST_SHOTS))

    def modify_attack(self, move: AttackStats, derived: DerivedStats) -> AttackStats:
        return attrs.evolve(move, end=move.end * self.shots)

    def modify_traits(self, traits: Traits) -> Traits:
        return traits._replace(shots=self.shots)

    def describe(self) -> str:
        return f"autofire, {self.shots} shots"


@modifier("variable_sfx")
@attrs.frozen(slots=False, kw_only=True)
class VariableSpecialEffects(_OnDamage):
    """Takes whichever of its special effects the target is vulnerable to."""

    designer_ids = ("VARIABLESFX",)

    among: str = ANY_EFFECT

    @classmethod
    def from_purchase(cls, written: Purchase, bought: Bought) -> Self | None:
        if written.option != "LIMITED":
            return cls()
        named = f"{written.input} {written.text('COMMENTS')}".strip()
        return cls(among=named) if keywords(named) - {ANY_EFFECT} else None

    def modify_traits(self, traits: Traits) -> Traits:
        named = {ANY_EFFECT} if self.among == ANY_EFFECT else keywords(self.among) - {ANY_EFFECT}
        return traits._replace(sfx=traits.sfx | named)
