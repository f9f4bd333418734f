"""The purchase that an entry of the game's data stands for, by which it is priced."""

from collections.abc import Callable, Mapping
from fractions import Fraction
from typing import Any

import attrs

from mush.rules.hero.bought import PART_DIE_ADDERS, Bought
from mush.rules.hero.catalog import Against, Damage, Maneuver, Skill, Stat
from mush.rules.hero.powers import Grantable, Modifier, Power, Weapon
from mush.rules.hero.pricing.catalogue import Kind, common_modifiers, find, kinds
from mush.rules.hero.pricing.price import Price
from mush.rules.hero.purchase import COMPOUND, Purchase, Section
from mush.rules.hero.rulebook import Rulebook

_DEFENCES = {Against.PHYSICAL: "PD", Against.ENERGY: "ED"}
_WEAPONS = {Damage.NORMAL: ("HANDTOHANDATTACK", "ENERGYBLAST"), Damage.KILLING: ("HKA", "RKA")}
# What a skill covers, and the options of the 5th and the 6th edition that are nearest to it.
_LEVELS = {
    "hand": ("HTH", "HTH"),
    "ranged": ("RANGED", "RANGED"),
    "mental": ("MENTAL", "BROAD"),
    "martial": ("MARTIAL", "BROAD"),
    "all": ("ALL", "ALL"),
    "defence": ("DCV", "BROAD"),
}
_USUAL_MANEUVER = 4  # Points, for one whose data gives no cost.


def entry_price(book: Rulebook, key: str, level: int | None = None, edition: int = 5) -> Price:
    """At that level, or else at the one that is granted when none is named."""
    return Bought(purchase_for(book.grantable[key], level, edition), {}).price


def purchase_for(entry: Grantable, level: int | None = None, edition: int = 5) -> Purchase:
    if isinstance(entry, Power) and entry.bought:
        return entry.bought.purchase
    if isinstance(entry, Maneuver):
        cost = Fraction(0 if entry.everyone else entry.cost or _USUAL_MANEUVER)
        purchase = Purchase("MANEUVER", edition, Section.MARTIAL_ARTS, base=cost)
    elif isinstance(entry, Skill):
        purchase = _skill(entry, level or 1, edition)
    else:
        if isinstance(entry, Weapon):
            purchase = _weapon(entry, edition)
        else:
            purchase = _power(entry.at_level(level or entry.level), edition)
        written = [_modifier(modifier, edition) for modifier in entry.modifiers]
        purchase = attrs.evolve(purchase, modifiers=(*purchase.modifiers, *written))
    return attrs.evolve(purchase, name=entry.label)


def _listed(edition: int, xmlid: str) -> Kind:
    """From the other edition if this one lacks it, as the 6th does Armor."""
    return find(edition, xmlid) or find(5 if edition == 6 else 6, xmlid) or Kind(xmlid)


def _common(edition: int, xmlid: str, option: str = "") -> Purchase:
    return common_modifiers(edition)[xmlid].purchase(option=option)


def _skill(skill: Skill, level: int, edition: int) -> Purchase:
    listed = kinds(edition, Section.SKILLS)
    if skill.covers.value == "first_aid":
        return listed["PARAMEDICS"].purchase(levels=level - 1)
    if skill.covers.value == "mental" and edition == 6:
        return listed["MENTAL_COMBAT_LEVELS"].purchase(levels=level, option="BROAD")
    option = _LEVELS.get(skill.covers.value, _LEVELS["all"])[edition == 6]
    return listed["COMBAT_LEVELS"].purchase(levels=level, option=option)


def _dice(xmlid: str, points: int, edition: int) -> Purchase:
    """An entry's points are the 5th edition's, so they give the same dice in either."""
    fifth, kind = _listed(5, xmlid), _listed(edition, xmlid)
    fifth = fifth.chosen(next(iter(fifth.options.values()), None))
    dice, left = divmod(points, int(fifth.each or 5) or 1)
    parts = [fifth.adders[x] for x in PART_DIE_ADDERS if x in fifth.adders]
    part = max((p for p in parts if (p.cost or 0) <= left), key=lambda p: p.cost or 0, default=None)
    adders = [Purchase(part.xmlid, edition)] if part else []
    own = [m.purchase() for m in kind.modifiers.values() if m.xmlid == xmlid]  # Hand Attack's.
    return kind.purchase(levels=dice, adders=adders, modifiers=own)


