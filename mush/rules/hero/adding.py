"""Adding damage: what STR, a maneuver, levels and velocity make of an attack's dice."""

from fractions import Fraction
from typing import NamedTuple

import attrs

from mush.rules.hero import covering, pricing
from mush.rules.hero.arithmetic import nearest
from mush.rules.hero.catalog import Against, Damage, Maneuver, ManeuverEffect, Stat, Use
from mush.rules.hero.damage import DamageDice, dice_for
from mush.rules.hero.derived_stats import DerivedStats, Reach
from mush.rules.hero.hooks import NO_HOOKS, Gathered, Hooks
from mush.rules.hero.powers import Power, Weapon
from mush.rules.hero.tables import Rules, Tables

PLAIN = Maneuver("", ManeuverEffect.STRIKE, everyone=True)

_AFFECT_DAMAGE = frozenset(
    """AOE ARMORPIERCING AUTOFIRE AVAD AVLD BOECV CONTINUOUS DAMAGEOVERTIME DAMAGESHIELD DOESBODY
    DOESKB DOUBLEKB EXPLOSION INCREASEDSTUNMULTIPLIER NND PENETRATING STICKY TRANSDIMENSIONAL
    TRIGGER UNCONTROLLED VARIABLEADVANTAGE VARIABLESFX""".split()  # noqa: SIM905
)
# For an entry of the game's data, which names no price: in the 5th edition, and in the 6th.
_USUAL_VALUES = {"ARMORPIERCING": (Fraction(1, 2), Fraction(1, 4))}
_USUAL_VALUE = (Fraction(1, 2), Fraction(1, 2))
# The shares of a die that buy +1 and half a die, and how far short of them still counts.
_PART_DIE = {
    Damage.NORMAL: (Fraction(2, 5), Fraction(3, 5)),
    Damage.MENTAL: (Fraction(3, 10), Fraction(1, 2)),
    Damage.KILLING: (Fraction(1, 3), Fraction(2, 3)),
}
_NEAR_ENOUGH = Fraction(1, 26)


@attrs.frozen
class Edge:
    """The power or the weapon that an attack is made with. A bare hand has no points."""

    label: str = ""
    kind: Damage = Damage.NORMAL
    points: int = 0
    ocv: int = 0
    end: int = 0
    against: Against = Against.PHYSICAL
    source: str | None = None
    hooks: Gathered = attrs.field(default=NO_HOOKS, eq=False)
    reach: Reach = Reach.HAND
    advantages: Fraction = Fraction(0)
    least_strength: int = 0
    adds_strength: bool = True


class Added(NamedTuple):
    """Damage classes, by where they come from."""

    maneuver: Fraction = Fraction(0)  # Already halved, if the 5th edition halves it.
    extra: int = 0  # Extra Damage Classes, bought for a martial art.
    levels: int = 0
    talents: int = 0
    velocity: int = 0


def advantages_of(entry: Power | Weapon, rules: Rules) -> Fraction:
    """The total of its advantages that affect damage."""
    if isinstance(entry, Power) and (bought := entry.bought) is not None:
        written = (modifier for modifier in bought.modifiers if modifier.xmlid in _AFFECT_DAMAGE)
        values = [pricing.modifier_value(modifier, bought) for modifier in written]
    else:
        names = (next(iter(part.designer_ids), "") for part in entry.modifiers)
        usual = (_USUAL_VALUES.get(name, _USUAL_VALUE) for name in names if name in _AFFECT_DAMAGE)
        values = [pair[rules is Rules.SIXTH] for pair in usual]
    return sum((value for value in values if value > 0), Fraction(0))


def strength_of(derived: DerivedStats, maneuver: Maneuver = PLAIN) -> Fraction:
    strength = max(derived.stats[Stat.STR], 0) * maneuver.strength_times + maneuver.strength_plus
    return max(strength, Fraction(0))


