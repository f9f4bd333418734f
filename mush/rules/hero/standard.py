"""The standard orders that anyone may type, but that no sheet lists. Menus have them last.

A game's own entry with one of these names comes first.
"""

from fractions import Fraction

from mush.engine.verbs import ArgumentKind, Verb
from mush.rules.hero.catalog import Element, Maneuver, ManeuverEffect

SET, BRACE, MULTIPLE, PRESENCE, DIVE = "set", "brace", "multiple", "presence", "dive"
THEN = "+"  # An option that starts with it names the next attack of a Multiple Attack.
_STRIKE = ManeuverEffect.STRIKE

MANEUVERS = {
    "moveby": Maneuver(
        "move by",
        _STRIKE,
        everyone=True,
        ocv=-2,
        dcv=-2,
        strength_times=Fraction(1, 2),
        elements=(Element.FULL_MOVE,),
        metres_per_class=10,
        recoil=Fraction(1, 3),
    ),
    "movethrough": Maneuver(
        "move through",
        _STRIKE,
        everyone=True,
        dcv=-3,
        elements=(Element.FULL_MOVE,),
        metres_per_class=6,
        metres_per_ocv=10,
        recoil=Fraction(1, 2),
    ),
    "throw": Maneuver(
        "throw",
        _STRIKE,
        everyone=True,
        elements=(Element.FOLLOWS_GRAB, Element.TARGET_FALLS, Element.UNARMED),
    ),
    "squeeze": Maneuver(
        "squeeze", _STRIKE, everyone=True, elements=(Element.FOLLOWS_GRAB, Element.UNARMED)
    ),
    "trip": Maneuver(
        "trip", ManeuverEffect.TRIP, everyone=True, ocv=-1, dcv=-2, elements=(Element.TARGET_FALLS,)
    ),
    "shove": Maneuver("shove", ManeuverEffect.SHOVE, everyone=True, ocv=-1, dcv=-1),
    DIVE: Maneuver("dive for cover", ManeuverEffect.DIVE, everyone=True),
}

OFFERED = (*MANEUVERS, SET, BRACE, PRESENCE)
_FOE, _NOTHING = ArgumentKind.OPPONENT, ArgumentKind.NOTHING
VERBS = (
    Verb(
        "moveby",
        _FOE,
        "Hit someone as you run past: OCV -2, DCV -2, half STR and 1d6 for each 10 m of your"
        " fastest move. You take a third of the damage.",
    ),
    Verb(
        "movethrough",
        _FOE,
        "Run into someone: STR and 1d6 for each 6 m of your fastest move, at -1 OCV for each 10 m"
        " and DCV -3. You take half the damage, or all of it if they are not knocked back.",
    ),
    Verb("throw", _FOE, "Throw down someone whom you have grabbed, for STR damage."),
    Verb("squeeze", _FOE, "Do STR damage to someone whom you have grabbed, and keep hold."),
    Verb("trip", _FOE, "Knock someone down: OCV -1, DCV -2, no damage."),
    Verb(
        "shove",
        _FOE,
        "Push someone back, which spoils their guard, aim and grab: OCV -1, DCV -1, no damage.",
    ),
    Verb(
        DIVE,
        _NOTHING,
        "Dive for cover. You are prone, and a DEX roll gets you clear of each area attack until"
        " your next action. ABORT DIVE does it at once.",
    ),
    Verb(SET, _NOTHING, "Spend a Phase aiming, for +1 OCV at range while you keep to your target."),
    Verb(
        BRACE,
        _NOTHING,
        "Steady your aim: +2 OCV that only offsets range, at half DCV. It is free, and lasts"
        " while you only aim and shoot.",
    ),
    Verb(
        MULTIPLE,
        _FOE,
        "Make several attacks in one Phase: MULTIPLE Strike, Zap. Each is at -2 OCV for each after"
        " the first, a miss ends them, and you are at half DCV. STRIKE/X3 repeats one attack.",
        form="<attack>, <attack>... [ON <name>]",
        named=True,
    ),
    Verb(
        PRESENCE,
        _FOE,
        "Overawe someone in your fight with 1d6 for each 5 PRE. It is free, once a Phase.",
        free=True,
    ),
)
