"""Martial arts: any maneuver from its own figures, extra damage classes and weapon elements."""

import re

from mush.rules.hero import loadout
from mush.rules.hero.bought import Bought
from mush.rules.hero.catalog import Covers, Damage, Element, Maneuver, ManeuverEffect, Skill, Use
from mush.rules.hero.damage import DamageDice
from mush.rules.hero.hooks import Gathered
from mush.rules.hero.loadout import reads
from mush.rules.hero.modifiers.versus import NoNormalDefense
from mush.rules.hero.powers import Power
from mush.rules.hero.purchase import Purchase

_POINTS_PER_CLASS, _CLASSES_PER_NND_DIE = 5, 2
_ELEMENTS = {
    Element.KILLING: r"killing|\b[hr]ka\b",
    Element.NND: r"nnd",
    Element.FLASH: r"flash",
    Element.DISABLES: r"disable",
    Element.TARGET_FALLS: r"target falls|both fall|\bthrow\b",
    Element.YOU_FALL: r"you fall|both fall",
    Element.FULL_MOVE: r"fmove|full move",
    Element.FOLLOWS_BLOCK: r"follows? (a )?block",
    Element.FOLLOWS_GRAB: r"follows? (a )?grab",
}
# The first that is found is the maneuver's effect.
_EFFECTS = {
    ManeuverEffect.DODGE: r"dodge",
    ManeuverEffect.BLOCK: r"block",
    ManeuverEffect.ESCAPE: r"escape|vs\.? grabs",
    ManeuverEffect.DISARM: r"disarm|grab weapon|take weapon",
    ManeuverEffect.BIND: r"bind",
    ManeuverEffect.SHOVE: r"shove",
    ManeuverEffect.STRIKE: r"strike|crush|killing|\b[hr]ka\b|nnd|flash|normaldc|weapondc|\dd6",
    ManeuverEffect.GRAB: r"grab",
    ManeuverEffect.TRIP: r"target falls|throw",
}


@reads("MANEUVER")
def _maneuver(bought: Bought) -> Maneuver | None:
    """One whose effect has no word that is known is left to a GM."""
    purchase = bought.purchase
    classes = purchase.number("DC")
    text = (purchase.text("EFFECT") or purchase.text("WEAPONEFFECT")).lower()
    elements = [element for element, words in _ELEMENTS.items() if re.search(words, text)]
    text = re.sub(r"follows? (a )?\w+", "", text)
    effect = next((found for found, words in _EFFECTS.items() if re.search(words, text)), None)
    if effect is None:
        return None
    if "grab" in re.sub(r"grab weapon|vs\.? grabs", "", text) and effect is not ManeuverEffect.GRAB:
        elements.append(Element.GRABS)
    if Element.KILLING in elements and purchase.edition == 5:
        classes //= 2
    if ranged := purchase.text("CATEGORY").lower() == "ranged":
        elements.append(Element.RANGED)
    own_damage = Element.NND in elements or Element.FLASH in elements
    if effect is ManeuverEffect.STRIKE and not purchase.flag("ADDSTR", not own_damage):
        elements.append(Element.NO_STRENGTH)
    if not (ranged or purchase.flag("USEWEAPON")):
        elements.append(Element.NEEDS_ELEMENT)
    velocity = re.search(r"v/([1-9]\d?)", text)
    late = "segment" in text or purchase.text("PHASE").strip() == "1+1"
    return Maneuver(
        purchase.name or purchase.alias or purchase.text("DISPLAY", "maneuver"),
        effect,
        ocv=purchase.number("OCV"),
        dcv=purchase.number("DCV"),
        strength_plus=classes * _POINTS_PER_CLASS,
        delayed=late and effect is ManeuverEffect.STRIKE,
        elements=tuple(elements),
        range_levels=purchase.number("RANGE"),
        metres_per_class=int(velocity[1]) * (2 if purchase.edition == 5 else 1) if velocity else 0,
    )


def own_hooks(maneuver: Maneuver, classes: int) -> tuple[DamageDice, Gathered]:
    """The dice and the hooks of an NND or a Flash maneuver that has so many damage classes."""
    classes = max(classes, 1)
    if Element.NND in maneuver.elements:
        whole, half = divmod(classes, _CLASSES_PER_NND_DIE)
        dice = DamageDice(Damage.NORMAL, whole, bool(half))
        return dice, Gathered(NoNormalDefense(defence="resistant"))
    flash = Purchase("FLASH", name=maneuver.label, levels=classes, option="SIGHTGROUP")
    power = loadout.read(Bought(flash, {})).entry
    assert isinstance(power, Power)
    return DamageDice(Damage.NORMAL, classes), Gathered(power)


@reads("EXTRADC", "RANGEDDC")
def _extra_classes(bought: Bought) -> Skill:
    reach = "hand" if bought.purchase.xmlid == "EXTRADC" else "ranged"
    return Skill(bought.label, Covers.SOME, use=Use.EXTRA_CLASS, attacks=(f"{reach} martial",))


@reads("WEAPON_ELEMENT")
def _weapon_element(bought: Bought) -> Skill:
    return Skill(bought.label, Covers.SOME, use=Use.WEAPON_ELEMENT, attacks=("all",))
