"""One line on what each maneuver, power, skill and weapon does."""

from mush.rules.hero.catalog import (
    ATTACK_DAMAGE,
    Against,
    Covers,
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
_DEFENCE = {None: "PD and ED", Against.PHYSICAL: "PD", Against.ENERGY: "ED"}


def describe(book: Rulebook, key: str, level: int | None = None) -> str:
    match book.grantable[key]:
        case Maneuver() as maneuver:
            return f"OCV {maneuver.ocv:+}, DCV {maneuver.dcv:+}, {maneuver_effect(maneuver)}"
        case Power() as power:
            return _power(book, power, level or power.level)
        case Skill() as skill:
            return _COVERS[skill.covers].format(level or 1)
        case Weapon() as weapon:
            return _weapon(book, weapon)


def maneuver_effect(maneuver: Maneuver) -> str:
    if maneuver.effect is ManeuverEffect.BLOCK:
        return "blocks hand-to-hand attacks"
    if maneuver.effect is ManeuverEffect.DODGE:
        return "counts against ranged attacks too"
    times = f" x {float(maneuver.strength_times):g}" if maneuver.strength_times != 1 else ""
    plus = f" + {maneuver.strength_plus}".replace("+ -", "- ") if maneuver.strength_plus else ""
    return f"damage STR{times}{plus}"


def _power(book: Rulebook, power: Power, level: int) -> str:
    amount = power.amount * level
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
