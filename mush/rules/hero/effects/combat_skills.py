"""Combat and penalty skill levels of every kind, and the combat talents.

One that covers only some attacks is read with `UNNAMED`, and `skill_names` finds which.
"""

import re

from mush.rules.hero.bought import Bought
from mush.rules.hero.catalog import Covers, Skill, Use
from mush.rules.hero.loadout import reads
from mush.rules.hero.purchase import COMPOUND
from mush.rules.hero.skill_names import UNNAMED, text_of

_HAND, _RANGED, _MENTAL, _ALL = "hand", "ranged", "mental", "all"
_PLAIN = {
    "HTH": Covers.HAND,
    "RANGED": Covers.RANGED,
    "MENTAL": Covers.MENTAL,
    "MARTIAL": Covers.MARTIAL,
    "DCV": Covers.DEFENCE,
    "ALL": Covers.ALL,
}
_PAIRS = {
    "HTHRANGED": (_HAND, _RANGED),
    "HTHMENTAL": (_HAND, _MENTAL),
    "MENTALRANGED": (_MENTAL, _RANGED),
}
_REACH_WORDS = {_HAND: r"hth|hand.to.hand|melee", _RANGED: r"range", _MENTAL: r"mental"}
_PENALTIES = {
    Use.PLACED: r"location|placed|called|targeting",
    Use.MULTIPLE: r"sweep|multiple|rapid",
    Use.RANGE: r"\brange\b|rmod|throw",
}
_ATTACKS = ("HKA", "RKA", "HANDTOHANDATTACK", "ENERGYBLAST", "EGOATTACK", "FLASH", "ENTANGLE")


def _some(bought: Bought, use: Use, *attacks: str, defends: tuple[str, ...] = ()) -> Skill:
    talent = bought.purchase.xmlid in ("OFFHANDDEFENSE", "DEADLYBLOW", "WEAPON_MASTER")
    return Skill(
        bought.label, Covers.SOME, use=use, attacks=attacks, defends=defends, unlevelled=talent
    )


def _in_weapon(bought: Bought) -> bool:
    holder = bought.holder
    if holder is None or holder.purchase.xmlid != COMPOUND:
        return False
    return any(part.xmlid in _ATTACKS for part in holder.purchase.parts)


def _reaches(bought: Bought, most: int) -> tuple[str, ...]:
    """The first so many that its words name."""
    text = text_of(bought.purchase)
    return tuple(reach for reach, words in _REACH_WORDS.items() if re.search(words, text))[:most]


@reads("COMBAT_LEVELS")
def _combat_levels(bought: Bought) -> Skill | None:
    purchase = bought.purchase
    option = purchase.option
    if option in ("HTHDCV", "TWODCV", "DECV"):
        reaches = (_MENTAL,) if option == "DECV" else _reaches(bought, 1 + (option == "TWODCV"))
        return _some(bought, Use.DCV, defends=reaches) if reaches else None
    if option == "DCV":
        return Skill(bought.label, Covers.DEFENCE)
    if option.startswith("SINGLE") or purchase.levels < 0:
        return _some(bought, Use.OCV, UNNAMED)
    if _in_weapon(bought):  # What a weapon gives is only ever OCV.
        return _some(bought, Use.OCV, UNNAMED)
    if option == "TWOOCV":
        return _some(bought, Use.OCV, *reaches) if (reaches := _reaches(bought, 2)) else None
    if option == "ALL" and purchase.edition == 6:
        option = "HTHRANGED"
    if option in _PAIRS:
        return _some(bought, Use.ANY, *_PAIRS[option], defends=_PAIRS[option])
    if option in _PLAIN:
        return Skill(bought.label, _PLAIN[option])
    if option == "STRIKE":
        return _some(bought, Use.ANY, "strike", defends=(_HAND,))
    return _some(bought, Use.ANY, UNNAMED)


@reads("MENTAL_COMBAT_LEVELS")
def _mental_levels(bought: Bought) -> Skill:
    if bought.purchase.option == "BROAD":
        return Skill(bought.label, Covers.MENTAL)
    return _some(bought, Use.OCV if bought.purchase.option == "SINGLE" else Use.ANY, UNNAMED)


@reads("SKILL_LEVELS")
def _overall_levels(bought: Bought) -> Skill | None:
    return Skill(bought.label, Covers.ALL) if bought.purchase.option == "OVERALL" else None


@reads("PENALTY_SKILL_LEVELS")
def _penalty_levels(bought: Bought) -> Skill | None:
    """One against a penalty that this game does not have is left to a GM."""
    text, option = text_of(bought.purchase), bought.purchase.option
    use = next((use for use, words in _PENALTIES.items() if re.search(words, text)), None)
    if use is None or option.endswith("DCV"):
        return None
    return _some(bought, use, _ALL if option == "ALL" and not _in_weapon(bought) else UNNAMED)


@reads("DEADLYBLOW", "WEAPON_MASTER")
def _deadly(bought: Bought) -> Skill:
    """A circumstance that names no weapon, such as "against dragons", is left to a GM."""
    purchase = bought.purchase
    if purchase.option == "ANYHTH" or (purchase.option, purchase.edition) == ("ANY", 5):
        reach = _RANGED if _reaches(bought, 1) == (_RANGED,) else _HAND
        return _some(bought, Use.DEADLY, f"{reach} killing")
    wide = purchase.option == "ANYRANGED"
    return _some(bought, Use.DEADLY, f"{_RANGED} killing" if wide else UNNAMED)


@reads("LIGHTNING_REFLEXES_ALL", "LIGHTNING_REFLEXES_SINGLE")
def _lightning_reflexes(bought: Bought) -> Skill:
    wide = {"": _ALL, "ALL": _ALL, "ALLHTH": _HAND, "ALLRANGED": _RANGED}
    single = bought.purchase.xmlid.endswith("SINGLE")
    covered = UNNAMED if single else wide.get(bought.purchase.option, UNNAMED)
    return _some(bought, Use.INITIATIVE, covered)


@reads("RAPID_ATTACK_HTH", "RAPID_ATTACK_RANGED")
@reads("TWO_WEAPON_FIGHTING_HTH", "TWO_WEAPON_FIGHTING_RANGED")
def _several_attacks(bought: Bought) -> Skill:
    purchase = bought.purchase
    use = Use.RAPID if purchase.xmlid.startswith("RAPID") else Use.TWO_WEAPONS
    if purchase.xmlid.endswith("RANGED") or purchase.modifier("RANGEDONLY"):
        return _some(bought, use, _RANGED)
    by_hand = purchase.edition == 5 or purchase.modifier("HTHONLY")
    return _some(bought, use, _HAND if by_hand else _ALL)


@reads("OFFHANDDEFENSE")
def _off_hand_defence(bought: Bought) -> Skill:
    return _some(bought, Use.DCV, defends=(_HAND,))


@reads("FAST_DRAW")
def _fast_draw(bought: Bought) -> Skill:
    return _some(bought, Use.FAST_DRAW, _ALL)
