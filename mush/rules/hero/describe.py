"""One line on what each maneuver, power, skill and weapon does."""

import inspect
from collections.abc import Iterator

from mush.rules.hero.catalog import Covers, Element, Maneuver, ManeuverEffect, Skill, Use
from mush.rules.hero.damage import dice_for
from mush.rules.hero.entries import fields_of
from mush.rules.hero.powers import EFFECTS, MODIFIERS, Attack, Power, Weapon
from mush.rules.hero.rulebook import ATTACK, Rulebook

_COVERS = {
    Covers.HAND: "+{} OCV hand to hand",
    Covers.RANGED: "+{} OCV at range",
    Covers.MENTAL: "+{} OCV with mental attacks",
    Covers.MARTIAL: "+{} OCV with martial maneuvers",
    Covers.ALL: "+{} OCV with everything",
    Covers.DEFENCE: "+{} DCV",
    Covers.FIRST_AID: "stops bleeding and slowly heals BODY",
}
_USES = {
    Use.ANY: "{:+} OCV with {}",
    Use.OCV: "{:+} OCV only, with {}",
    Use.DCV: "{:+} DCV against {} attacks",
    Use.RANGE: "{:+} against range, with {}",
    Use.PLACED: "{:+} against a placed shot's penalty, with {}",
    Use.MULTIPLE: "{:+} against a Multiple Attack's penalty, with {}",
    Use.EXTRA_CLASS: "{:+} damage classes with {} maneuvers",
    Use.DEADLY: "{:+}d6 killing with {}",
    Use.INITIATIVE: "{:+} DEX to act first with {}",
    Use.PRESENCE: "{:+}d6 to Presence attacks",
    Use.WEAPON_ELEMENT: "martial maneuvers can be made with weapons",
    Use.RAPID: "a Multiple Attack leaves a half move",
    Use.TWO_WEAPONS: "+2 against the penalty of a Multiple Attack with a weapon",
    Use.FAST_DRAW: "with a roll, DRAW takes no Phase",
}
_WITH_NO_DAMAGE = {
    ManeuverEffect.BLOCK: "blocks hand-to-hand attacks",
    ManeuverEffect.DODGE: "counts against ranged attacks too",
    ManeuverEffect.DIVE: "dives clear of areas",
    ManeuverEffect.TRIP: "no damage",
}
_UNSAID = (Element.NO_STRENGTH, Element.NEEDS_ELEMENT, Element.UNARMED)


def describe(book: Rulebook, key: str, level: int | None = None) -> str:
    match book.grantable[key]:
        case Maneuver() as maneuver:
            return f"OCV {maneuver.ocv:+}, DCV {maneuver.dcv:+}, {maneuver_effect(maneuver)}"
        case Power() as power:
            return power.at_level(level or power.level).describe(book.tables) + _modifiers(power)
        case Skill(covers=Covers.SOME) as skill:
            names = (name.removeprefix(f"{ATTACK} ") for name in skill.attacks or skill.defends)
            covered = ", ".join(names).replace("_", " ")
            return _USES[skill.use].format(level or 1, covered)
        case Skill() as skill:
            return _COVERS[skill.covers].format(level or 1)
        case Weapon() as weapon:
            return _weapon(book, weapon) + _modifiers(weapon)


def _modifiers(entry: Power | Weapon) -> str:
    return "".join(f", {modifier.describe()}" for modifier in entry.modifiers)


def maneuver_effect(maneuver: Maneuver) -> str:
    said = (element.replace("_", " ") for element in maneuver.elements if element not in _UNSAID)
    return ", ".join((_WITH_NO_DAMAGE.get(maneuver.effect) or _with_strength(maneuver), *said))


def _with_strength(maneuver: Maneuver) -> str:
    if {Element.NO_STRENGTH, Element.KILLING, Element.RANGED} & {*maneuver.elements}:
        return f"{maneuver.strength_plus // 5} damage classes"
    what = {
        ManeuverEffect.STRIKE: "damage",
        ManeuverEffect.GRAB: "holds with",
        ManeuverEffect.ESCAPE: "breaks a hold with",
        ManeuverEffect.DISARM: "disarms with",
        ManeuverEffect.BIND: "binds with",
        ManeuverEffect.SHOVE: "shoves with",
    }[maneuver.effect]
    late = ", lands as the next segment ends" * maneuver.delayed
    times = f" x {float(maneuver.strength_times):g}" if maneuver.strength_times != 1 else ""
    plus = f" + {maneuver.strength_plus}".replace("+ -", "- ") if maneuver.strength_plus else ""
    return f"{what} STR{times}{plus}{late}"


def _weapon(book: Rulebook, weapon: Weapon) -> str:
    damage = " or ".join(
        f"{dice_for(book.tables, kind, weapon.points)} {kind}" for kind in weapon.settings.values()
    )
    bonus = f", OCV {weapon.ocv:+}" if weapon.ocv else ""
    reach = "ranged" if weapon.ranged else "adds to maneuvers"
    return f"{damage}, {weapon.against}, {reach}{bonus}"


def effect_help() -> Iterator[tuple[str, str]]:
    """Each effect as data names it, with what it does and any fields of its own."""
    for name, cls in EFFECTS.items():
        own = [key for key in fields_of(cls) if key not in fields_of(Attack)]
        yield f"effect={name}", _summary(cls) + f" Fields: {', '.join(own)}." * bool(own)


def modifier_help() -> Iterator[tuple[str, str]]:
    """Each modifier as data gives it, with what it does."""
    for name, cls in MODIFIERS.items():
        several = len(fields := fields_of(cls)) > 1
        typed = f"{name}={next(iter(cls.example.values()), 'yes')}"
        yield typed, _summary(cls) + f" Fields: {', '.join(fields)}." * several


def _summary(cls: type) -> str:
    """The first paragraph of its docstring."""
    return " ".join((inspect.getdoc(cls) or "").partition("\n\n")[0].split())