def _weapon(weapon: Weapon, edition: int) -> Purchase:
    """Its deadliest setting, in a Focus that can be taken away."""
    damages = set(weapon.settings.values())
    damage = next((d for d in (Damage.KILLING, Damage.NORMAL) if d in damages), None)
    xmlid = _WEAPONS[damage][weapon.ranged] if damage else "EGOATTACK"
    attack = _dice(xmlid, weapon.points, edition)
    held = (_common(edition, "REDUCEDEND", "ZERO"), _common(edition, "FOCUS", "OAF"))
    modifiers = (*attack.modifiers, *held)
    return attrs.evolve(attack, input=_DEFENCES[weapon.against], modifiers=modifiers)


def _power(power: Power, edition: int) -> Purchase:
    if power.list_price is not None or not power.designer_ids:
        each = Fraction(str(1 if power.list_price is None else power.list_price))
        uses_end = (("END", "Yes" if power.is_attack or power.is_support else "No"),)
        return Purchase("CUSTOMPOWER", edition, base=each * power.points, values=uses_end)
    if special := _POWERS.get(power.name):
        return special(power, edition)
    xmlid = power.designer_ids[0]
    if not (power.is_attack or power.is_support):
        return _listed(edition, xmlid).purchase(levels=power.points)
    if xmlid == "HKA" and not power.is_hand_attack:
        xmlid = "RKA"
    purchase = _dice(xmlid, power.points, edition)
    if getattr(power, "ranged", False) and _listed(edition, xmlid).range == "none":
        purchase = attrs.evolve(purchase, modifiers=(_common(edition, "RANGED"),))
    target = getattr(power, "characteristic", None) or _DEFENCES[power.against or Against.PHYSICAL]
    return attrs.evolve(purchase, input=str(target))


def _defence(power: Power, edition: int) -> Purchase:
    names = [_DEFENCES[power.against]] if power.against else list(_DEFENCES.values())
    values = {f"{name}LEVELS": str(power.points) for name in names}
    tiring = power.name == "force_field" and edition == 6
    return _listed(edition, power.designer_ids[0]).purchase(
        levels=power.points * len(names),
        values=values,
        modifiers=[_common(edition, "COSTSEND", "EVERYPHASE")] if tiring else (),
    )


def _characteristic(power: Any, edition: int) -> Purchase:
    runs = power.characteristic is Stat.RUN
    kind = _listed(edition, "RUNNING" if runs else power.characteristic.value)
    levels = power.points * (2 if runs and edition == 6 else 1)
    return kind.purchase(levels=levels, section=Section.POWERS)


