"""An Entangle as it is bought, which is an obstacle to blows as well as to its victim."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, ClassVar, Self

import attrs

from mush.datafile import between
from mush.engine.events import Clearance, Event, secret
from mush.engine.inputs import Json
from mush.rules.hero.attack_stats import AttackStats
from mush.rules.hero.bought import PART_DIE_ADDERS, Bought
from mush.rules.hero.catalog import Against, Damage, Stat
from mush.rules.hero.derived_stats import Reach
from mush.rules.hero.effects import Attack, Condition, Hindrance, condition, effect
from mush.rules.hero.events import Freed, Hindered, Struck
from mush.rules.hero.fighter import Fighter
from mush.rules.hero.hooks import Hooks
from mush.rules.hero.tables import Tables
from mush.rules.hero.using import Hit

if TYPE_CHECKING:
    from mush.rules.hero.fight import HeroFight

_NEEDS_LIMBS = ("FOCUS", "GESTURES", "RESTRAINABLE")


@attrs.define
class Frayed(Event):
    """A blow has struck the Entangle on `who`."""

    type = "frayed"

    outcome: str  # held or broken
    body: int = secret(Clearance.ACTOR, 0)


@condition("ensnared")
@attrs.frozen(slots=False, kw_only=True)
class Ensnared(Condition):
    """In a bought Entangle."""

    restrains = pins = True
    messages: ClassVar[Json] = {
        "frayed": {
            "style": "cyan",
            "held": {
                "actor": "The entangle takes the blow, and has {body} BODY left.",
                "other": "The entangle on {who} takes the blow.",
            },
            "broken": {"actor": "The entangle breaks!", "other": "The entangle on {who} breaks!"},
        }
    }

    body: int = 1
    physical: int = 0
    energy: int = 0
    shields: bool = True  # It takes a blow before its victim does.
    aside: bool = False  # Only a blow that is meant for it strikes it.
    resistant: bool = True
    mental: bool = False  # EGO breaks it, and blows do not.
    backlash: bool = False
    sticky: bool = False
    weakness: str = ""  # The special effect that does it double BODY.

    def fade(self, fight: "HeroFight", fighter: Fighter) -> None:
        """It frays, so that nobody is pinned for good."""
        if not self._wear(fighter, 1):
            fight.emit(Freed(fighter.id, "untangled"))

    def escape_dice(self, fighter: Fighter, strength: int) -> int:
        """STR, or the best attack that needs no limb or Focus, whose END is then paid."""
        derived = fighter.derived
        if self.mental:
            return max(derived.stats[Stat.EGO], 0) // 5
        best, end = strength, 0
        for power in derived.powers.values():
            if not isinstance(power, Attack) or isinstance(power, Hindrance):
                continue
            bound = power.bought and any(map(power.bought.modifier, _NEEDS_LIMBS))
            cost = power.end_for(derived.book.tables, power.points)
            usable = not (bound or power.hooks[Hooks.obstacle]) and cost <= fighter.end
            if usable and power.damage is not Damage.MENTAL and power.points // 5 > best:
                best, end = power.points // 5, cost
        fighter.end -= end
        return best

    def struggle(self, fighter: Fighter, effort: int) -> None:
        if self._wear(fighter, effort - self.physical) and self.backlash:
            defence = fighter.defence(Against.PHYSICAL).total
            fighter.stun -= min(max(7 * effort // 2 - defence, 0), max(fighter.stun, 0))

    def intercept(self, hit: Hit) -> Event | None:
        move, victim, rolled = hit.move, hit.victim, hit.event
        if self.sticky and move.reach is Reach.HAND:
            hit.attacker.put(attrs.evolve(self, sticky=False))
        meant = hit.attacker.team == victim.team  # An ally strikes at the Entangle alone.
        if move.hinders or (move.meets is Damage.MENTAL) != self.mental:
            return None
        if self.aside and not meant:
            return None
        killing = move.dice.kind is Damage.KILLING
        defence = self.energy if move.against is Against.ENERGY else self.physical
        defence *= self.resistant or not killing
        body = hit.rolled[not killing] * (2 if self._is_weak_to(hit.attacker, move) else 1)
        if meant:
            rolled.stun = rolled.body = 0
        elif self.shields:
            rolled.stun = max(rolled.stun - defence - self.body, 0)
            rolled.body = max(rolled.body - defence - self.body, 0)
        if (meant or self.shields) and isinstance(rolled, Struck):
            rolled.force = None  # It takes the knockback too.
        left = self._wear(victim, body - defence)
        return Frayed(victim.id, "held" if left else "broken", left)

    def _is_weak_to(self, attacker: Fighter, move: AttackStats) -> bool:
        power = attacker.derived.powers.get(move.source or "")
        sfx = power.bought.purchase.sfx.casefold() if power and power.bought else ""
        return any(word and word in self.weakness.casefold() for word in sfx.split("/"))

    def _wear(self, fighter: Fighter, body: int) -> int:
        """The BODY that it has left."""
        if (left := max(self.body - max(body, 0), 0)) > 0:
            fighter.put(attrs.evolve(self, body=left))
        else:
            fighter.lift(self.name)
        return left

    def undone_to(self, then: Self) -> Self:
        return attrs.evolve(then, body=min(self.body, then.body))

    def detail(self, name_of: Callable[[str], str], time_to: Callable[[int], str]) -> str:
        return f"({self.body} BODY, {self.physical} PD, {self.energy} ED)"


@effect("ensnare")
@attrs.frozen(slots=False, kw_only=True)
class Ensnare(Hindrance):
    """Pins its victim until its BODY is broken. Blows at the victim strike it first."""

    designer_ids = ("ENTANGLE",)
    designer_adders = (
        *PART_DIE_ADDERS,
        *("ADDITIONALBODY", "ADDITIONALDEF", "ADDITIONALPD", "ADDITIONALED"),
    )
    designer_modifiers: ClassVar[tuple[str, ...]] = (
        *("TAKESNODAMAGE", "BOTHDAMAGE", "VERSUSEGO", "NODEFENSE", "ONEBODY", "NONRESISTANT"),
        *("BACKLASH", "STICKY", "VULNERABLE"),
    )

    physical: int = attrs.field(default=0, validator=between(0, 1000))
    energy: int = attrs.field(default=0, validator=between(0, 1000))
    one_body: bool = False
    traits: tuple[str, ...] = ()  # The fields of its condition that are not at their defaults.
    weakness: str = ""

    @classmethod
    def from_purchase(cls, bought: Bought) -> Self:
        purchase, has = bought.purchase, bought.modifier

        def extra(xmlid: str) -> int:
            return adder.levels if (adder := purchase.adder(xmlid)) else 0

        defence = purchase.levels + extra("ADDITIONALDEF")
        traits = {
            "shields": has("BOTHDAMAGE"),
            "aside": has("TAKESNODAMAGE"),
            "resistant": has("NONRESISTANT"),
            "mental": has("VERSUSEGO"),
            "backlash": has("BACKLASH"),
            "sticky": has("STICKY"),
        }
        weak = has("VULNERABLE")
        return cls(
            label=bought.label,
            amount=bought.dice_points(10) + 10 * extra("ADDITIONALBODY"),
            physical=0 if has("NODEFENSE") else defence + extra("ADDITIONALPD"),
            energy=0 if has("NODEFENSE") else defence + extra("ADDITIONALED"),
            one_body=has("ONEBODY") is not None,
            traits=tuple(name for name, written in traits.items() if written),
            weakness=f"{weak.input} {weak.option_alias} {weak.alias}" if weak else "",
        )

    def __attrs_post_init__(self) -> None:
        if unknown := set(self.traits) - set(_TRAITS):
            raise ValueError(f'traits has "{min(unknown)}"; it takes {", ".join(_TRAITS)}')

    def on_hit(self, hit: Hit) -> None:
        victim, body = hit.victim, 1 if self.one_body else hit.rolled[1]
        if not body:
            hit.report(False)
            return
        traits: dict[str, Any] = {name: not _TRAITS[name] for name in self.traits}
        new = Ensnared(
            body=body, physical=self.physical, energy=self.energy, weakness=self.weakness, **traits
        )
        if old := victim.condition(Ensnared):
            best = {n: max(getattr(old, n), getattr(new, n)) for n in ("physical", "energy")}
            new = attrs.evolve(new, body=max(old.body, body) + 1, **best)
        hit.inflict(new)
        victim.maneuver = None
        hit.fight.emit(Hindered(hit.attacker.id, victim.id, "entangle", new.body))

    def describe(self, tables: Tables) -> str:
        defences = f"{self.physical} PD and {self.energy} ED"
        return f"{self.dice(tables)} BODY with {defences}, ranged: pins until broken"


_TRAITS = {f.name: f.default for f in attrs.fields(Ensnared) if isinstance(f.default, bool)}
