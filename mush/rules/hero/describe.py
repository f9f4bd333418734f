"""One line on what each maneuver, power, skill and weapon does."""

from mush.rules.hero.attack_stats import effect_dice
from mush.rules.hero.catalog import (
    ATTACK_DAMAGE,
    Against,
    Covers,
    EndCost,
    Maneuver,
    ManeuverEffect,
    Power,
    PowerEffect,
    Skill,
    Weapon,
)
from mush.rules.hero.damage import dice_for
from mush.rules.hero.rulebook import Rulebook

_COVERS = {
    Covers.HAND: "+{} OCV hand to hand",
    Covers.RANGED: "+{} OCV at range",
    Covers.MENTAL: "+{} OCV with mental attacks",
    Covers.MARTIAL: "+{} OCV with martial maneuvers",
    Covers.ALL: "+{} OCV with everything",
    Covers.DEFENCE: "+{} DCV",
    Covers.FIRST_AID: "stops bleeding and slowly heals BODY",
}
_PASSIVE = {
    PowerEffect.ARMOR: "+{amount} resistant {defence}",
    PowerEffect.FORCE_FIELD: "+{amount} resistant {defence} while awake; costs END each action",
    PowerEffect.DAMAGE_RESISTANCE: "makes up to {amount} of one's own {defence} resistant",
    PowerEffect.MENTAL_DEFENSE: "{amount} + EGO/{ego} against mental attacks",
    PowerEffect.REGENERATION: "heals {amount} BODY every {turns} Turns, and stops bleeding",
    PowerEffect.CHARACTERISTIC: "+{amount} {stat}",
}
_ROLLED = {
    PowerEffect.HEALING: "heals {dice} of STUN, and BODY as a blow would do it",
    PowerEffect.AID: "adds {dice} points' worth of {stat}, which fades",
    PowerEffect.DRAIN: "takes {dice} points' worth of {stat}, which comes back",
    PowerEffect.FLASH: "{dice}, ranged: blinds for a segment for each BODY rolled",
    PowerEffect.ENTANGLE: "{dice}, ranged: pins until broken by ESCAPE",
}
_DEFENCE = {None: "PD and ED", Against.PHYSICAL: "PD", Against.ENERGY: "ED"}


def describe(book: Rulebook, key: str, level: int | None = None) -> str:
    match book.grantable[key]:
        case Maneuver() as maneuver:
            return f"OCV {maneuver.ocv:+}, DCV {maneuver.dcv:+}, {maneuver_effect(maneuver)}"
        case Power() as power:
            return _power(book, power, level or power.level) + _modifiers(power)
        case Skill() as skill:
            return _COVERS[skill.covers].format(level or 1)
        case Weapon() as weapon:
            return _weapon(book, weapon) + _modifiers(weapon)


def _modifiers(entry: Power | Weapon) -> str:
    end = entry.end if isinstance(entry, Power) else EndCost.FULL
    notes = {
        "armor piercing": entry.armor_piercing,
        "area": entry.area,
        f"lays {entry.surface}": entry.surface,
        f"{entry.charges} charges": entry.charges,
        f"works on {entry.activation}-": entry.activation,
        "half END": end is EndCost.HALF,
        "no END": end is EndCost.NONE,
    }
    return "".join(f", {note}" for note, applies in notes.items() if applies)


def maneuver_effect(maneuver: Maneuver) -> str:
    if maneuver.effect is ManeuverEffect.BLOCK:
        return "blocks hand-to-hand attacks"
    if maneuver.effect is ManeuverEffect.DODGE:
        return "counts against ranged attacks too"
    what = {
        ManeuverEffect.STRIKE: "damage",
        ManeuverEffect.GRAB: "holds with",
        ManeuverEffect.ESCAPE: "breaks a hold with",
        ManeuverEffect.DISARM: "disarms with",
    }[maneuver.effect]
    late = ", lands as the next segment ends" * maneuver.delayed
    times = f" x {float(maneuver.strength_times):g}" if maneuver.strength_times != 1 else ""
    plus = f" + {maneuver.strength_plus}".replace("+ -", "- ") if maneuver.strength_plus else ""
    return f"{what} STR{times}{plus}{late}"


def _power(book: Rulebook, power: Power, level: int) -> str:
    amount = power.amount * level
    if power.effect in _ROLLED:
        dice = effect_dice(book, power, amount)
        return _ROLLED[power.effect].format(dice=dice, stat=power.characteristic) + (
            ", ranged" if power.effect is PowerEffect.DRAIN and power.ranged else ""
        )
    if not power.is_attack:
        return _PASSIVE[power.effect].format(
            amount=amount,
            defence=_DEFENCE[power.against],
            ego=book.tables.ego_per_mental_defense,
            turns=book.tables.mending_per_body,
            stat=power.characteristic,
        )
    kind = ATTACK_DAMAGE[power.effect]
    damage = f"{dice_for(book.tables, kind, amount)} {kind}"
    if power.effect is PowerEffect.EGO_ATTACK:
        return f"{damage}, EGO against EGO"
    reach = "hand to hand, STR adds" if power.is_hand_attack else "ranged"
    return f"{damage}, {power.against or Against.PHYSICAL}, {reach}"


def _weapon(book: Rulebook, weapon: Weapon) -> str:
    damage = " or ".join(
        f"{dice_for(book.tables, kind, weapon.points)} {kind}" for kind in weapon.settings.values()
    )
    bonus = f", OCV {weapon.ocv:+}" if weapon.ocv else ""
    reach = "ranged" if weapon.ranged else "adds to maneuvers"
    return f"{damage}, {weapon.against}, {reach}{bonus}"