def _reduction(power: Any, edition: int) -> Purchase:
    """One purchase for each kind of damage, at the next percentage that is sold."""
    percent = min(-(-power.points // 25) * 25, 75)
    grade = "MENTAL" if power.mental else "RESISTANT" if power.resistant else "NORMAL"
    against = [power.against] if power.against else ["mental"] if power.mental else list(Against)
    kind = _listed(edition, "DAMAGEREDUCTION")
    parts = [kind.purchase(option=f"LVL{percent}{grade}", input=a.title()) for a in against]
    return parts[0] if len(parts) == 1 else Purchase(COMPOUND, edition, parts=tuple(parts))


def _regeneration(power: Power, edition: int) -> Purchase:
    """A point is 1 BODY a minute. The 5th edition builds it from Healing."""
    if edition == 6:
        return _listed(6, "REGENERATION").purchase(levels=power.points, option="1MINUTE")
    healing = _listed(5, "HEALING")
    modifiers = [
        _common(5, "REDUCEDEND", "ZERO"),
        _common(5, "PERSISTENT"),
        _common(5, "SELFONLY"),
        Purchase("REGENEXTRATIME", option="MINUTE", base=Fraction(-3, 2)),
    ]
    return healing.purchase(levels=power.points, modifiers=modifiers)


_POWERS: Mapping[str, Callable[[Any, int], Purchase]] = {
    **dict.fromkeys(("armor", "force_field", "damage_resistance"), _defence),
    "characteristic": _characteristic,
    "damage_reduction": _reduction,
    "regeneration": _regeneration,
}


def _modifier(modifier: Modifier, edition: int) -> Purchase:
    """One that is in no price list, and states no price, is worth nothing."""
    if modifier.list_price is None:
        if special := _MODIFIERS.get(modifier.name):
            return special(modifier, edition)
        for listed in (common_modifiers(edition), common_modifiers(5 if edition == 6 else 6)):
            if kind := next((listed[x] for x in modifier.designer_ids if x in listed), None):
                return kind.purchase(levels=getattr(modifier, "levels", None))
        if modifier.designer_ids:  # It belongs to one power, whose own list prices it.
            levels = getattr(modifier, "levels", 1)
            return Purchase(modifier.designer_ids[0], edition, levels=levels)
    value = Fraction(str(modifier.list_price or 0))
    return Purchase("MODIFIER", edition, alias=modifier.describe(), base=value)


def _charges(charges: Any, edition: int) -> Purchase:
    kind = common_modifiers(edition)["CHARGES"]
    enough = [xmlid for xmlid, option in kind.options.items() if option.step >= charges.uses]
    written = kind.purchase(option=enough[0] if enough else list(kind.options)[-1])
    return attrs.evolve(written, option_alias=str(charges.uses))


def _activation(activation: Any, edition: int) -> Purchase:
    xmlid, highest = ("REQUIRESASKILLROLL", 14) if edition == 6 else ("ACTIVATIONROLL", 15)
    written = _common(edition, xmlid, str(min(max(activation.roll, 8), highest)))
    return written if activation.roll <= 15 else Purchase("MODIFIER", edition, base=Fraction(0))


def _with(written: Purchase, **adders: bool) -> Purchase:
    wanted = (Purchase(xmlid, written.edition) for xmlid, has in adders.items() if has)
    return attrs.evolve(written, adders=(*written.adders, *wanted))


def _special_charges(charges: Any, edition: int) -> Purchase:
    written = _charges(charges, edition)
    if doublings := (charges.clips - 1).bit_length():
        written = attrs.evolve(written, adders=(Purchase("CLIPS", edition, levels=doublings),))
    return _with(
        written,
        RECOVERABLE=charges.recoverable,
        NEVERRECOVER=charges.never_recover,
        BOOSTABLE=charges.boostable,
    )


def _extra_time(slow: Any, edition: int) -> Purchase:
    """By the longest step that it reaches."""
    steps = {3600: "1HOUR", 300: "5MINUTES", 60: "1MINUTE", 12: "TURN", 1: "SEGMENT", 0: "FULL"}
    step = next((name for least, name in steps.items() if slow.segments >= least), "EXTRA")
    return _common(edition, "EXTRATIME", step)


_MODIFIERS: Mapping[str, Callable[[Any, int], Purchase]] = {
    "charges": _charges,
    "activation": _activation,
    "special_charges": _special_charges,
    "breakdown": lambda roll, edition: _with(
        _activation(roll, edition), JAMMED=roll.jams, BURNOUT=not roll.jams
    ),
    "extra_time": _extra_time,
    "concentration": lambda effort, edition: _common(
        edition, "CONCENTRATION", "ZERO" if effort.zero else "HALF"
    ),
    "side_effects": lambda effect, edition: _common(
        edition, "SIDEEFFECTS", ("MINOR", "MAJOR", "EXTREME")[min(effect.dice // 6, 2)]
    ),
    "area": lambda area, edition: _common(edition, "AOE", "RADIUS"),
    "end": lambda end, edition: _common(
        edition, "REDUCEDEND", "HALFEND" if end.cost == "half" else "ZERO"
    ),
}