def strength_dice(derived: DerivedStats, maneuver: Maneuver = PLAIN) -> int:
    """For a contest of STR."""
    dice = nearest(strength_of(derived, maneuver), derived.book.tables.points_per_damage_class)
    if maneuver.everyone or not derived.loadout.items:
        return dice
    return dice + covering.levels(derived, Use.EXTRA_CLASS, (f"{Reach.HAND} {covering.MARTIAL}",))


def strength_end(derived: DerivedStats) -> int:
    tables, strength = derived.book.tables, strength_of(derived)
    if parts := derived.hooks[Hooks.strength_charged]:
        charged = strength + Fraction(sum(part.strength_charged(derived) for part in parts))
        if charged <= 0 < strength:
            return 0
        strength = charged
    if derived.book.options.rules is Rules.ORIGINAL:
        return max(nearest(strength, tables.strength_per_end), 1)
    return max(-nearest(-strength, tables.points_per_end), 1)  # A half rounds down.


def dice_of(derived: DerivedStats, edge: Edge, maneuver: Maneuver, added: Added) -> DamageDice:
    """The attack's dice under the fight's rules."""
    strength = Fraction(0)
    per_class = derived.book.tables.points_per_damage_class
    if edge.adds_strength:
        strength = Fraction(max(derived.stats[Stat.STR] - edge.least_strength, 0))
        if edge.least_strength:
            strength -= strength % per_class
        strength *= maneuver.strength_times
    if (rules := derived.book.options.rules) is Rules.ORIGINAL:
        return _original(derived.book.tables, edge, strength, added)
    return _by_the_book(derived.book.tables, rules, edge, nearest(strength), added)


def _original(tables: Tables, edge: Edge, strength: Fraction, added: Added) -> DamageDice:
    """Advantages are ignored. Only normal damage by hand can be more than doubled."""
    per_class = tables.points_per_damage_class
    strength = max(strength + added.maneuver * per_class, Fraction(0))
    extra = (added.extra + added.levels + added.talents + added.velocity) * per_class
    if edge.kind is Damage.KILLING or edge.reach is not Reach.HAND:
        more = min(strength // per_class * per_class + extra, edge.points)
    else:
        more = nearest(strength, per_class) * per_class + extra
    return dice_for(tables, edge.kind, edge.points + more)


def _by_the_book(
    tables: Tables, rules: Rules, edge: Edge, strength: int, added: Added
) -> DamageDice:
    """Everything is counted in dice. A class that pays for the advantages buys less of one."""
    killing, (pip, half) = edge.kind is Damage.KILLING, _PART_DIE[edge.kind]
    bought = dice_for(tables, edge.kind, edge.points)
    whole, left = divmod(strength, tables.points_per_damage_class)
    muscle = whole + (half if not killing and 2 * left > tables.points_per_damage_class else 0)
    if not (muscle or any(added)):
        return bought
    less_one = bought.pips < 0
    base = Fraction(bought.whole - less_one)
    base += half if bought.half or less_one else pip * bought.pips
    free = Fraction(tables.points_per_damage_class, tables.points_per_die[edge.kind])
    paid = free / (1 + edge.advantages)
    if rules is Rules.SIXTH:
        return _in_dice(edge.kind, base + (muscle + sum(added)) * paid, less_one)
    more = (added.maneuver + added.levels) * free + added.talents * paid
    if killing:
        more += (muscle + added.velocity) * paid
    else:
        base += muscle * free
    if edge.source is None or (not killing and edge.reach is Reach.HAND):
        base += added.extra * free
    else:
        more += added.extra * free
    total = base + min(more, base) + (0 if killing else added.velocity * paid)
    return _in_dice(edge.kind, total, less_one)


def _in_dice(kind: Damage, dice: Fraction, less_one: bool) -> DamageDice:
    """With `less_one`, half a die is rolled as a die less 1, as the attack was bought."""
    whole, share = divmod(max(dice, Fraction(0)), 1)
    pip, half = _PART_DIE[kind]
    if share + _NEAR_ENOUGH > half:
        return DamageDice(kind, whole + 1, pips=-1) if less_one else DamageDice(kind, whole, True)
    return DamageDice(kind, whole, pips=int(share + _NEAR_ENOUGH > pip))
